"""The static audit. Pure: a tree in, findings and capabilities out."""

import hashlib
import os
from functools import cache


@cache
def ruleset() -> str:
    """Names this version of the rules by their source, without the cost of importing them."""
    audit = os.path.dirname(__file__)
    folders = (audit, os.path.join(os.path.dirname(audit), "model"))  # all that the rules import
    files = (f"{parent}/{name}" for folder in folders for parent, _, names in os.walk(folder) for name in names)
    hasher = hashlib.sha256()
    for path in sorted(file for file in files if file.endswith((".py", ".yaml", ".json"))):
        with open(path, "rb", buffering=0) as source:
            hasher.update(source.readall())
    return hasher.hexdigest()[:12]
