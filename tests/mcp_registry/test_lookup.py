"""What INDEX/NAME and INDEX/NAME@VERSION mean, asked of a registry."""

import pytest

from reconciler.app.registry_servers import Proposed, is_server, server_from_registry
from reconciler.desired.bases import read_state
from reconciler.desired.folders import WorkingFolder
from reconciler.model.errors import DegradedError, InputError, RefusedError
from tests.dispatch.steps import refresh
from tests.support.mcp_registry import remote, reply
from tests.support.web import Page

WEATHER = "registry/io.github.acme/weather"
ROUTE = "/v0.1/servers/io.github.acme%2Fweather/versions"


@pytest.fixture
def ask(world, registry):
    def ask(identifier, offline=False):
        state = read_state(WorkingFolder(world.state))
        with state.sources(offline=offline) as sources:
            return server_from_registry(state, sources, identifier)

    return ask


def remedy_for(ask, identifier):
    with pytest.raises(InputError) as caught:
        ask(identifier)
    assert caught.value.code == "not_found"
    return caught.value.faults[0].remedy


def test_only_a_registrys_identifiers_are_servers(world, registry, ask):
    world.upstream()
    desired = read_state(WorkingFolder(world.state)).desired
    identifiers = [WEATHER, "registry/x", "registry", "trusted/a/b", "other/a/b", "./registry/a"]
    assert [each for each in identifiers if is_server(each, desired)] == [WEATHER, "registry/x"]
    with pytest.raises(InputError, match="names no server"):
        ask("trusted/a/b")


def test_the_registry_is_asked_afresh(registry, ask):
    refresh()
    registry.publish("io.github.acme/weather", version="2.0.0")
    entry = {"command": "npx", "args": ["-y", "@acme/files@2.0.0"]}
    assert ask(WEATHER) == Proposed("weather", entry, "2.0.0", ())
    assert ask(f"{WEATHER}@1.0.0").entry["args"] == ["-y", "@acme/files@1.0.0"]


def test_a_version_stays_text_in_the_url(registry, ask):
    registry.publish("io.github.acme/weather", version="2+a/../b?c", remotes=[remote()])
    assert ask(f"{WEATHER}@2+a/../b?c").version == "2+a/../b?c"
    assert registry.asked == [f"{ROUTE}/2%2Ba%2F..%2Fb%3Fc"]


@pytest.mark.parametrize("version", ["latest", "^1.0.0", "~1.0", ">=1", "1.x", "1.*", "1 - 2", "1 || 2", "", ".."])
def test_a_range_is_refused(registry, ask, version):
    with pytest.raises(InputError, match="not an exact version"):
        ask(f"{WEATHER}@{version}")
    assert registry.asked == []


def test_an_unknown_server_gets_a_suggestion_from_the_catalogue(registry, ask):
    assert "discover --kind mcp_server" in remedy_for(ask, "registry/io.github.acme/waether")
    refresh()
    assert remedy_for(ask, "registry/io.github.acme/waether") == "Did you mean 'io.github.acme/weather'?"
    assert remedy_for(ask, "registry/weather") == "Did you mean 'io.github.acme/weather'?"
    assert f"reconcile add {WEATHER}@1.0.0" in remedy_for(ask, f"{WEATHER}@9.9.9")
    registry.publish("com.other/weather")
    refresh()
    assert "2 publishers" in remedy_for(ask, "registry/weather")
    registry.items.clear()
    assert "may have been deleted" in remedy_for(ask, WEATHER)


def test_a_deprecated_server_is_noted_and_a_deleted_one_refused(registry, ask):
    registry.publish("io.github.acme/weather", version="2.0.0", status="deprecated")
    assert ask(WEATHER).notes == ("io.github.acme/weather 2.0.0 is deprecated in its registry",)
    registry.publish("io.github.acme/weather", version="3.0.0", status="deleted")
    with pytest.raises(RefusedError, match="was deleted"):
        ask(WEATHER)


@pytest.mark.parametrize(
    ("page", "error", "reason"),
    [
        (Page(status=503), DegradedError, "HTTP 503"),
        (Page(status=403), InputError, "cannot read an MCP registry"),
        (reply({"server": {"name": "io.github.acme/weather"}}), InputError, "not an exact one"),
        (reply({"server": {"name": "com.other/weather", "version": "1.0.0"}}), InputError, "not what was asked"),
        (reply({"server": {"name": "io.github.acme/weather", "version": "2"}}), InputError, "not what was asked"),
    ],
)
def test_a_bad_reply_is_not_taken_for_the_server(registry, ask, page, error, reason):
    registry.pages[f"{ROUTE}/1.0.0"] = page
    with pytest.raises(error, match=reason):
        ask(f"{WEATHER}@1.0.0")


def test_offline_nothing_is_asked(registry, ask):
    with pytest.raises(DegradedError, match="offline"):
        ask(WEATHER, offline=True)
    assert registry.asked == []
