"""A searchable catalogue: one SQLite file that holds the entries, and FTS5's indexes of their words."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from reconciler.dispatch.finding.purpose import purpose_of
from reconciler.dispatch.finding.words import TOKENIZER, indexable
from reconciler.model.errors import Place
from reconciler.model.text import printable
from reconciler.sources.catalogue import Entry
from reconciler.storage.cache import key_of
from reconciler.storage.files import write_atomically
from reconciler.storage.records import MALFORMED, DamagedError, refuse_newer

T = TypeVar("T")

VERSION = 3  # raise it when the tables change, or when words.py or purpose.py give other text
_TABLES = f"""
    PRAGMA user_version = {VERSION};
    CREATE TABLE about (source TEXT, size INTEGER);
    CREATE TABLE entries (number INTEGER PRIMARY KEY, name TEXT, fields TEXT);
    CREATE INDEX names ON entries (name);
    CREATE TABLE outlines (number INTEGER PRIMARY KEY, name INTEGER, purpose INTEGER, tags INTEGER, key TEXT);
    CREATE VIRTUAL TABLE heads USING fts5(name, purpose, tags, content='', columnsize=0, tokenize='{TOKENIZER}');
    CREATE VIRTUAL TABLE head_words USING fts5vocab(heads, instance);
    CREATE VIRTUAL TABLE head_terms USING fts5vocab(heads, col);
    CREATE VIRTUAL TABLE bodies USING fts5(body, content='', columnsize=0, detail=none, tokenize='{TOKENIZER}');
    INSERT INTO bodies (bodies, rank) VALUES ('hashsize', {1 << 25});  -- so that it is written in few segments
"""


class Fields(NamedTuple):
    """A number for each part of an entry's head, such as its length or a term's mentions in it."""

    name: float
    purpose: float
    tags: float


class Catalogue:
    """Any problem with the file raises a `DamagedError`."""

    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database, self.path = database, path
        self.source = ""  # what it was built from: a commit, or a hash of the content
        self.size = 0

    @classmethod
    def open(cls, path: Path) -> Self | None:
        """None when there is no such file, or an older release made it."""
        if not path.is_file():
            return None
        try:
            # The file is only ever replaced whole, so SQLite need take no lock.
            catalogue = cls(sqlite3.connect(f"{path.absolute().as_uri()}?immutable=1", uri=True), path)
        except sqlite3.Error as error:
            raise _damaged(path, error) from error
        try:
            if catalogue._read_about():
                return catalogue
        except BaseException:
            catalogue.close()
            raise
        catalogue.close()
        return None

    @classmethod
    def build(cls, path: Path, source: str, entries: Iterable[Entry]) -> Self:
        """Build a catalogue in memory. `save` writes it to `path`."""
        catalogue = cls(sqlite3.connect(":memory:"), path)
        with catalogue._database as database:
            database.executescript(_TABLES)
            catalogue.source, catalogue.size = source, _fill(database, entries)
            database.execute("INSERT INTO about VALUES (?, ?)", (source, catalogue.size))
        return catalogue

    def save(self) -> None:
        write_atomically(self.path, self._database.serialize())

    def is_intact(self) -> bool:
        try:
            return self._select("PRAGMA quick_check", [], str) == ["ok"]
        except DamagedError:
            return False

    def close(self) -> None:
        self._database.close()

    def mentions(self, term: str) -> dict[int, Fields]:
        """How often each entry's head has that stem."""
        query = """
            SELECT doc, sum(col = 'name'), sum(col = 'purpose'), sum(col = 'tags')
            FROM head_words WHERE term = ? GROUP BY doc
        """
        return dict(self._select(query, [term], lambda number, *counts: (self._checked(number), Fields(*counts))))

    def heads_with(self, phrase: str) -> list[int]:
        return self._select("SELECT rowid FROM heads(?)", [_quoted(phrase)], self._checked)

    def bodies_with(self, word: str) -> list[int]:
        return self._select("SELECT rowid FROM bodies(?)", [_quoted(word)], self._checked)

    def terms_of_names(self, initial: str) -> list[str]:
        query = "SELECT term FROM head_terms WHERE term >= ? AND term < ? AND col = 'name'"
        return self._select(query, [initial, chr(ord(initial) + 1)], str)

    @cached_property
    def lengths(self) -> list[Fields]:
        """In words, by the entry's number."""
        query = "SELECT name, purpose, tags FROM outlines ORDER BY number"
        return self._whole(self._select(query, [], lambda *lengths: Fields(*(abs(int(each)) for each in lengths))))

    def keys(self) -> list[str]:
        """By the entry's number. Entries with one key have the same name and description."""
        return self._whole(self._select("SELECT key FROM outlines ORDER BY number", [], str))

    def entry(self, number: int) -> Entry:
        found = self._select("SELECT fields FROM entries WHERE number = ?", [number], _decode_entry)
        if not found:
            raise _damaged(self.path, f"entry {number} is missing")
        return found[0]

    def named(self, name: str) -> list[Entry]:
        return self._select("SELECT fields FROM entries WHERE name = ?", [printable(name)], _decode_entry)

    def names(self) -> list[str]:
        return self._select("SELECT name FROM entries", [], str)

    def _read_about(self) -> bool:
        (version,) = self._select("PRAGMA user_version", [], int)
        refuse_newer(version, VERSION, Place(str(self.path)))
        if version < VERSION:
            return False
        about = self._select("SELECT * FROM about", [], lambda source, size: (str(source), int(size)))
        if not about or about[0][1] < 0:
            raise _damaged(self.path, "it does not give its size")
        self.source, self.size = about[0]
        return True

    def _checked(self, number: int) -> int:
        if not 0 <= number < self.size:
            raise ValueError("a term points at no entry")
        return number

    def _whole(self, rows: list[T]) -> list[T]:
        if len(rows) != self.size:
            raise _damaged(self.path, "entries are missing")
        return rows

    def _select(self, query: str, values: Sequence[Any], decode: Callable[..., T]) -> list[T]:
        try:
            return [decode(*row) for row in self._database.execute(query, values)]
        except (sqlite3.Error, OverflowError, MemoryError, *MALFORMED) as error:
            raise _damaged(self.path, error) from error


def _fill(database: sqlite3.Connection, entries: Iterable[Entry]) -> int:
    size = 0
    for number, entry in enumerate(entries):
        fields = json.dumps(entry._replace(body=""))
        texts = (entry.searched_name, " ".join(purpose_of(entry.description)), " ".join(entry.tags))
        head = [indexable(text).replace("-", " ") for text in texts]
        lengths, key = [len(text.split()) for text in head], key_of(ascii((entry.searched_name, entry.description)))
        body = indexable(entry.body)
        database.execute("INSERT INTO entries VALUES (?, ?, ?)", (number, printable(entry.name), fields))
        database.execute("INSERT INTO outlines VALUES (?, ?, ?, ?, ?)", (number, *lengths, key[:32]))
        database.execute("INSERT INTO heads (rowid, name, purpose, tags) VALUES (?, ?, ?, ?)", (number, *head))
        database.execute("INSERT INTO bodies (rowid, body) VALUES (?, ?)", (number, body))
        size += 1
    return size


def _quoted(words: str) -> str:
    """So that nothing in it is FTS5's syntax."""
    return '"' + words.replace('"', " ") + '"'


def _decode_entry(fields: str) -> Entry:
    name, description, tags, *rest = json.loads(fields)
    return Entry(str(name), str(description), tuple(map(str, tags)), *map(str, rest))


def _damaged(path: Path, cause: object) -> DamagedError:
    remedy = "Make it again with `reconcile refresh --confirm`."
    return DamagedError("damaged", f"the catalogue is damaged ({cause})", remedy, Place(str(path)))
