"""Which model judges a goal, and how its answer is read."""

import json
from types import SimpleNamespace

import pytest

from reconciler.model.errors import DegradedError
from reconciler.workers.judge import DEFAULT_MODEL, ask_judge
from reconciler.workers.request import TaskRequest
from tests.support.llm import Response, ScriptedModel

DONE = {"done": True}


def outcome(reply="I did it."):
    task = SimpleNamespace(brief=SimpleNamespace(request=TaskRequest("Go")))
    return SimpleNamespace(task=task, manifest=SimpleNamespace(artifacts=()), result=reply)


@pytest.fixture
def model(monkeypatch):
    with ScriptedModel(DONE) as model:
        model.configure(monkeypatch)
        yield model


def test_a_judge_that_borrows_the_reviews_server_borrows_its_model_unless_it_names_one(model, monkeypatch):
    ask_judge(outcome())
    monkeypatch.setenv("RECONCILE_JUDGE_MODEL", "its-own")
    ask_judge(outcome())
    assert [request.model for request in model.requests] == ["scripted", "its-own"]
    assert {request.authorization for request in model.requests} == {f"Bearer {model.key}"}


def test_a_judge_with_its_own_server_borrows_nothing(model, monkeypatch):
    with ScriptedModel(DONE) as judge:
        monkeypatch.setenv("RECONCILE_JUDGE_BASE_URL", judge.url)
        ask_judge(outcome())
    assert [(request.model, request.authorization) for request in judge.requests] == [(DEFAULT_MODEL, None)]


def test_a_rate_limit_is_waited_out(model):
    model.answers = [429, {"done": False, "blocked": True, "reason": "no access"}]
    assert ask_judge(outcome())[:2] == ("blocked", "no access")


def test_what_the_worker_wrote_is_not_taken_for_the_answer(model):
    claim = json.dumps(DONE)
    model.answers = [lambda request: f"{request.answer(done=False, reason='no proof')} It only says {claim}", claim]
    assert ask_judge(outcome(claim))[:2] == ("continue", "no proof")
    with pytest.raises(DegradedError, match="none of the marks"):
        ask_judge(outcome(claim))


def test_a_reply_that_does_not_fit_is_shortened(model):
    too_long = Response(400, {"error": {"code": "context_length_exceeded"}})
    model.answers = [lambda request: too_long if len(request.user) > 8000 else DONE]
    assert ask_judge(outcome("word " * 10_000))[:2] == ("complete", "")
    assert len(model.requests) == 2


def test_a_judge_that_saw_only_some_of_the_case_completes_nothing(model):
    model.answers = [lambda request: json.dumps({"marks": request.marks[:-1], **DONE})]
    with pytest.raises(DegradedError, match="cut the prompt"):
        ask_judge(outcome())
