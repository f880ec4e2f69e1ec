import shutil
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def elsewhere(world):
    """A folder on another file system than the home."""
    if not Path("/dev/shm").is_dir() or Path("/dev/shm").stat().st_dev == world.root.stat().st_dev:
        pytest.skip("needs /dev/shm as a second file system")
    folder = Path(tempfile.mkdtemp(dir="/dev/shm"))
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def no_flush(monkeypatch):
    """A killed process loses nothing that the kernel holds, so flushing would only slow these tests."""
    monkeypatch.setattr("os.fsync", lambda _: None)
    for module in ("staging", "vault", "rescue"):
        monkeypatch.setattr(f"reconciler.host.{module}.flush_trees", lambda _: None)
