"""The static audit. Pure: a tree in, findings and capabilities out."""

import hashlib
from functools import cache
from pathlib import Path

_MODELS = ("findings.py", "frontmatter.py", "settings.py")  # cached results depend on these too


@cache
def ruleset() -> str:
    """Names this version of the rules by their source, without the cost of importing them."""
    hasher = hashlib.sha256()
    package = Path(__file__).parent
    for path in (*sorted(package.rglob("*.py")), *(package.parent / "model" / name for name in _MODELS)):
        hasher.update(path.read_bytes())
    return hasher.hexdigest()[:12]
