import pytest


@pytest.fixture(autouse=True)
def no_managed_scope(private_home, monkeypatch):
    monkeypatch.setenv("HERMES_MANAGED_DIR", str(private_home / "managed"))


@pytest.fixture
def engine(engine):
    yield engine
    assert engine.containers() == []


@pytest.fixture
def project(world):
    """The script's user may not be ours."""
    folder = world.root / "project"
    folder.mkdir()
    folder.chmod(0o777)
    (folder / "notes.txt").write_text("buy milk\n")
    return folder
