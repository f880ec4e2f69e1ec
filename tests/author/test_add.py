import pytest

from tests.support.world import FAIL_TEXT, WARN_TEXT, cli, git, read_files, skill_md, snapshot


@pytest.fixture
def upstream(world):
    return world.upstream()


def refused(world, *arguments, code=2):
    """The command's message, once it is certain that it changed no file."""
    before = snapshot(world.state)
    result = cli(*arguments, code=code)
    assert snapshot(world.state) == before
    return result.text


def test_a_skill_is_found_by_its_frontmatter_name_anywhere(world, upstream):
    commit = upstream.commit({".curated/deep/folder/SKILL.md": skill_md("alpha")})
    assert "Did you mean 'alpha'?" in refused(world, "add", "trusted/folder")
    cli("add", "trusted/alpha")
    assert world.section("skills") == {"alpha": {"index": "trusted"}}
    pin = world.lock["alpha"]
    assert (pin["url"], pin["commit"], pin["path"], pin["verdict"]) == (
        upstream.url,
        commit,
        ".curated/deep/folder",
        "PASS",
    )
    assert "No file was changed" in refused(world, "add", "trusted/alpha", code=0)


def test_a_repository_can_be_one_skill(world, upstream):
    upstream.commit({"SKILL.md": skill_md("alpha"), "__init__.py": "", ".gitattributes": "*.md eol=crlf\n"})
    cli("add", "trusted/alpha")
    world.apply()
    assert read_files(world.skills / "alpha") == {
        "SKILL.md": skill_md("alpha").encode(),
        "__init__.py": b"",
        ".gitattributes": b"*.md eol=crlf\n",
    }


def test_identical_copies_count_once(world, upstream):
    upstream.commit({f"{folder}/alpha/SKILL.md": skill_md("alpha") for folder in ("skills", "plugins/x")})
    cli("add", "trusted/alpha")
    assert world.lock["alpha"]["path"] == "skills/alpha"


def test_differing_copies_ask_for_a_path(world, upstream):
    upstream.commit({f"{folder}/alpha/SKILL.md": skill_md("alpha", folder) for folder in ("one", "two")})
    assert "one/alpha, two/alpha" in refused(world, "add", "trusted/alpha")
    cli("add", "trusted/alpha", "--path", "two/alpha/")
    assert world.lock["alpha"]["path"] == world.section("skills")["alpha"]["path"] == "two/alpha"


def test_a_nested_namesake_suggests_exclude(world, upstream):
    upstream.publish("alpha", files={"packages/inner/SKILL.md": skill_md("alpha", "Inner.\n")})
    assert "--exclude 'packages/inner/**'" in refused(world, "add", "trusted/alpha")
    cli("add", "trusted/alpha", "--exclude", "packages/inner/**")
    world.apply()
    assert list(read_files(world.skills / "alpha")) == ["SKILL.md"]


@pytest.mark.parametrize(
    ("path", "why"),
    [
        ("skill.md", "differ only in case"),
        ("a\\b", "unsafe path"),
        ("txt.\u202esh", "unsafe path"),
        ("run\u200b.sh", "unsafe path"),
        (".g\u200dit", "unsafe path"),
    ],
)
def test_a_tree_that_cannot_be_installed_is_refused_by_name(world, upstream, path, why):
    upstream.publish("alpha")
    (world.root / "blob").write_text("Odd.")
    oid = git(upstream.folder, "hash-object", "-w", world.root / "blob")
    git(upstream.folder, "update-index", "--add", "--cacheinfo", f"100644,{oid},skills/alpha/{path}")
    git(upstream.folder, "commit", "--quiet", "--message", "Add an odd entry")
    message = refused(world, "add", "trusted/alpha")
    assert "'alpha'" in message
    assert why in message


def test_a_pattern_skips_and_lists_what_it_cannot_add(world, upstream):
    world.local("taken")
    for name, body in {"good": "", "risky": WARN_TEXT, "harmful": FAIL_TEXT, "taken": "", "forms": ""}.items():
        upstream.publish(name, body)
    upstream.publish("pdf", files={"forms.md": ""})
    upstream.commit({"skills/x/SKILL.md": skill_md("../escape"), "skills/broken/SKILL.md": b"\xff\xfe\x00"})
    actions = {s["name"]: s["action"] for s in cli("add", "trusted/*", "--json", code=1).json["skills"]}
    assert {name for name, action in actions.items() if action == "skipped"} == {"taken", "pdf", "../escape"}
    assert actions["harmful"] == "refused"
    assert set(world.lock) - {"broken"} == {"good", "risky", "forms"}


def test_one_bad_name_fails_the_whole_command(world, upstream):
    upstream.publish("alpha")
    assert "Did you mean 'alpha'?" in refused(world, "add", "trusted/alpha", "trusted/alpah")
    assert "Did you mean 'trusted'?" in refused(world, "add", "trustde/alpha")
    assert "there is no SKILL.md here" in refused(world, "add", "./alpha")
    assert "is not in `groups`" in refused(world, "add", "trusted/alpha", "--group", "nope")
    assert "no branch, tag or commit" in refused(world, "add", "trusted/alpha", "--ref", "nope")
    assert "must be a branch" in refused(world, "add", "trusted/alpha", "--ref=--upload-pack=x")


def test_a_fail_is_never_written(world, upstream):
    upstream.publish("alpha", FAIL_TEXT)
    assert "SKILL.md:" in refused(world, "add", "trusted/alpha", code=1)


def test_a_source_that_does_not_exist_differs_from_one_that_is_down(world, upstream):
    upstream.publish("alpha")
    upstream.publish("beta")
    with upstream.down():
        assert "indexes.yaml" in refused(world, "add", "trusted/alpha")
    cli("add", "trusted/alpha")
    with upstream.down():
        refused(world, "add", "trusted/beta", code=3)


def test_a_relative_path_is_an_index_matched_by_path(world, upstream):
    upstream.publish("alpha")
    world.declare("indexes", "near", url="../upstream/trusted")
    world.declare("tiers", "ours", sources=["../upstream"], approval="auto", sandbox=False)
    assert cli("add", "near/alpha", "--json").json["skills"][0]["trust"] == "ours"


def test_what_awaits_approval_can_be_read_with_the_command_that_is_printed(world, upstream):
    upstream.publish("alpha", WARN_TEXT)
    upstream.publish("beta", "Beside the point.\n")
    command = cli("add", "trusted/*", code=1).out.partition("To read it: reconcile ")[2].splitlines()[0]
    text = cli(*command.split()).out
    assert WARN_TEXT.splitlines()[1] in text
    assert "Beside the point." not in text
