"""Reading the locks of APM and of Vercel's `skills`."""

import hashlib
import json

import pytest

from reconciler.app.import_lock.reading import read_foreign_lock
from reconciler.app.import_lock.their_hash import folder_hash
from reconciler.model.errors import InputError
from reconciler.model.tree import File, Tree

COMMIT = "1234567890" * 4
APM = f"lockfile_version: 1\ndependencies:\n- repo_url: acme/kit\n  resolved_commit: {COMMIT}\n"
SKILLS = '{\n\t"version": 3,\n\t"skills": {"会议": {"sourceType": "github", "source": "acme/kit"}}\n}\n'


@pytest.fixture
def read(tmp_path):
    def entries_of(text, encoding="utf-8"):
        (tmp_path / "lock").write_bytes(text.encode(encoding))
        return read_foreign_lock(tmp_path / "lock").entries

    return entries_of


@pytest.mark.parametrize("text", [APM, SKILLS, APM.partition("\n")[2]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_lock_is_read_however_it_was_saved(read, text, encoding):
    (entry,) = read(text.replace("\n", "\r\n"), encoding)
    assert entry.url == "https://github.com/acme/kit"


def test_what_looks_like_a_number_stays_text(read):
    (entry,) = read(APM + "  resolved_ref: 1.10\n  skill_subset: [2048]\n")
    assert (entry.commit, entry.ref, entry.skills) == (COMMIT, "1.10", ["2048"])


@pytest.mark.parametrize(
    ("lines", "url"),
    [
        ("  host: git.example\n  port: 8443\n", "https://git.example:8443/acme/kit"),
        ("  host: git.example\n  is_insecure: true\n", "http://git.example/acme/kit"),
        ("  host: dev.azure.com\n", "https://dev.azure.com/acme/_git/kit"),
    ],
)
def test_the_url_of_an_apm_entry(read, lines, url):
    assert read(APM + lines)[0].url == url


@pytest.mark.parametrize(
    ("fields", "url"),
    [
        ({"computedHash": ""}, "https://example.com"),
        ({"computedHash": "", "sourceUrl": "https://example.com/docs/"}, "https://example.com/docs"),
        ({"sourceUrl": "https://example.com/docs/.well-known/skills/a/SKILL.md"}, "https://example.com/docs"),
        ({"sourceUrl": "https://cdn.example/a.zip?signature=1"}, "https://example.com"),
        ({"sourceUrl": "https://cdn.example/a.zip", "sourceBaseUrl": "https://example.com/x"}, "https://example.com/x"),
    ],
)
def test_the_site_of_a_well_known_entry(read, fields, url):
    entry = {"sourceType": "well-known", "source": "example.com", **fields}
    (skill,) = read(json.dumps({"version": 1, "skills": {"a": entry}}))
    assert (skill.url, skill.type) == (url, "well-known")


@pytest.mark.parametrize("text", [APM.replace("version: 1", "version: 9"), SKILLS.replace("3", "9")])
def test_each_entry_of_an_unknown_version_is_listed(read, text):
    (entry,) = read(text)
    assert entry.fault.code == "unknown_version"
    assert "version 9" in entry.fault.message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "malformed"),
        ("lockfile_version: '1'\n", "malformed"),
        ("lockfile_version: '1'\ndependencies: {a: b}\n", "malformed"),
        ("lockfile_version: '9'\npackages: [a]\n", "unknown_version"),
        ('{"version": 9, "skills": {}}', "unknown_version"),
        (APM + "mcp_servers: files\n", "malformed"),
        (APM + "dependencies: []\n", "duplicate"),
        (APM + "<<<<<<< HEAD\n", "merge_conflict"),
        ('{"version": 1, "skills": {"a": {}, "a": {}}}', "duplicate"),
        ('{"version": 1, "skills": []}', "unknown_format"),
        (SKILLS[:-5], "json_syntax"),
        ('{"a":' * 100_000, "malformed"),
        ("name: demo\ndependencies:\n  apm: [acme/kit]\n", "unknown_format"),
        ("version: 1\nskills: {}\n", "unknown_format"),
    ],
    ids=lambda value: value[:30],
)
def test_unreadable_input_is_never_empty_input(read, text, code):
    with pytest.raises(InputError) as raised:
        read(text)
    (fault,) = raised.value.faults
    assert fault.code == code
    assert fault.place
    assert fault.remedy


@pytest.mark.parametrize("text", ["lockfile_version: '1'\ndependencies: []\n", '{"version": 1, "skills": {}}'])
def test_a_lock_may_list_nothing(read, text):
    assert read(text) == []


def test_their_hash_takes_files_in_javascripts_order():
    paths = ["_b", ".x", "10", "2", "a b", "a_b", "a-b", "a.b", "a/b", "a+b", "ab", "Ab", "é", "f", "SKILL.md", "会"]
    tree = Tree(File(path, False, b"!") for path in [*paths, "node_modules/x"])
    assert folder_hash(tree) == hashlib.sha256("".join(f"{path}!" for path in paths).encode()).hexdigest()
