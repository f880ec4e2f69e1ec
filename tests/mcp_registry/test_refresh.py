"""`refresh` pages through a registry, and keeps the earlier catalogue when it cannot finish."""

import pytest

from reconciler.model.errors import DegradedError
from reconciler.model.spec import Index
from reconciler.sources.registry import Sources
from tests.dispatch.steps import found, refresh
from tests.support.mcp_registry import Registry, reply
from tests.support.web import Page, WebServer, redirect
from tests.support.world import cli


def pull(code=0):
    (index,) = refresh(code=code)["planned_indexes"]
    return index


def servers(task):
    return found(task, "--kind", "mcp_server")


def test_every_page_is_read_without_credentials(registry):
    assert "(3 servers)" in cli("refresh", "--confirm").out
    assert len(registry.asked) == 2
    assert all("version=latest" in path for path in registry.asked)
    assert not any("Authorization" in headers or "Cookie" in headers for _, headers in registry.requests)
    assert servers("open a pull request") == ["registry/io.github.octo/tracker"]


def test_a_dry_run_asks_nothing(registry):
    assert "no catalogue" in cli("refresh").out
    pull()
    registry.requests.clear()
    assert "(3 servers)" in cli("refresh").out
    assert registry.asked == []


@pytest.mark.parametrize("suffix", ["", "/", "/v0.1", "/v0.1/servers"])
def test_a_registry_may_be_under_a_path(world, suffix):
    with Registry(prefix="/team") as registry:
        registry.publish("com.acme/files")
        world.declare("indexes", "registry", url=registry.url + suffix, type="mcp-registry")
        assert pull()["entries"] == 1


@pytest.mark.parametrize("filters", [True, False])
def test_only_the_latest_version_counts(registry, filters):
    registry.filters = filters
    pull()
    registry.publish("io.github.acme/weather", "Tide tables.", "2.0.0")
    registry.publish("io.github.octo/tracker", "Opens GitHub issues.", "2.0.0", status="deleted")
    assert pull()["entries"] == 2
    assert servers("tide tables") == ["registry/io.github.acme/weather"]
    assert servers("storm warnings") == servers("GitHub issues") == []


def test_a_malformed_server_is_named_and_hides_no_other(registry):
    registry.items[:0] = [
        None,
        {"server": []},
        {"server": {"name": "--x; y\x1b[2J", "version": "1"}},
        {"server": {"name": "com.acme/range", "version": "^1.0"}},
        {"server": {"name": "com.acme/odd", "version": "1", "description": 7}},
    ]
    registry.publish("com.acme/half", "Half a pair: \ud800")
    index = pull()
    assert index["entries"] == 4
    labels = [reason.partition(" (")[0] for reason in index["passed_over"]]
    assert labels == ["server 1", "server 2", "--x; y\\x1b[2J", "com.acme/range", "com.acme/odd"]
    assert "Passed over server 1 (it is not an object)" in cli("refresh", "--confirm").out


def test_the_earlier_spelling_is_read(registry):
    old = {"name": "com.acme/old", "description": "Tide tables.", "version_detail": {"version": "0.1"}}
    gone = {"name": "com.acme/gone", "version": "1", "status": "deleted"}
    registry.instead[1] = reply({"servers": [old, gone], "metadata": {"next_cursor": "2"}})
    assert pull()["entries"] == 2
    assert servers("tide tables") == ["registry/com.acme/old"]


@pytest.mark.parametrize(
    ("page", "reason"),
    [
        (Page(status=503), "HTTP 503"),
        (Page(status=429), "HTTP 429"),
        (Page(status=401), "cannot read an MCP registry"),
        (Page(b"<html>"), "it is not JSON"),
        (reply([]), "not a JSON object"),
        (reply({"skills": []}), "no list of `servers`"),
        (reply({"servers": [], "metadata": {"nextCursor": 3}}), "`nextCursor` is not text"),
        (reply({"servers": [], "metadata": {"nextCursor": "\ud800"}}), "cannot be put in a URL"),
        (reply({"servers": [], "metadata": {"nextCursor": "1"}}), "go in a loop"),
        (Page(headers={"Content-Length": str(17 << 20)}), "larger than 16 MiB"),
    ],
)
def test_a_failure_halfway_keeps_the_catalogue(registry, page, reason):
    pull()
    registry.instead[2] = page
    index = pull(code=3)
    assert (index["status"], index["entries"]) == ("failed", 3)
    assert reason in index["error"]
    assert servers("open a pull request") == ["registry/io.github.octo/tracker"]


def test_an_outage_may_be_tried_again(registry, world):
    registry.instead[2] = Page(status=502)
    with Sources(world.root) as sources, pytest.raises(DegradedError, match="HTTP 502"):
        sources.of_index(Index("registry", registry.url, type="mcp-registry")).latest(None)


def test_an_unreadable_list_is_not_taken_for_an_empty_one(registry):
    pull()
    registry.items = [{"id": 1}]
    assert "none of its servers can be read" in pull(code=3)["error"]
    registry.items = []
    assert pull()["entries"] == 0


@pytest.mark.parametrize(("limit", "reason"), [("MOST_PAGES", "more than 1 pages"), ("MOST_SERVERS", "than 1 servers")])
def test_the_list_is_bounded(registry, monkeypatch, limit, reason):
    monkeypatch.setattr(f"reconciler.sources.mcp_registry.api.{limit}", 1)
    assert reason in pull(code=3)["error"]
    assert len(registry.asked) == 1


def test_a_redirect_is_followed_only_within_the_allowlist(registry, world):
    with WebServer() as front:
        front.otherwise = redirect(f"{registry.url}/v0.1/servers")
        registry.page_size = 100
        world.declare("indexes", "registry", url=front.url)
        assert "not allowlisted" in pull(code=3)["error"]
        assert registry.asked == []
        world.declare("indexes", "registry", downloads=[registry.url])
        assert pull()["entries"] == 3
