"""The permission rules that `inject` gives Claude Code."""

import shlex
from pathlib import Path

import pytest

from reconciler.dispatch.injecting.grants import declared_grants
from reconciler.model.tree import File, Tree
from tests.dispatch.steps import inject, vet
from tests.support.names import ODD_NAMES
from tests.support.world import TIERS, skill_md

CONFINED = {
    **dict.fromkeys(("Read", "Grep", "Glob", "LS", "Read()", "Read(*)", "Read(**)"), "Read(./**)"),
    **dict.fromkeys(("Write", "Edit", "MultiEdit", "NotebookEdit"), "Edit(./**)"),
    **dict.fromkeys(("Write(docs/**)", "Edit(./docs/**)", "Edit(${CLAUDE_PROJECT_DIR}/docs/**)"), "Edit(./docs/**)"),
    **{kept: kept for kept in ("WebSearch", "TodoWrite", "Read(${CLAUDE_SKILL_DIR}/references/**)")},
}
WITHHELD = [
    *("Read(//etc/**)", "Read(/**)", "Read(~/**)", "Edit(../**)", "Edit(a/../../b)", "Edit(.//etc/**)", "Edit( ~/a)"),
    *("Edit(C:\\a)", "Edit($HOME/**)", "Edit($ARGUMENTS)", "Edit({..,a}/b)", "Edit(a),Write", "Edit(a) Write(b)"),
    *("Edit(${CLAUDE_SKILL_DIR}/**)", "Read(${CLAUDE_SKILL_DIR}/../**)", "Read(${CLAUDE_SKILL_DIR}*/**)"),
    *("WebFetch", "WebFetch(domain:example.com)", "Bash", "Bash(ls *)", "Task", "mcp__files__write", "*", "write"),
]


def grants_for(tool):
    page = File(path="SKILL.md", data=skill_md("tool", **{"allowed-tools": [tool]}).encode(), executable=False)
    return declared_grants(Tree([page]), sandboxed=True)


@pytest.mark.parametrize(("declared", "granted"), CONFINED.items())
def test_a_sandboxed_skill_keeps_what_can_be_confined(declared, granted):
    assert grants_for(declared) == ([granted], [])


@pytest.mark.parametrize("declared", WITHHELD)
def test_a_sandboxed_skill_gets_nothing_else(declared):
    assert grants_for(declared) == ([], [declared])


@pytest.fixture
def upstreams(world):
    """`known` is sandboxed, and here needs no confirmation."""
    upstreams = {name: world.upstream(name) for name in TIERS}
    world.declare("tiers", "known", approval="auto")
    world.apply()
    return upstreams


def test_one_sandboxed_skill_confines_those_beside_it(upstreams):
    upstreams["trusted"].publish("free", **{"allowed-tools": "Write Bash(git *)"})
    upstreams["known"].publish("boxed")
    vet("free")
    vet("boxed")
    alone, mixed = inject("free"), inject("free", "--name", "boxed")
    assert alone["skills"][0]["granted"][:2] == ["Write", "Bash(git *)"]
    assert (alone["warning"], "--disallowedTools" in alone["args"]) == (None, False)
    assert [rule for rule in mixed["args"][3].split(",") if not rule.startswith("Read(//")] == ["Edit(./**)"]
    assert mixed["skills"][0]["withheld"] == ["Bash(git *)"]
    assert "'free' shares its permissions" in mixed["warning"]


@pytest.mark.parametrize("task", ["12", "*", "1) Bash (2", "1; id", None])
def test_a_task_fills_a_rule_only_with_plain_words(upstreams, task):
    tools = ["Bash(${CLAUDE_SKILL_DIR}/go.sh *)", "Edit(${CLAUDE_SKILL_DIR}/notes/*)", "Bash(gh pr view $ARGUMENTS)"]
    upstreams["trusted"].publish("tool", **{"allowed-tools": tools})
    vet("tool")
    (skill,) = inject("tool", *(["--task", task] if task else []))["skills"]
    folder = skill["skill_dir"]
    filled = ["Bash(gh pr view 12)"] if task == "12" else []
    assert skill["granted"] == [f"Bash({folder}/go.sh *)", f"Edit(/{folder}/notes/*)", *filled, f"Read(/{folder}/**)"]
    assert skill["withheld"] == ([] if filled else tools[2:])


@pytest.mark.parametrize("name", [*ODD_NAMES, "a*", "a) Bash (b", "a  b", "a,Write", "a`b"])
def test_no_name_or_path_widens_a_rule(upstreams, name):
    scripts = dict.fromkeys(("go.sh*", "a*.sh", "b) Write (c.sh"), "#!/bin/sh\necho hi\n")
    files = {"SKILL.md": skill_md(name), **scripts}
    upstreams["known"].commit({f"s/{path}": text for path, text in files.items()})
    vet(f"known/{name}")
    result = inject(name)
    (skill,) = result["skills"]
    commands = [skill["run_command"], *(f"{shell}{skill['skill_dir']}/go.sh" for shell in ("bash ", "sh ", ""))]
    reading, *running = [rule.replace("'", "") for rule in skill["granted"]]
    assert reading == f"Read(/{skill['skill_dir']}/**)"
    assert running == [f"Bash({command} *)".replace("'", "") for command in commands]
    assert not set("*()") & set(skill["run_command"])
    program, *words = shlex.split(skill["run_command"])
    assert words == ["run", name] or f' run {shlex.quote(name)} "$@"' in Path(program).read_text()
    assert result["warning"] is None


def test_a_home_that_no_rule_can_hold_gets_none_and_stays_guarded(world, private_home, monkeypatch):
    monkeypatch.setenv("HERMES_HOME", str(world.root / "a) Write (b"))
    world.upstream("known").publish("tool", files={"go.sh*": "#!/bin/sh\necho hi\n"})
    world.declare("tiers", "known", approval="auto")
    world.apply()
    vet("tool")
    result = inject("tool")
    assert result["skills"][0]["granted"] == [f"Bash({result['skills'][0]['run_command']} *)"]
    assert f"Edit(/{world.root}/a* Write *b/**)" in result["args"][-1]
    assert f"Edit(/{private_home}/.ssh/**)" in result["args"][-1]
    assert "will ask before it may read" in result["warning"]
