"""Killed before any step, each resource is wholly old or wholly new, and the next run finishes the job."""

import shutil

import pytest

from tests.contract.resources import each_resource
from tests.support.children import KILLED, run_until_step, some_steps
from tests.support.world import cli


def survives_every_kill(world, resource, old, new):
    folders = [world.home] if resource.root.is_relative_to(world.home) else [world.home, resource.root]
    saved = [world.root / f"saved-{number}" for number in range(len(folders))]
    for folder, copy in zip(folders, saved, strict=True):
        folder.mkdir(exist_ok=True)
        shutil.copytree(folder, copy)
    world.apply()
    digest = cli("status", "--json").json["digest"]

    for step in some_steps(10):
        for folder, copy in zip(folders, saved, strict=True):
            shutil.rmtree(folder)
            shutil.copytree(copy, folder)
        code = run_until_step(step, folders, ["--apply"])
        if code is None:
            break
        assert code == KILLED
        assert resource.live() in (old, new)
        world.apply()
        status = cli("status", "--json").json
        assert (resource.live(), status["digest"], status["drift"], status["warnings"]) == (new, digest, [], [])
        assert world.rescued == {}
        assert not [path for folder in folders for path in folder.rglob("*staging*")]
    assert step > 10


pytestmark = pytest.mark.usefixtures("no_flush")


@each_resource()
def test_create(world, resource):
    resource.declare(1)
    survives_every_kill(world, resource, None, 1)


@each_resource(lambda resource: resource.has_versions)
def test_update(world, resource):
    resource.declare(1)
    world.apply()
    resource.declare(2)
    survives_every_kill(world, resource, 1, 2)


@each_resource()
def test_remove(world, resource):
    resource.declare(1)
    world.apply()
    resource.undeclare()
    survives_every_kill(world, resource, 1, None)
