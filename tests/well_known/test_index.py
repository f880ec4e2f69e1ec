"""Finding and reading the index."""

import gzip
import json
import threading

import pytest

from reconciler.model.spec import Index
from reconciler.sources.registry import Sources
from tests.support.web import Page, redirect
from tests.support.world import cli
from tests.well_known.publishing import NEW, OLD, SCHEMA, Publisher, allowlist

INDEX = f"{NEW}/index.json"


@pytest.mark.parametrize(
    ("path", "at"), [("/", NEW), ("/team", f"/team{NEW}"), ("/team/", f"/team{OLD}"), ("/any/index.json", "/any")]
)
def test_where_the_index_is_found(world, site, path, at):
    allowlist(world, site.url + path)
    theirs = site.publish("alpha", at=at)
    cli("add", "docs/alpha")
    assert world.lock["alpha"]["commit"] == theirs


def test_the_new_path_wins_and_its_outage_is_not_its_absence(world, site):
    theirs = site.publish("alpha")
    site.publish_files("alpha", "Old.\n")
    cli("add", "docs/alpha")
    site.pages[INDEX] = Page(status=503)
    assert "HTTP 503" in cli("update", code=3).err
    assert world.lock["alpha"]["commit"] == theirs


@pytest.mark.parametrize("otherwise", [Page(b"<!doctype html>"), Page(status=403)])
def test_other_answers_to_a_missing_file_lead_on_to_the_old_path(world, site, otherwise):
    site.otherwise = otherwise
    site.publish_files("alpha")
    cli("add", "docs/alpha")
    assert list(world.lock) == ["alpha"]


def test_a_tier_for_a_path_does_not_vouch_for_the_root(world, site):
    allowlist(world, f"{site.url}/team")
    site.publish("alpha")
    (error,) = cli("add", "docs/alpha", "--json", code=2).json["errors"]
    assert f"`url: {site.url}`" in error["remedy"]
    assert f"{NEW}/alpha.bin" not in site.asked


def test_artifacts_are_relative_to_where_the_index_moved(world, site):
    site.publish("alpha", at="/v2")
    site.pages[INDEX] = redirect("/v2/index.json")
    cli("add", "docs/alpha")
    assert site.asked == [INDEX, "/v2/index.json", "/v2/alpha.bin"]


def test_a_missing_index_is_a_mistake_until_something_was_pinned_from_it(site):
    assert "there is no well-known index" in cli("add", "docs/alpha", code=2).err
    site.publish("alpha")
    cli("add", "docs/alpha")
    site.pages.clear()
    assert "there is no well-known index" in cli("update", code=3).err


def test_a_site_that_is_down_is_an_outage(world):
    with Publisher() as site:
        allowlist(world, site.url)
    assert "cannot fetch" in cli("add", "docs/alpha", code=3).err


def test_a_silent_site_is_given_up(site, monkeypatch):
    monkeypatch.setattr("reconciler.sources.web.SILENCE_SECONDS", 0.1)
    over = threading.Event()

    def answer_too_late(_headers):
        over.wait()
        return Page()

    site.pages[INDEX] = answer_too_late
    try:
        assert "timed out" in cli("add", "docs/alpha", code=3).err
    finally:
        over.set()


def test_a_slow_download_is_given_up(site, monkeypatch):
    monkeypatch.setattr("reconciler.sources.web.DOWNLOAD_SECONDS", 0)
    site.publish("alpha")
    assert "took more than" in cli("add", "docs/alpha", code=3).err


@pytest.mark.parametrize(
    ("page", "said"),
    [
        (Page(b'{"$schema": "https://example.com/9", "skills": []}'), "its $schema is 'https://example.com/9'"),
        (Page(b'{"skills": [\n}'), "index.json:2:1"),
        (Page(b"[" * 100_000), "cannot be read as JSON"),
        (Page(b"[]"), "not a JSON object"),
        (Page(b"{}"), "no list of `skills`"),
        (Page(b" " * (17 << 20)), "larger than 16 MiB"),
        (Page(gzip.compress(b" " * (17 << 20)), headers={"Content-Encoding": "gzip"}), "larger than 16 MiB"),
        (redirect(INDEX), "redirects more than"),
    ],
)
def test_an_unusable_index_stops_the_search(site, page, said):
    site.pages[INDEX] = page
    site.publish_files("alpha")
    assert said in cli("add", "docs/alpha", code=2).err


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"ref": "main"}, "Delete `ref`."),
        ({"path": "skills"}, "Delete `path`."),
        ({"url": "./folder"}, "must be an http or https address"),
        ({"downloads": ["cdn"]}, "each of the `downloads`"),
    ],
)
def test_keys_that_cannot_work_are_refused(world, site, fields, said):
    site.publish("alpha")
    world.declare("indexes", "docs", **fields)
    assert said in cli("add", "docs/alpha", code=2).err


def listing(world, site, document):
    site.pages[INDEX] = Page(json.dumps(document).encode())
    with Sources(world.root) as sources:
        source = sources.of_index(Index("docs", site.url, type="well-known"))
        revision = source.latest(None)
        return list(source.offers(None, revision, "")), list(source.passed_over(None, revision, ""))


def test_unusable_entries_are_named_and_spoil_no_other(world, site):
    good = {"name": "good", "type": "skill-md", "url": "a", "digest": "sha256:" + "0" * 64}
    skills = [
        good,
        good,
        good | {"name": "image", "type": "oci\x1b[2J"},
        good | {"name": "weak", "digest": "md5:00"},
        good | {"name": "../up"},
        7,
        good | {"name": "twin"},
        good | {"name": "twin", "url": "b"},
    ]
    offered, passed_over = listing(world, site, {"$schema": SCHEMA, "skills": skills})
    assert offered == ["good"]
    assert passed_over == [
        "image: its type 'oci\\x1b[2J' is not known",
        "weak: its `digest` is not sha256: and 64 lower-case hex digits",
        "../up: it has no `name` that a skill can have",
        "entry 6: it has no `name` that a skill can have",
        "twin: the index has differing entries of that name",
    ]


@pytest.mark.parametrize("path", ["../beta/SKILL.md", "/top", "a\\b", "\ud83d", {"path": "SKILL.md"}], ids=ascii)
def test_an_old_entry_with_an_unsafe_file_is_passed_over(world, site, path):
    offered, passed_over = listing(world, site, {"skills": [{"name": "alpha", "files": ["SKILL.md", path]}]})
    assert (offered, len(passed_over)) == ([], 1)


def test_a_description_stays_text(site):
    site.publish("kites", description="Fly kites \x1b[2J\ud83d [bold]high")
    cli("refresh", "--confirm")
    shown = cli("discover", "--task", "kites").out
    assert "[bold]high" in shown
    assert "\x1b" not in shown
