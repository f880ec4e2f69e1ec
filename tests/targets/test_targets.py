"""Agents other than Hermes."""

import itertools
import os
import shutil
import subprocess

import pytest

from tests.support.children import KILLED, run_until_step
from tests.support.targets import OTHERS, changes_of, declare_targets, holds_of, root_of
from tests.support.world import FAIL_TEXT, cli, git, read_files, skill_md, snapshot, write_files

FLAT = ["claude-code", "codex", "agents"]


def give(world, *targets, **fields):
    declare_targets(world, *targets)
    world.local("alpha", **fields)
    world.policy(targets=list(targets))


@pytest.mark.parametrize("target", FLAT)
def test_an_agent_gets_its_skills_flat_and_nothing_else(world, target):
    give(world, target, metadata={"hermes": {"config": [{"key": "region", "description": "Which"}]}})
    world.declare("skills", "alpha", category="cloud", config={"region": "eu"})
    world.policy(manifest=True)
    world.apply()
    assert list(read_files(root_of(world, target))) == ["skills/alpha/SKILL.md"]
    assert os.listdir(root_of(world, target)) == ["skills"]
    assert os.listdir(world.home) == ["reconciler"]
    assert "region = eu" in cli("inject", "--name", "alpha").out
    cli("doctor")


def test_a_skills_own_targets_beat_the_policys_and_a_targets_groups_limit_it(world):
    give(world, "claude-code")
    world.write("groups", {"laptops": ["mac-*"]})
    world.declare("targets", "codex", groups=["laptops"])
    world.local("beta")
    world.declare("skills", "beta", targets=["hermes", "codex"])
    on_a_server = {("claude-code", "alpha"): "create", ("hermes", "beta"): "create"}
    assert changes_of(world.plan("--host", "web-1")) == on_a_server
    assert changes_of(world.apply("--host", "mac-1")) == on_a_server | {("codex", "beta"): "create"}
    assert changes_of(world.apply("--host", "web-1")) == {("codex", "beta"): "remove"}


def test_the_gate_and_a_revocation_reach_every_target(world):
    give(world, "hermes", *OTHERS)
    world.local("bad", FAIL_TEXT)
    assert holds_of(world.apply(code=1)) == {(target, "bad"): "blocked" for target in ("hermes", *OTHERS)}
    world.local("bad")
    world.apply()
    cli("rollback")
    world.policy(revoked=["alpha"], max_removals=0)
    assert changes_of(world.apply(code=1)) == {(target, "alpha"): "remove" for target in ("hermes", *OTHERS)}
    assert [path for target in OTHERS for path in root_of(world, target).glob("skills/*/SKILL.md")] == []


def test_adoption_can_be_limited_to_one_target(world):
    give(world, "claude-code", "codex")
    for target in ("claude-code", "codex"):
        write_files(root_of(world, target), {"skills/alpha/SKILL.md": skill_md("alpha", f"For {target}.\n")})
    assert "--adopt alpha@codex" in cli("--plan", code=1).out
    result = world.apply("--adopt", "alpha@codex", "--diff", code=1)
    assert (changes_of(result), holds_of(result)) == (
        {("codex", "alpha"): "adopt"},
        {("claude-code", "alpha"): "conflict"},
    )
    assert "-For codex." in result.json["diffs"]["alpha@codex"]
    assert [entry["target"] for entry in cli("status", "--json", code=1).json["rescued"]] == ["codex"]
    assert "nothing of that name" in cli("--apply", "--adopt", "alpha@cursor", code=2).err


def test_a_target_that_cannot_be_written_delays_no_other(world):
    give(world, "claude-code", "codex")
    root_of(world, "claude-code").write_text("not a directory")
    assert changes_of(world.plan(code=3)) == {("codex", "alpha"): "create"}
    result = world.apply(code=3)
    assert changes_of(result) == {("codex", "alpha"): "create"}
    assert ".claude" in result.json["errors"][0]["file"]
    root_of(world, "claude-code").unlink()
    assert changes_of(world.apply()) == {("claude-code", "alpha"): "create"}


def test_a_dropped_target_is_emptied_and_forgotten_and_a_rollback_brings_it_back(world):
    give(world, "codex")
    world.apply()
    world.write("targets", {})
    world.policy(targets=["hermes"])
    assert changes_of(world.apply()) == {("codex", "alpha"): "remove", ("hermes", "alpha"): "create"}
    assert [target["name"] for target in cli("status", "--json").json["targets"]] == ["hermes"]
    assert list(world.home.rglob("*staging*")) == []
    assert cli("history", "--json").json["generations"][-1]["removed"] == ["alpha@codex"]
    assert changes_of(cli("rollback", "--json")) == {("codex", "alpha"): "create", ("hermes", "alpha"): "remove"}


def test_a_renamed_target_keeps_its_skills(world):
    give(world, "codex")
    world.apply()
    before = snapshot(root_of(world, "codex"))
    world.write("targets", {"coder": {"agent": "codex"}})
    world.policy(targets=["coder"])
    assert world.apply().json["changes"] == []
    assert snapshot(root_of(world, "codex")) == before
    assert [skill["target"] for skill in cli("status", "--json").json["skills"]] == ["coder"]


@pytest.mark.parametrize(("target", "variable"), [("claude-code", "CLAUDE_CONFIG_DIR"), ("codex", "CODEX_HOME")])
def test_a_variable_moves_the_skills_and_is_remembered(world, monkeypatch, target, variable):
    give(world, target)
    world.apply()
    monkeypatch.setenv(variable, str(world.root / "moved"))
    assert sorted(changes_of(world.apply()).values()) == ["create", "remove"]
    assert (list(read_files(world.root / "moved")), read_files(root_of(world, target))) == (
        ["skills/alpha/SKILL.md"],
        {},
    )
    assert f"{variable}={world.root}/moved" in cli("schedule", "--kind", "cron").out
    monkeypatch.delenv(variable)
    assert world.apply().json["changes"] == []


def test_two_targets_that_share_a_directory_install_once(world):
    give(world, "agents", "claude-code")
    (root_of(world, "agents") / "skills").mkdir(parents=True)
    root_of(world, "claude-code").mkdir()
    (root_of(world, "claude-code") / "skills").symlink_to(root_of(world, "agents") / "skills")
    result = world.apply()
    assert list(changes_of(result).values()) == ["create"]
    assert "share" in result.json["warnings"][0]
    assert world.apply().json["changes"] == []


def test_skills_on_another_file_system_are_staged_beside_them(world, elsewhere, monkeypatch):
    give(world, "claude-code")
    (elsewhere / "skills").mkdir()
    root_of(world, "claude-code").mkdir()
    (root_of(world, "claude-code") / "skills").symlink_to(elsewhere / "skills")
    staged = []
    monkeypatch.setattr("reconciler.host.staging.flush_trees", staged.extend)
    world.apply()
    assert staged == [elsewhere / ".reconciler-staging/new"]
    assert (os.listdir(elsewhere), os.listdir(elsewhere / "skills")) == (["skills"], ["alpha"])


def test_a_local_skill_cannot_be_its_own_installed_copy(world):
    give(world, "claude-code")
    root_of(world, "claude-code").mkdir()
    (root_of(world, "claude-code") / "skills").symlink_to(world.state / "skills")
    assert world.apply(code=2).json["errors"][0]["code"] == "overlap"
    assert (world.state / "skills/alpha/SKILL.md").exists()


def test_unmanaged_skills_are_listed_as_each_agent_finds_them(world):
    give(world, "claude-code", "codex")
    world.apply()
    theirs = {f"skills/{folder}/SKILL.md": skill_md("named") for folder in ("top", "category/deep", ".system/own")}
    for target in ("claude-code", "codex"):
        write_files(root_of(world, target), theirs)
    assert [(s["target"], s["name"], s["folder"]) for s in cli("status", "--json").json["unmanaged"]] == [
        ("claude-code", "top", "top"),
        ("codex", "named", "category/deep"),
        ("codex", "named", "top"),
    ]


@pytest.mark.parametrize(
    ("target", "files", "warning"),
    [
        (
            "codex",
            {"SKILL.md": "\ufeff" + skill_md("alpha")},
            "Codex will not load it: its SKILL.md starts with a byte",
        ),
        ("codex", {"SKILL.md": "---\nname: alpha\n---\nHello.\n"}, "Codex will not load it: it has no description"),
        ("codex", {"SKILL.md": "Hello.\n"}, "Codex will not load it: it does not start with a --- line"),
        ("codex", {"examples/inner/SKILL.md": skill_md("inner")}, "Codex will also load examples/inner/SKILL.md"),
        ("agents", {"SKILL.md": skill_md("alpha", description="Long. " * 200)}, "Copilot CLI will not load it"),
        (
            "agents",
            {"SKILL.md": "---\ndescription: Greets.\n---\nHello.\n"},
            "Gemini CLI and OpenCode will not load it",
        ),
        ("claude-code", {"SKILL.md": "Hello.\n"}, "Claude Code will offer it to the model without a description"),
    ],
)
def test_the_plan_says_when_an_agent_would_drop_a_skill(world, target, files, warning):
    give(world, target, files=files)
    (said,) = world.plan().json["warnings"]
    assert said.startswith(f"alpha@{target}: {warning}")


@pytest.mark.parametrize("reader", ["codex", "hermes"])
def test_the_plan_says_when_an_agent_would_find_a_skill_twice(world, reader):
    give(world, reader, "agents")
    write_files(world.home, {"config.yaml": "skills: {external_dirs: [~/.agents/skills]}\n"})
    assert "finds alpha twice" in world.plan().json["warnings"][0]


def test_our_copy_in_an_external_directory_is_not_unmanaged(world):
    give(world, "agents")
    write_files(world.home, {"config.yaml": "skills: {external_dirs: [~/.agents/skills]}\n"})
    world.apply()
    assert cli("status", "--json").json["unmanaged"] == []
    world.policy(targets=["hermes"])
    assert changes_of(world.apply()) == {("agents", "alpha"): "remove", ("hermes", "alpha"): "create"}


@pytest.mark.parametrize("target", FLAT)
def test_a_copy_under_another_name_is_reported_once_revoked(world, target):
    give(world, target)
    write_files(root_of(world, target), {"skills/copy/SKILL.md": skill_md("alpha")})
    assert any("finds both" in warning for warning in world.apply().json["warnings"]) == (target != "claude-code")
    world.policy(revoked=["alpha"])
    reasons = [hold["reason"] for hold in world.apply(code=1).json["held"]]
    assert f"revoked, and not ours to remove: {root_of(world, target)}/skills/copy" in reasons


def test_a_target_whose_disk_is_away_is_not_taken_for_empty(world):
    give(world, "codex")
    (world.root / "disk").mkdir()
    root_of(world, "codex").symlink_to(world.root / "disk")
    world.apply()
    (world.root / "disk").rename(world.root / "away")
    world.write("skills", {})
    assert world.apply(code=3).json["changes"] == []
    (world.root / "away").rename(world.root / "disk")
    assert changes_of(world.apply()) == {("codex", "alpha"): "remove"}


@pytest.mark.parametrize("target", ["codex", "agents"])
def test_a_run_with_another_users_home_neither_moves_nor_forgets(world, monkeypatch, target):
    give(world, target)
    world.apply()
    world.write("skills", {})
    with monkeypatch.context() as under_sudo:
        under_sudo.setenv("HOME", str(world.root / "root"))
        assert holds_of(world.apply(code=1)) == {(target, target): "guard"}
    assert changes_of(world.apply()) == {(target, "alpha"): "remove"}


def test_a_revocation_passes_the_hold_on_a_target(world, monkeypatch):
    give(world, "codex")
    world.apply()
    skills = root_of(world, "codex") / "skills"
    world.policy(revoked=["alpha"])
    monkeypatch.setenv("HOME", str(world.root / "root"))
    assert changes_of(world.apply(code=1)) == {("codex", "alpha"): "remove"}
    assert os.listdir(skills) == []


def test_a_kill_and_then_a_disk_that_is_away_cost_no_ownership(world, no_flush):
    give(world, "codex")
    disk = world.root / "disk"
    root_of(world, "codex").symlink_to(disk)
    for step in itertools.count():
        for folder in (world.home, disk):
            shutil.rmtree(folder, ignore_errors=True)
        disk.mkdir()
        assert run_until_step(step, [world.home], ["--apply"]) == KILLED
        if (disk / "skills/alpha").exists():
            break
    disk.rename(world.root / "away")
    world.apply(code=3)
    (world.root / "away").rename(disk)
    world.write("skills", {})
    assert changes_of(world.apply()) == {("codex", "alpha"): "remove"}


def test_two_hosts_have_one_digest_wherever_their_homes_are(world, monkeypatch):
    give(world, "codex", files={"run.sh*": "echo real\n"})
    world.declare("skills", "alpha", sandbox={})
    digests = set()
    for user in ("ada", "bob"):
        monkeypatch.setenv("HOME", str(world.root / user))
        monkeypatch.delenv("HERMES_HOME", raising=False)
        world.apply()
        digests.add(cli("status", "--json").json["digest"])
    assert len(digests) == 1


def test_a_rollback_goes_to_where_the_agent_reads_now(world, monkeypatch):
    give(world, "codex")
    world.apply()
    monkeypatch.setenv("CODEX_HOME", str(world.root / "moved"))
    world.local("alpha", "Two.\n")
    world.apply()
    assert changes_of(cli("rollback", "--json")) == {("codex", "alpha"): "update"}
    assert (world.root / "moved/skills/alpha/SKILL.md").read_text() == skill_md("alpha")


def test_a_change_of_agent_is_a_generation(world):
    give(world, "codex")
    world.apply()
    world.declare("targets", "codex", agent="claude-code")
    world.apply()
    cli("rollback")
    assert [bool(read_files(root_of(world, target))) for target in ("codex", "claude-code")] == [True, False]


def test_another_agents_directory_as_the_home_gets_a_warning(world):
    world.local("alpha")
    assert "targets: {claude-code: {}}" in world.plan("--home", root_of(world, "claude-code")).json["warnings"][0]


@pytest.mark.parametrize("target", OTHERS)
@pytest.mark.parametrize(("script", "program"), [("run.sh", "sh"), ("run.py", "python3")])
def test_a_stand_in_names_its_home_from_every_target(world, monkeypatch, target, script, program):
    monkeypatch.setattr("reconciler.kinds.skill.candidates.own_command", lambda: [f"{world.root}/bin/reconcile"])
    give(world, target, files={script: "# the real code\n"})
    world.declare("skills", "alpha", sandbox={})
    world.apply()
    write_files(world.root, {"bin/reconcile*": '#!/bin/sh\nprintf "%s\\n" "$@"\n'})
    command = [shutil.which(program), root_of(world, target) / "skills/alpha" / script, "two words"]
    words = subprocess.check_output(command, text=True).splitlines()
    assert words == ["run", "--home", str(world.home), "alpha", script, "two words"]


@pytest.mark.parametrize(
    ("section", "entries", "message"),
    [
        ("targets", {"claude": {}}, "there is no agent called 'claude'"),
        ("targets", {"lab": {"agent": "hermes"}}, "it names no profile"),
        ("targets", {"lab": {"agent": "hermes", "profile": "default"}}, "must be a profile's name"),
        ("targets", {"lab": {"agent": "hermes", "profile": "../x"}}, "must be a profile's name"),
        ("targets", {"codex": {"profile": "lab"}}, "codex has no profiles"),
        ("targets", {"hermes": {"profile": "lab"}}, "that is the home itself"),
        ("targets", {"codex": {}, "coder": {"agent": "codex"}}, "is the same directory"),
        ("policy", {"targets": ["codex"]}, "'codex' is not in `targets`"),
        ("policy", {"targets": []}, "policy.targets is empty"),
        ("workers", {"auditor": {"targets": ["hermes", "hermes"]}}, "a worker runs on one Hermes gateway"),
    ],
)
def test_a_wrong_declaration_is_named_at_its_line(world, section, entries, message):
    world.write(section, entries)
    (error,) = world.plan(code=2).json["errors"]
    assert message in error["message"]
    assert (error["file"], bool(error["line"])) == (f"desired-state/{section}.yaml", True)


def test_a_target_needs_no_keys(world):
    give(world, "codex")
    write_files(world.state, {"targets.yaml": "targets:\n  codex:\n"})
    assert changes_of(world.plan()) == {("codex", "alpha"): "create"}


def test_check_shows_new_reach_and_applies_each_targets_name_rules(world):
    world.local("alpha", files={"beta.md": "Notes.\n"})
    world.local("beta")
    assert cli("check", "--json", code=1).held == {"beta": "conflict"}
    git(world.root, "init", "--quiet")
    git(world.root, "add", "--all")
    git(world.root, "commit", "--quiet", "--message", "Declare two skills")
    declare_targets(world, "codex")
    world.declare("skills", "beta", targets=["codex"])
    trust = cli("check", "--base", "HEAD", "--json").json["trust_changes"]
    assert [(change["subject"], change["what"], change["widens"]) for change in trust] == [
        ("targets.codex", "new target", True),
        ("skills.beta", "targets changed", True),
    ]


def test_add_takes_targets(world):
    world.upstream().publish("alpha")
    assert "'codex' is not in `targets`" in cli("add", "trusted/alpha", "--target", "codex", code=2).err
    declare_targets(world, "codex")
    cli("add", "trusted/alpha", "--target", "codex")
    assert changes_of(world.plan()) == {("codex", "alpha"): "create"}
