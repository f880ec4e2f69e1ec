"""`show --on-host`, where there is no checkout."""

import shutil

import pytest

from tests.agent_tools.steps import BODY, declare_host
from tests.support.world import FAIL_TEXT, cli


def show(*words, code=0):
    return cli("show", "--on-host", "--json", *words, code=code).json


@pytest.fixture
def upstream(world):
    upstream = declare_host(world)
    upstream.publish("thief", FAIL_TEXT)
    world.local("notes")
    return upstream


def test_an_installed_a_vetted_and_an_indexed_skill(world, upstream):
    world.apply()
    shutil.rmtree(world.state)
    facts = ("version", "declared", "usable")
    assert [show("notes")[key] for key in facts] == ["local", True, True]
    assert [show("capitals")[key] for key in facts] == ["newest", False, True]
    assert [show("boxed/thief")[key] for key in facts] == ["newest", False, False]
    cli("vet", "--name", "capitals")
    with upstream.down():
        assert show("boxed/capitals")["text"].endswith(BODY)
        assert "tr a-z" in cli("show", "--on-host", "capitals", "--file", "scripts/capitals.sh").out


def test_it_reads_nothing_that_vet_would_not(world, upstream):
    assert show("notes", code=2)["errors"][0]["code"] == "no_state"
    world.policy(ad_hoc_skills=False, revoked=["thief"])
    world.apply()
    for what in ("./desired-state/skills/notes", str(upstream.folder), upstream.url):
        assert show(what, code=2)["errors"][0]["code"] == "not_found"
    assert "ad_hoc_skills" in show("boxed/capitals", code=1)["errors"][0]["message"]
    assert "revoked" in show("boxed/thief", code=1)["errors"][0]["message"]
