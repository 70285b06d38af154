#!/bin/sh
# Installs the other harnesses, with none of their install scripts.
set -eu
cd "$(dirname "$0")"
npm ci --ignore-scripts --no-audit --no-fund
# Some packages ship their own tests, which vitest would collect.
find node_modules -name '*.test.ts' -type f -delete
# The older Node versions that those harnesses supply.
for version in 22 24; do
  micromamba create --quiet --yes --prefix "$PWD/node_modules/.node-$version" --channel conda-forge "nodejs=$version"
done
