"""`policy.llm_review` is asked when content is pinned, and never on a host."""

import pytest

from tests.support.llm import ScriptedModel
from tests.support.world import cli, snapshot


@pytest.fixture
def upstream(world):
    upstream = world.upstream()
    upstream.publish("alpha")
    world.policy(llm_review=True)
    return upstream


def test_the_models_verdict_is_locked_and_holds_the_skill(world, upstream, monkeypatch):
    with ScriptedModel({"verdict": "WARN", "reason": "odd"}) as model:
        model.configure(monkeypatch)
        cli("add", "trusted/alpha", code=1)
        assert world.lock["alpha"]["llm_verdict"] == "WARN"
        assert world.apply(code=1).held == {"alpha": "awaiting_approval"}
        cli("update", code=1)
        assert len(model.requests) == 1


@pytest.mark.parametrize("answer", [500, "not JSON"])
def test_without_an_answer_nothing_new_is_admitted(world, upstream, monkeypatch, answer):
    before = snapshot(world.state)
    with ScriptedModel(answer) as model:
        model.configure(monkeypatch)
        cli("add", "trusted/alpha", code=3)
    assert snapshot(world.state) == before


def test_turning_the_review_on_makes_lock_ask_about_what_is_pinned(world, upstream, monkeypatch):
    world.policy(llm_review=False)
    cli("add", "trusted/alpha")
    world.policy(llm_review=True)
    with ScriptedModel({"verdict": "FAIL", "reason": "harmful"}) as model:
        model.configure(monkeypatch)
        cli("lock", code=1)
    assert world.apply(code=1).held == {"alpha": "blocked"}
