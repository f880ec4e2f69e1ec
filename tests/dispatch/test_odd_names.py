"""Dispatch of skills whose names are no directory's."""

import re
from pathlib import Path

import pytest

from tests.dispatch.steps import found, inject, refresh, vet
from tests.support.names import ODD_NAMES, paste
from tests.support.world import cli, skill_md


def publish(upstream, *names, body="Say hello.\n"):
    for number, name in enumerate(names):
        upstream.commit({f"s{number}/SKILL.md": skill_md(name, body), f"s{number}/go.sh*": "#!/bin/sh\necho hi\n"})


@pytest.mark.parametrize("name", ODD_NAMES)
def test_each_printed_command_leads_to_the_next(world, name):
    upstream = world.upstream("known")
    publish(upstream, name)
    world.apply()
    refresh()
    assert found(name) == [f"known/{name}"]

    confirmed = paste(vet(name, code=1)["confirm_command"]).out
    assert f"# Skill: {name}" in paste(re.search("harness: (.*)", confirmed)[1] + " --json").json["args"][1]
    assert (Path(inject(name)["skill_dir"]) / "SKILL.md").read_text().startswith(skill_md(name, ""))

    publish(upstream, name, body="Newer.\n")
    (moved,) = refresh()["vaulted_update_candidates"]
    assert "awaiting_confirmation" in paste(moved["command"], code=1).out
    paste(re.search("To keep it: (.*)", confirmed)[1], code=1)
    assert list(world.lock) == [name]


@pytest.mark.parametrize("name", ODD_NAMES)
def test_a_local_skill_is_found_vetted_and_injected(world, name):
    world.declare("skills", name, local="mine")
    (world.state / "mine").mkdir()
    (world.state / "mine/SKILL.md").write_text(skill_md(name))
    world.apply()
    (identifier,) = found(name)
    assert vet(identifier)["status"] == vet(name)["status"] == "reused"
    assert Path(inject(name)["skill_dir"]).parent == world.skills


@pytest.mark.parametrize(("task", "name"), [("帮我整理会议纪要", "会议纪要"), ("データを移行", "データ移行")])
def test_a_task_without_spaces_finds_its_skill(world, task, name):
    publish(world.upstream(), name, "代码审查", "kafka")
    refresh()
    assert found(task) == [f"trusted/{name}"]


def test_a_mistyped_index_is_still_named(world):
    publish(world.upstream(), "pdf")
    assert "Did you mean 'trusted'?" in cli("vet", "--name", "trustd/pdf", code=2).err


def test_the_choice_among_namesakes_can_be_pasted(world):
    publish(world.upstream(), "CI/CD helper")
    publish(world.upstream("known"), "CI/CD helper", body="Another.\n")
    choice = re.search("as in (.*)", cli("vet", "--name", "CI/CD helper", code=2).err)[1]
    assert "known/CI/CD helper: awaiting" in paste(f"reconcile vet {choice}", code=1).out


def test_two_ad_hoc_names_with_one_directory_keep_their_own_copies(world):
    names = ["Release Notes", "release-notes"]
    publish(world.upstream("known"), *names)
    for name in names:
        paste(vet(name, code=1)["confirm_command"])
    folders = {name: Path(inject(name)["skill_dir"]) for name in names}
    assert all((folder / "SKILL.md").read_text().startswith(skill_md(name, "")) for name, folder in folders.items())
