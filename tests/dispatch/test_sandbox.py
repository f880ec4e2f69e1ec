"""`run`, in a real container."""

import json
import signal
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from reconciler.model.names import folder_name
from tests.dispatch.steps import inject, install, vet
from tests.support.containers import ENGINE_PROXY, IMAGE, eventually
from tests.support.names import ODD_NAMES, paste
from tests.support.prerequisites import program
from tests.support.targets import OTHERS, declare_targets, root_of
from tests.support.world import cli, read_files, skill_md

FILES = {
    "scripts/shell.sh*": '#!/bin/bash\nexec sh -c "$@"\n',
    "scripts/count.py": "import sys, scripts.lib as lib\nprint(lib.WORD, len(input()), sys.argv[1:])\n",
    "scripts/lib.py": "WORD = 'read'\n",
    "scripts/hello.js": "console.log('hello')\n",
    "assets/note.txt": "a note\n",
}
SETTINGS = [{"key": "wiki.path", "description": "Where"}, {"key": "depth", "description": "How", "default": 3}]


@pytest.fixture
def engine(engine):
    yield engine
    assert engine.containers() == []


@pytest.fixture
def tool(world, engine):
    world.upstream("known").publish("tool", files=FILES, metadata={"hermes": {"config": SETTINGS}})
    world.policy(sandbox={"image": IMAGE, "memory": "64m", "timeout": 60})
    install(world, "known/tool", config={"wiki.path": "a $b"})
    return world.skills / "tool"


def shell(code, *arguments):
    return json.loads(cli("run", "--json", "tool", "scripts/shell.sh", code, *arguments, code=None).out)


def start(code):
    command = ["reconcile", "run", "tool", "scripts/shell.sh", code]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def test_streams_arguments_and_the_exit_code_pass_through_a_stand_in(tool):
    data = bytes(range(256)) * 2000
    command = [tool / "scripts/shell.sh", 'cat; echo "$0|$1" >&2; exit 7', "a b", "--home"]
    done = subprocess.run(command, input=data, capture_output=True)
    assert (done.returncode, done.stderr, done.stdout == data) == (7, b"a b|--home\n", True)


def test_a_python_stand_in_finds_its_own_home(tool, monkeypatch):
    monkeypatch.delenv("HERMES_HOME")
    command = ["python", "scripts/count.py", f"--in={tool}/assets/note.txt", "--help"]
    done = subprocess.run(command, input="four", capture_output=True, text=True, cwd=tool)
    assert (done.stdout, done.stderr) == ("read 4 ['--in=/skill/assets/note.txt', '--help']\n", "")


def test_a_missing_interpreter_is_named(tool):
    done = subprocess.run([program("node"), tool / "scripts/hello.js"], input=b"", capture_output=True)
    assert done.returncode == 127
    assert b"the image has none of: node" in done.stderr


def test_only_tmp_is_writable(tool, world):
    before = read_files(world.home / "reconciler/vault")
    places = "/skill/new /skill/SKILL.md /open-to-all/new /tmp/new"
    result = shell(f'for f in {places}; do touch "$f" && echo "$f"; done; grep " /skill " /proc/mounts')
    written, mount = result["stdout"].splitlines()
    assert written == "/tmp/new"
    assert mount.split()[3].startswith("ro,")
    assert read_files(world.home / "reconciler/vault") == before != {}


def test_it_sees_its_config_and_nothing_of_the_host(tool, world, monkeypatch):
    monkeypatch.setenv("HOST_ONLY", "not for the script")
    result = shell(f"env; cat assets/note.txt; test -e {world.root} || test -e /work || echo no host files")
    lines = result["stdout"].splitlines()
    assert {"HERMES_CONFIG_WIKI_PATH=a $b", "HERMES_CONFIG_DEPTH=3", "a note", "no host files"} <= set(lines)
    assert not [line for line in lines if "HOST_ONLY" in line or ENGINE_PROXY in line or "HERMES_HOME" in line]


def test_it_has_no_privileges_and_only_loopback(tool):
    result = shell("id -u; ls /sys/class/net; grep -E 'CapBnd|NoNewPrivs' /proc/self/status")
    assert result["stdout"].split() == ["65534", "lo", "CapBnd:", "0" * 16, "NoNewPrivs:", "1"]


def test_it_does_not_outlive_its_time(tool, world):
    world.policy(sandbox={"image": IMAGE, "timeout": 1})
    world.apply()
    result = cli("run", "tool", "scripts/shell.sh", "trap '' TERM; sleep 600; echo survived", code=124)
    assert result.out == ""
    assert "timed out after 1 second" in result.err


def test_it_does_not_outgrow_its_memory(tool):
    result = shell("exec python3 -c 'print(len(b\"x\" * 200_000_000))'")
    assert (result["exit_code"], result["stdout"]) == (137, "")


def test_it_cannot_start_processes_without_end(tool):
    result = shell("for n in $(seq 400); do sleep 60 & echo $n; done")
    assert 200 < int(result["stdout"].split()[-1]) < 256


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_output_streams_and_the_container_goes_with_the_command(tool, engine, number):
    with start("echo started; sleep 600") as process:
        assert process.stdout.readline() == b"started\n"
        assert len(engine.containers()) == 1
        process.send_signal(number)
        process.wait()
    if number == signal.SIGKILL:
        eventually(lambda: not engine.containers())
    assert engine.containers() == []


def test_the_container_goes_when_the_reader_does(tool, engine):
    with start("yes") as process:
        assert process.stdout.readline() == b"y\n"
        process.stdout.close()
        process.wait()
    assert engine.containers() == []


def test_a_granted_work_folder_is_writable_and_hides_the_home(tool, world):
    world.declare("skills", "tool", sandbox={"workdir": True})
    world.apply()
    world.root.chmod(0o777)
    result = shell('ls -A hermes; echo made > "$0"', world.root / "out.txt")
    assert (result["exit_code"], result["stdout"]) == (0, "")
    assert (world.root / "out.txt").read_text() == "made\n"


def test_an_ad_hoc_skill_runs_through_the_folder_that_inject_names(world, engine):
    world.upstream("known").publish("tool", files=FILES, sandbox={"network": True, "workdir": True})
    world.policy(sandbox={"image": IMAGE})
    world.apply()
    vet("tool", code=1)
    assert vet("tool", "--confirm")["sandbox_status"] == "ready"
    script = inject("tool")["skill_dir"] + "/scripts/shell.sh"
    done = subprocess.run(["sh", script, "pwd; ls /sys/class/net"], input=b"", capture_output=True)
    assert done.stdout.split() == [b"/skill", b"lo"]


def test_an_image_that_cannot_be_pulled_is_degraded(tool, world):
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as registry:
        threading.Thread(target=registry.serve_forever, args=(0.01,), daemon=True).start()
        world.policy(sandbox={"image": f"127.0.0.1:{registry.server_port}/absent:1"})
        world.apply()
        result = cli("run", "tool", "scripts/shell.sh", "echo ran", code=3)
        registry.shutdown()
    assert result.out == ""
    assert "absent" in result.err


@pytest.mark.parametrize("target", OTHERS)
def test_a_stand_in_runs_from_a_target_other_than_the_home(tool, world, monkeypatch, target):
    declare_targets(world, target)
    world.policy(targets=[target])
    world.apply()
    monkeypatch.delenv("HERMES_HOME")
    folder = root_of(world, target) / "skills/tool"
    command = ["python", folder / "scripts/count.py", f"--in={folder}/assets/note.txt"]
    done = subprocess.run(command, input="four", capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("read 4 ['--in=/skill/assets/note.txt']\n", "")


@pytest.mark.parametrize("name", ODD_NAMES[-2:])
def test_a_name_that_is_no_directory_runs_ad_hoc_and_through_a_stand_in(world, engine, name):
    world.upstream("known").commit({"odd/SKILL.md": skill_md(name), "odd/go.sh*": '#!/bin/sh\necho "ran $1"\n'})
    world.policy(sandbox={"image": IMAGE})
    waiting = vet(name, code=1)
    paste(waiting["confirm_command"])
    assert paste(f"{waiting['command_preview']} here").out == "ran here\n"
    install(world, f"known/{name}")
    stand_in = world.skills / folder_name(name) / "go.sh"
    done = subprocess.run([stand_in, "there"], stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.stdout == "ran there\n", done.stderr
