# The checkers for what a fleet is given: alert rules, systemd units, the Ansible play, the CronJob and the GitLab pipeline.
set -euo pipefail
source "$(dirname "$0")/../apt.sh"

environment="$TOOLS/fleet"
if [[ ! -e "$environment/.ready" || ! -x "$environment/bin/check-jsonschema" ]]; then
  "$UV" venv --quiet --allow-existing --python "$PYTHON" "$environment"
  # kubernetes-validate carries the schemas of each release, so it needs no network.
  "$UV" pip install --quiet --python "$environment" ansible-core kubernetes-validate check-jsonschema
  touch "$environment/.ready"
fi
ln -sf "$environment"/bin/{ansible-playbook,kubernetes-validate,check-jsonschema} "$TOOLS/bin/"

has_apt || exit 0
command -v systemd-analyze >/dev/null || apt_install systemd
command -v ssh-keygen >/dev/null || apt_install openssh-client
if [[ ! -x "$TOOLS/bin/promtool" ]]; then
  # Unpacked, not installed: before promtool had a package of its own, it came with a server that starts itself.
  package=prometheus
  apt_offers promtool && package=promtool
  (cd "$SCRATCH" && apt-get -qq download "$package" && dpkg-deb --extract "$package"_*.deb "$package")
  install "$SCRATCH/$package/usr/bin/promtool" "$TOOLS/bin/promtool"
fi
