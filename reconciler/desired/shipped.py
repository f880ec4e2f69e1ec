"""The schemas and the starting desired state, which a wheel carries and a checkout keeps at its top."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def shipped(path: str) -> Path:
    packaged = _PACKAGE / "shipped" / path
    return packaged if packaged.exists() else _PACKAGE.parent / path


def schema_file(name: str) -> Path:
    return shipped(f"schemas/{name}.schema.json")
