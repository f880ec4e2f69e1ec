"""Which hosts a group has, and which groups can share one."""

import itertools
import random

import pytest

from reconciler.model.groups import covers, groups_of, shared_host
from tests.support.world import cli

GROUPS = {"prod": ["web-*", "!web-1"], "rest": ["!prod"], "laptops": [], "careful": ["*", "!laptops", "!*.lab"]}


@pytest.mark.parametrize(
    ("host", "given", "groups"),
    [
        ("WEB-2.example.com", [], {"prod", "careful"}),
        ("web-1.example.com", [], {"rest", "careful"}),
        ("db.lab", [], {"rest"}),
        ("mac", ["laptops"], {"rest", "laptops"}),
        ("mac", ["prod"], {"prod", "careful"}),
        ("web-1", ["prod"], {"rest", "careful"}),
    ],
)
def test_membership(host, given, groups):
    assert groups_of(GROUPS, host, given) == groups


def test_an_empty_group_shares_its_hosts_with_every_catch_all():
    assert shared_host(GROUPS, ["laptops"], ["rest"]) == "one with --group laptops"
    assert shared_host(GROUPS, ["laptops"], ["careful"]) is shared_host(GROUPS, ["laptops"], ["prod"]) is None


def test_no_short_name_escapes_the_samples():
    chance = random.Random(1)
    names = ["".join(letters) for size in range(1, 5) for letters in itertools.product("abx", repeat=size)]

    def pattern():
        return chance.choice(["", "", "!"]) + "".join(
            chance.choices(["a", "b", "*", "?", "[ab]"], k=chance.randint(1, 3))
        )

    for _ in range(150):
        groups = {"one": [pattern(), pattern()], "other": [pattern(), chance.choice([pattern(), "!one"])]}
        memberships = [groups_of(groups, name) for name in names]
        host = shared_host(groups, ["one"], ["other"])
        assert host or {"one", "other"} not in memberships, groups
        assert not host or "--group" in host or groups_of(groups, host) == {"one", "other"}, groups
        assert not covers(groups, ["one"], ["other"]) or {"other"} not in memberships, groups


def test_all_but_prod(world, gets):
    world.write("groups", {"prod": ["web-*"], "rest": ["!prod"]})
    world.local("debug")
    world.declare("skills", "debug", groups=["rest"])
    assert (gets("web-1"), list(gets("dev-1"))) == ({}, ["debug"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('groups: {a: ["!b"], b: ["!a"]}', "depends on itself"),
        ("groups:\n  prod: [web]\n  rest:\n    - !prod\n", "in quotes"),
        ("groups:\n  prod: [web]\n  rest: [!prod]\n", "in quotes"),
        ('groups:\n  prod: [web]\n  rest: ["*", !prod ]\n', "in quotes"),
        ('groups: {a: ["!"]}', "excludes nothing"),
    ],
)
def test_a_wrong_exclusion_is_explained(world, text, message):
    world.local("alpha")
    (world.state / "groups.yaml").write_text(text)
    error = cli("--plan", code=2).err
    assert message in error
    assert "groups.yaml:" in error
