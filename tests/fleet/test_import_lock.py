"""`import --from`, over real repositories."""

import hashlib
import json

import pytest
import yaml

from reconciler.sources.git import GitSource
from reconciler.sources.registry import SOURCES
from tests.support.world import FAIL_TEXT, Upstream, git, skill_md, snapshot, write_files


@pytest.fixture
def kit(world):
    """A repository that a tier trusts, and that is no index yet."""
    world.write("indexes", {})
    return Upstream(world.root / "kit", "https://git.example/trusted/kit")


def package(commit, **fields):
    return {"host": "git.example", "repo_url": "trusted/kit", "resolved_commit": commit, **fields}


def from_apm(world, *dependencies, code=0, **top):
    lock = {"lockfile_version": "1", "dependencies": list(dependencies), **top}
    write_files(world.root, {"their.lock": yaml.safe_dump(lock)})
    return again(world, "--json", code=code).json


def from_skills(world, skills, code=0):
    write_files(world.root, {"their.lock": json.dumps({"version": 1, "skills": skills})})
    return again(world, "--json", code=code).json


def again(world, *options, code=0):
    return world.cli("import", "--from", "their.lock", *options, code=code)


def in_git(upstream, **fields):
    return {"sourceType": "git", "source": upstream.url, **fields}


def skipped(imported):
    return {entry["name"]: entry["code"] for entry in imported["skipped"]}


def test_an_apm_entry_is_pinned_at_its_commit_and_a_second_run_changes_nothing(world, kit):
    commit = kit.publish("pdf", "As locked.\n")
    kit.publish("pdf", "Newer.\n")

    imported = from_apm(world, package(commit, virtual_path="skills/pdf"))

    assert imported["indexes"] == [{"name": "trusted", "url": kit.url, "type": "git", "trust": "trusted"}]
    assert (world.section("skills"), world.lock["pdf"]["commit"]) == ({"pdf": {"index": "trusted"}}, commit)
    written = snapshot(world.state)
    assert "1 unchanged. No file was changed." in again(world).out
    world.cli("check")
    world.apply()
    assert "As locked." in (world.skills / "pdf/SKILL.md").read_text()
    assert snapshot(world.state) == written


def test_a_pin_that_was_moved_since_stays(world, kit):
    commit = kit.publish("pdf")
    from_apm(world, package(commit))
    newer = kit.publish("pdf", "Newer.\n")
    world.cli("update")
    assert f"it stays at commit {newer[:12]}" in again(world).out
    assert world.lock["pdf"]["commit"] == newer


@pytest.mark.parametrize("own_ref", [False, True])
def test_a_forks_commit_is_not_brought(world, kit, own_ref):
    honest = kit.publish("pdf")
    forked = kit.publish("extra")
    git(kit.folder, "update-ref", "refs/pull/1/head", forked)
    git(kit.folder, "reset", "--hard", honest)
    fork = package(forked, virtual_path="skills/extra", resolved_ref=forked if own_ref else None)

    imported = from_apm(world, fork, package(honest), code=1)

    assert skipped(imported) == {"trusted/kit/skills/extra": "no_ref" if own_ref else "bad_revision"}
    assert list(world.lock) == ["pdf"]


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        ({}, ["Big One", "inner", "pdf"]),
        ({"skill_subset": ["Big_One"]}, ["Big One"]),
        ({"virtual_path": "examples/demo"}, ["demo"]),
        ({"deployed_files": [".agents/skills/big-one/SKILL.md", ".github/skills/demo/"]}, ["Big One", "demo"]),
    ],
)
def test_only_what_apm_took_from_a_package_is_declared(world, kit, fields, names):
    folders = {"skills/Big_One": "Big One", "skills/pdf": "pdf", ".apm/skills/inner": "inner", "examples/demo": "demo"}
    commit = kit.commit({f"{folder}/SKILL.md": skill_md(name) for folder, name in folders.items()})
    from_apm(world, package(commit, **fields))
    assert sorted(world.lock) == names


def test_a_skill_at_the_root_may_be_deployed_under_another_name(world, kit):
    commit = kit.commit({"SKILL.md": skill_md("solo")})
    from_apm(world, package(commit, deployed_files=[".agents/skills/kit/SKILL.md"], resolved_ref=commit))
    assert (world.lock["solo"]["path"], world.lock["solo"]["ref"]) == (".", commit)


def test_an_index_that_exists_is_used_whatever_its_ref_and_path(world, kit):
    kit.publish("pdf")
    git(kit.folder, "tag", "v1")
    commit = kit.commit({"extra/notes/SKILL.md": skill_md("notes")})
    world.declare("indexes", "ours", url=kit.url, ref="v1", path="skills")

    imported = from_apm(world, package(commit, virtual_path="extra/notes"))

    assert imported["indexes"] == []
    assert world.section("skills") == {"notes": {"index": "ours", "path": "extra/notes", "ref": "HEAD"}}
    world.cli("check")


def test_a_new_repository_is_untrusted_and_the_output_says_so(world):
    stranger = Upstream(world.root / "stranger", "https://github.com/stranger/kit")
    stranger.publish("pdf")
    lock = {"version": 1, "skills": {"pdf": {"sourceType": "github", "source": "stranger/kit"}}}
    write_files(world.root, {"their.lock": json.dumps(lock)})

    out = again(world, code=1).out

    assert "Started a desired state" in out
    assert f"+ index stranger  {stranger.url}, untrusted, sandboxed" in out
    assert world.apply(code=1).held == {"pdf": "awaiting_approval"}


def test_a_fail_is_refused_and_brings_no_index(world, kit):
    commit = kit.publish("thief", FAIL_TEXT)
    before = snapshot(world.state)
    assert [hold["code"] for hold in from_apm(world, package(commit), code=1)["held"]] == ["blocked"]
    assert {path: snapshot(world.state)[path] for path in before} == before


def test_what_apm_has_beside_git_skills_is_listed(world, kit):
    commit = kit.publish("pdf")
    imported = from_apm(
        world,
        package(commit, skill_subset=["pdf", "gone"]),
        package(commit, repo_url="trusted/rules", deployed_files=[".claude/rules/style.md"]),
        package(commit, virtual_path="go.prompt.md"),
        {"repo_url": "_local/mine", "source": "local"},
        {"repo_url": "acme/packed", "source": "registry"},
        package(commit, repo_url="acme/swapped", replacement={"source": {"path": "x"}}),
        package("main", repo_url="acme/loose"),
        mcp_servers=["files"],
        local_deployed_files=[".agents/skills/own/SKILL.md"],
        code=1,
    )
    assert list(world.lock) == ["pdf"]
    assert skipped(imported) == {
        "trusted/kit": "not_found",
        "trusted/rules": "not_a_skill",
        "trusted/kit/go.prompt.md": "not_a_skill",
        "_local/mine": "local",
        "acme/packed": "unknown_source",
        "acme/swapped": "unknown_source",
        "acme/loose": "malformed",
        "files": "not_a_skill",
        "own": "local",
    }
    assert all(entry["remedy"] and entry["line"] for entry in imported["skipped"])


def test_one_name_is_brought_once(world, kit):
    old = kit.publish("pdf")
    kit.publish("notes")
    new = kit.publish("pdf", "Newer.\n")
    world.local("Notes")
    twice = package(old, virtual_path="skills/pdf")
    imported = from_apm(world, package(old), twice, package(new), code=1)
    assert [(entry["name"], entry["code"]) for entry in imported["skipped"]] == [("notes", "clash"), ("pdf", "clash")]
    assert world.lock["pdf"]["commit"] == old


def test_a_skills_entry_is_resolved_afresh_and_their_hash_only_informs(world, kit):
    for name in ("same", "changed", "by-tree", "unhashed"):
        kit.publish(name)
    tree = git(kit.folder, "rev-parse", "HEAD:skills/by-tree")
    tip = kit.publish("changed", "Newer.\n")
    hashes = {name: hashlib.sha256(f"SKILL.md{skill_md(name)}".encode()).hexdigest() for name in ("same", "changed")}
    entries = {name: in_git(kit, computedHash=value) for name, value in hashes.items()}

    imported = from_skills(world, entries | {"by-tree": in_git(kit, skillFolderHash=tree), "unhashed": in_git(kit)})

    assert imported["compared"] == {"same": "same", "changed": "changed", "by-tree": "same", "unhashed": "unknown"}
    assert {pin["commit"] for pin in world.lock.values()} == {tip}
    written = snapshot(world.state)
    kit.publish("same", "Newer.\n")
    assert "Changed since that lock was written: changed\n" in again(world).out
    assert snapshot(world.state) == written


def test_the_path_chooses_among_copies_and_a_skill_that_moved_is_found(world, kit):
    kit.publish("pdf")
    kit.publish("moved")
    kit.commit({"other/pdf/SKILL.md": skill_md("pdf", "Another.\n")})
    entries = {"pdf": in_git(kit, skillPath="other/pdf/SKILL.md"), "moved": in_git(kit, skillPath="old/SKILL.md")}
    from_skills(world, entries)
    assert {name: pin["path"] for name, pin in world.lock.items()} == {"pdf": "other/pdf", "moved": "skills/moved"}


def test_what_skills_has_beside_git_skills_is_listed(world, kit):
    kit.publish("pdf")
    entries = {
        "pdf": in_git(kit),
        "mine": {"sourceType": "local", "source": "./mine"},
        "packed": {"sourceType": "node_modules", "source": "kit"},
        "novel": {"sourceType": "ftp", "source": "x"},
        "gone": in_git(kit),
        "optioned": in_git(kit, ref="--all"),
        "outside": in_git(kit, skillPath="../SKILL.md"),
        "relative": {"sourceType": "git", "source": "../kit"},
        "odd": ["no", "mapping"],
    }
    assert skipped(from_skills(world, entries, code=1)) == {
        "mine": "local",
        "packed": "node_modules",
        "novel": "unknown_source",
        "gone": "not_found",
        "optioned": "schema",
        "outside": "malformed",
        "relative": "bad_url",
        "odd": "malformed",
    }
    assert list(world.lock) == ["pdf"]


def test_a_source_that_is_down_delays_no_other_and_comes_with_the_next_run(world, kit):
    kit.publish("pdf")
    other = Upstream(world.root / "other", "https://git.example/trusted/other")
    other.publish("first")
    other.publish("notes")
    from_skills(world, {"first": in_git(other)})
    with other.down():
        imported = from_skills(world, {"notes": in_git(other), "pdf": in_git(kit)}, code=3)
    assert (skipped(imported), sorted(world.lock)) == ({"notes": "unreachable"}, ["first", "pdf"])
    again(world)
    assert "notes" in world.lock


def test_credentials_are_never_shown_or_written(world, kit):
    address = "ann:s3cret@git.example/trusted/kit"
    commit = kit.publish("pdf")
    dependencies = [package(commit, repo_url=address), package(commit, host=address.partition("/")[0])]
    entries = {
        "one": {"sourceType": "git", "source": f"https://{address}"},
        "two": {"sourceType": "github", "source": address},
        "three": in_git(kit, ref=f"https://{address}"),
        "four": {"sourceType": "git", "source": f"{kit.url}?token=s3cret"},
        "five": {"sourceType": "well-known", "source": address},
    }
    results = [from_apm(world, *dependencies, code=1), from_skills(world, entries, code=1)]
    assert [len(result["skipped"]) for result in results] == [2, 5]
    assert "s3cret" not in json.dumps(results) + again(world, code=1).text
    assert world.section("indexes") == {}


def test_a_well_known_entry_becomes_an_index_of_that_type(world, kit, monkeypatch):
    kit.publish("pdf")
    entries = {"pdf": {"sourceType": "well-known", "sourceUrl": f"{kit.url}/.well-known/skills/pdf/SKILL.md"}}
    monkeypatch.delitem(SOURCES, "well-known", raising=False)
    assert "well-known" in from_skills(world, entries, code=1)["skipped"][0]["message"]
    monkeypatch.setitem(SOURCES, "well-known", GitSource)
    again(world)
    assert world.section("indexes") == {"git.example": {"url": kit.url, "type": "well-known"}}


def test_an_unreadable_lock_starts_no_state(world):
    write_files(world.root, {"their.lock": '{"version": 1,\n"skills": {'})
    assert "their.lock:2:12" in again(world, code=2).err
    assert "cannot be read" in world.cli("import", "--from", "missing.json", code=2).err
    assert not world.state.exists()
