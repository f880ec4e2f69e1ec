"""A scratch account, and the repositories that both cases need."""

import os
import subprocess
from pathlib import Path

UPSTREAM_URL = "https://git.example/team/skills"
STATE_URL = "https://git.example/team/state"


def account(directory: Path, repositories: Path) -> dict[str, str]:
    """The environment of a new user, whose Git finds both URLs below `repositories` and can reach nothing else."""
    directory.mkdir()
    (directory / ".gitconfig").write_text(
        "[user]\nname = Bench\nemail = bench@example.com\n[init]\ndefaultBranch = main\n"
        f'[url "{repositories.as_uri()}/"]\ninsteadOf = https://git.example/team/\n'
    )
    return {"PATH": os.environ["PATH"], "HOME": str(directory), "GIT_ALLOW_PROTOCOL": "file"}


def git(repository: Path, environment: dict[str, str], *arguments: str, stdin: str = "") -> None:
    repository.mkdir(exist_ok=True)
    subprocess.run(["git", "-C", repository, *arguments], input=stdin, text=True, env=environment, check=True)


def skill_text(name: str, version: int) -> str:
    return f"---\nname: {name}\ndescription: Writes a report.\n---\nThis is version {version}.\n"


def start_state(directory: Path) -> None:
    directory.mkdir(exist_ok=True)
    (directory / "skills.yaml").write_text("skills: {}\n")
    (directory / "state.yaml").write_text(
        f"version: 1\nindexes:\n  up: {{url: '{UPSTREAM_URL}'}}\n"
        "tiers:\n  team: {sources: [git.example/team], approval: auto, sandbox: false}\n"
    )
