"""`import` and `capture` on targets other than the home."""

import pytest

from tests.support.targets import OTHERS, changes_of, declare_targets, root_of
from tests.support.world import cli, skill_md, snapshot, write_files


def plant(world, target, name, body="Say hello.\n"):
    write_files(root_of(world, target), {f"skills/{name}/SKILL.md": skill_md(name, body)})


@pytest.mark.parametrize("target", OTHERS)
def test_import_declares_the_target_that_it_is_told_to_read(world, target):
    plant(world, target, "alpha")
    before = snapshot(root_of(world, target))
    assert cli("import", "--target", target, "--json").json["adopt"] == []
    assert snapshot(root_of(world, target)) == before
    assert world.section("skills") == {"alpha": {"local": "skills/alpha", "targets": [target]}}
    assert changes_of(world.apply()) == {(target, "alpha"): "adopt"}


def test_import_reads_every_declared_target_and_declares_equal_copies_once(world):
    declare_targets(world, "claude-code", "codex")
    for target in ("hermes", "claude-code", "codex"):
        plant(world, target, "alpha", "Codex's own.\n" if target == "codex" else "Shared.\n")
    (skipped,) = cli("import", "--json", code=1).json["skipped"]
    assert "the copy on codex differs from the one on hermes" in skipped["message"]
    assert changes_of(world.apply()) == {("hermes", "alpha"): "adopt", ("claude-code", "alpha"): "adopt"}


def test_import_skips_a_skill_whose_directory_and_name_differ(world):
    write_files(root_of(world, "claude-code"), {"skills/alpha/SKILL.md": skill_md("other")})
    assert cli("import", "--target", "claude-code", "--json", code=1).json["skipped"][0]["code"] == "name_mismatch"
    assert world.plan().json["changes"] == []


@pytest.mark.parametrize(("target", "message"), [("codex", "has no directory here"), ("cursor", "has no target")])
def test_import_of_a_target_that_is_not_there_starts_no_state(world, target, message):
    assert message in cli("import", "--target", target, code=2).err
    assert not world.state.exists()


def test_capture_takes_a_live_or_rescued_edit_from_any_target(world):
    declare_targets(world, "claude-code", "codex")
    world.local("alpha")
    world.policy(targets=["claude-code", "codex"])
    world.apply()
    plant(world, "claude-code", "alpha", "By Claude.\n")
    plant(world, "codex", "alpha", "By Codex.\n")
    assert "--target claude-code" in cli("capture", "alpha", code=2).err
    cli("capture", "alpha", "--target", "codex")
    world.apply()
    assert (root_of(world, "claude-code") / "skills/alpha/SKILL.md").read_text() == skill_md("alpha", "By Codex.\n")
    assert cli("capture", "alpha", "--force", "--json").json["source"] == "rescued"
    assert (world.state / "skills/alpha/SKILL.md").read_text() == skill_md("alpha", "By Claude.\n")


def test_capture_does_not_choose_between_differing_rescued_edits(world):
    declare_targets(world, "claude-code", "codex")
    world.local("alpha")
    world.policy(targets=["claude-code", "codex"])
    world.apply()
    for target in ("claude-code", "codex"):
        plant(world, target, "alpha", f"By {target}.\n")
    world.apply()
    assert "differs between the targets" in cli("capture", "alpha", code=2).err
    cli("capture", "alpha@codex")
    assert (world.state / "skills/alpha/SKILL.md").read_text() == skill_md("alpha", "By codex.\n")


def test_import_points_at_an_agent_that_it_did_not_read(world):
    for target in ("hermes", "claude-code"):
        plant(world, target, "alpha")
    assert "import --target claude-code" in cli("import").out


def test_capture_of_an_unmanaged_skill_keeps_it_on_its_target(world):
    declare_targets(world, "codex")
    plant(world, "codex", "alpha")
    cli("capture", "alpha")
    assert changes_of(world.apply()) == {("codex", "alpha"): "adopt"}


@pytest.mark.parametrize("name", ["alpha", "alpha@codex"])
def test_capture_takes_an_edit_that_was_rescued_from_a_dropped_target(world, name):
    declare_targets(world, "codex")
    world.local("alpha")
    world.policy(targets=["codex"])
    world.apply()
    plant(world, "codex", "alpha", "By Codex.\n")
    world.write("targets", {})
    world.policy(targets=["hermes"])
    world.apply()
    cli("capture", name)
    assert (world.state / "skills/alpha/SKILL.md").read_text() == skill_md("alpha", "By Codex.\n")
