"""Which skills the real Claude Code and Codex offer their model, and which they drop."""

from typing import NamedTuple

import pytest

from tests.support.agents import claude_skills, codex_skills
from tests.support.world import read_files, write_files


class Case(NamedTuple):
    """The SKILL.md of each folder under a skills root, and the names that each agent then offers."""

    folders: dict
    claude: list
    codex: list


def document(*frontmatter):
    return "\n".join(["---", *frontmatter, "---", "The body.\n"])


def skill(name, *more, description="A probe."):
    return document(f"name: {name}", f"description: {description}", *more)


def both(folder, content):
    return Case({folder: content}, claude=[folder], codex=[folder])


def only_claude(folder, content):
    return Case({folder: content}, claude=[folder], codex=[])


def only_codex(folder, content):
    return Case({folder: content}, claude=[], codex=[folder])


CASES = [
    both("plain", skill("plain")),
    # Frontmatter
    only_claude("empty-file", ""),
    only_claude("no-frontmatter", "# A title\n\nThe body.\n"),
    only_claude("unclosed-frontmatter", "---\nname: unclosed-frontmatter\ndescription: A probe.\n"),
    only_claude("blank-line-first", "\n" + skill("blank-line-first")),
    only_claude("frontmatter-is-a-list", document("- one", "- two")),
    # Invalid YAML, some of which Codex repairs
    only_claude("stray-line", skill("stray-line", "- stray")),
    only_claude("unclosed-quote", skill("unclosed-quote", description='"A probe.')),
    only_claude("tab-indent", skill("tab-indent", "metadata:", "\tkey: value")),
    only_claude("description-twice", skill("description-twice", "description: Again.")),
    both("unclosed-bracket", skill("unclosed-bracket", "tags: [one, two")),
    both("unquoted-colon", skill("unquoted-colon", description="Use when: probing.")),
    # Names
    both("no-name", document("description: A probe.")),
    both("empty-name", skill('""')),
    both("null-name", skill("")),
    Case({"name-is-a-number": skill("123")}, claude=["name-is-a-number"], codex=["123"]),
    Case({"name-is-a-boolean": skill("true")}, claude=["name-is-a-boolean"], codex=["true"]),
    only_claude("name-is-a-list", skill("[one, two]")),
    only_claude("name-is-a-mapping", skill("\n  key: value")),
    Case({"name-in-braces": skill("{key: value}")}, claude=["name-in-braces"], codex=["{key: value}"]),
    both("a" * 64, skill("a" * 64)),
    only_claude("b" * 65, skill("b" * 65)),
    only_claude("name-of-65", skill("c" * 65)),
    only_claude("d" * 65, document("description: A probe.")),
    Case({"the-folder": skill("the-name")}, claude=["the-folder"], codex=["the-name"]),
    Case({"twin-1": skill("twin"), "twin-2": skill("twin")}, claude=["twin-1", "twin-2"], codex=["twin", "twin"]),
    Case({"copy": skill("taken"), "taken": skill("taken")}, claude=["copy", "taken"], codex=["taken", "taken"]),
    both("skill-creator", skill("skill-creator")),  # Codex ships one of this name
    # Descriptions
    only_claude("no-description", document("name: no-description")),
    only_claude("empty-description", skill("empty-description", description='""')),
    only_claude("null-description", skill("null-description", description="")),
    only_claude("blank-description", skill("blank-description", description='"  "')),
    only_claude("description-is-a-list", skill("description-is-a-list", description="[one, two]")),
    only_claude("description-is-a-mapping", skill("description-is-a-mapping", description="\n  key: value")),
    both("description-in-braces", skill("description-in-braces", description="{key: value}")),
    both("description-is-a-number", skill("description-is-a-number", description="12")),
    both("long-description", skill("long-description", description="word " * 4000)),
    both("several-lines", skill("several-lines", description="|\n  One.\n\n  - not-a-skill: Two.")),
    # Encodings
    only_claude("byte-order-mark", skill("byte-order-mark").encode("utf-8-sig")),
    only_claude("latin-1-description", skill("latin-1-description", description="Café.").encode("latin-1")),
    only_claude("latin-1-body", (skill("latin-1-body") + "Café.").encode("latin-1")),
    only_claude("utf-16", skill("utf-16").encode("utf-16")),
    both("crlf", skill("crlf").replace("\n", "\r\n")),
    # Places
    Case({"category/in-category": skill("in-category")}, claude=[], codex=["in-category"]),
    Case({"outer": skill("outer"), "outer/inner": skill("inner")}, claude=["outer"], codex=["inner", "outer"]),
    only_claude(".hidden", skill("hidden")),
    only_codex("synced", skill("synced")),
    # Keys that only Claude Code heeds
    only_codex("not-for-the-model", skill("not-for-the-model", "disable-model-invocation: true")),
    only_codex("for-some-paths", skill("for-some-paths", 'paths: "*.py"')),
]


def write_cases(root):
    for case in CASES:
        write_files(root, {f"{folder}/SKILL.md": content for folder, content in case.folders.items()})
    return read_files(root)


def write_skill(root, name, description="A probe."):
    write_files(root, {f"{name}/SKILL.md": skill(name, description=description)})


def names_in(folder):
    return {path.name for path in folder.iterdir()}


def test_what_claude_code_loads(tmp_path):
    root = tmp_path / ".claude/skills"
    files = write_cases(root)
    folders = names_in(root)
    write_skill(tmp_path / ".agents/skills", "in-the-shared-root")

    assert claude_skills(tmp_path) == sorted(name for case in CASES for name in case.claude)
    assert read_files(root) == files
    assert names_in(root) == folders


def test_what_codex_loads(tmp_path):
    shared, own = tmp_path / ".agents/skills", tmp_path / ".codex/skills"
    write_skill(shared, "copied")
    write_skill(own, "copied")
    write_skill(shared, "linked")
    (own / "linked").symlink_to(shared / "linked")
    write_skill(tmp_path / ".claude/skills", "in-the-root-of-claude-code")
    files = write_cases(shared)

    expected = [name for case in CASES for name in case.codex]
    assert codex_skills(tmp_path) == sorted([*expected, "copied", "copied", "linked"])
    assert read_files(shared) == files
    assert names_in(own) == {".system", "copied", "linked"}


def test_claude_config_dir_replaces_the_root(tmp_path):
    write_skill(tmp_path / ".claude/skills", "default")
    write_skill(tmp_path / "elsewhere/skills", "moved")

    assert claude_skills(tmp_path, CLAUDE_CONFIG_DIR=tmp_path / "elsewhere") == ["moved"]


def test_codex_home_replaces_its_own_root_but_not_the_shared_one(tmp_path):
    write_skill(tmp_path / ".codex/skills", "default")
    write_skill(tmp_path / ".agents/skills", "shared")
    write_skill(tmp_path / "elsewhere/skills", "moved")

    assert codex_skills(tmp_path, CODEX_HOME=tmp_path / "elsewhere") == ["moved", "shared"]
    assert names_in(tmp_path / "elsewhere/skills") == {".system", "moved"}
    assert names_in(tmp_path / ".codex/skills") == {"default"}


@pytest.mark.parametrize("count", [0, 120])
@pytest.mark.parametrize(("offered", "root"), [(claude_skills, ".claude/skills"), (codex_skills, ".agents/skills")])
def test_every_name_is_listed_however_long_the_descriptions(tmp_path, offered, root, count):
    names = [f"{number:03}-".ljust(64, "x") for number in range(count)]
    for name in names:
        write_skill(tmp_path / root, name, description="word " * 200)

    assert offered(tmp_path) == names
