"""The static audit. Pure: a tree in, findings and capabilities out."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def ruleset() -> str:
    """Names this version of the rules by their source, without the cost of importing them."""
    hasher = hashlib.sha256()
    package = Path(__file__).parent
    for path in sorted([*package.rglob("*.py"), *(package.parent / "model").glob("*.py")]):  # all that it imports
        hasher.update(path.read_bytes())
    return hasher.hexdigest()[:12]
