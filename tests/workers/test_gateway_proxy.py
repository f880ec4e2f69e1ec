"""A remote gateway, with proxy variables in the environment."""

import sys

import pytest

from reconciler.hermes.api import Gateway
from reconciler.model.errors import InputError
from tests.support.llm import ScriptedModel
from tests.support.proxies import only_proxies

REMOTE = "http://gateway.invalid"


def test_a_socks_proxy_is_named_only_where_it_would_be_used(offline, monkeypatch):
    worker = offline.hire(endpoint=REMOTE)
    monkeypatch.setitem(sys.modules, "socksio", None)
    only_proxies(monkeypatch, ALL_PROXY="socks5://me:secret@proxy.invalid")
    with pytest.raises(InputError, match="not an HTTP proxy") as raised:
        Gateway.of(worker)
    assert "secret" not in repr(raised.value.faults)

    monkeypatch.setenv("NO_PROXY", "gateway.invalid")
    assert Gateway.of(worker).endpoint == REMOTE


def test_an_http_proxy_is_used_beside_a_socks_one(offline, monkeypatch):
    worker = offline.hire(endpoint=REMOTE)
    body = {"model": "any", "messages": [{"role": role, "content": ""} for role in ("system", "user")]}
    with ScriptedModel("Hello.") as proxy:
        address = proxy.url.removesuffix("/v1")
        only_proxies(monkeypatch, ALL_PROXY=address.replace("http", "socks5"), HTTP_PROXY=address)
        Gateway.of(worker).client.post(f"{REMOTE}/v1/chat/completions", json=body)
    assert proxy.requests[0].path == f"{REMOTE}/v1/chat/completions"
