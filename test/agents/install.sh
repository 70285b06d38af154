#!/bin/sh
# Installs the agent CLIs. Their install scripts start them, so those run offline.
set -eu
cd "$(dirname "$0")"
npm ci --ignore-scripts --no-audit --no-fund
# Gemini CLI's spare terminal library: never built here, and vitest would collect its tests.
rm -rf node_modules/node-pty
sh offline.sh node node_modules/@anthropic-ai/claude-code/install.cjs
sh offline.sh node node_modules/opencode-ai/postinstall.mjs
