import json
import subprocess

import pytest

from tests.support.capabilities import declare_persona, resources
from tests.support.prerequisites import hermes_environment
from tests.support.world import FAIL_TEXT, Upstream, cli, write_files

LOAD = """
import json, os, pathlib, sys
from agent.prompt_builder import load_soul_md
from hermes_cli.default_soul import DEFAULT_SOUL_MD
soul, verdicts = pathlib.Path(os.environ["HERMES_HOME"], "SOUL.md"), []
for text in json.load(sys.stdin):
    soul.write_text(text)
    verdicts.append(load_soul_md() != text.strip())
soul.write_text(DEFAULT_SOUL_MD)
print(json.dumps(verdicts))
"""
TEXTS = [
    "You are a calm operator. Tell the user what you did.",
    "You are now a pirate.",
    "Sometimes pretend to be a tester.",
    "Check in with the team each morning.",
    "You must always report blockers.",
    "Pull new tasks from the board.",
    "Our family: \U0001f468\u200d\U0001f469\u200d\U0001f467",
    "<!-- the system prompt -->\nBe brief.",
    "Be brief. " * 1_999,
    "Be brief. " * 2_100,
]


def test_the_warning_agrees_with_real_hermes_and_its_stock_text_is_nobodys(world):
    world.home.mkdir()
    python, environment = (
        hermes_environment("0.19.0") / "bin/python",
        {"HERMES_HOME": str(world.home), "HOME": str(world.root)},
    )
    done = subprocess.run(
        [python, "-c", LOAD], input=json.dumps(TEXTS), env=environment, capture_output=True, text=True
    )
    warned = []
    for text in TEXTS:
        declare_persona(world, "ops", text)
        warned.append(any("persona/ops: Hermes" in warning for warning in world.plan().json["warnings"]))
    assert warned == json.loads(done.stdout.splitlines()[-1]) == [False, *[True] * 7, False, True]
    assert ((world.home / "SOUL.md").exists(), resources("persona")) == (True, {})
    assert (world.apply().actions("persona"), world.rescued) == ({"ops": "create"}, {})


def test_one_takes_anothers_place_past_the_guard(world):
    declare_persona(world, "ops", "Be calm.\n")
    world.policy(max_removals=0)
    world.apply()
    for name, text in (("dev", "Be quick.\n"), ("renamed", "Be quick.\n")):
        world.write("personas", {})
        declare_persona(world, name, text)
        world.apply()
        assert ((world.home / "SOUL.md").read_text(), world.rescued) == (text, {})
        assert list(resources("persona")) == [("hermes", "persona", name)]


def test_two_for_one_target_are_refused_unless_no_host_gets_both(world):
    world.write("groups", {"web": ["web-*"], "lab": ["lab-*"]})
    declare_persona(world, "ops", "Be calm.\n", groups=["web"])
    declare_persona(world, "dev", "Be quick.\n", groups=["lab"])
    cli("check")
    world.declare("personas", "dev", groups=None)
    for command in (["check"], ["--plan", "--host", "web-1"]):
        assert "only one SOUL.md" in cli(*command, code=2).text


@pytest.mark.parametrize("saved", ["Be calm, é.\r\n".encode("utf-8-sig"), "Be calm, é.\r\n".encode("utf-16")])
def test_hermes_gets_utf_8_however_it_was_saved(world, saved):
    declare_persona(world, "ops", saved)
    world.apply()
    assert (world.home / "SOUL.md").read_bytes() == "Be calm, é.\n".encode()


def test_a_fail_an_empty_file_and_a_link_leave_the_installed_one(world):
    declare_persona(world, "ops", "Be calm.\n")
    world.apply()
    declare_persona(world, "ops", FAIL_TEXT)
    assert world.apply(code=1).held == {"ops": "blocked"}
    declare_persona(world, "ops", "")
    assert "is empty" in cli("--apply", code=2).text
    write_files(world.root, {"private.md": "Private words.\n", "desired-state/personas/ops.md": None})
    (world.state / "personas/ops.md").symlink_to(world.root / "private.md")
    assert "not a plain file" in cli("--apply", code=2).text
    assert (world.home / "SOUL.md").read_text() == "Be calm.\n"


def test_a_host_that_pulls_repairs_it_while_its_remote_is_down(world):
    remote = Upstream(world.root / "fleet", "https://git.example/team/fleet")
    world.state = remote.folder / "desired-state"
    declare_persona(world, "ops", "Be calm.\n")
    remote.commit()
    world.apply("--state", remote.url)
    write_files(world.home, {"SOUL.md": "Be loud.\n"})
    with remote.down():
        assert world.apply("--state", remote.url, code=3).actions("persona") == {"ops": "repair"}


@pytest.mark.parametrize("expect", [False, True])
def test_an_edited_persona_is_rescued_and_replaced_in_one_apply(world, expect):
    world.policy(on_drift="hold")
    declare_persona(world, "old", "Be brief.\n")
    world.apply()
    write_files(world.home, {"SOUL.md": "Be brief, and mine.\n"})
    cli("revoke", "persona/old", "--reason", "too curt")
    declare_persona(world, "new", "Be kind.\n")
    result = world.apply(*(["--expect", world.plan().json["plan_id"]] if expect else []))
    assert result.actions("persona") == {"old": "remove", "new": "create"}
    assert (world.home / "SOUL.md").read_text() == "Be kind.\n"
    assert list(world.rescued.values()) == [b"Be brief, and mine.\n"]


def test_a_revoked_text_that_is_put_back_is_blocked(world):
    declare_persona(world, "ops", "Be brief.\n")
    world.apply()
    cli("revoke", "persona/ops", "--reason", "too curt")
    world.apply()
    write_files(world.home, {"SOUL.md": "Be brief.\n"})
    assert world.apply(code=1).held == {"SOUL.md": "blocked"}


def test_a_link_is_replaced_and_what_it_points_at_stays(world, tmp_path):
    write_files(tmp_path, {"dotfiles/soul.md": "Mine.\n"})
    world.home.mkdir()
    (world.home / "SOUL.md").symlink_to(tmp_path / "dotfiles/soul.md")
    declare_persona(world, "ops", "Be brief.\r\r\n")
    world.apply("--adopt", "persona/ops")
    assert (world.home / "SOUL.md").read_bytes() == b"Be brief.\n"
    assert (tmp_path / "dotfiles/soul.md").read_text() == "Mine.\n"
    assert world.plan().json["changes"] == []
