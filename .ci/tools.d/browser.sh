# Chromium, for the tests of the fleet's page. GitHub's runners come with Chrome.
set -euo pipefail
source "$(dirname "$0")/../apt.sh"
for browser in chromium-headless-shell google-chrome chromium; do
  command -v "$browser" >/dev/null && exit 0
done
if ! has_apt || ! apt_offers chromium-headless-shell; then
  echo "There is no package of Chromium here, so the tests of the fleet's page will skip until Chrome is installed." >&2
  exit 0
fi
apt_install chromium-headless-shell fonts-dejavu-core
