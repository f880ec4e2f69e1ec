import pytest

from tests.contract.resources import RESOURCES


@pytest.fixture
def resource(request, world, monkeypatch):
    kind, target = request.param
    return RESOURCES[kind](world, kind, target, monkeypatch)
