"""A state that was valid is validated again once anything that decides validity has changed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("reconciler/model/limits.py", "YAML_DEPTH = 64", "YAML_DEPTH = 2"),
        ("reconciler/model/names.py", '".git", ', '".git", "alpha", '),
        ("reconciler/storage/encodings.py", 'if "\\0" in text:', 'text += "\\0"\n    if "\\0" in text:'),
        ("schemas/desired-state.schema.json", '"local": {', '"nearby": {'),
    ],
)
def test_a_warm_cache_refuses_what_a_cold_one_would(world, file, old, new):
    installation = world.root / "installation"
    for part in ("reconciler", "schemas"):
        shutil.copytree(PROJECT / part, installation / part)
    world.local("alpha")

    def sbom():
        environment = {**os.environ, "PYTHONPATH": str(installation)}
        return subprocess.run(
            [sys.executable, "-m", "reconciler", "sbom"], env=environment, capture_output=True
        ).returncode

    assert sbom() == 0
    (installation / file).write_text((installation / file).read_text().replace(old, new))
    assert sbom() == 2
