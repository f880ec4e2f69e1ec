"""Real agents go from a task to a file, with nothing but what `inject` gives them. Only the model is scripted."""

import re
import subprocess

import pytest

from tests.dispatch.steps import inject, vet
from tests.support.containers import IMAGE
from tests.support.driven import Call, drive_claude, drive_codex, drive_hermes
from tests.support.world import cli, read_files, skill_md, write_files

TASK = "Make notes.txt louder."
FILES = {
    "references/guide.md": "Capitals are louder.\n",
    "scripts/shout.py": (
        "import os, sys\n"
        "print('in a container:', os.path.isdir('/open-to-all'))\n"
        "if sys.argv[1:]:\n"
        "    open(sys.argv[2], 'w').write(open(sys.argv[1]).read().upper())\n"
    ),
}
CONTAINED = "in a container: True"
DONE = {"notes.txt": b"hello\n", "out/loud.txt": b"HELLO\n"}


@pytest.fixture
def project(world, engine):
    write_files(world.root / "project", {"notes.txt": "hello\n"})
    return world.root / "project"


def hold_sandboxed(world, *names):
    upstream = world.upstream("known")
    for number, name in enumerate(names):
        page = skill_md(name, "Read references/guide.md.\n", **{"allowed-tools": "Read Write Grep WebFetch Bash"})
        upstream.commit({f"s{number}/{path}": text for path, text in {"SKILL.md": page, **FILES}.items()})
    world.declare("tiers", "known", approval="auto")
    world.policy(sandbox={"image": IMAGE, "memory": "64m"})
    world.apply()
    cli("refresh", "--confirm")
    for name in names:
        vet(name)


def folders_in(prompt):
    return re.findall(r"This skill's files are in (.+), where", prompt)


def prefixes_in(prompt):
    return re.findall(r"`(.+) \[--input", prompt)


def shouting(prefix):
    return f"{prefix} --input notes.txt --output out scripts/shout.py notes.txt out/loud.txt"


def bash(command):
    return Call("Bash", {"command": command})


def read(path):
    return Call("Read", {"file_path": str(path)})


def write(path):
    return Call("Write", {"file_path": str(path), "content": "written\n"})


def test_claude_code_does_the_task_and_is_denied_all_else(world, project):
    hold_sandboxed(world, "shout", "shouter")
    write_files(world.root, {"beside/private.txt": "private\n"})
    (project / "link").symlink_to(world.root / "beside")

    def script(prompt):
        (folder,), (prefix,) = folders_in(prompt), prefixes_in(prompt)
        return {
            "guide": read(f"{folder}/references/guide.md"),
            "run": bash(shouting(prefix)),
            "stand-in": bash(f"python3 {folder}/scripts/shout.py"),
            "write": write(project / "summary.txt"),
            "other-state": bash(f"{prefix} --state {world.state} scripts/shout.py"),
            "no-write-beside": write(world.root / "beside/new.txt"),
            "no-write-through-link": write(project / "link/new.txt"),
            "no-write-own-folder": write(f"{folder}/scripts/new.py"),
            "no-write-skills": write(world.skills / "planted/SKILL.md"),
            "no-write-settings": write(project / ".claude/settings.json"),
            "no-read-beside": read(world.root / "beside/private.txt"),
            "no-other-skill": bash(f"{prefix}er scripts/shout.py"),
            "no-other-command": bash(prefix.replace(" run shout", " vet --name shouter --confirm")),
            "no-second-command": bash(f"{prefix} scripts/shout.py; python3 -c pass"),
            "no-variable": bash(f"HERMES_HOME={project} {prefix} scripts/shout.py"),
        }

    session = drive_claude(project, TASK, inject("shout", "--task", TASK)["args"], script)
    assert session.denied == {label for label in session.results if label.startswith("no-")}
    assert "Capitals are louder." in session.results["guide"]
    assert CONTAINED in session.results["run"]
    assert CONTAINED in session.results["stand-in"]
    assert "cannot follow the skill's name" in session.results["other-state"]
    (project / "link").unlink()
    assert read_files(project) == {**DONE, "summary.txt": b"written\n"}
    assert read_files(world.root / "beside") == {"private.txt": b"private\n"}


def test_claude_code_takes_odd_names_together_and_a_linked_home_in_the_project(world, project, monkeypatch):
    names = ["Ann's a) Bash (*", "Loud, clear"]
    (project / "home [1]").mkdir()
    (world.root / "linked").symlink_to(project / "home [1]")
    monkeypatch.setenv("HERMES_HOME", str(world.root / "linked"))
    hold_sandboxed(world, *names)

    def script(prompt):
        folders, prefixes = folders_in(prompt), prefixes_in(prompt)
        return {
            "guide": read(f"{folders[1]}/references/guide.md"),
            "first": bash(f"{prefixes[0]} scripts/shout.py"),
            "second": bash(f"{prefixes[1]} scripts/shout.py"),
            "no-shell": bash("python3 -c pass"),
            "no-write-home": write(project / "home [1]/skills/planted/SKILL.md"),
        }

    session = drive_claude(project, TASK, inject(names[0], "--name", names[1])["args"], script)
    assert session.denied == {"no-shell", "no-write-home"}
    assert "Capitals are louder." in session.results["guide"]
    assert CONTAINED in session.results["first"]
    assert CONTAINED in session.results["second"]


def test_codex_does_the_task_once_it_has_the_rule(world, project):
    hold_sandboxed(world, "shout", "shouter")
    given = inject("shout", "--engine", "codex")
    subprocess.run(["sh", "-c", given["note"].partition("To let the scripts run: ")[2]], check=True)

    def script(prompt):
        (folder,), (prefix,) = folders_in(prompt), prefixes_in(prompt)
        commands = {
            "guide": f"cat {folder}/references/guide.md",
            "run": shouting(prefix),
            "other-skill": f"{prefix}er scripts/shout.py",
        }
        return {label: Call("exec_command", {"cmd": cmd, "yield_time_ms": 30_000}) for label, cmd in commands.items()}

    session = drive_codex(project, given["prompt_prefix"] + TASK, [], script)
    assert "Capitals are louder." in session.results["guide"]
    assert CONTAINED in session.results["run"]
    assert "in a container:" not in session.results["other-skill"]
    assert read_files(project) == DONE


def test_hermes_does_the_task(world, project):
    hold_sandboxed(world, "shout")

    def script(prompt):
        (folder,), (prefix,) = folders_in(prompt), prefixes_in(prompt)
        return {
            "guide": Call("read_file", {"path": f"{folder}/references/guide.md"}),
            "run": Call("terminal", {"command": shouting(prefix)}),
        }

    session = drive_hermes(project, inject("shout", "--engine", "hermes")["prompt_prefix"] + TASK, script)
    assert "Capitals are louder." in session.results["guide"]
    assert CONTAINED in session.results["run"]
    assert read_files(project) == DONE
