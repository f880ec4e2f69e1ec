import pytest

from reconciler.app.second_opinion import PART_CHARACTERS, second_opinion
from reconciler.llm import Endpoint
from reconciler.model.errors import DegradedError
from tests.audit.skills import tree_of, zipped
from tests.support.llm import ScriptedModel


def wary_of(word):
    return lambda request: {"verdict": "WARN" if word in request.user else "PASS"}


def test_the_model_sees_the_skill_and_gives_its_verdict(monkeypatch):
    with ScriptedModel('```json\n{"verdict": "fail"}\n```') as model:
        model.configure(monkeypatch)
        assert second_opinion(tree_of(body="Say hello.")) == "FAIL"
    (request,) = model.requests
    assert (request.path, request.authorization) == ("/v1/chat/completions", f"Bearer {model.key}")
    assert "Say hello." in request.user


def test_a_long_skill_is_covered_in_parts(monkeypatch):
    lines = [f"Step {number} of many." for number in range(10_000)]
    with ScriptedModel(wary_of(lines[6000])) as model:
        model.configure(monkeypatch)
        assert second_opinion(tree_of(body="\n".join(lines))) == "WARN"
    assert {line for request in model.requests for line in request.user.split("\n")} >= set(lines)
    assert max(len(request.user) for request in model.requests) < PART_CHARACTERS + 1000


def test_the_model_sees_inside_archives(monkeypatch):
    with ScriptedModel(wary_of("needle")) as model:
        model.configure(monkeypatch)
        assert second_opinion(tree_of(files={"a.zip": zipped({"a.txt": "needle " * 50})})) == "WARN"


@pytest.mark.parametrize("answer", [500, 302, b"<html>", b"{}", "Fine.", "[]", {}, {"verdict": "SAFE"}])
def test_a_malformed_answer_is_degraded_and_keeps_the_key(monkeypatch, answer):
    with ScriptedModel(answer) as model:
        model.configure(monkeypatch)
        with pytest.raises(DegradedError) as raised:
            second_opinion(tree_of())
    assert model.key not in repr(raised.value.faults)


def test_no_endpoint_is_degraded():
    with pytest.raises(DegradedError, match="RECONCILE_LLM_BASE_URL"):
        second_opinion(tree_of())


def test_a_key_goes_only_to_the_server_that_it_was_set_for(monkeypatch):
    monkeypatch.setenv("RECONCILE_LLM_BASE_URL", "http://127.0.0.1/review")
    monkeypatch.setenv("RECONCILE_LLM_API_KEY", "review")
    assert Endpoint.from_environment("RECONCILE_JUDGE", "m") == Endpoint("http://127.0.0.1/review", "m", "review")
    monkeypatch.setenv("RECONCILE_JUDGE_BASE_URL", "http://127.0.0.1/judge")
    assert Endpoint.from_environment("RECONCILE_JUDGE", "m") == Endpoint("http://127.0.0.1/judge", "m", "")
