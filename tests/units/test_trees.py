import codecs
import hashlib

import pytest

from reconciler.model.exclusions import is_excluded
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.tree import File, Tree


def test_the_digest_is_as_documented():
    tree = Tree([File("b/run.sh", True, b"x"), File("SKILL.md", False, b"")])
    empty, x = (hashlib.sha256(data).hexdigest() for data in (b"", b"x"))
    lines = f"100644 {empty} SKILL.md\x00100755 {x} b/run.sh\x00"
    assert tree.digest == "sha256:" + hashlib.sha256(lines.encode()).hexdigest()


@pytest.mark.parametrize(
    ("pattern", "dropped", "kept"),
    [
        ("tests/**", "tests/a/b.py", "src/tests/a.py"),
        ("tests", "src/tests/a.py", "tests.md"),
        ("/forms.md", "forms.md", "docs/forms.md"),
        ("*.log", "a/b.log", "a.log.md"),
        ("docs/*.md", "docs/a.md", "docs/a/b.md"),
        ("**/fixtures/", "fixtures/a", "fixtures.md"),
    ],
)
def test_exclude(pattern, dropped, kept):
    assert (is_excluded(dropped, [pattern]), is_excluded(kept, [pattern])) == (True, False)


SKILL = "---\nname: alpha\ndescription: >-\n  Two\n  lines\n---\nBody\n"


@pytest.mark.parametrize("raw", [SKILL.encode(), codecs.BOM_UTF8 + SKILL.replace("\n", "\r\n").encode()])
def test_frontmatter_as_people_save_it(raw):
    frontmatter = parse_frontmatter(raw)
    assert (frontmatter.name, frontmatter.description, frontmatter.body) == ("alpha", "Two lines", "Body\n")


@pytest.mark.parametrize(
    ("raw", "problem"),
    [
        (SKILL.encode("utf-16"), "UTF-16"),
        (SKILL.replace("Two", "Café").encode("cp1252"), "not UTF-8"),
        (f"\n{SKILL}".encode(), "does not start with"),
        (b"---\nname: alpha\n---", "no closing"),
        (b"---\nname: alpha\ndescription: a: b\n---\n", "not valid YAML"),
    ],
)
def test_what_is_wrong_with_frontmatter_is_named(raw, problem):
    assert problem in parse_frontmatter(raw).problem
