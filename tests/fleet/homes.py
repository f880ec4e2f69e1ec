"""What the tests of `import` and `capture` put into a home, and do with the result."""

import shlex

import yaml

from tests.support.capabilities import config_of, plugin_files
from tests.support.world import read_files, write_files

SECRET = "q7Zk2Lw9Xr4Tb8Vn1Mc6Hs3J"


def configure(root, **sections):
    write_files(root, {"config.yaml": yaml.safe_dump(config_of(root) | sections)})


def put_plugin(root, folder, name=None, code="", files=None):
    write_files(root / "plugins" / folder, plugin_files(name or folder.rpartition("/")[2], code) | (files or {}))


def left(result):
    """Each reason by name, whether it was left or skipped."""
    skipped = {entry["name"]: f"{entry['message']}. {entry['remedy']}" for entry in result.json["skipped"]}
    return {entry["name"]: entry["reason"] for entry in result.json["left"]} | skipped


def text_of_state(world):
    return b"\n".join(read_files(world.state).values()).decode()


def approve_and_check(world, result):
    if result.json["unapproved"]:
        world.cli("approve", *result.json["unapproved"], "--reason", "read it")
    world.cli("check")


def follow(world, result):
    """Do what was printed, after which nothing is left to do."""
    approve_and_check(world, result)
    world.cli(*shlex.split(result.json["apply_command"])[1:])
    assert world.plan().json["changes"] == []
