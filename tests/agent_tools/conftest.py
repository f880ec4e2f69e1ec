import pytest

from tests.support.containers import podman


@pytest.fixture(autouse=True)
def no_managed_scope(private_home, monkeypatch):
    monkeypatch.setenv("HERMES_MANAGED_DIR", str(private_home / "managed"))


@pytest.fixture(scope="session")
def shared_engine():
    with podman() as engine:
        yield engine


@pytest.fixture
def engine(shared_engine, private_home, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", shared_engine.url)
    yield shared_engine
    assert shared_engine.containers() == []


@pytest.fixture
def project(world):
    """The script's user may not be ours."""
    folder = world.root / "project"
    folder.mkdir()
    folder.chmod(0o777)
    (folder / "notes.txt").write_text("buy milk\n")
    return folder
