"""The files and variables that a script is given, in a real container."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from reconciler.app import run as running
from reconciler.dispatch.running.sandbox import Streams
from tests.dispatch.steps import install
from tests.support.containers import IMAGE
from tests.support.gateway import DONE, Gateway, call, shell
from tests.support.world import cli, read_files, write_files

FILES = {
    "scripts/shell.sh*": '#!/bin/sh\nexec sh -c "$@"\n',
    "scripts/shout.py": "import sys\ntext = open(sys.argv[1]).read()\nopen(sys.argv[2], 'w').write(text.upper())\n",
}
BEFORE = {"data.txt": b"quiet\n", "notes/a.txt": b"a\n", "notes/.secret": b"s\n"}


@pytest.fixture
def project(world, engine, monkeypatch):
    world.upstream("known").publish("tool", files=FILES)
    world.policy(sandbox={"image": IMAGE})
    install(world, "known/tool")
    write_files(world.root / "project", BEFORE)
    monkeypatch.chdir(world.root / "project")
    return world.root / "project"


def change(world, project, *, sandbox=None, **limits):
    os.chdir(world.root)
    world.policy(sandbox={"image": IMAGE, **limits})
    if sandbox:
        world.declare("skills", "tool", sandbox=sandbox)
    world.apply()
    os.chdir(project)


def run(options, script, *arguments, code=0):
    words = ["run", "--json", "tool", *shlex.split(options), "scripts/shell.sh", script, *arguments]
    return json.loads(cli(*words, code=code).out)


def refusal(*options, code=1):
    return cli("run", "tool", *options, "scripts/shell.sh", "true", code=code).err


def test_inputs_go_in_and_outputs_come_back(project, private_home):
    (project / "data.txt").chmod(0o600)
    (project / "notes/link").symlink_to(project / "data.txt")
    script = 'find . -type f | sort; cat data.txt > "$0"; echo edited > data.txt'
    result = run("--input data.txt --input notes --output out/new", script, project / "out/new/copy.txt")
    assert result["stdout"].split() == ["./data.txt", "./notes/a.txt"]
    assert result["written"] == [str(project / "out/new/copy.txt")]
    assert "data.txt, which was not kept" in result["warnings"][0]
    (project / "notes/link").unlink()
    assert read_files(project) == BEFORE | {"out/new/copy.txt": b"quiet\n"}
    assert list(private_home.glob(".cache/*/runs/*")) == []


def test_the_error_for_a_file_outside_gives_the_command_that_works(project):
    arguments = ["scripts/shout.py", "data.txt", "loud.txt"]
    error = cli("run", "tool", *arguments, code=1).err
    assert "data.txt, loud.txt are outside the sandbox" in error
    command = shlex.split(error.rpartition("in the project: ")[2].replace("SCRIPT [ARGS]...", ""))
    subprocess.run([*command, *arguments], stdin=subprocess.DEVNULL, check=True)
    assert read_files(project) == BEFORE | {"loud.txt": b"QUIET\n"}


def test_a_file_that_no_argument_names_is_explained_too(project):
    assert "the project's files are outside" in run("", "cat package.json", code=1)["warnings"][0]
    assert run("", "exit 4", "notes", code=4)["warnings"] == []


def test_a_script_replaces_only_what_was_named_and_plants_nothing(project, world):
    (project / "away").symlink_to(world.root)
    script = """echo x > data.txt; mkdir -p notes .git/hooks away; echo x > notes/a.txt; echo x > .git/hooks/pre-commit
    ln -s /etc/passwd link; mkfifo pipe; echo x > away/escaped; echo x > new.sh; chmod 4755 new.sh"""
    result = run("--input data.txt --output .", script, code=1)
    left_out = {os.path.relpath(each["path"]) for each in result["left_out"]}
    assert left_out == {"notes/a.txt", ".git/hooks/pre-commit", "link", "pipe", "away/escaped"}
    (project / "away").unlink()
    assert read_files(project) == BEFORE | {"data.txt": b"x\n", "new.sh": b"x\n"}
    assert not (world.root / "escaped").exists()


@pytest.mark.parametrize("output", ["out", "out/new"])
def test_an_output_directory_that_becomes_a_link_brings_no_host_file(project, world, output):
    result = run(f"--output {output}", f"rm -r out; ln -s {world.state} out", code=1)
    assert (result["written"], read_files(project)) == ([], BEFORE)


def test_what_changes_on_the_host_during_a_run_is_not_undone(project):
    write_files(project, {"gone.txt": "g\n", "both.txt": "b\n"})

    def edit(_output):
        write_files(project, {"data.txt": "edited\n", "both.txt": "edited\n"})
        (project / "gone.txt").unlink(missing_ok=True)

    script = "echo x > both.txt; echo x > notes/a.txt; echo"
    streams = Streams(None, edit, print)
    outputs = running.run("tool", "scripts/shell.sh", [script], streams, inputs=[project], output=project).outputs
    assert (outputs.written, list(outputs.left_out)) == ([project / "notes/a.txt"], [project / "both.txt"])
    assert read_files(project) == BEFORE | {"data.txt": b"edited\n", "both.txt": b"edited\n", "notes/a.txt": b"x\n"}


def test_odd_outputs_and_arguments_cost_no_other_file(project, private_home):
    nest = "import os\nfor _ in range(2100): os.mkdir('a'); os.chdir('a')"
    script = 'echo x > "$0"; python3 -c "$1"'
    result = run("--output .", script, "notes/new.txt", nest, "n" * 300 + ".txt", "caf\udce9", code=1)
    assert result["written"] == [str(project / "notes/new.txt")]
    assert ["directories deep" in each["reason"] for each in result["left_out"]] == [True]
    assert "not UTF-8" in result["warnings"][0]
    assert list(private_home.glob(".cache/*/runs/*")) == []


def test_the_advice_keeps_what_was_granted_and_tells_of_scratch_files(project):
    (advice,) = run("--input notes --output out", 'cat "$0"', "notes/.secret", code=1)["warnings"]
    assert "--input notes --input notes/.secret --output out SCRIPT" in advice
    assert "/var/tmp is outside the sandbox" in run("", "true", "/var/tmp")["warnings"][0]


def test_a_work_directory_is_not_hidden_and_its_output_can_be_written(project, world, private_home):
    change(world, project, sandbox={"workdir": True})
    run("--output out/new", "echo x > out/new/a.txt")
    assert read_files(project) == BEFORE | {"out/new/a.txt": b"x\n"}
    write_files(private_home, {".local/bin/program": ""})
    os.chdir(private_home)
    assert "cannot be a sandbox's work" in cli("run", "tool", "scripts/shell.sh", ".local/bin/program", code=1).err


def test_a_limit_keeps_no_output_and_says_so(project, world):
    change(world, project, timeout=1)
    (warning,) = run("--output out", "echo x > out/half; sleep 60", code=124)["warnings"]
    assert ("nothing that it wrote" in warning, read_files(project)) == (True, BEFORE)


def test_what_may_not_be_handed_over(project, world, private_home, monkeypatch):
    (project / "away").symlink_to(world.state)
    for option, path in (("--input", world.state), ("--input", "away"), ("--output", "../x"), ("--output", "away/x")):
        assert f"policy.sandbox.{option[2:]}s" in refusal(option, path)
    assert "is hidden" in refusal("--output", ".git/hooks")
    assert "no such file" in refusal("--input", "absent", code=2)
    assert all("is empty" in refusal(option, "", code=2) for option in ("--input", "--output"))
    assert "no directory" in refusal("--output", "data.txt", code=2)
    assert "cannot follow the skill's name" in refusal("--state", world.state, code=2)
    assert "is private" in refusal("--output", Path(sys.prefix, "bin"))
    write_files(private_home, {".ssh/id": "key"})
    monkeypatch.chdir(private_home)
    assert "is private" in refusal("--input", ".ssh/id")


def test_the_policy_widens_and_narrows_that(project, world):
    write_files(world.root, {"shared/table.csv": "1,2\n"})
    change(world, project, inputs=[str(world.root / "shared")], outputs=["out"])
    assert run("--input ../shared --output out", 'cat "$0"', "../shared/table.csv")["stdout"] == "1,2\n"
    assert "policy.sandbox.inputs" in refusal("--input", "data.txt")
    assert "policy.sandbox.outputs" in refusal("--output", ".")


def test_a_skill_gets_its_own_image_and_only_its_variables(project, world, monkeypatch):
    monkeypatch.setenv("FROM_CALLER", "1")
    monkeypatch.setenv("NOT_GRANTED", "2")
    write_files(world.home, {".env": "SAVED=3\nOTHER=4\n"})
    grant = {"image": IMAGE, "env": ["FROM_CALLER", "SAVED", "ABSENT"]}
    change(world, project, image="127.0.0.1:1/absent", sandbox=grant)
    result = run("", 'echo "$FROM_CALLER,$NOT_GRANTED,$SAVED,$OTHER"')
    assert (result["stdout"], result["warnings"]) == ("1,,3,\n", ["ABSENT is granted to 'tool', and is not set"])


def test_real_hermes_is_told_and_its_shell_finds_the_stand_ins(world, engine):
    gateway, skill = Gateway(world.root), world.skills / "tool"
    world.upstream("known").publish("tool", files=FILES)
    world.policy(sandbox={"image": IMAGE})
    install(world, "known/tool")
    work = gateway.work

    def as_the_skill_says(messages):
        prefix = json.loads(messages[-1]["content"])["content"].split("`")[1].partition(" [--input")[0]
        return shell(f"{prefix} --input data.txt --output . scripts/shout.py data.txt 1.txt")

    start = gateway.start
    gateway.start = lambda: start(DOCKER_HOST=engine.url)
    with gateway:
        write_files(work, {"data.txt": "quiet\n"})
        gateway.model.script(call("skill_view", name="tool"), as_the_skill_says, DONE)
        gateway.chat("first", "Shout data.txt")
        world.declare("skills", "tool", sandbox={"workdir": True})
        world.apply()
        work.chmod(0o777)
        gateway.model.script(
            shell(f"python3 {skill}/scripts/shout.py data.txt 2.txt"),
            shell(f"cd {skill} && python3 scripts/shout.py {work}/data.txt {work}/3.txt"),
            call(
                "terminal",
                command="python3 shout.py ../../../../work/data.txt ~/work/4.txt",
                workdir=f"{skill}/scripts",
            ),
            shell(f"cd && python3 {skill}/scripts/shout.py work/data.txt work/5.txt"),
            DONE,
        )
        gateway.chat("second", "Again")
        made = {f"{number}.txt": b"QUIET\n" for number in range(1, 6)}
        assert read_files(work) == {"data.txt": b"quiet\n", **made}, gateway.model.said("tool")
