"""The repositories of corpus.yaml, each at its commit."""

import subprocess
from pathlib import Path

import yaml

MANIFEST = Path(__file__).with_name("corpus.yaml")


def checkouts(folder):
    """Fetches those that `folder` lacks."""
    found = []
    for url, commit in yaml.safe_load(MANIFEST.read_text()).items():
        checkout = folder / "-".join(url.split("/")[-2:]) / commit[:12]
        if not checkout.exists():
            partial = checkout.with_name("partial")
            partial.mkdir(parents=True, exist_ok=True)
            for command in (["init"], ["fetch", "--depth=1", url, commit], ["checkout", "--force", commit]):
                subprocess.run(
                    ["git", "-c", "core.autocrlf=false", command[0], "--quiet", *command[1:]], cwd=partial, check=True
                )
            partial.rename(checkout)
        found.append(checkout)
    return found
