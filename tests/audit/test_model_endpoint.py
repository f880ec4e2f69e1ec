"""Where a request to a model goes, and with which key."""

import subprocess
import sys
import threading

import pytest

from reconciler.app.second_opinion import second_opinion
from reconciler.http_proxy import proxy_for
from reconciler.model.errors import DegradedError
from tests.audit.skills import tree_of
from tests.support.llm import Response, ScriptedModel
from tests.support.proxies import only_proxies

PASS = {"verdict": "PASS"}


@pytest.fixture
def model(monkeypatch):
    with ScriptedModel(PASS) as model:
        model.configure(monkeypatch)
        yield model


@pytest.fixture
def other():
    with ScriptedModel(PASS) as other:
        yield other


@pytest.mark.parametrize("key", ["ours", ""])
def test_the_variables_of_the_sdk_decide_nothing(model, other, monkeypatch, key):
    monkeypatch.setenv("RECONCILE_LLM_API_KEY", key)
    monkeypatch.setenv("OPENAI_BASE_URL", other.url)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer theirs\nX-Key: theirs\nHost: theirs")
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "theirs")
    assert second_opinion(tree_of()) == "PASS"
    (request,) = model.requests
    assert request.authorization == (f"Bearer {key}" if key else None)
    assert "theirs" not in repr(request.headers)

    monkeypatch.delenv("RECONCILE_LLM_BASE_URL")
    with pytest.raises(DegradedError, match="RECONCILE_LLM_BASE_URL is not set"):
        second_opinion(tree_of())
    assert other.requests == []


def test_a_redirect_is_not_followed(model, other):
    model.answers = [Response(307, {}, {"Location": f"{other.url}/chat/completions"})]
    with pytest.raises(DegradedError, match="redirect"):
        second_opinion(tree_of())
    assert other.requests == []


@pytest.mark.parametrize("url", ["/v1", "127.0.0.1/v1", "ftp://127.0.0.1", "http://127.0.0.1:x", "http://a..b"])
def test_an_unusable_url_is_named(model, monkeypatch, url):
    monkeypatch.setenv("RECONCILE_LLM_BASE_URL", url)
    with pytest.raises(DegradedError, match="RECONCILE_LLM_BASE_URL is not an HTTP"):
        second_opinion(tree_of())


def test_an_unusable_key_is_named(model, monkeypatch):
    monkeypatch.setenv("RECONCILE_LLM_API_KEY", "clé")
    with pytest.raises(DegradedError, match="RECONCILE_LLM_API_KEY holds characters"):
        second_opinion(tree_of())


def test_a_server_that_is_down_is_named(monkeypatch):
    monkeypatch.setattr("reconciler.llm.client.RETRIES", 0)
    with ScriptedModel(PASS) as model:
        model.configure(monkeypatch)
    with pytest.raises(DegradedError, match=r"cannot be reached \(ConnectError\)"):
        second_opinion(tree_of())


def test_a_server_that_is_silent_is_named(model, monkeypatch):
    monkeypatch.setattr("reconciler.llm.client.RETRIES", 0)
    monkeypatch.setattr("reconciler.llm.client.TIMEOUT_SECONDS", 0.05)
    given_up = threading.Event()
    model.answers = [lambda _: given_up.wait(5) and PASS]
    with pytest.raises(DegradedError, match="did not answer in time"):
        second_opinion(tree_of())
    given_up.set()


def test_loopback_goes_through_no_proxy(model, other, monkeypatch):
    only_proxies(monkeypatch, ALL_PROXY=other.url.replace("http", "socks5"), HTTP_PROXY=other.url)
    assert second_opinion(tree_of()) == "PASS"
    assert other.requests == []


def test_an_http_proxy_is_used_beside_a_socks_one(model, monkeypatch):
    proxy = model.url.removesuffix("/v1")
    only_proxies(monkeypatch, ALL_PROXY=proxy.replace("http", "socks5"), HTTP_PROXY=proxy)
    monkeypatch.setenv("RECONCILE_LLM_BASE_URL", "http://model.invalid/v1")
    assert second_opinion(tree_of()) == "PASS"
    assert model.requests[0].path == "http://model.invalid/v1/chat/completions"


@pytest.mark.parametrize("scheme", ["socks5", "socks4", "socks"])
def test_a_socks_proxy_is_named_without_its_password(model, monkeypatch, scheme):
    monkeypatch.setitem(sys.modules, "socksio", None)
    only_proxies(monkeypatch, ALL_PROXY=model.url.replace("http://", f"{scheme}://me:secret@"))
    monkeypatch.setenv("RECONCILE_LLM_BASE_URL", "http://model.invalid/v1")
    with pytest.raises(DegradedError, match="not an HTTP proxy") as raised:
        second_opinion(tree_of())
    assert "secret" not in repr(raised.value.faults)


@pytest.mark.parametrize(
    ("no_proxy", "bypassed"),
    [("model.invalid", True), (".invalid", True), ("a, model.invalid:80", True), ("*", True), ("l.invalid", False)],
)
def test_no_proxy_is_obeyed(monkeypatch, no_proxy, bypassed):
    only_proxies(monkeypatch, ALL_PROXY="socks5://proxy.invalid", NO_PROXY=no_proxy)
    assert proxy_for("https", "model.invalid", 80) == (None if bypassed else "socks5://proxy.invalid")


def test_the_sdk_is_not_imported_until_a_model_is_asked():
    script = "import sys, reconciler.app.second_opinion, reconciler.workers.judge; print('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"
