import pytest

from tests.well_known.publishing import Publisher, allowlist


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def site(world):
    """A site that is allowlisted as the index `docs`, in a tier that needs no approval."""
    with Publisher() as site:
        allowlist(world, site.url)
        yield site


@pytest.fixture
def other():
    with Publisher() as other:
        yield other
