"""A host remembers what it follows, and an option that is left out keeps its value."""

import json
import shutil

import pytest

from reconciler.app import reconcile
from tests.support.pulling import installed, pull
from tests.support.world import Upstream, cli, git, skill_md, snapshot, write_files


def following():
    return cli("status", "--json", code=None).json["following"]


@pytest.fixture
def staging(world, remote):
    git(remote.folder, "checkout", "--quiet", "-b", "staging")
    world.local("alpha", "Staged.\n")
    commit = remote.commit()
    git(remote.folder, "checkout", "--quiet", "main")
    return commit


def test_the_url_and_the_ref_may_be_left_out(world, remote, staging):
    pull(world, remote, "--ref", "staging")
    before = snapshot(world.home)
    assert pull(world, remote).json["revision"] == staging
    assert world.apply().json["revision"] == world.plan().json["revision"] == staging
    assert snapshot(world.home) == before
    assert world.apply("--ref", "main").actions() == {"alpha": "update"}
    assert following()["ref"] == "main"


def test_the_path_of_a_repository_keeps_its_ref_too(world, remote, staging):
    world.apply("--state", world.state, "--ref", "staging")
    assert world.apply("--state", world.state).json["revision"] == staging
    assert world.apply().json["revision"] == staging


def test_a_plan_and_a_mistyped_ref_are_not_remembered(world, remote, staging):
    pull(world, remote, "--ref", "staging")
    world.plan("--ref", "main")
    world.apply("--ref", "stagnig", code=1)
    assert world.apply().json["revision"] == staging


def test_a_directory_is_remembered_too(world, monkeypatch, tmp_path_factory):
    world.local("alpha")
    world.apply()
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    world.local("beta")
    assert world.apply().actions() == {"beta": "create"}


def test_a_state_in_the_current_directory_comes_first_and_erases_nothing(world, remote, staging, monkeypatch):
    pull(world, remote, "--ref", "staging")
    monkeypatch.chdir(remote.folder)
    world.apply()
    assert installed(world) == skill_md("alpha", "One.\n")
    monkeypatch.chdir(world.root)
    assert world.apply().json["revision"] == staging


def test_a_home_of_an_earlier_release_follows_what_it_last_applied(world, remote, staging):
    pull(world, remote, "--ref", "staging")
    for record in world.home.glob("reconciler/following*"):
        record.unlink()
    assert world.apply().json["revision"] == staging


@pytest.fixture
def signed(world, remote, signer):
    """A host that checks signatures, and an unsigned head that is waiting for it."""
    signer.commit(remote)
    pull(world, remote, "--allowed-signers", signer.allowed)
    world.local("alpha", "Unsigned.\n")
    remote.commit()


@pytest.mark.usefixtures("signed")
def test_leaving_the_signers_out_does_not_drop_them(world, remote, signer):
    assert list(pull(world, remote, code=1).held.values()) == ["bad_revision"]
    assert list(world.plan(code=1).held.values()) == ["bad_revision"]
    assert world.apply("--state", world.state, code=1).json["errors"][0]["code"] == "guard"
    other = Upstream(world.root / "other", "https://git.example/team/other")
    shutil.copytree(world.state, other.folder / "desired-state")
    other.commit()
    assert list(pull(world, other, code=1).held.values()) == ["bad_revision"]
    assert installed(world) == skill_md("alpha", "One.\n")
    assert (following()["url"], following()["signers"]) == (remote.url, str(signer.allowed))


@pytest.mark.usefixtures("signed")
@pytest.mark.parametrize("source", ["url", "directory"])
def test_take_over_drops_the_signers_and_says_so(world, remote, source):
    result = world.apply("--take-over", *(["--state", world.state] if source == "directory" else []))
    assert "drops the allowed signers" in result.json["warnings"][0]
    assert (installed(world), following()["signers"]) == (skill_md("alpha", "Unsigned.\n"), None)
    assert world.apply().json["warnings"] == []


@pytest.mark.usefixtures("signed")
def test_a_damaged_record_drops_no_signers(world, remote):
    record, spare = sorted(world.home.glob("reconciler/following*"))
    record.write_text('{"version": 1}')
    assert list(pull(world, remote, code=1).held.values()) == ["bad_revision"]
    record.write_text("")
    spare.unlink()
    assert pull(world, remote, code=3).json["errors"][0]["code"] == "damaged"
    record.unlink()
    assert pull(world, remote, code=1).json["errors"][0]["code"] == "guard"
    assert installed(world) == skill_md("alpha", "One.\n")


@pytest.mark.usefixtures("signed")
@pytest.mark.parametrize("name", ["following.json", "following.spare.json"])
def test_one_copy_that_cannot_be_read_or_mended_stops_nothing(world, remote, name):
    (world.home / "reconciler" / name).unlink()
    (world.home / "reconciler" / name).mkdir()
    assert list(pull(world, remote, code=1).held.values()) == ["bad_revision"]


def test_path_picks_one_of_several_states(world):
    remote = Upstream(world.root / "teams", "https://git.example/team/all")
    for team in ("data", "web"):
        world.state = remote.folder / team
        world.local(f"{team}-notes")
    remote.commit()
    assert "--path: data, web" in pull(world, remote, code=1).json["held"][0]["remedy"]
    assert "outside the repository" in pull(world, remote, "--path", "../web", code=2).text
    assert world.plan("--state", remote.folder, "--path", "data").actions() == {"data-notes": "create"}
    assert pull(world, remote, "--path", "web/").actions() == {"web-notes": "create"}
    world.local("more")
    remote.commit()
    assert world.apply().actions() == {"more": "create"}


def test_a_host_is_put_in_a_group_until_it_is_taken_out(world, remote):
    world.write("groups", {"laptops": []})
    world.declare("skills", "alpha", groups=["laptops"])
    remote.commit()
    assert pull(world, remote).actions() == {}
    assert "Did you mean 'laptops'?" in world.apply("--group", "laptop", code=2).text
    assert world.apply("--group", "laptops").actions() == {"alpha": "create"}
    assert world.apply().actions() == {}
    assert world.apply("--group", "").actions() == {"alpha": "remove"}


def test_a_group_that_the_state_has_dropped_stops_nothing(world, remote):
    world.write("groups", {"laptops": []})
    remote.commit()
    pull(world, remote, "--group", "laptops")
    world.write("groups", {})
    world.local("beta")
    remote.commit()
    result = world.apply("--group", "laptops")
    assert result.actions() == {"beta": "create"}
    assert "'laptops'" in result.json["warnings"][0]


def test_status_shows_all_that_is_remembered(world, remote, signer):
    world.write("groups", {"laptops": [], "all": ["*"]})
    signer.commit(remote)
    options = ("--ref", "main", "--path", "desired-state", "--group", "laptops", "--report", "./reports")
    pull(world, remote, *options, "--allowed-signers", signer.allowed.name)
    assert cli("status").out.splitlines()[3:9] == [
        f"  follows    {remote.url}",
        "  ref        main",
        "  path       desired-state",
        f"  signers    {signer.allowed}",
        f"  report     {world.root / 'reports'}",
        "  groups     all, laptops (--group)",
    ]
    shutil.rmtree(world.root / "reports")
    world.local("beta")
    signer.commit(remote)
    world.apply()
    assert cli("fleet", "reports", "--json").json["hosts"][0]["revision"] == git(remote.folder, "rev-parse", "HEAD")


def test_a_report_that_cannot_be_sent_undoes_no_apply(world):
    world.local("alpha")
    reports = Upstream(world.root / "reports", "https://git.example/team/reports")
    with reports.down():
        result = world.apply("--report", reports.url, code=3)
    assert (result.actions(), installed(world)) == ({"alpha": "create"}, skill_md("alpha"))
    assert cli("status", "--json").json["attempt_errors"]
    world.apply()
    assert len(cli("fleet", reports.url, "--json").json["hosts"]) == 1


def test_on_change_gets_the_changes_once_and_only_after_an_apply(world):
    world.local("alpha")
    command = ("--on-change", "cat >> changes.json; echo noise")
    world.plan(*command)
    result = world.apply(*command)
    world.apply(*command)
    assert json.loads((world.root / "changes.json").read_text()) == result.json


def test_on_change_is_not_remembered_and_its_failure_undoes_nothing(world):
    world.local("alpha")
    result = world.apply("--on-change", "echo >> ran; exit 7", code=3)
    assert (result.actions(), result.json["errors"][0]["code"]) == ({"alpha": "create"}, "on_change")
    write_files(world.skills, {"alpha/SKILL.md": "Edited.\n"})
    world.apply()
    assert (world.root / "ran").read_text() == "\n"


def test_a_mistyped_path_is_not_remembered_and_a_named_directory_is(world, remote, staging):
    pull(world, remote, "--ref", "staging")
    world.apply("--path", "nowhere", code=1)
    assert world.apply().json["revision"] == staging
    world.apply("--state", world.state)
    assert (world.apply().actions(), installed(world)) == ({}, skill_md("alpha", "One.\n"))
    assert pull(world, remote).json["revision"] == staging


def test_an_apply_that_overlaps_another_keeps_the_signers_which_that_one_gave(world, remote, signer, monkeypatch):
    signer.commit(remote)
    pull(world, remote)
    fetch = reconcile._fetched_ahead

    def overtaken(*arguments):
        monkeypatch.setattr(reconcile, "_fetched_ahead", fetch)
        world.apply("--allowed-signers", signer.allowed)
        return fetch(*arguments)

    monkeypatch.setattr(reconcile, "_fetched_ahead", overtaken)
    world.apply()
    assert following()["signers"] == str(signer.allowed)


def test_the_remedy_for_a_renamed_state_keeps_the_signers(world, remote, signer):
    for name in ("old", "new"):
        world.write("name", name)
        signer.commit(remote)
        held = pull(world, remote, "--allowed-signers", signer.allowed, code=None).json["held"]
    assert f"--take-over --allowed-signers {signer.allowed}" in held[0]["remedy"]
