# Chromium, for the tests of the fleet's page. GitHub's runners come with Chrome.
set -euo pipefail
for browser in chromium-headless-shell chromium google-chrome; do
  command -v "$browser" >/dev/null && exit 0
done
if ! command -v apt-get >/dev/null; then
  echo "There is no Chromium or apt-get here, so the tests of the fleet's page will skip." >&2
  exit 0
fi
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
((EUID == 0)) || apt=(sudo "${apt[@]}")
"${apt[@]}" update
if [[ -z "$(apt-cache search --names-only '^chromium-headless-shell$')" ]]; then
  echo "There is no package of Chromium here, so the tests of the fleet's page will skip until Chrome is installed." >&2
  exit 0
fi
"${apt[@]}" install --no-install-recommends chromium-headless-shell fonts-dejavu-core >/dev/null
