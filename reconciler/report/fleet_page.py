"""The fleet as one HTML file that needs no other, and may ask for none."""

import base64
import hashlib
import json
from importlib.resources import files
from string import Template

from reconciler.fleet.view import Fleet
from reconciler.report.fleet_page_data import page_data

_SCRIPTS = ("text.js", "filter.js", "grid.js", "hosts.js", "resources.js", "details.js", "main.js")


def fleet_page(fleet: Fleet) -> str:
    """What the hosts said is in the page only as JSON, which the script shows as text."""
    style, script = _read("style.css"), "\n".join(map(_read, _SCRIPTS))
    # With no "<" in it, nothing can end the element that holds the data.
    data = json.dumps(page_data(fleet), separators=(",", ":"), allow_nan=False).replace("<", "\\u003c")
    return Template(_read("template.html")).substitute(
        style=style, style_hash=_hash(style), script=script, script_hash=_hash(script), data=data
    )


def _read(name: str) -> str:
    return (files("reconciler.report") / "page" / name).read_text(encoding="ascii")


def _hash(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
