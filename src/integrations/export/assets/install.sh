#!/bin/sh
# agent-eval drops the lockfile, replaces .gitignore and the history, and runs `npm install`.
# That install runs this script, which replaces the stub package with the real repository.
set -eu
cp package.json .start/package.json
# agent-eval retries a failed install, which needs the stub package.json.
trap 'if [ -d .start ]; then cp .start/package.json .; fi' EXIT

npm install --global "$1"
sh .start/restore.sh

# agent-eval's own scripts go here, and must not fail the repository's check.
mkdir -p __agent_eval__
echo "export default [{ ignores: ['**'] }];" > __agent_eval__/eslint.config.js
echo /__agent_eval__/ >> .git/info/exclude
rm -r .start
