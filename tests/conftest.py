"""Every test gets a private HOME, cache and Git configuration, and reaches only what it sets up."""

import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from tests.support.containers import podman
from tests.support.isolation import isolate, skip_flushing
from tests.support.world import World


def pytest_collection_modifyitems(items):
    """Long tests go first, so that no process is left alone with one at the end."""
    slow = [
        "soak",
        "faults",
        "capabilities",
        "agent_tools",
        "agents",
        "workers",
        "hermes",
        "dispatch",
        "fleet",
        "tests",
    ]
    items.sort(key=lambda item: slow.index(folder) if (folder := item.path.parent.name) in slow else len(slow))


def pytest_collection_finish():
    """Collecting garbage would otherwise walk every module and test again and again, and copy them in each fork."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("user")
    isolate(home, monkeypatch)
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


@pytest.fixture(scope="module")
def shared_engine():
    with podman() as engine:
        yield engine


@pytest.fixture
def engine(shared_engine, private_home, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", shared_engine.url)
    return shared_engine


@pytest.fixture
def no_flush(monkeypatch):
    skip_flushing(monkeypatch)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where every prerequisite is installed, a skip means that something broke."""
    report = yield
    if report.skipped and os.environ.get("RECONCILE_TEST_NO_SKIPS"):
        report.outcome, report.longrepr = ("failed", f"skipped, but skips are forbidden here: {report.longrepr}")
    return report
