"""What is installed for sandboxed code, and what `run` refuses before it needs an engine."""

import os
import shlex
import shutil
import subprocess
import sys

import pytest

from reconciler.kinds.skill.notice import sandbox_notice
from reconciler.kinds.skill.stand_ins import stand_in
from reconciler.model.spec import SandboxGrant
from reconciler.model.tree import File
from tests.dispatch.steps import install
from tests.support.prerequisites import program
from tests.support.world import cli, read_files, skill_md, write_files

AWKWARD = 'it\'s "$(touch made)" `x` {y} é'
CALLS = [
    ("bash", "x.sh"),
    ("sh", f"{AWKWARD}.sh"),
    (sys.executable, f"{AWKWARD}.py"),
    ("node", f"{AWKWARD}.js"),
    ("node", "x.cjs"),
    ("node", "x.mjs"),
    (None, "x.sh"),
    (None, "x.py"),
    (None, "x.js"),
]


def stand_in_command(folder, interpreter, path):
    file = stand_in("tool", File(path, True, b"real code"), None, None, [f"{folder}/{AWKWARD}/reconcile"])
    write_files(folder, {f"{path}*": file.data})
    return [*([program(interpreter)] if interpreter else []), folder / path]


@pytest.mark.parametrize("place", [AWKWARD, "bin"], ids=["where it was applied from", "on PATH"])
@pytest.mark.parametrize(("interpreter", "path"), CALLS)
def test_a_stand_in_hands_the_whole_call_to_run(tmp_path, monkeypatch, interpreter, path, place):
    program("node")
    write_files(
        tmp_path, {f"{place}/reconcile*": '#!/bin/sh\nprintf "%s\\n" "$RECONCILE_STAND_IN" "$@"; cat; exit 9\n'}
    )
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    command = [*stand_in_command(tmp_path, interpreter, path), "a b", "", "--x"]
    done = subprocess.run(command, input="input", capture_output=True, text=True, cwd=tmp_path)
    assert done.stdout.split("\n") == [str(tmp_path / path), "run", "tool", path, "a b", "", "--x", "input"]
    assert done.returncode == 9
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(("interpreter", "path"), CALLS[1:4])
def test_a_stand_in_says_when_reconcile_is_missing(tmp_path, interpreter, path):
    command = stand_in_command(tmp_path, interpreter, path)
    done = subprocess.run(command, capture_output=True, text=True, env={"PATH": str(tmp_path)})
    assert done.returncode == 127
    assert "not on PATH" in done.stderr


def test_sourcing_a_stand_in_leaves_the_shell_alive(tmp_path):
    (script,) = stand_in_command(tmp_path, None, "x.sh")
    done = subprocess.run(["bash", "-c", '. "$1"; echo "$?"', "bash", script], capture_output=True, text=True)
    assert done.stdout == "1\n"
    assert "not sourced" in done.stderr


@pytest.fixture
def tool(world):
    code = {"a.sh*": "echo real\n", "b": "#!/usr/bin/env python3\nprint('real')\n", "c.rb": "puts 'real'\n"}
    world.upstream("known").publish("tool", files={**code, "notes.txt": "notes\n"})
    install(world, "known/tool")
    return world.skills / "tool"


def test_no_real_code_is_installed(tool, world):
    files = read_files(tool)
    assert set(files) == {"SKILL.md", "a.sh*", "b", "notes.txt"}
    assert not [path for path, data in files.items() if b"real\n" in data or b"'real'" in data]
    assert world.plan("--exit-code").json["changes"] == []


def test_without_an_engine_nothing_runs(tool):
    done = subprocess.run([tool / "a.sh"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (3, "")
    assert "no container engine" in done.stderr


@pytest.mark.parametrize("script", ["../tool/a.sh", "/bin/sh", "notes.txt", "missing.sh"])
def test_only_the_skills_own_scripts_run(tool, script):
    assert "has no script" in cli("run", "tool", script, code=2).err


def test_a_home_made_of_a_skills_files_is_not_believed(tool, world, monkeypatch):
    shutil.copytree(world.home / "reconciler", world.root / "records")
    world.policy(revoked=["tool"])
    world.apply(code=1)
    shutil.copytree(world.root / "records", tool / "reconciler")
    inner = tool / "skills" / "tool"
    monkeypatch.setenv("RECONCILE_STAND_IN", str(inner / "a.sh"))
    monkeypatch.delenv("HERMES_HOME")
    assert "revoked" in cli("run", "tool", "a.sh", code=1).err


def test_what_is_private_is_no_work_folder(tool, world, private_home, monkeypatch):
    world.declare("skills", "tool", sandbox={"workdir": True})
    world.apply()
    for folder in (private_home, private_home / ".ssh", private_home / ".ssh/old", world.home, world.home / "cron"):
        folder.mkdir(exist_ok=True)
        monkeypatch.chdir(folder)
        assert "cannot be a sandbox's work directory" in cli("run", "tool", "a.sh", folder / "x", code=1).err


def test_the_agent_is_told_and_a_capture_leaves_that_out(tool, world):
    page = (tool / "SKILL.md").read_text()
    assert page.split("---\n")[2].startswith("> This skill is sandboxed.")
    assert "/reconcile run tool [--input FILE]" in page
    (tool / "SKILL.md").write_text(page + "Learnt.\n")
    cli("capture", "tool")
    assert (world.state / "skills/tool/SKILL.md").read_text() == skill_md("tool") + "Learnt.\n"


def test_a_name_puts_no_inline_shell_into_the_notice():
    notice = sandbox_notice(shlex.join(["echo", "a!`id`"]), SandboxGrant(workdir=True))
    command = notice.split("`")[1]
    assert subprocess.check_output(["bash", "-c", command], text=True) == "a!`id` SCRIPT [ARGS...]\n"


def test_hosts_with_other_installations_have_one_digest(tool, world, monkeypatch):
    before = cli("status", "--json").json["digest"]
    monkeypatch.setattr("reconciler.kinds.skill.candidates.own_command", lambda: ["/opt/reconcile"])
    assert world.apply().actions() == {"tool": "update"}
    assert cli("status", "--json").json["digest"] == before
