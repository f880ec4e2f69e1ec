# Podman serves Docker's API to the sandbox tests, which make their image from BusyBox and the system's Python.
set -euo pipefail
packages=(podman runc busybox-static python3-minimal)
command -v node >/dev/null || packages+=(nodejs)
if ! command -v apt-get >/dev/null; then
  echo "There is no apt-get here, so the container tests will skip." >&2
  exit 0
fi
dpkg --status "${packages[@]}" >/dev/null 2>&1 && exit 0
as_root=(env DEBIAN_FRONTEND=noninteractive)
[[ $EUID -eq 0 ]] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
