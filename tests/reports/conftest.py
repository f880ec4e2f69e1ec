import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from reconciler.fleet.places import open_place
from tests.support.world import git


@dataclass
class Reports:
    """A place for reports, of either kind."""

    folder: Path
    place: str

    def contents(self):
        return dict(open_place(self.place).read())

    def only(self):
        (content,) = self.contents().values()
        return json.loads(content)


@pytest.fixture
def folder(world, no_flush):
    (world.root / "reports").mkdir()
    return Reports(world.root / "reports", str(world.root / "reports"))


@pytest.fixture
def repository(world, no_flush):
    git(world.root, "init", "--quiet", "--bare", "reports.git")
    git(world.root / "reports.git", "config", "uploadpack.allowFilter", "true")
    return Reports(world.root / "reports.git", (world.root / "reports.git").as_uri())


@pytest.fixture(params=["folder", "repository"])
def reports(request):
    return request.getfixturevalue(request.param)
