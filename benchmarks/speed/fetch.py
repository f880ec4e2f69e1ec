"""What a new host fetches for one skill of a large repository."""

import random
import sys
from pathlib import Path

from benchmarks.speed.entrants import PROJECT
from benchmarks.speed.timing import Account, git

OTHER_MEGABYTES = 100
_COMMITS, _FILES, _DIRECTORIES = 500, 2_000, 50


def fetched_kilobytes(scratch: Path) -> int:
    """The size of the packs in its cache, which are kept as they were received."""
    upstream, state, config = scratch / "product", scratch / "product-state", scratch / "empty-gitconfig"
    _make_product(upstream)
    config.touch()
    state.mkdir()
    tiers = f"{{ours: {{sources: ['{upstream}'], approval: auto}}}}"
    (state / "skills.yaml").write_text(f"version: 1\ntiers: {tiers}\nskills: {{}}\n")
    command = (Path(sys.executable).with_name("reconcile"), "--state", state)
    author, host = (Account(scratch / name, config, {"PYTHONPATH": str(PROJECT)}) for name in ("adder", "new-host"))
    author.run(*command, "add", upstream.as_uri())
    host.run(*command, "--apply")
    return sum(pack.stat().st_size for pack in host.home.glob(".cache/**/*.pack")) // 1000


def _make_product(folder: Path) -> None:
    """Each commit rewrites one of its files with bytes that do not compress."""
    chance = random.Random(0)
    files = [folder / f"src/part-{number % _DIRECTORIES}/file-{number}" for number in range(_FILES)]
    for file in files:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{file.name}\n")
    (folder / "skills/notes").mkdir(parents=True)
    (folder / "skills/notes/SKILL.md").write_text("---\nname: notes\ndescription: Tidies notes.\n---\nList them.\n")
    git(folder, "init", "--quiet")
    git(folder, "config", "uploadpack.allowFilter", "true")
    for number in range(_COMMITS):
        chance.choice(files).write_bytes(chance.randbytes(OTHER_MEGABYTES * 1_000_000 // _COMMITS))
        git(folder, "add", "--all")
        git(folder, "commit", "--quiet", "--message", f"Change {number}")
