from pathlib import Path

import pytest

from tests.dispatch.steps import inject, install, vet
from tests.support.world import FAIL_TEXT, TIERS, cli

BODY = "Run ${HERMES_SKILL_DIR}/go.sh.\n"
FIELDS = {
    "allowed-tools": "Read Bash(git log:*) Task",
    "metadata": {"hermes": {"config": {"region": {"default": "eu"}, "depth": {"default": 2}}}},
}


@pytest.fixture
def trusted(world):
    upstream = world.upstream()
    upstream.publish("tool", BODY, {"go.sh*": "echo real\n"}, **FIELDS)
    world.apply()
    return upstream


def test_each_harness_gets_the_same_text(world, trusted):
    install(world, "trusted/tool", config={"depth": 5})
    flag, text, *tools = inject("tool")["args"]
    assert (flag, tools) == ("--append-system-prompt", ["--allowedTools", "Read,Bash(git log:*),Task"])
    assert f"Run {world.skills}/tool/go.sh." in text
    assert "- depth = 5\n- region = eu" in text
    assert inject("tool", "--engine", "antigravity")["prompt_prefix"].startswith(text)
    assert Path(inject("tool", "--engine", "opencode")["context_file"]).read_text() == text


def test_a_long_text_goes_in_a_file(trusted):
    trusted.publish("long", "Say hello.\n" * 15_000)
    vet("long")
    flag, file = inject("long")["args"]
    assert (flag, Path(file).read_text().count("Say hello.")) == ("--append-system-prompt-file", 15_000)


def test_a_demoted_source_loses_its_shell_and_its_code_at_once(world, trusted):
    install(world, "trusted/tool")
    world.write("tiers", {"known": TIERS["known"]})
    result = inject("tool", "--state", world.state)
    assert result["args"][2:] == ["--allowedTools", "Read"]
    assert "reconcile run tool go.sh" in result["args"][1]
    assert "echo real" not in Path(result["skill_dir"], "go.sh").read_text()


def test_an_edited_install_is_not_what_the_harness_is_pointed_at(world, trusted):
    install(world, "trusted/tool")
    (world.skills / "tool" / "go.sh").write_text("echo edited\n")
    assert Path(inject("tool")["skill_dir"], "go.sh").read_text() == "echo real\n"


def test_a_damaged_vault_entry_is_refused_until_it_is_vetted_again(trusted):
    Path(vet("tool")["vault_path"], "SKILL.md").write_text("edited")
    cli("inject", "--name", "tool", code=3)
    cli("run", "tool", "go.sh", code=3)
    vet("tool")
    assert "edited" not in inject("tool")["args"][1]


@pytest.mark.parametrize(
    ("section", "entries", "reason"),
    [
        ("policy", {"revoked": ["tool"]}, "revoked"),
        ("policy", {"ad_hoc_skills": False}, "ad_hoc_skills"),
        ("indexes", {}, "no longer an allowlisted index"),
        ("tiers", {}, "confirmation"),
    ],
)
def test_an_ad_hoc_skill_meets_the_gate_on_each_use(world, trusted, section, entries, reason):
    vet("tool")
    world.write(section, entries)
    world.apply()
    assert reason in cli("inject", "--name", "tool", code=1).err
    assert reason in cli("run", "tool", "go.sh", code=1).err


def test_unknown_names_get_a_suggestion(trusted):
    vet("tool")
    assert "Did you mean 'tool'?" in cli("inject", "--name", "tol", code=2).err
    assert "Did you mean 'opencode'?" in cli("inject", "--name", "tool", "--engine", "opencod", code=2).err


def test_the_shipped_skill_passes_its_audit():
    folder = Path(__file__).parents[2] / "desired-state" / "skills" / "dispatch-skills"
    assert [result["verdict"] for result in cli("audit", "--json", folder).json["results"]] == ["PASS"]


def test_an_installed_skill_that_now_fails_is_refused(world, trusted):
    trusted.publish("tool", FAIL_TEXT)
    world.policy(allow_waivers=True)
    blocked = vet("tool", code=1)
    waive = [{"rule": finding["rule"], "file": finding["file"]} for finding in blocked["findings"]]
    world.declare("skills", "tool", index="trusted")
    world.declare("approvals", "tool", digest=blocked["digest"], reason="an example", waive=waive)
    cli("lock")
    world.apply()
    inject("tool")
    world.policy(allow_waivers=False)
    world.apply(code=1)
    assert "audit FAIL" in cli("inject", "--name", "tool", code=1).err
    assert "audit FAIL" in cli("run", "tool", "go.sh", code=1).err
