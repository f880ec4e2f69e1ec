import json
import shlex

import pytest

from tests.support.world import FAIL_TEXT, Upstream, git, read_files, skill_md, snapshot, write_files


def put(world, folder, name=None, body="Say hello.\n", files=None):
    name = name or folder.rpartition("/")[2]
    write_files(world.skills / folder, {"SKILL.md": skill_md(name, body), **(files or {})})


def from_hub(world, folder, source, identifier):
    put(world, folder)
    entry = {"source": source, "identifier": identifier, "install_path": folder}
    lock = {"version": 1, "installed": {folder.rpartition("/")[2]: entry}}
    write_files(world.skills, {".hub/lock.json": json.dumps(lock)})


def github(world, repository):
    return Upstream(world.root / "github" / repository, f"https://github.com/{repository}")


def follow(world, imported):
    """Run the command that was printed, after which nothing is left to do."""
    world.cli(*shlex.split(imported["apply_command"])[1:])
    assert world.plan().json["changes"] == []


def test_what_was_made_here_is_adopted_unchanged(world):
    put(world, "work/notes", files={"run.sh*": "echo hi\n", ".DS_Store": "x", "__pycache__/a.pyc": "x"})
    put(world, "learned")
    put(world, "plan")
    put(world, "deployed", files={".aiwg-managed": ""})
    write_files(world.skills, {".bundled_manifest": "plan:0a\n", ".usage.json": '{"learned": {"created_by": "agent"}}'})
    before = snapshot(world.home)

    imported = world.cli("import", "--json").json

    assert snapshot(world.home) == before
    assert (imported["created"], imported["adopt"]) == (True, [])
    assert [entry["name"] for entry in imported["left"]] == ["deployed", "plan"]
    assert world.section("skills") == {
        "learned": {"local": "skills/learned"},
        "notes": {"local": "skills/notes", "category": "work"},
    }
    assert list(read_files(world.state / "skills/notes")) == ["SKILL.md", "run.sh*"]
    written = snapshot(world.state)
    assert "nothing new" in world.cli("import").out
    assert world.apply().actions() == {"learned": "adopt", "notes": "adopt"}
    assert "managed already" in world.cli("import").out
    assert snapshot(world.state) == written


@pytest.mark.parametrize(
    ("source", "identifier"),
    [
        ("github", "anthropics/skills/skills/pdf"),
        ("skills.sh", "skills-sh/Anthropics/skills/pdf"),
        ("url", "https://raw.githubusercontent.com/anthropics/skills/main/skills/pdf/SKILL.md"),
    ],
)
def test_a_hub_install_comes_from_its_allowlisted_index(world, source, identifier):
    upstream = github(world, "anthropics/skills")
    upstream.commit({"plugins/x/pdf/SKILL.md": skill_md("pdf", "Another copy.\n")})
    upstream.publish("pdf", files={"more.txt": "The hub leaves this out.\n"})
    from_hub(world, "docs/pdf", source, identifier)

    imported = world.cli("import", "--json").json

    assert world.section("skills") == {"pdf": {"index": "anthropics", "path": "skills/pdf", "category": "docs"}}
    assert imported["apply_command"] == "reconcile --apply --adopt pdf"
    assert "reconcile --apply --adopt pdf" in world.cli("import").out
    follow(world, imported)


def test_another_repository_becomes_an_index_in_no_tier(world):
    github(world, "someone/tools").publish("pdf")
    from_hub(world, "pdf", "github", "someone/tools/skills/pdf")
    imported = world.cli("import", "--json", code=1)
    assert world.section("indexes")["someone-tools"] == {"url": "https://github.com/someone/tools"}
    assert imported.held == {"pdf": "awaiting_approval"}
    assert imported.json["skills"][0]["trust"] == "untrusted"


def test_an_unreachable_source_delays_no_other_skill(world):
    from_hub(world, "pdf", "github", "someone/tools/skills/pdf")
    put(world, "notes")
    assert "pdf: " in world.cli("import", code=3).out
    assert list(world.section("skills")) == ["notes"]
    assert "someone-tools" not in world.section("indexes")


def test_unknown_origins_and_unusable_skills_are_listed_and_not_copied(world):
    from_hub(world, "claw", "clawhub", "claw")
    put(world, "cloned", files={".git/HEAD": ""})
    put(world, "../../elsewhere/linked")
    (world.skills / "linked").symlink_to(world.root / "elsewhere/linked")
    put(world, "leaky")
    (world.skills / "leaky/key").symlink_to(world.root / "elsewhere/linked/SKILL.md")
    put(world, "spaced", name="../My Skill")
    put(world, "a/twin")
    put(world, "b/twin")
    put(world, "thief", body=FAIL_TEXT)
    put(world, "fine")

    imported = world.cli("import", "--json", code=1)

    assert {entry["name"]: entry["code"] for entry in imported.json["skipped"]} == {
        **dict.fromkeys(("claw", "cloned", "linked"), "unresolved"),
        **dict.fromkeys(("leaky", "../My Skill"), "unusable_skill"),
        "twin": "clash",
    }
    assert imported.held == {"thief": "blocked"}
    assert list(read_files(world.state / "skills")) == ["fine/SKILL.md"]


def test_what_cannot_be_adopted_as_it_is_gets_adopt(world):
    git(world.root, "init", "--quiet")
    write_files(world.root, {".gitignore": ".env\n"})
    put(world, "old-name", name="renamed")
    put(world, "My Things/moved")
    put(world, "secretive", files={".env": "A=1", ".gitignore": "out/\n", "out/x": "x"})
    put(world, "aliased")
    (world.skills / "aliased/README.txt").symlink_to("SKILL.md")

    imported = world.cli("import", "--json").json

    assert imported["adopt"] == ["aliased", "moved", "renamed", "secretive"]
    assert list(read_files(world.state / "skills/secretive")) == [".gitignore", "SKILL.md"]
    assert any(".env, out/x" in warning for warning in imported["warnings"])
    follow(world, imported)
    assert b"A=1" in world.rescued.values()


def test_a_state_that_its_repository_ignores_is_still_filled(world):
    git(world.root, "init", "--quiet")
    write_files(world.root, {".gitignore": "*\n"})
    put(world, "notes")
    world.cli("import", "--state", "deep/state")
    assert world.apply("--state", "deep/state").actions() == {"notes": "adopt"}


def test_a_folder_of_the_state_is_never_overwritten(world):
    world.write("skills", {})
    write_files(world.state, {"skills/notes/SKILL.md": "draft"})
    put(world, "notes")
    assert "holds something else" in world.cli("import", code=1).out
    assert read_files(world.state / "skills") == {"notes/SKILL.md": b"draft"}


def test_bad_input_starts_no_state(world):
    assert "no Hermes home" in world.cli("import", code=2).err
    put(world, "notes")
    world.cli("import", "--state", world.skills / "state", code=2)
    world.cli("import", "--state", "https://git.example/state", code=2)
    write_files(world.skills, {".hub/lock.json": "{"})
    assert "corrupt" in world.cli("import", code=2).err
    assert [path.name for path in world.root.iterdir()] == ["hermes"]
    assert not (world.skills / "state").exists()


def test_a_copy_of_a_sandboxed_skill_gains_no_trust_and_a_removal_is_foretold(world):
    world.local("risky", files={"a.py": "print(1)\n"})
    world.declare("skills", "risky", sandbox={})
    world.apply()
    put(world, "copied", files={"a.py": (world.skills / "risky/a.py").read_text()})
    imported = world.cli("import", "--state", "other", "--json", code=1).json
    assert [entry["name"] for entry in imported["skipped"]] == ["copied"]
    assert imported["warnings"] == ["risky: this state does not declare it, so its apply would remove it"]


def test_a_copied_file_that_may_hold_credentials_is_named(world):
    put(world, "notes", files={".env": "A=1", ".env.example": "A=", "auth/token.json": "{}"})
    (warning,) = world.cli("import", "--json").json["warnings"]
    assert warning.startswith("notes: .env, auth/token.json may hold credentials")
