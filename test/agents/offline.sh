#!/bin/sh
# Runs a command where the agent CLIs can do no harm: a network of loopback alone, an empty
# environment, an empty home in place of yours, and this directory's CLIs first on PATH.
set -eu
here=$(cd "$(dirname "$0")" && pwd -P)
project=$(dirname "$(dirname "$here")")
node=$(node -p 'path.dirname(path.dirname(process.execPath))')
real_home=$(node -p 'os.userInfo().homedir')
home=$(mktemp -d)
trap 'chmod -R u+w "$home"; rm -rf "$home"' EXIT

# CACHE_DIR names a filled package cache, since nothing can be downloaded in there.
cache=${CACHE_DIR:-$home/.cache}
mkdir -p "$cache"

env -i HOME="$home" XDG_CACHE_HOME="$cache" LANG=C.UTF-8 \
  PATH="$here/node_modules/.bin:$node/bin:$(dirname "$(command -v bwrap)"):/usr/bin:/bin" \
  bwrap --dev-bind / / --tmpfs "$real_home" --tmpfs "$HOME" \
  --bind "$project" "$project" --ro-bind "$node" "$node" --bind "$cache" "$cache" \
  --unshare-net --die-with-parent -- "$@"
