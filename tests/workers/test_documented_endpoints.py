"""Against a server that speaks only what Hermes documents, as one behind a proxy does."""

from contextlib import ExitStack

import pytest

from reconciler.workers import lanes
from tests.support.gateway import DONE, StandIn
from tests.support.world import cli, write_files


@pytest.fixture
def hire(offline):
    with ExitStack() as servers:

        def hire_at_stand_in(*steps, unknown=404, **fields):
            server = servers.enter_context(StandIn(*steps, unknown=unknown))
            offline.hire(endpoint=server.url, **fields)
            return server

        yield hire_at_stand_in


@pytest.mark.parametrize("unknown", [404, 405, 501])
def test_the_result_has_the_designed_fields_and_counts_its_turns(offline, hire, unknown):
    hire("Working.", DONE, unknown=unknown)
    task = offline.run()
    assert {"task_id", "worker_id", "artifacts", "scope_violations", "usage"} < task.keys()
    assert (task["status"], task["turns"]) == ("complete", 2)
    assert [turn["reply"] for turn in task["turn_details"]] == ["Working.", DONE]


def test_a_response_is_no_error_for_lacking_usage_or_naming_a_status(offline, hire):
    hire(f"HTTP 404 is now handled.\n{DONE}", persistent_transport="responses")
    (warning,) = offline.run()["warnings"]
    assert "0.19.0 doubles" in warning


def test_a_run_is_waited_for_when_its_status_lags_behind_its_events(offline, hire):
    hire(execution_required=True)
    assert offline.run()["result"] == "Done."


@pytest.mark.parametrize("refusal", [(429, {"Retry-After": "0"}), (502,), (504,)])
def test_a_turn_is_asked_for_again_under_the_same_key(offline, hire, refusal):
    server = hire(refusal, DONE)
    assert offline.run()["turns"] == 1
    first, second = server.posts
    assert first == second


def test_a_task_that_did_nothing_prints_only_its_error(offline, hire):
    hire((500,))
    text = cli("worker", "run", "ada", "--task", "Go", code=1).out
    assert ("HTTP 500: Internal Server Error" in text, "Result" in text) == (True, False)


def test_an_edit_that_a_lost_turn_overwrote_is_kept_though_nothing_is_reverted(offline, hire, monkeypatch):
    hire(write_roots=["reports"], auto_revert=True)
    write_files(offline.workspace, {"app.py": "a person's edit\n"})

    def overwrite_and_interrupt(*_):
        write_files(offline.workspace, {"app.py": "the worker's\n"})
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(lanes, "answer", overwrite_and_interrupt)
        offline.run(code=130)
    (violation,) = offline.command("continue", "ada", code=1)["scope_violations"]
    offline.run()

    assert (violation["reverted"], "what it held before" in violation["note"]) == (False, True)
    assert list(offline.world.rescued.values()) == [b"a person's edit\n"]
