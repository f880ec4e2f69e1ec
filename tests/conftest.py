"""Every test gets a private HOME, cache and Git configuration, and reaches only what it sets up."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.support.world import World

INHERITED = ("HERMES_", "RECONCILE_", "GIT_", "XDG_", "API_SERVER_", "WORKER_API_", "DOCKER_", "CLAUDE_", "CODEX_")
FOR_TESTS = "RECONCILE_TEST_"


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("user")
    for name in list(os.environ):
        if name.startswith(INHERITED) and not name.startswith(FOR_TESTS):
            monkeypatch.delenv(name)
    (home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / ".cache"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / ".gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("DOCKER_HOST", f"unix://{home}/none.sock")
    return home


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "hermes"))
    return World(tmp_path)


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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where every prerequisite is installed, a skip means that something broke."""
    report = yield
    if report.skipped and os.environ.get("RECONCILE_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = ("failed", f"skipped, but skips are forbidden here: {report.longrepr}")
    return report
