# Podman serves Docker's API to the sandbox tests, which make their image from BusyBox and the system's Python.
set -euo pipefail
source "$(dirname "$0")/../apt.sh"
packages=(podman runc busybox-static python3-minimal)
command -v node >/dev/null || packages+=(nodejs)
if ! has_apt; then
  echo "There is no apt-get here, so the container tests will skip." >&2
  exit 0
fi
dpkg --status "${packages[@]}" >/dev/null 2>&1 || apt_install "${packages[@]}"
