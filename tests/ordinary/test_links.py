"""Links become copies. One that leads nowhere in the commit is left out and named."""

import pytest

from tests.support.world import FAIL_TEXT, Upstream, cli, git, read_files, skill_md, write_files


def link(upstream, links, files=None):
    write_files(upstream.folder, files or {})
    for path, target in links.items():
        (upstream.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (upstream.folder / path).symlink_to(target)
    upstream.commit()


def installed(world, name="alpha"):
    world.apply()
    assert not [path for path in world.skills.rglob("*") if path.is_symlink()]
    return {path: data for path, data in read_files(world.skills / name).items() if path != "SKILL.md"}


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ({"skills/alpha/run": "../../shared/bin/run.sh"}, ["run*"]),
        ({"skills/alpha/lib": "../../shared"}, ["lib/bin/run.sh*"]),
        ({"skills/alpha/lib": "../../hop/", "hop": "shared/bin"}, ["lib/run.sh*"]),
        ({"skills/alpha/run": "../../hop/../bin/run.sh", "hop": "shared/bin"}, ["run*"]),
        ({"skills/alpha/a": "../../shared/bin", "skills/alpha/b": "a"}, ["a/run.sh*", "b/run.sh*"]),
        ({"skills/alpha/lib": "../../shared", "shared/again": "bin/run.sh"}, ["lib/again*", "lib/bin/run.sh*"]),
    ],
)
def test_a_link_to_anything_in_the_commit_becomes_a_copy(world, upstream, links, expected):
    link(upstream, links, {"shared/bin/run.sh*": "echo one\n"})
    assert cli("add", "trusted/alpha", "--json").json["warnings"] == []
    assert installed(world) == dict.fromkeys(expected, b"echo one\n")


@pytest.mark.parametrize(
    ("target", "why"),
    [
        ("nothing", "leads nowhere"),
        ("SKILL.md/x", "leads nowhere"),
        ("odd", "loops"),
        (".", "loops"),
        ("../..", "loops"),
        ("../../../secret", "leaves the repository"),
        ("ABSOLUTE", "leaves the repository"),
    ],
)
def test_any_other_is_left_out_and_named(world, upstream, target, why):
    write_files(world.root, {"upstream/secret": "Of the host.\n"})
    link(upstream, {"skills/alpha/odd": target.replace("ABSOLUTE", str(world.root / "upstream/secret"))})
    gap = f"alpha: left out, as a link that {why}: odd"
    assert gap in cli("add", "trusted/alpha").out
    assert gap in cli("check").out
    assert world.plan().json["warnings"] == [gap]
    assert installed(world) == {}
    assert world.plan().json["warnings"] == []


def test_two_directories_that_link_to_each_other_end(world, upstream):
    link(upstream, {"skills/alpha/lib": "../../shared", "shared/back": "../skills/alpha"}, {"shared/a.txt": "A"})
    assert "left out, as a link that loops: lib/back" in cli("add", "trusted/alpha").out
    assert installed(world) == {"lib/a.txt": b"A"}


def test_what_is_linked_is_in_the_digest_and_the_audit(world, upstream):
    link(upstream, {"skills/alpha/notes.md": "../../notes.md"}, {"notes.md": "One.\n"})
    cli("add", "trusted/alpha")
    upstream.commit({"notes.md": FAIL_TEXT})
    assert cli("update", "--json", code=1).held == {"alpha": "blocked"}


def test_links_cannot_multiply_past_the_limits(world, upstream):
    links = {f"level-{n}/{name}": f"../level-{n + 1}" for n in range(20) for name in "abc"}
    link(upstream, {**links, "skills/alpha/all": "../../level-0"}, {"level-20/leaf": "x"})
    assert "more than 5,000 files" in cli("add", "trusted/alpha", code=2).text
    cli("add", "trusted/alpha", "--exclude", "all/")


def test_nor_can_dead_ones(world, upstream, monkeypatch):
    monkeypatch.setattr("reconciler.model.layout._MOST_ENTRIES", 300)
    links = {f"dead/{number}": "nowhere" for number in range(20)}
    link(upstream, links | {f"skills/alpha/{number}": "../../dead" for number in range(20)})
    assert "is refused" in cli("add", "trusted/alpha", code=2).text


def test_copies_whose_links_lead_to_different_files_are_not_one_skill(world, upstream):
    files = {"other/alpha/SKILL.md": skill_md("alpha"), "skills/notes.md": "One.\n", "other/notes.md": "Two.\n"}
    link(upstream, {"skills/alpha/notes.md": "../notes.md", "other/alpha/notes.md": "../notes.md"}, files)
    assert "differing skills called 'alpha'" in cli("add", "trusted/alpha", code=2).text


@pytest.mark.parametrize(
    "links",
    [
        {".claude/skills": "../plugin/skills"},
        {".claude/skills/beta": "../../plugin/skills/beta"},
        {".claude": "plugin"},
    ],
)
def test_a_linked_skill_directory_or_index_path_is_followed(world, upstream, links):
    files = {"plugin/skills/beta/SKILL.md": skill_md("beta"), "plugin/notes.md": "Notes.\n"}
    link(upstream, {**links, "plugin/skills/beta/notes.md": "../../notes.md"}, files)
    world.declare("indexes", "trusted", path=".claude/skills")
    cli("add", "trusted/*")
    assert list(world.lock) == ["beta"]
    assert installed(world, "beta") == {"notes.md": b"Notes.\n"}
    cli("check")


def test_a_submodule_in_a_skill_is_left_out_and_named(world, upstream):
    git(upstream.folder, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},skills/alpha/vendor")
    git(upstream.folder, "commit", "--quiet", "--message", "Add a submodule")
    assert "left out, as a submodule: vendor" in cli("add", "trusted/alpha").out
    assert installed(world) == {}


def test_a_local_skill_is_the_same_from_a_checkout_and_from_its_commit(world):
    remote = Upstream(world.root / "fleet", "https://git.example/team/fleet")
    world.state = remote.folder / "desired-state"
    world.local("alpha")
    links = {"desired-state/skills/alpha/style.md": "../../style.md", "desired-state/skills/alpha/up": "../../../up"}
    link(remote, links, {"desired-state/style.md": "Short.\n", "up": "Outside the state.\n"})
    assert "left out" in cli("--apply", "--state", world.state).out
    assert world.apply("--state", remote.url).actions() == {}
    assert sorted(read_files(world.skills / "alpha")) == ["SKILL.md", "style.md"]


def test_capture_keeps_a_link_whose_content_was_not_edited(world):
    world.local("alpha")
    write_files(world.state, {"one.md": "One.\n", "two.md": "Two.\n"})
    for name in ("one.md", "two.md"):
        (world.state / "skills/alpha" / name).symlink_to(f"../../{name}")
    world.apply()
    write_files(world.skills / "alpha", {"two.md": "Edited.\n"})
    assert "the link two.md becomes a copy" in cli("capture", "alpha").out
    assert [path.name for path in (world.state / "skills/alpha").iterdir() if path.is_symlink()] == ["one.md"]
    assert installed(world) == {"one.md": b"One.\n", "two.md": b"Edited.\n"}


def test_a_directory_is_added_with_what_it_links_to_in_its_checkout(world, upstream):
    link(upstream, {"skills/alpha/notes.md": "../../notes.md"}, {"notes.md": "Notes.\n"})
    cli("add", upstream.folder / "skills/alpha")
    assert installed(world) == {"notes.md": b"Notes.\n"}


def test_audit_reads_a_link_within_its_checkout(upstream):
    link(upstream, {"skills/alpha/notes.md": "../../notes.md"}, {"notes.md": FAIL_TEXT})
    (result,) = cli("audit", upstream.folder / "skills/alpha", "--json", code=1).json["results"]
    assert result["findings"][0]["file"] == "notes.md"
