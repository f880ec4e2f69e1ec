"""Addresses as forges and browsers give them, for `add` and as an index."""

import pytest

from reconciler.model.pages import page_at
from reconciler.model.urls import url_problem
from tests.support.world import FAIL_TEXT, Upstream, cli, git, read_files, skill_md, snapshot, write_files


@pytest.mark.parametrize(
    ("url", "repository", "rest"),
    [
        ("https://github.com/o/r/tree/main/skills/x/", "https://github.com/o/r", "main/skills/x"),
        ("https://github.com/o/r/blob/v1.2/x/SKILL.md?plain=1#L3", "https://github.com/o/r", "v1.2/x"),
        ("https://github.com/o/r/blob/main/SKILL.md", "https://github.com/o/r", "main"),
        ("https://github.com/o/r/tree/v1.2", "https://github.com/o/r", "v1.2"),
        ("https://github.com/o/r/tree/main/%E4%BC%9A%20x.js", "https://github.com/o/r", "main/会 x.js"),
        ("https://raw.githubusercontent.com/o/r/refs/heads/main/x/SKILL.md", "https://github.com/o/r", "main/x"),
        ("https://gitlab.com/g/sub/r/-/tree/main/x?ref_type=heads", "https://gitlab.com/g/sub/r", "main/x"),
        ("https://codeberg.org/o/r/src/branch/main/x/SKILL.md", "https://codeberg.org/o/r", "main/x"),
        ("https://bitbucket.org/o/r/src/main/x/", "https://bitbucket.org/o/r", "main/x"),
        ("https://dev.azure.com/o/A%20B/_git/r?path=/x&version=GBdev", "https://dev.azure.com/o/A%20B/_git/r", "dev/x"),
    ],
)
def test_a_page(url, repository, rest):
    assert page_at(url) == (repository, tuple(rest.split("/")))


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/o/tree",
        "https://git.example/a/b/tree/c.git",
        "https://git.example/a/b/raw/c",
        "git@h:o/r/tree/x",
    ],
)
def test_a_repository_is_no_page(url):
    assert page_at(url) is None


@pytest.mark.parametrize(
    "url",
    [
        "https://git.example/trusted/%2e%2e/other",
        "https://git.example/trusted%2F..%2Fother",
        "https://git.example/trusted/%252e",
        "https://git.example/a%0ab",
        "https://git%2eexample/a",
        "https://git.example/100%",
        "ssh://[other.example]@git.example/a",
        "ssh://%5Bother.example%5D@git.example/a",
        "[other.example]@git.example:a",
        "git@git.example:%61cme/x",
        "https://me%3Apassword@git.example/a",
        f"https://{'0123abcd' * 5}@git.example/a",
    ],
)
def test_what_could_hide_another_place_or_a_secret_is_refused(url):
    assert url_problem(url)


@pytest.mark.parametrize("source", ["dev.azure.com/acme/Team Tools", "dev.azure.com/acme/team%20tools"])
def test_a_clone_url_with_a_user_and_a_space_has_its_tier(world, source):
    Upstream(world.root / "up", "https://acme@dev.azure.com/acme/Team%20Tools/_git/skills").publish("alpha")
    world.declare("tiers", "ours", sources=[source], approval="auto", sandbox=False)
    cli("add", "https://acme@dev.azure.com/acme/Team%20Tools/_git/skills")
    assert world.apply().actions() == {"alpha": "create"}


@pytest.fixture
def stranger(world):
    world.write("skills", {})
    upstream = Upstream(world.root / "up", "https://git.example/acme/kit")
    upstream.publish("alpha", files={"inner/SKILL.md": skill_md("inner")})
    upstream.publish("beta")
    git(upstream.folder, "branch", "feature/next")
    return upstream


@pytest.mark.parametrize(
    ("ending", "entry"),
    [
        ("/tree/main/skills/alpha", {"ref": "main"}),
        ("/blob/feature/next/skills/alpha/SKILL.md", {"ref": "feature/next"}),
        ("/tree/HEAD/skills/alpha", {}),
    ],
)
def test_a_pasted_page_adds_that_skill_and_an_index_that_is_not_trusted(world, stranger, ending, entry):
    result = cli("add", stranger.url + ending, "--json", code=1)
    assert result.held == {"alpha": "awaiting_approval"}
    assert result.json["indexes"] == [{"name": "acme", "url": stranger.url, "type": "git", "trust": "untrusted"}]
    assert world.section("indexes") == {"acme": {"url": stranger.url}}
    assert world.section("skills") == {"alpha": {"index": "acme", "path": "skills/alpha", **entry}}
    before = snapshot(world.state)
    cli("add", stranger.url + ending, code=1)
    assert snapshot(world.state) == before


@pytest.mark.parametrize("url", ["https://git.example/acme/kit?tab=readme", "git.example/acme/kit", "./up"])
def test_a_repository_means_all_of_its_skills(world, stranger, url):
    cli("add", url, code=1)
    assert list(world.lock) == ["alpha", "beta"]
    cli("check", code=1)


def test_a_skill_wins_over_the_sample_inside_it(world, upstream):
    upstream.publish("main", files={"tests/demo/SKILL.md": skill_md("demo")})
    cli("add", "trusted/*", code=1)
    assert list(world.lock) == ["alpha", "main"]


def test_a_repository_that_is_an_index_is_used(world, upstream):
    cli("add", f"{upstream.url}/tree/main/skills/alpha")
    assert (list(world.section("indexes")), world.section("skills")["alpha"]["index"]) == (["trusted"], "trusted")


@pytest.mark.parametrize(
    ("ending", "code", "message"),
    [
        ("/tree/nope/skills", 2, "has no branch, tag or commit 'nope'"),
        ("/tree/main/docs", 2, "there is no skill in docs"),
        ("/tree/main/bad", 1, "blocked"),
        ("s", 2, "there is no repository"),
    ],
)
def test_an_address_that_gives_no_skill_declares_no_index(world, stranger, ending, code, message):
    stranger.commit({"docs/a.md": "A", "bad/SKILL.md": skill_md("bad", FAIL_TEXT)})
    before = snapshot(world.state)
    assert message in cli("add", stranger.url + ending, code=code).text
    assert snapshot(world.state) == before


def test_a_page_as_an_index(world, stranger):
    world.declare("indexes", "kit", url=f"{stranger.url}/tree/feature/next/skills/beta", ref="feature/next")
    cli("add", "kit/*", code=1)
    assert [(name, pin["url"], pin["ref"]) for name, pin in world.lock.items()] == [
        ("beta", stranger.url, "feature/next")
    ]


def test_a_bare_name_is_looked_for_in_every_index(world, upstream):
    known = world.upstream("known")
    known.publish("beta")
    cli("add", "alpha")
    assert "Did you mean 'beta'?" in cli("add", "betta", code=2).text
    upstream.publish("beta")
    assert "reconcile add known/beta" in cli("add", "beta", code=2).text
    with known.down():
        assert "not every index could be searched" in cli("add", "beta", code=3).text


def test_a_directory_is_copied_in(world, upstream):
    write_files(world.root, {"mine/SKILL.md": skill_md("My Notes"), "mine/run.sh*": "echo\n", "mine/.DS_Store": ""})
    assert "SKILL.md" in cli("show", "./mine").out
    cli("add", "./mine", "--category", "team")
    assert world.section("skills") == {"My Notes": {"local": "skills/my-notes", "category": "team"}}
    assert cli("add", "./mine/SKILL.md", "--json").json["files"] == []
    world.apply()
    assert sorted(read_files(world.skills / "team/my-notes")) == ["SKILL.md", "run.sh*"]
    write_files(world.root, {"mine/run.sh*": "echo two\n"})
    assert "has other content" in cli("add", "./mine", code=2).text


def test_a_directory_of_the_state_is_declared_where_it_is(world, upstream):
    write_files(world.state, {"team/notes/SKILL.md": skill_md("notes")})
    cli("add", "./desired-state/team/notes")
    assert world.section("skills") == {"notes": {"local": "team/notes"}}


@pytest.mark.parametrize(("files", "code"), [({"mine/SKILL.md": skill_md("bad", FAIL_TEXT)}, 1), ({"mine/a": ""}, 2)])
def test_a_directory_that_fails_or_is_no_skill_is_not_copied(world, upstream, files, code):
    write_files(world.root, files)
    before = snapshot(world.state)
    cli("add", "./mine", code=code)
    assert snapshot(world.state) == before
