"""`--state GIT_URL`: refs, signatures, and the last good revision."""

import os
import shutil
import subprocess

import pytest

from tests.support.capabilities import declare_plugin
from tests.support.pulling import Signer, installed, pull
from tests.support.world import cli, git, skill_md


def test_a_host_follows_its_ref(world, remote):
    stable = git(remote.folder, "rev-parse", "HEAD")
    git(remote.folder, "checkout", "--quiet", "-b", "canary")
    world.local("alpha", "Two.\n")
    canary = remote.commit()
    assert pull(world, remote, "--ref", "main").json["revision"] == stable
    assert pull(world, remote, "--ref", "canary").json["revision"] == canary
    assert installed(world) == skill_md("alpha", "Two.\n")


@pytest.mark.parametrize("cache", ["kept", "deleted"])
def test_with_the_remote_down_drift_is_repaired_from_the_last_good_revision(world, remote, cache):
    good = pull(world, remote).json["revision"]
    (world.skills / "alpha/SKILL.md").write_text("Edited.\n")
    if cache == "deleted":
        shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    with remote.down():
        result = pull(world, remote, code=3)
    assert (result.actions(), result.json["revision"]) == ({"alpha": "repair"}, good)
    assert "last good revision" in result.json["warnings"][0]
    assert cli("status", "--json", "--exit-code", code=3).json["attempt_errors"]


def test_an_invalid_head_is_held_and_status_shows_both_revisions(world, remote):
    good = pull(world, remote).json["revision"]
    bad = remote.commit({"desired-state/skills.yaml": "skills: [\n"})
    shutil.rmtree(world.skills / "alpha")
    result = pull(world, remote, code=1)
    assert (list(result.held.values()), result.actions()) == (["bad_revision"], {"alpha": "repair"})
    status = cli("status", "--json", code=1).json
    assert (status["revision"], status["attempted_revision"]) == (good, bad)


def test_a_head_with_a_stale_lock_still_revokes_for_good(world, remote):
    pull(world, remote)
    world.upstream()
    world.declare("skills", "beta", index="trusted")
    world.policy(revoked=["alpha"])
    remote.commit()
    assert pull(world, remote, code=1).actions() == {"alpha": "remove"}
    with remote.down():
        assert pull(world, remote, code=1).actions() == {}


def test_a_first_pull_says_what_is_wrong(world, remote):
    assert (
        world.apply("--state", (world.root / "nowhere").as_uri(), code=2).json["errors"][0]["code"] == "no_repository"
    )
    assert pull(world, remote, "--ref", "nope", code=2).json["errors"][0]["code"] == "no_ref"
    assert "hunter2" not in cli("--state", "https://me:hunter2@git.example/team/fleet", code=2).text
    remote.commit({"desired-state/skills.yaml": "skills: [\n"})
    assert list(pull(world, remote, code=1).held.values()) == ["bad_revision"]
    assert not world.home.exists()


def test_only_an_allowed_signers_commit_is_applied(world, remote, signer):
    signed = ("--allowed-signers", signer.allowed)
    pull(world, remote, *signed, code=1)
    signer.commit(remote)
    pull(world, remote, *signed)
    world.local("alpha", "Two.\n")
    world.policy(revoked=["alpha"])
    Signer(world.root, "other").commit(remote)
    assert "not signed by an allowed signer" in pull(world, remote, *signed, code=1).json["held"][0]["reason"]
    assert installed(world) == skill_md("alpha", "One.\n")


def test_a_signed_tag_counts_under_its_own_name_only(world, remote, signer):
    signer.git(remote, "tag", "--sign", "--message", "Canary", "canary")
    git(remote.folder, "update-ref", "refs/tags/release", "refs/tags/canary")
    pull(world, remote, "--ref", "release", "--allowed-signers", signer.allowed, code=1)
    assert pull(world, remote, "--ref", "canary", "--allowed-signers", signer.allowed).actions() == {"alpha": "create"}


def test_a_rewound_ref_is_refused_even_without_the_cache(world, remote, signer):
    signer.commit(remote)
    world.local("alpha", "Two.\n")
    signer.commit(remote)
    pull(world, remote, "--allowed-signers", signer.allowed)
    git(remote.folder, "reset", "--quiet", "--hard", "HEAD~")
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    assert "ancestor" in pull(world, remote, "--allowed-signers", signer.allowed, code=1).json["held"][0]["reason"]
    assert installed(world) == skill_md("alpha", "Two.\n")


def test_a_tag_cannot_stand_in_for_the_branch_of_its_name(world, remote):
    pull(world, remote, "--ref", "main")
    git(remote.folder, "checkout", "--quiet", "-b", "unreviewed")
    world.local("alpha", "Two.\n")
    remote.commit()
    git(remote.folder, "tag", "main")
    assert "more than one meaning" in pull(world, remote, "--ref", "main", code=1).json["held"][0]["reason"]
    assert pull(world, remote, "--ref", "refs/heads/main").json["changes"] == []


def test_an_example_is_not_taken_for_a_deleted_state(world, remote):
    pull(world, remote)
    shutil.rmtree(world.state)
    remote.commit({"example/skills.yaml": "version: 1\nskills: {}\n"})
    assert pull(world, remote, code=1).actions() == {}
    assert pull(world, remote, "--take-over").actions() == {"alpha": "remove"}


def test_a_revocation_on_a_paused_host_cannot_be_rewound(world, remote, signer):
    signed = ("--allowed-signers", signer.allowed)
    signer.commit(remote)
    pull(world, remote, *signed)
    cli("rollback", "1")
    world.policy(revoked=["alpha"])
    signer.commit(remote)
    pull(world, remote, *signed, code=1)
    git(remote.folder, "reset", "--quiet", "--hard", "HEAD~")
    cli("resume")
    pull(world, remote, *signed, code=1)
    assert not (world.skills / "alpha").exists()


def test_status_tells_of_a_first_apply_that_was_refused(world, remote, signer):
    pull(world, remote, "--allowed-signers", signer.allowed, code=1)
    assert list(cli("status", "--json", code=1).held.values()) == ["bad_revision"]


def test_an_empty_ref_is_an_error_and_not_the_working_folder(world, remote):
    world.apply("--state", remote.folder, "--ref", "", code=2)
    assert not world.home.exists()


def test_an_unmoved_remote_costs_one_ls_remote(world, remote, monkeypatch):
    commit = pull(world, remote, "--ref", "main").json["revision"]
    (world.skills / "alpha/SKILL.md").write_text("Edited.\n")
    started, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda words, **options: started.append(words) or start(words, **options))
    monkeypatch.setattr("reconciler.git.objects.open_repository", None)
    result = pull(world, remote, "--ref", "main")
    assert (result.actions(), result.json["revision"], result.json["warnings"]) == ({"alpha": "repair"}, commit, [])
    assert ["ls-remote" in words for words in started] == [True]


def test_an_unmoved_remote_is_verified_again_when_the_signers_change(world, remote, signer):
    signed = ("--allowed-signers", signer.allowed)
    pull(world, remote)
    assert set(pull(world, remote, *signed, code=1).held.values()) == {"bad_revision"}
    signer.commit(remote)
    pull(world, remote, *signed)
    signer.allowed.write_text(Signer(world.root, "next").allowed.read_text())
    assert set(pull(world, remote, *signed, code=1).held.values()) == {"bad_revision"}


def test_an_unmoved_remote_still_supplies_what_the_vault_lost(world, remote):
    pull(world, remote)
    shutil.rmtree(world.home / "reconciler/vault")
    assert pull(world, remote).actions("vault") == {"alpha": "create"}


def test_a_plan_of_a_new_commit_does_not_pass_for_its_apply(world, remote):
    pull(world, remote)
    world.local("alpha", "Two.\n")
    remote.commit()
    world.plan("--state", remote.url)
    assert pull(world, remote).actions() == {"alpha": "update"}


def test_a_local_skill_of_other_hosts_is_no_reason_to_fetch(world, remote, monkeypatch):
    world.write("groups", {"web": ["web-*"]})
    world.local("beta")
    world.declare("skills", "beta", groups=["web"])
    remote.commit()
    pull(world, remote, "--host", "db-1")
    with monkeypatch.context() as without_gitpython:
        without_gitpython.setattr("reconciler.git.objects.open_repository", None)
        pull(world, remote)
    assert pull(world, remote, "--host", "web-1").actions() == {"beta": "create"}


def test_a_local_plugin_that_the_vault_lacks_is_read_from_the_commit_again(world, remote):
    declare_plugin(world, "tracker", state=("--state", world.state))
    remote.commit()
    pull(world, remote)
    (entry,) = world.home.glob("reconciler/vault/*/plugin.yaml")
    entry.unlink()
    assert pull(world, remote).actions("vault") == {"plugin/tracker": "repair"}
