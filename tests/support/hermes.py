"""Real skills, and questions to a real Hermes."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from tests.support.prerequisites import corpus, hermes_environment
from tests.support.world import Upstream, cli, skill_md, write_files

REPOSITORIES = {"google": "google/skills", "aws": "aws/agent-toolkit-for-aws", "firebase": "firebase/agent-skills"}


def ask_hermes(version, world, home, *question):
    """The answer of `tests/hermes/ask.py`, from a Hermes that has one stock skill."""
    write_files(world.root, {"stock/tools/stock-skill/SKILL.md": skill_md("stock-skill")})
    environment = {
        "PATH": os.defpath,
        "HOME": os.environ["HOME"],
        "HERMES_HOME": str(home),
        "HERMES_BUNDLED_SKILLS": str(world.root / "stock"),
    }
    command = [hermes_environment(version) / "bin/python", Path(__file__).parents[1] / "hermes/ask.py", *question]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def add_and_approve(world, *indexes):
    """Every skill of those indexes that the gate can admit. Returns each one's folder upstream."""
    clones = {}
    for repository in REPOSITORIES.values():
        clone = world.root / "upstream" / repository
        shutil.copytree(corpus() / repository, clone, ignore=shutil.ignore_patterns(".git"))
        subprocess.run(["chmod", "-R", "u+w", clone], check=True)
        upstream = Upstream(clone, f"https://github.com/{repository}")
        upstream.commit()
        clones[upstream.url] = clone
    cli("init")
    added = cli("add", *(f"{index}/*" for index in indexes), "--json", code=None).json
    if waiting := [hold["name"] for hold in added["held"] if hold["code"] == "awaiting_approval"]:
        cli("approve", *waiting, "--reason", "read the findings")
    return {name: clones[pin["url"]] / pin["path"] for name, pin in world.lock.items()}
