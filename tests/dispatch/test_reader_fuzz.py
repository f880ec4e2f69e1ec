"""Whatever a snapshot or a catalogue file holds, reading it gives entries or an expected error."""

import json
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from reconciler.dispatch.finding.catalogue import Catalogue
from reconciler.dispatch.finding.query import parse
from reconciler.dispatch.finding.ranking import rank
from reconciler.model.errors import InputError
from reconciler.sources.catalogue import Entry
from reconciler.sources.snapshot import parse_snapshot
from reconciler.storage.records import DamagedError

fuzz = settings(max_examples=150, deadline=None, database=None, suppress_health_check=list(HealthCheck))
texts = st.text(st.characters(), max_size=30)
values = st.recursive(
    st.none() | st.integers() | texts, lambda v: st.lists(v) | st.dictionaries(texts, v), max_leaves=4
)
skills = st.fixed_dictionaries({"name": texts}, optional=dict.fromkeys(("description", "tags", "repo"), values))


@fuzz
@given(st.binary() | (st.lists(skills, max_size=3) | values).map(lambda data: json.dumps(data).encode()), texts)
def test_a_snapshot_is_searchable_or_refused_with_its_place(raw, task):
    try:
        entries = parse_snapshot(raw, "hub.json")
    except InputError as error:
        refusal = error.faults[0]
    else:
        with closing(Catalogue.build(Path("unsaved"), "", entries)) as catalogue:
            assert all(entry.name in [e.name for e in catalogue.named(entry.name)] for entry in entries)
            assert all(match.number < len(entries) for match in rank([catalogue], parse(task)))
        return
    assert refusal.place.file == "hub.json"


@pytest.fixture
def saved(tmp_path):
    with closing(Catalogue.build(tmp_path / "catalogue", "", [Entry("redis", "A cache.")])) as catalogue:
        catalogue.save()
    return catalogue.path, catalogue.path.read_bytes()


@fuzz
@given(data=st.data())
def test_a_corrupt_catalogue_is_read_or_called_damaged(saved, data):
    path, intact = saved
    used = [at for at, byte in enumerate(intact) if byte]
    changes = data.draw(st.dictionaries(st.sampled_from(used), st.integers(0, 255), max_size=4))
    path.write_bytes(bytes(changes.get(at, byte) for at, byte in enumerate(intact)))
    with suppress(DamagedError, InputError):
        if catalogue := Catalogue.open(path):
            with closing(catalogue):
                names = [catalogue.entry(match.number).name for match in rank([catalogue], parse("redis"))]
            assert changes or names == ["redis"]


def test_newer_formats_are_refused_by_name(saved):
    with closing(sqlite3.connect(saved[0])) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="format version 99"):
        Catalogue.open(saved[0])
    with pytest.raises(InputError, match="format version 99"):
        parse_snapshot(b'{"version": 99}', "hub.json")
