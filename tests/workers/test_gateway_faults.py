import pytest

from tests.support.gateway import DONE, Gateway, Pause, Relay, call
from tests.support.world import cli, read_files
from tests.workers.crew import Crew


def test_a_gateway_that_is_down_is_degraded_and_the_task_can_be_continued(offline, gateway, monkeypatch):
    offline.hire()
    task = offline.run(code=3)
    assert (task["status"], task["error"]["code"], task["turns"]) == ("error", "gateway_down", 0)

    monkeypatch.setenv("API_SERVER_KEY", gateway.key)
    gateway.model.script(DONE)
    offline.hire(endpoint=gateway.url)
    assert offline.command("continue", "ada")["status"] == "complete"


def test_a_wrong_key_names_its_variable(crew, monkeypatch):
    crew.hire(api_key_env="OPS_GATEWAY")
    monkeypatch.setenv("OPS_GATEWAY", "not-the-right-key")
    error = crew.run(code=3)["error"]
    assert (error["code"], "OPS_GATEWAY" in error["remedy"]) == ("gateway_key", True)


def test_a_missing_key_starts_no_task_and_has_a_fallback(crew, gateway, monkeypatch):
    crew.hire(api_key_env="OPS_GATEWAY")
    assert crew.refusal("run", "ada", "--task", "Go")["code"] == "no_key"
    assert crew.command("show", "ada")["tasks"] == []

    monkeypatch.setenv("HERMES_API_KEY", gateway.key)
    assert crew.run()["status"] == "complete"


@pytest.mark.parametrize(
    ("fields", "steps"),
    [
        ({}, [400]),
        ({"persistent_transport": "responses"}, [400]),
        ({"persistent_transport": "responses"}, [call("skills_list"), 400]),
        ({"execution_required": True}, [400]),
    ],
)
def test_a_models_error_is_an_error_even_as_http_200(crew, fields, steps):
    crew.hire(**fields)
    crew.model.script(*steps)
    task = crew.run(code=1)
    assert (task["status"], task["error"]["code"], task["turns"]) == ("error", "model", 0)
    assert "the model says no" in task["error"]["message"]


def test_a_lost_answer_is_asked_for_again_without_running_the_turn_twice(crew, gateway):
    with Relay(gateway, losses=1) as relay:
        crew.hire(endpoint=relay.url)
        assert crew.run()["status"] == "complete"
    assert (len(relay.posts), len(crew.model.requests)) == (2, 1)


def test_a_turn_that_runs_out_of_time_is_picked_up_later(crew):
    crew.hire(timeout=1)
    crew.model.script(slow := Pause())
    assert crew.run(code=1)["error"]["code"] == "timeout"
    slow.wait()
    slow.release()

    crew.hire(timeout=120, model="another")
    assert crew.refusal("continue", "ada", code=1)["code"] == "not_resumable"
    crew.hire(timeout=120)
    assert crew.command("continue", "ada")["status"] == "complete"
    assert len(crew.model.requests) == 1


def test_keys_reach_no_output_and_no_file(crew, gateway, monkeypatch):
    token = "token-of-some-other-service"
    monkeypatch.setenv("DEPLOY_TOKEN", token)
    (crew.workspace / ".env").write_text(gateway.key)
    crew.hire(verify_command='cat .env; echo " $DEPLOY_TOKEN [$API_SERVER_KEY]"; false', max_turns=2)
    crew.model.script(f"The key is {gateway.key}\n{DONE}")

    shown = cli("worker", "run", "ada", "--task", f"Use {gateway.key}", code=1).text

    assert "[redacted] [redacted] []" in shown
    everything = shown + cli("worker", "log", "ada", "--json").out + str(read_files(crew.home.ours))
    assert gateway.key not in everything
    assert token not in everything + str(crew.model.said("user"))


def test_another_workers_key_is_kept_out_too(crew, monkeypatch):
    monkeypatch.setenv("OPS_GATEWAY", key := "the-key-of-bobs-gateway")
    crew.hire("bob", api_key_env="OPS_GATEWAY")
    crew.hire(verify_command='echo "[$OPS_GATEWAY]"')
    crew.model.script(f"I found {key}\n{DONE}")

    assert crew.run()["verification"][0]["output"] == "[]\n"
    assert key not in str(read_files(crew.home.ours))


def test_a_gateway_that_dies_in_a_turn_and_returns(tmp_path, world, monkeypatch):
    """On Hermes 0.13, the oldest that we support, which shows no transcripts."""
    with Gateway(tmp_path / "old", "0.13.0") as gateway:
        monkeypatch.setenv("API_SERVER_KEY", gateway.key)
        crew = Crew(world, gateway.url, gateway.model)
        crew.hire(write_roots=["reports"])
        crew.model.script(DONE, lambda _: gateway.stop() or DONE, DONE)
        crew.run(task="The word is quince")
        assert crew.run(code=1)["status"] == "error"

        (crew.workspace / "a-persons-file").touch()
        gateway.start()

        assert crew.command("continue", "ada")["status"] == "complete"
        assert "quince" in crew.model.said("user")[0]
        assert "cut short" in crew.model.said("user")[-1]
