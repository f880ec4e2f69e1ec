"""Past a limit comes a clear refusal, within 1 GB of memory."""

import resource
import subprocess
import sys

import pytest

from reconciler.model import limits
from tests.support.world import cli, git, write_files

ALIAS_BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)


def capped(*arguments):
    def cap():
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    command = [sys.executable, "-m", "reconciler", *arguments]
    return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (ALIAS_BOMB, "aliases are expanded"),
        ("policy: " + "[" * 500, "levels deep"),
        ("a: &a [*a]\n", "no finished anchor"),
        ("#" * limits.YAML_BYTES + "\n", "larger than 8 MiB"),
    ],
    ids=["aliases", "depth", "cycle", "size"],
)
def test_yaml(world, content, complaint):
    world.local("alpha")
    write_files(world.state, {"more.yaml": content})
    done = capped("--plan")
    assert done.returncode == 2
    assert complaint in done.stderr


def folder_of(upstream, entries):
    listing = "".join(f"{mode} {'tree' if mode == '040000' else 'blob'} {oid}\t{name}\n" for mode, oid, name in entries)
    done = subprocess.run(
        ["git", "-C", upstream.folder, "mktree"], input=listing, capture_output=True, text=True, check=True
    )
    return done.stdout.strip()


@pytest.mark.parametrize(
    ("size", "width", "depth", "complaint"),
    [
        (1, 80, 2, "more than 5,000 files"),
        (4 * limits.MIB, 1_000, 1, "larger than 64 MiB"),
        (1, 1, 200, "32 levels"),
        (1, 10, 12, "more than 2,000,000 entries"),
    ],
    ids=["files", "bytes", "depth", "a tree that repeats itself"],
)
def test_a_skill_from_git(world, size, width, depth, complaint):
    upstream = world.upstream()
    upstream.publish("alpha", files={"blob": bytes(size)})
    mode, oid = "100644", git(upstream.folder, "rev-parse", "HEAD:skills/alpha/blob")
    for _ in range(depth):
        mode, oid = "040000", folder_of(upstream, [(mode, oid, f"n{n}") for n in range(width)])
    skill_file = git(upstream.folder, "rev-parse", "HEAD:skills/alpha/SKILL.md")
    root = folder_of(upstream, [(mode, oid, "bulk"), ("100644", skill_file, "SKILL.md")])
    git(upstream.folder, "update-ref", "HEAD", git(upstream.folder, "commit-tree", "-m", "Grow", root))
    done = capped("add", "trusted/alpha")
    assert done.returncode == 2
    assert complaint in done.stderr


def test_a_huge_local_file_is_refused_unread_unless_it_is_excluded(world):
    world.local("alpha")
    with open(world.state / "skills/alpha/model.bin", "wb") as file:
        file.truncate(8 << 30)
    assert "larger than 64 MiB" in capped("--plan").stderr
    world.declare("skills", "alpha", exclude=["*.bin"])
    assert world.plan().actions() == {"alpha": "create"}


@pytest.mark.parametrize("fields", [ALIAS_BOMB, "x: " + "[" * 500 + "]" * 500 + "\n"], ids=["aliases", "depth"])
def test_hostile_frontmatter_does_not_spoil_its_index(world, fields):
    upstream = world.upstream()
    upstream.publish("alpha")
    upstream.commit({"skills/bomb/SKILL.md": f"---\nname: bomb\n{fields}---\n"})
    assert capped("add", "trusted/*").returncode == 1
    assert cli("--json", code=None).actions() == {"alpha": "create"}
