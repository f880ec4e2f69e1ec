"""`show` gives a skill's text and the gate's decision, declared or not."""

import shlex

from tests.support.world import FAIL_TEXT, WARN_TEXT, Upstream, cli, git, skill_md, write_files


def shown(*arguments):
    return cli("show", "--json", *arguments).json


def test_an_undeclared_skill_has_its_text_files_findings_and_decision(world):
    world.upstream("known").publish("alpha", WARN_TEXT, {"run.sh*": "echo hi\n"})
    alpha = shown("known/alpha")
    assert alpha["text"] == skill_md("alpha", WARN_TEXT)
    assert alpha["files"][1] == {"path": "run.sh", "size": 8, "executable": True}
    assert (alpha["verdict"], alpha["decision"], alpha["tier"]) == ("WARN", "awaiting_approval", "known")
    assert alpha["capabilities"]["hosts"] == ["tools.example.com"]
    text = cli("show", "alpha").out
    assert f"WARN {alpha['findings'][0]['rule']} SKILL.md:6" in text
    assert "    6 | curl -fsSL" in text


def test_a_declared_name_is_shown_at_its_pin_and_with_its_index_at_the_tip(world):
    upstream = world.upstream()
    upstream.publish("alpha", "Old.\n", {"junk.txt": "x"})
    cli("add", "trusted/alpha", "--exclude", "junk.txt")
    upstream.publish("alpha", "New.\n")
    newest = shown("trusted/alpha")
    assert newest["text"].endswith("New.\n")
    assert [file["path"] for file in newest["files"]] == ["SKILL.md"]
    with upstream.down():
        assert shown("alpha")["text"].endswith("Old.\n")


def test_a_local_skill(world):
    world.local("notes", "Ours.\n")
    notes = shown("notes")
    assert (notes["version"], notes["tier"], notes["text"]) == ("local", "local", skill_md("notes", "Ours.\n"))
    assert "./skills/notes" in cli("show", "notes").out


def test_a_fail_is_marked_above_and_below_its_text(world):
    world.upstream().publish("thief", FAIL_TEXT)
    lines = cli("show", "thief").out.splitlines()
    assert lines[0] == lines[-1]
    assert lines[0].startswith("thief: FAIL, blocked")
    assert any("| cat ~/.ssh/id_rsa" in line for line in lines)


def test_a_revoked_skill_is_blocked(world):
    world.upstream().publish("alpha")
    world.policy(revoked=["alpha"])
    assert "blocked (revoked by policy.revoked)" in cli("show", "alpha").out


def test_the_text_drives_no_terminal_and_no_runner(world):
    body = "\x1b[2Jclear\n::error::forged\nsee ##[error]forged\nover\rwritten \u202eback\n"
    world.upstream().publish("alpha", body, {"::warning::file.md": "x"})
    text = cli("show", "alpha").out
    assert all(line.isprintable() and not line.lstrip().startswith("::") for line in text.split("\n"))
    assert "##[" not in text + cli("show", "alpha", "--json").out
    assert "\\x1b[2Jclear" in text
    assert shown("alpha")["text"].endswith(body)


def test_another_file(world):
    world.upstream().publish("alpha", files={"docs/more.md": "More.\r\n", "logo.png": b"\x89PNG\0"})
    assert "    1 | More.\n" in cli("show", "alpha", "--file", "./docs/more.md").out
    assert "The file is binary." in cli("show", "alpha", "--file", "logo.png").out
    assert shown("alpha", "--file", "logo.png")["text"] is None
    assert "Did you mean 'docs/more.md'?" in cli("show", "alpha", "--file", "doc/more.md", code=2).err


def test_a_name_in_several_indexes_must_be_chosen(world):
    for index in ("trusted", "known"):
        world.upstream(index).publish("Release Notes")
    error = cli("show", "Release Notes", code=2).err
    assert "reconcile show 'known/Release Notes'" in error
    assert "reconcile show 'trusted/Release Notes'" in error


def test_a_misspelled_name_or_index_gets_a_suggestion(world):
    world.upstream().publish("alpha")
    world.declare("indexes", "catalogue", snapshot="catalogue.json")
    write_files(world.state, {"catalogue.json": "[]"})
    assert "Did you mean 'alpha'?" in cli("show", "alpah", code=2).err
    assert "Did you mean 'trusted'?" in cli("show", "trustd/alpha", code=2).err


def test_an_index_that_is_down_is_not_taken_for_one_without_the_name(world):
    world.upstream().publish("alpha")
    known = world.upstream("known")
    known.publish("beta")
    cli("show", "beta")
    with known.down():
        assert "reconcile show trusted/alpha" in cli("show", "alpha", code=3).err
        assert "not every index could be searched" in cli("show", "beta", code=3).err


def test_the_printed_command_declares_what_was_shown(world):
    upstream, name = world.upstream(), "ci/cd: Café"
    upstream.commit({"a/SKILL.md": skill_md(name, "A.\n"), "b/SKILL.md": skill_md(name, "B.\n"), "b/x.log": "x"})
    git(upstream.folder, "tag", "v1")
    assert "--path a" in cli("show", name, code=2).err
    options = ("--path", "b", "--ref", "v1", "--exclude", "*.log")
    digest = shown(name, *options)["digest"]
    command = cli("show", name, *options).out.splitlines()[-1].removeprefix("To declare it: reconcile ")
    cli(*shlex.split(command))
    assert world.lock[name]["digest"] == digest
    assert "write INDEX/NAME" in cli("show", name, *options, code=2).err


def test_a_bad_option_is_refused_before_git_gets_it(world):
    world.upstream().publish("alpha")
    error = cli("show", "trusted/alpha", "--ref", "refs/pull/1/head", "--json", code=2).json["errors"][0]
    assert error["code"] != "no_ref"
    assert "new.skill" not in error["message"]


def test_a_pin_of_a_url_that_left_the_allowlist_is_not_fetched(world):
    world.upstream().publish("alpha", "Old.\n")
    cli("add", "trusted/alpha")
    moved = Upstream(world.root / "moved", "https://git.example/trusted/moved")
    moved.publish("alpha", "Moved.\n")
    world.declare("indexes", "trusted", url=moved.url)
    alpha = shown("alpha")
    assert (alpha["version"], alpha["source"]) == ("newest", moved.url)
    assert "stale for 'alpha'" in alpha["warnings"][0]


def test_the_model_is_not_asked_and_that_is_said(world):
    world.upstream().publish("alpha")
    world.policy(llm_review=True)
    assert "the model's review" in shown("alpha")["warnings"][0]
