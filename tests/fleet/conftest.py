"""No test reaches this machine's schedulers or its container engine."""

import os
from pathlib import Path

import pytest

from tests.support.world import write_files

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"

_RECORD = """#!/bin/sh
echo "${0##*/} $*" >>"$HOME/calls"
if [ -e "$HOME/refuse" ]; then cat "$HOME/refuse" >&2; exit 1; fi
"""
_STAND_INS = {
    "systemctl*": _RECORD,
    "sleep*": _RECORD,
    "crontab*": _RECORD
    + """case $1 in
  -l) cat "$HOME/crontab" 2>/dev/null || { echo "no crontab for user" >&2; exit 1; } ;;
  -) cat >"$HOME/crontab" ;;
esac
""",
    "launchctl*": _RECORD
    + """case $1 in
  print) case $2 in
    */*/*) grep -qx "${2%/*}" "$HOME/loaded-${2##*/}" ;;
    *) test ! -e "$HOME/no-desktop" ;;
  esac ;;
  bootout) rm "$HOME/loaded-${2##*/}" ;;
  bootstrap)
    rm "$(ls -d "$HOME"/busy-* | head -n 1)" && exit 5
    echo "$2" > "$HOME/loaded-$(basename "$3" .plist)" ;;
esac
""",
}


@pytest.fixture(autouse=True)
def stand_ins(private_home, monkeypatch):
    write_files(private_home / "bin", _STAND_INS)
    monkeypatch.setenv("PATH", f"{private_home / 'bin'}:{os.environ['PATH']}")
