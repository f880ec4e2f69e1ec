# The checkers for GitHub workflows. actionlint hands each script to shellcheck.
set -euo pipefail
environment="$TOOLS/workflows"
if [[ ! -e "$environment/.ready" ]]; then
  rm -rf "$environment"
  micromamba create --quiet --yes --prefix "$environment" -c conda-forge actionlint=1.7 zizmor=1.23 shellcheck
  touch "$environment/.ready"
fi
ln -sf "$environment"/bin/{actionlint,zizmor,shellcheck} "$TOOLS/bin/"
