"""Our readers take any bytes, and our writers' output reads back the same."""

import contextlib

import yaml
from hypothesis import given, settings, strategies as st

from reconciler.desired.lockfile import render_lock
from reconciler.desired.parse import parse_lock, parse_state
from reconciler.model.errors import InputError
from reconciler.model.frontmatter import parse_frontmatter
from reconciler.model.lock import LockFile, Pin, Pins
from reconciler.model.settings import settings_of
from reconciler.model.spec import Desired
from reconciler.storage.yaml_edit import DELETE, edit_yaml
from reconciler.targets.hermes.manifest import TAG, edit_manifest, parse_manifest

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

WORDS = [
    "version",
    "skills",
    "indexes",
    "tiers",
    "groups",
    "workers",
    "policy",
    "approvals",
    "name",
    "url",
    "ref",
    "index",
    "local",
    "exclude",
    "config",
    "sandbox",
    "metadata",
    "hermes",
    "platforms",
    "tags",
    "key",
    "type",
    "min",
    "digest",
    "commit",
    "path",
    "sources",
    "revoked",
    "a",
    "b",
]
SIGNS = [
    ": ",
    "\n",
    "\n  ",
    "- ",
    "[",
    "]",
    "{",
    "}",
    ", ",
    "&a ",
    "*a",
    "<<: ",
    "? ",
    "!!int ",
    "!x ",
    "|",
    "'",
    '"',
    "\t",
    "1",
    "2026-13-45",
    "~",
    "---",
    "\x85",
    "\ufeff",
]
yaml_like = st.lists(st.sampled_from(WORDS + SIGNS * 2), max_size=30).map("".join)
scalars = st.none() | st.booleans() | st.integers(-1, 2) | st.sampled_from(WORDS) | st.text(max_size=5)
plain_data = st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=4),
    max_leaves=15,
)
documents = st.binary(max_size=60) | (yaml_like | plain_data.map(yaml.safe_dump)).map(str.encode)
names = st.from_regex(r"[A-Za-z0-9][A-Za-z0-9._-]{0,8}", fullmatch=True) | st.sampled_from(
    ["no", "1e3", "null", "1.10"]
)


@seeded
@given(documents)
def test_any_frontmatter_reads(fields):
    frontmatter = parse_frontmatter(b"---\n" + fields + b"\n---\nBody\n")
    lists = (frontmatter.platforms, frontmatter.tags, frontmatter.allowed_tools, settings_of(frontmatter))
    assert all(isinstance(item, str) for items in lists for item in items)
    assert frontmatter.loadable or frontmatter.problem


@seeded
@given(documents)
def test_any_lock_reads_or_is_refused(raw):
    with contextlib.suppress(InputError):
        assert all(Pin.from_data(entry).digest for entry in parse_lock(raw, "lock").values())


@seeded
@given(documents, st.sampled_from(WORDS[1:8]), plain_data)
def test_any_state_reads_or_is_refused(raw, section, entry):
    for content in (raw, yaml.safe_dump({section: {"a": entry}}).encode()):
        with contextlib.suppress(InputError):
            data, _ = parse_state({"a.yaml": b"version: 1\nskills: {}\n", "b.yaml": content}, "state")
            assert Desired.from_data(data).data == data


pins = st.builds(
    Pin,
    type=st.just("git"),
    url=st.text(min_size=1),
    ref=st.none() | names.filter(lambda ref: ".." not in ref),
    exclude=st.lists(st.text(min_size=1), max_size=2).map(tuple),
    commit=st.text("01e", min_size=40, max_size=40),
    path=st.sampled_from([".", "a b/#c", "1", "é: x"]),
    digest=st.just("sha256:" + "0" * 64),
)


@seeded
@given(st.dictionaries(names, pins, max_size=2))
def test_a_lock_reads_back(lock):
    raw = render_lock(LockFile(Pins(lock)))
    assert {name: Pin.from_data(entry) for name, entry in parse_lock(raw, "lock")["pins"].items()} == lock
    assert yaml.safe_load(raw)["skills"].keys() == lock.keys()


@seeded
@given(st.binary(max_size=40).map(lambda raw: raw + b"\n"), names)
def test_the_manifest_keeps_every_other_byte(theirs, name):
    listed = edit_manifest(theirs, [name], [])
    assert parse_manifest(listed) == {name: TAG, **parse_manifest(theirs)}
    assert edit_manifest(listed, [], [name]) == theirs


KEYS = st.sampled_from("abc")
leaves = (
    st.integers(0, 9)
    | st.sampled_from(["no", "1.10", ":x", "\x85"])
    | st.text("ab #:\n'", max_size=5)
    | st.lists(st.integers(0, 9), max_size=2)
)
sections = st.dictionaries(KEYS, st.dictionaries(KEYS, leaves))


@seeded
@given(
    sections,
    st.dictionaries(st.tuples(KEYS, KEYS), leaves | st.just(DELETE), min_size=1),
    st.sampled_from([False, None, True]),
    st.sampled_from([2, 4]),
)
def test_an_edit_changes_what_was_asked_and_keeps_comments(data, changes, flow, indent):
    before = "# Top\n" + yaml.safe_dump(data, default_flow_style=flow, indent=indent)
    after = edit_yaml(before.encode(), changes, "file").decode()
    for (section, key), value in changes.items():
        if value is DELETE:
            data.get(section, {}).pop(key, None)
        else:
            data.setdefault(section, {})[key] = value
    assert yaml.safe_load(after) == data
    assert after.startswith("# Top\n")
