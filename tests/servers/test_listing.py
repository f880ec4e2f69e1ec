import subprocess
import sys

import pytest

from reconciler.model.errors import DegradedError, InputError
from reconciler.model.server import Offering, Server
from reconciler.model.spec import SandboxLimits
from reconciler.servers import limits
from reconciler.servers.listing import list_server
from tests.support.mcp_probe import Probe, is_running, tool
from tests.support.proxies import only_proxies

RICH = tool(
    "rich",
    title="Rich",
    inputSchema={"type": "object", "properties": {"size": {"default": None}}, "$defs": {}},
    annotations={"readOnlyHint": True, "vendorHint": "kept"},
    _meta={"vendor/key": 1},
    unknownField=["kept"],
)


def listed(**entry):
    return list_server(Server.from_data("probe", entry), SandboxLimits())


def failure(kind, **entry):
    with pytest.raises(kind) as caught:
        listed(**entry)
    return caught.value.faults[0]


def shell(script, *arguments):
    return {"command": "sh", "args": ["-c", script, *arguments]}


def test_importing_the_package_does_not_import_the_sdk():
    script = "import sys, reconciler.servers; print('mcp' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.mark.parametrize("stateless", [False, True])
@pytest.mark.parametrize("transport", ["stdio", "http", "sse"])
def test_every_transport_and_version_gives_the_same_offering(probe, transport, stateless):
    noisy = tool("plain", outputSchema=None, execution={"taskSupport": "forbidden"})
    probe.set(tools=[RICH, noisy, tool("third")], page_size=2, stateless=stateless)
    with probe.http(sse=transport == "sse") as site:
        offering = listed(**probe.command()) if transport == "stdio" else listed(url=site.url, type=transport)
    tools = {"rich": RICH, "plain": tool("plain"), "third": tool("third")}
    assert offering == Offering("Add with care.", tools, resources=True, prompts=True)


def test_a_command_gets_its_own_variables_and_no_others(probe, private_home, monkeypatch):
    monkeypatch.setenv("GIVEN", "a $b")
    monkeypatch.setenv("KEPT_BACK", "secret")
    (private_home / "start").write_text('#!/bin/sh\nenv > "$HOME/seen"\necho a banner\nexec "$@"\n')
    (private_home / "start").chmod(0o755)
    real = probe.command()
    listed(command="~/start", args=[real["command"], *real["args"]], env={"ONE": "${GIVEN}", "TWO": "<${ABSENT}>"})
    seen = (private_home / "seen").read_text()
    assert {"ONE=a $b", "TWO=<>"} <= set(seen.splitlines())
    assert "KEPT_BACK" not in seen


def test_nothing_that_the_server_started_is_left(probe, tmp_path):
    real = probe.command()
    script = f'trap "" TERM; sleep 600 & echo $! > {tmp_path}/pid; exec "$0" "$@"'
    assert "add" in listed(**shell(script, real["command"], *real["args"])).tools
    assert not is_running(int((tmp_path / "pid").read_text()))
    assert probe.running() == []


def test_a_missing_program_is_named_as_it_was_declared(monkeypatch):
    monkeypatch.setenv("PLACE", "/hidden-place")
    fault = failure(InputError, command="${PLACE}/server")
    assert fault.message == "cannot start '${PLACE}/server': No such file or directory"


def test_an_early_exit_is_quoted_without_values_or_escapes(monkeypatch):
    monkeypatch.setenv("TOKEN", "line-one\nline-two")
    script = r'seq 100 >&2; printf "\033[2Jbad key %s" "$KEY" >&2; exit 1'
    fault = failure(InputError, **shell(script), env={"KEY": "${TOKEN}", "OTHER": "${ABSENT}"})
    assert fault.message == (
        "the server ended before it answered; it last wrote: 98 | 99 | 100 | "
        r"\x1b[2Jbad key ${TOKEN} | ${TOKEN} (not set here: ABSENT)"
    )


def test_an_exit_is_seen_while_a_child_holds_the_output():
    assert failure(InputError, **shell("exec 3<&0; sleep 600 <&3 &")).code == "server_start"


def test_a_silent_server_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.2)
    fault = failure(DegradedError, **shell(f"echo $$ > {tmp_path}/pid; echo downloading >&2; exec sleep 600"))
    assert (fault.code, fault.message.endswith("downloading")) == ("server_timeout", True)
    assert not is_running(int((tmp_path / "pid").read_text()))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"tools": [tool("a\x1b"), tool("a\x1b")], "page_size": 1}, r"the tool 'a\x1b' twice"),
        ({"tools": [tool(f"t{number}") for number in range(2001)]}, "more than 2,000 tools"),
        ({"page_size": 0}, "more than 200 pages"),
        ({"instructions": "x" * (9 << 20)}, "more than 8 MiB"),
        ({"tools": [{"name": 3}]}, "its list of tools"),
        ({"tools": [tool("half", "\ud83d")]}, "the JSON of its tools"),
        ({"instructions": ["not text"]}, "its first answer"),
    ],
)
def test_a_listing_that_cannot_be_pinned_is_refused(probe, settings, words):
    probe.set(**settings)
    assert words in failure(InputError, **probe.command()).message
    assert probe.running() == []


def test_an_endless_line_is_refused():
    assert "more than 64 MiB" in failure(InputError, command="cat", args=["/dev/zero"]).message


def test_an_error_from_the_server_is_quoted_without_values(probe, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    probe.set(list_error="no such key: hunter2")
    assert failure(DegradedError, **probe.command(), env={"KEY": "${TOKEN}"}).message.endswith("key: ${TOKEN}")


@pytest.mark.parametrize("transport", ["http", "sse"])
class TestUrl:
    @pytest.fixture
    def site(self, probe, transport):
        with probe.http(sse=transport == "sse") as site:
            yield site

    def test_headers_are_sent(self, site, transport, monkeypatch):
        monkeypatch.setenv("TOKEN", "hunter2")
        listed(url=site.url, type=transport, headers={"Authorization": "Bearer ${TOKEN}"})
        assert {headers["Authorization"] for headers in site.requests} == {"Bearer hunter2"}

    def test_a_socks_proxy_that_would_not_be_used_is_no_obstacle(self, site, transport, monkeypatch):
        only_proxies(monkeypatch, ALL_PROXY="socks5://127.0.0.1:9")
        listed(url=site.url, type=transport)
        assert site.requests

    def test_a_401_names_both_ways_in(self, site, transport):
        site.status = 401
        fault = failure(InputError, url=site.url, type=transport, headers={"Authorization": "Bearer ${ABSENT}"})
        assert fault.message == "the server answered with HTTP 401 (not set here: ABSENT)"
        assert all(words in fault.remedy for words in ("`headers`", "`auth: oauth`", "`proxy: false`"))

    @pytest.mark.parametrize(("status", "kind"), [(404, InputError), (429, DegradedError), (503, DegradedError)])
    def test_a_status_says_whether_to_try_again(self, site, transport, status, kind):
        site.status = status
        assert str(status) in failure(kind, url=site.url, type=transport).message

    def test_a_redirect_to_another_origin_is_not_followed(self, site, transport, tmp_path, monkeypatch, capfd):
        monkeypatch.setenv("TOKEN", "hunter2")
        with Probe(tmp_path, "other").http() as other:
            site.status, site.location = 307, f"{other.url}/hunter2"
            fault = failure(InputError, url=site.url, type=transport, headers={"X-Key": "${TOKEN}"})
        assert other.requests == []
        assert "hunter2" not in fault.message + capfd.readouterr().err

    def test_a_server_that_is_down_may_come_back(self, probe, transport):
        with probe.http() as site:
            pass
        assert failure(DegradedError, url=site.url, type=transport).code == "server_unreachable"

    @pytest.mark.parametrize("value", ["one\ntwo", "caf\u00e9\u2603"])
    def test_a_value_that_no_header_can_hold_is_not_shown(self, site, transport, monkeypatch, value):
        monkeypatch.setenv("TOKEN", value)
        fault = failure(InputError, url=site.url, type=transport, headers={"X-Key": "${TOKEN}"})
        assert fault.message == "`url` or `headers` is not valid in HTTP"

    def test_a_url_that_is_only_an_unset_variable(self, transport):
        assert "ABSENT" in failure(InputError, url="${ABSENT}", type=transport).message
