"""Steps that the dispatch tests share."""

from tests.support.world import cli


def discover(task, *options):
    return cli("discover", "--json", "--task", task, *options).json


def found(task, *options):
    return [candidate["identifier"] for candidate in discover(task, *options)["candidates"]]


def refresh(*options, code=0):
    return cli("refresh", "--json", "--confirm", *options, code=code).json


def vet(name, *options, code=0):
    (result,) = cli("vet", "--json", "--name", name, *options, code=code).json["results"]
    return result


def inject(name, *options, code=0):
    return cli("inject", "--json", "--name", name, *options, code=code).json


def install(world, identifier, **fields):
    """Declare a skill, approve it and apply."""
    name = identifier.partition("/")[2]
    cli("add", identifier, code=None)
    if fields:
        world.declare("skills", name, **fields)
    cli("approve", name, "--reason", "read it", code=None)
    world.apply()
