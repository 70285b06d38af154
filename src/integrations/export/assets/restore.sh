#!/bin/sh
# Creates a clean, installed checkout in the current directory from this script's directory.
set -eu
from=$(cd "$(dirname "$0")" && pwd)

rm -rf .git node_modules package-lock.json
git init --quiet --initial-branch=main
git fetch --quiet --no-write-fetch-head "$from/repository.bundle" HEAD:refs/restored
git reset --quiet --hard refs/restored
git update-ref -d refs/restored
git reflog expire --expire=all --all
git config user.name Developer
git config user.email developer@example.com

node --input-type=commonjs - "$from" <<'SCRIPT'
const fs = require('node:fs');
const { dirname, join } = require('node:path');
fs.mkdirSync('.git/info', { recursive: true });
for (const name of ['ignored.json', 'variant.json']) {
  const list = join(process.argv[2], name);
  for (const [path, text] of Object.entries(fs.existsSync(list) ? require(list) : {})) {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, text);
    if (name === 'variant.json') fs.appendFileSync('.git/info/exclude', `/${path}\n`);
  }
}
SCRIPT

# An older testbed pins an older pnpm, whose store the grader could not use offline.
pnpm_config_pm_on_fail=ignore pnpm config set --global pm-on-fail ignore
# By default, pnpm puts its store inside a repository that is a separate volume.
pnpm config set --global store-dir "$HOME/.local/share/pnpm/store"
# Copies, so that an edit in node_modules cannot reach pnpm's store.
pnpm install --frozen-lockfile --prefer-offline --prod=false --package-import-method=clone-or-copy
