# Each release of Hermes in an environment of its own: its packages have names such as `tools` and `agent`.
set -euo pipefail
for version in 0.19.0 0.13.0; do
  environment="$TOOLS/hermes-$version"
  [[ -e "$environment/.ready" ]] && continue
  "$UV" venv --quiet --allow-existing --python "$PYTHON" "$environment"
  "$UV" pip install --quiet --python "$environment" "hermes-agent[mcp]==$version" aiohttp
  touch "$environment/.ready"
done
