"""The manual's commands run, its examples load, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from reconciler.desired.parse import parse_state
from tests.support.world import Upstream, git, skill_md, write_files

PROJECT = Path(__file__).parent.parent
PAGES = [*PROJECT.glob("*.md"), *PROJECT.glob("docs/*.md")]
RECORDER = '#!/bin/sh\necho "$0 $*" >> "$HOME/scheduler.log"\n'


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (PROJECT / page).read_text(), re.M | re.S)


def test_the_tutorial(private_home, tmp_path):
    google = Upstream(tmp_path / "google", "https://github.com/google/skills")
    google.commit({"skills/cloud/gcloud/SKILL.md": skill_md("gcloud")})
    remote = Upstream(tmp_path / "remote", "git@git.example.com:acme/skills")
    git(remote.folder, "config", "receive.denyCurrentBranch", "ignore")
    write_files(private_home / ".hermes/skills", {"notes/standup/SKILL.md": skill_md("standup")})
    write_files(tmp_path / "bin", {f"{name}*": RECORDER for name in ("systemctl", "launchctl", "crontab")})
    path = os.pathsep.join([str(tmp_path / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])

    script = "".join(blocks("docs/tutorial.md", "sh"))
    done = subprocess.run(
        ["bash", "-exc", script], cwd=tmp_path, env={**os.environ, "PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"= standup +already equals", done.stdout)
    assert "Always pass --project." in git(remote.folder, "show", "main:desired-state/skills/gcloud/SKILL.md")
    assert (private_home / ".hermes/skills/gcloud/SKILL.md").read_text() == skill_md("gcloud")
    assert (private_home / "scheduler.log").exists()


def test_the_references_example_is_a_valid_state():
    data, _ = parse_state({"example.yaml": blocks("docs/desired-state.md", "yaml")[0].encode()}, "docs")
    assert set(data["skills"]) == {"gcloud", "house-style"}


@pytest.mark.parametrize(
    ("page", "section"),
    [
        ("targets", "targets"),
        ("mcp-servers", "mcp_servers"),
        ("home", "plugins"),
        ("rollouts", "overrides"),
    ],
)
def test_a_pages_example_is_a_valid_state(page, section):
    data, _ = parse_state({"example.yaml": blocks(f"docs/{page}.md", "yaml")[0].encode()}, "docs")
    assert data[section]


def test_the_library_example(world, capsys):
    world.local("alpha")
    exec(blocks("docs/library.md", "python")[0].replace("/tmp/scratch", str(world.home)), {})
    assert "('skill', 'alpha', 'create')" in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
