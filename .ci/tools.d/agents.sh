# Claude Code and Codex. Each maker's package for this platform holds a native program, so no install script is needed.
set -euo pipefail
source "$(dirname "$0")/../apt.sh"
claude=2.1.358
codex=0.177.3

if ! command -v npm >/dev/null; then
  if ! has_apt; then
    echo "There is no npm or apt-get here, so the tests of Claude Code and Codex will skip." >&2
    exit 0
  fi
  apt_install npm
fi

platform="$(node --print 'process.platform + "-" + process.arch')"
environment="$TOOLS/agents"
ready="$environment/.ready-$claude-$codex"
if [[ ! -e "$ready" ]]; then
  rm -rf "$environment"
  npm install --prefix "$environment" --ignore-scripts --no-save --no-package-lock --no-audit --no-fund --loglevel error \
    "@anthropic-ai/claude-code-$platform@$claude" "@openai/codex@$codex-$platform" >/dev/null
  touch "$ready"
fi
ln -sf "$environment/node_modules/@anthropic-ai/claude-code-$platform/claude" "$TOOLS/bin/"
ln -sf "$environment"/node_modules/@openai/codex/vendor/*/bin/codex "$TOOLS/bin/"
