# Debian's packages, for the scripts of tools.d. They run side by side and apt does not, so each waits for its turn.

has_apt() {
  command -v apt-get >/dev/null
}

_apt_get() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  flock --close "$SCRATCH/apt.lock" "${apt[@]}" "$@"
}

_apt_update_once() (
  flock 9
  [[ -e "$SCRATCH/updated" ]] || { _apt_get update && touch "$SCRATCH/updated"; }
) 9>"$SCRATCH/update.lock"

apt_install() {
  _apt_update_once && _apt_get install --no-install-recommends "$@" >/dev/null
}

apt_offers() {
  _apt_update_once && [[ -n "$(apt-cache search --names-only "^$1\$")" ]]
}
