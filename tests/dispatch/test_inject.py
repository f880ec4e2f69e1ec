import shlex
from pathlib import Path

import pytest

from reconciler.app.inject import inject as inject_from_python
from reconciler.host.ledger import read_ledger
from reconciler.storage.store import Store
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
    assert flag == "--append-system-prompt"
    assert tools == ["--allowedTools", f"Read,Bash(git log:*),Task,Read(/{world.skills}/tool/**)"]
    assert f"Run {world.skills}/tool/go.sh." in text
    assert "- depth = 5\n- region = eu" in text
    for engine in ("antigravity", "codex", "hermes"):
        assert inject("tool", "--engine", engine)["prompt_prefix"].startswith(text)
    assert Path(inject("tool", "--engine", "opencode")["context_file"]).read_text() == text


def test_a_long_text_goes_in_a_file(trusted):
    trusted.publish("long", "Say hello.\n" * 15_000)
    vet("long")
    flag, file, *_ = inject("long")["args"]
    assert (flag, Path(file).read_text().count("Say hello.")) == ("--append-system-prompt-file", 15_000)


def test_a_demoted_source_loses_its_shell_and_its_code_at_once(world, trusted):
    install(world, "trusted/tool")
    world.write("tiers", {"known": TIERS["known"]})
    result = inject("tool", "--state", world.state)
    (skill,) = result["skills"]
    assert (skill["granted"][0], skill["withheld"]) == ("Read(./**)", ["Bash(git log:*)", "Task"])
    assert f"`{skill['run_command']} [--input" in result["args"][1]
    assert "Its scripts: go.sh" in result["args"][1]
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


def test_several_skills_are_injected_together_and_each_is_in_the_ledger(world, trusted):
    trusted.publish("other", "Other words.\n")
    digests = [vet(name)["digest"] for name in ("tool", "other")]
    result = inject("tool", "--name", "other", "--name", "tool", "--task", "tidy up", "--engine", "codex")
    assert [skill["digest"] for skill in result["skills"]] == digests
    assert (result["name"], result["prompt_prefix"].count("# Skill: ")) == ("tool", 2)
    entries = [line.entry for line in read_ledger(Store(world.home)) if line.entry.action == "inject"]
    assert [(entry.name, entry.task, entry.detail) for entry in entries] == [
        ("tool", "tidy up", "codex"),
        ("other", "tidy up", "codex"),
    ]
    assert inject_from_python("other").skill.record.name == "other"


def test_of_several_skills_none_is_injected_if_one_cannot_be(world, trusted):
    trusted.publish("windowed", platforms=["windows"])
    trusted.publish("portable", platforms=["linux", "macos"])
    vet("windowed")
    vet("portable")
    refused = cli("inject", "--name", "portable", "--name", "windowed", "--name", "absent", code=1)
    assert ("only for windows" in refused.err, "'absent' is neither" in refused.err, refused.out) == (True, True, "")
    assert not [line for line in read_ledger(Store(world.home)) if line.entry.action == "inject"]
    inject("portable")


def test_placeholders_are_expanded_once(world, trusted):
    lines = {
        "${CLAUDE_SKILL_DIR}/a $HERMES_SKILL_DIR/b {baseDir}/c": "HERE/a HERE/b HERE/c",
        "${CLAUDE_PLUGIN_ROOT}/skills/tool/a ${CLAUDE_PLUGIN_ROOT}/b": "HERE/a HERE/b",
        "${CLAUDE_PLUGIN_ROOT}/skills/toolbox/a": "HERE/skills/toolbox/a",
        "${CLAUDE_PROJECT_DIR}/src": "./src",
        "Do $ARGUMENTS.": "Do 'a b' {baseDir}.",
        "$ARGUMENTS[0], $ARGUMENTS[7], $1, $ARGUMENTS_FILE": "a b, $ARGUMENTS[7], $1, $ARGUMENTS_FILE",
    }
    trusted.publish("tool", "\n".join(lines))
    vet("tool")
    result = inject("tool", "--task", "'a b' {baseDir}")
    assert result["args"][1].replace(result["skill_dir"], "HERE").splitlines()[-len(lines) :] == list(lines.values())
    assert "Do <the task>." in inject("tool")["args"][1]


def test_a_setting_has_its_tilde_expanded_and_no_variable(world, trusted, private_home, monkeypatch):
    monkeypatch.setenv("LABEL", "private")
    install(world, "trusted/tool", config={"region": "~/wiki/${LABEL}"})
    assert f"- region = {private_home}/wiki/${{LABEL}}\n" in inject("tool")["args"][1]


@pytest.mark.parametrize("body", ["Say héllo to everyone here.\n" * 1_950, "Hi.\n" * 2_500, "Say hello. " * 400])
def test_opencode_gets_files_that_it_reads_whole(trusted, body):
    trusted.publish("long", body)
    vet("long")
    result = inject("long", "--engine", "opencode")
    files = result["context_files"]
    parts = [Path(file).read_text() for file in files]
    for part in parts:
        lines = part.splitlines()
        assert (len(part.encode()) < 50_000, len(lines) <= 2_000, max(map(len, lines)) <= 2_000) == (True, True, True)
    assert all(following in part for part, following in zip(parts, files[1:], strict=False))
    assert (
        "".join(part.partition("\nThis text goes on")[0] for part in parts).split()[-len(body.split()) :]
        == body.split()
    )
    assert result["context_file"] == files[0]
    assert shlex.split(cli("inject", "--name", "long", "--engine", "opencode").out)[1::2] == files


def test_one_task_does_not_replace_the_file_of_another(trusted):
    trusted.publish("tool", "Do $ARGUMENTS.\n")
    vet("tool")
    files = {task: inject("tool", "--engine", "opencode", "--task", task)["context_file"] for task in ("this", "that")}
    assert all(f"Do {task}." in Path(file).read_text() for task, file in files.items())


def test_hermes_is_given_no_reference_that_it_would_fetch(trusted):
    trusted.publish("tool", "See @file:notes.txt and @diff, or ask me@url:x.\n")
    vet("tool")
    assert r"See @\file:notes.txt and @\diff, or ask me@url:x." in inject("tool", "--engine", "hermes")["prompt_prefix"]
