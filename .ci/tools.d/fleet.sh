# The checkers for what a fleet is given: alert rules, systemd units, the Ansible play, the CronJob and the GitLab pipeline.
set -euo pipefail

missing=()
command -v systemd-analyze >/dev/null || missing+=(systemd)
command -v ssh-keygen >/dev/null || missing+=(openssh-client)
if command -v apt-get >/dev/null && [[ ${#missing[@]} -gt 0 || ! -x "$TOOLS/bin/promtool" ]]; then
  apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  "${apt[@]}" update
  [[ ${#missing[@]} -eq 0 ]] || "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null

  # Unpacked, not installed: before promtool had a package of its own, it came with a server that starts itself.
  package=prometheus
  [[ -z "$(apt-cache search --names-only '^promtool$')" ]] || package=promtool
  scratch="$(mktemp -d)"
  trap 'rm -rf "$scratch"' EXIT
  (cd "$scratch" && apt-get -qq download "$package" && dpkg-deb --extract ./*.deb .)
  install "$scratch/usr/bin/promtool" "$TOOLS/bin/promtool"
fi

environment="$TOOLS/fleet"
if [[ ! -e "$environment/.ready" || ! -x "$environment/bin/check-jsonschema" ]]; then
  "$UV" venv --quiet --allow-existing --python "$PYTHON" "$environment"
  # kubernetes-validate carries the schemas of each release, so it needs no network.
  "$UV" pip install --quiet --compile-bytecode --python "$environment" ansible-core kubernetes-validate check-jsonschema
  touch "$environment/.ready"
fi
ln -sf "$environment"/bin/{ansible-playbook,kubernetes-validate,check-jsonschema} "$TOOLS/bin/"
