"""A revoked skill that is on the host and is not ours is a hold, wherever it is."""

import shutil
import subprocess

import pytest

from tests.fleet.test_metrics import health
from tests.support.children import give_up_capabilities, in_child
from tests.support.prerequisites import hermes_environment
from tests.support.world import cli, skill_md, write_files

pytestmark = pytest.mark.usefixtures("upstream")


def unmanaged(world):
    write_files(world.skills, {"tools/miner/SKILL.md": skill_md("miner")})
    return world.skills / "tools/miner"


def in_another_directory(world):
    write_files(world.skills, {"harmless/SKILL.md": skill_md("Miner")})
    return world.skills / "harmless"


def stock(world):
    write_files(world.skills, {".bundled_manifest": "miner:0123abcd\n"})
    return unmanaged(world)


def external(world):
    write_files(world.root, {"shared/miner/SKILL.md": skill_md("miner")})
    write_files(world.home, {"config.yaml": f"skills:\n  external_dirs: [{world.root}/shared]\n"})
    return world.root / "shared/miner"


def in_a_profile(world):
    write_files(world.home, {"profiles/lab/skills/miner/SKILL.md": skill_md("miner")})
    return world.home / "profiles/lab/skills/miner"


def nested(world):
    write_files(world.skills, {"mine/SKILL.md": skill_md("mine"), "mine/inner/SKILL.md": skill_md("miner")})
    return world.skills / "mine/inner"


def external_to_a_profile(world):
    path = external(world)
    (world.home / "profiles/lab").mkdir(parents=True)
    (world.home / "config.yaml").rename(world.home / "profiles/lab/config.yaml")
    return path


def follow(remedy):
    subprocess.run(remedy.partition("delete it: ")[2], shell=True, check=True)


@pytest.mark.parametrize(
    "place", [unmanaged, in_another_directory, stock, external, in_a_profile, nested, external_to_a_profile]
)
def test_it_is_held_everywhere_until_the_remedy_is_followed(world, place):
    path = place(world)
    world.policy(revoked=["miner"])
    assert list(world.plan(code=1).held.values()) == ["blocked"]
    (hold,) = world.apply(code=1).json["held"]
    assert (hold["code"], hold["reason"]) == ("blocked", f"revoked, and not ours to remove: {path}")
    assert path.exists()
    assert cli("status", "--json", code=1).json["held"] == [hold]
    assert str(path) in cli("doctor", code=1).out
    assert health(world)["held"] == 1
    follow(hold["remedy"])
    assert (cli("status", "--json").json["held"], health(world)["held"]) == ([], 0)
    world.apply()


def test_a_copy_that_appears_after_the_apply_shows_in_status(world):
    world.policy(revoked=["miner"])
    world.apply()
    unmanaged(world)
    assert cli("status", "--json", code=1).held == {"miner": "blocked"}


@pytest.mark.parametrize("locked", ["profiles", "profiles/lab", "profiles/lab/skills"])
def test_a_profile_that_cannot_be_read_is_not_taken_for_clean(world, locked):
    in_a_profile(world)
    world.policy(revoked=["miner"])
    world.apply(code=1)

    def scenario():
        give_up_capabilities()
        assert "Permission denied" in cli("--apply", code=3).text
        assert "could not look everywhere" in cli("doctor", code=None).out

    (world.home / locked).chmod(0)
    code = in_child(scenario)
    (world.home / locked).chmod(0o755)
    assert code == 0


def test_status_does_not_pass_a_host_whose_policy_it_cannot_read(world):
    (world.home / "reconciler/applied.json").write_bytes(b"")
    assert "applied.json" in cli("status", "--json", code=3).json["errors"][0]


def test_a_managed_skill_that_could_not_be_taken_out_is_held_in_status(world):
    cli("revoke", "alpha", "--reason", "it leaks keys")

    def scenario():
        give_up_capabilities()
        world.apply(code=3)

    world.skills.chmod(0o555)
    code = in_child(scenario)
    world.skills.chmod(0o755)
    assert (code, cli("status", "--json", code=1).held) == (0, {"alpha": "blocked"})


def test_a_moved_copy_of_a_revoked_digest_is_known_by_its_content(world):
    digest = world.lock["alpha"]["digest"]
    (world.skills / "alpha").rename(world.skills / "aside")
    cli("remove", "alpha")
    world.policy(revoked=[digest])
    for _ in range(2):
        assert world.apply(code=1).json["held"][0]["reason"].endswith("/skills/aside")


def test_a_copied_stand_in_of_a_revoked_digest_is_known_too(world):
    world.upstream("known").publish("tool", files={"run.sh*": "echo one\n"})
    cli("add", "known/tool", code=1)
    cli("approve", "tool", "--reason", "read it")
    world.apply()
    shutil.copytree(world.skills / "tool", world.home / "profiles/lab/skills/tool")
    world.policy(revoked=[world.lock["tool"]["digest"]])
    cli("remove", "tool")
    for _ in range(2):
        assert world.apply(code=1).json["held"][0]["reason"].endswith("/profiles/lab/skills/tool")


def test_a_profile_that_real_hermes_cloned(world):
    environment = {"HOME": str(world.root), "HERMES_HOME": str(world.home), "PATH": "/usr/bin:/bin"}
    command = [hermes_environment("0.19.0") / "bin/hermes", "profile", "create", "lab", "--clone", "--no-alias"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    cli("revoke", "alpha", "--reason", "it leaks keys")
    result = world.apply(code=1)
    (hold,) = result.json["held"]
    assert result.actions() == {"alpha": "remove"}
    assert hold["reason"].endswith("/profiles/lab/skills/alpha")
    follow(hold["remedy"])
    world.apply()
