import re

from tests.support.gateway import DONE, Relay


def test_a_later_task_remembers_the_first_and_ten_turns_grow_the_history_linearly(crew):
    crew.declare(max_turns=9)
    crew.run(task="The word is quince")
    crew.model.script(*["Still working."] * 8, DONE)

    crew.run(task="Which word?")

    assert [len(messages) for messages in crew.model.requests] == list(range(4, 22, 2))
    assert sum("quince" in text for text in crew.model.said("user")) == 1


def test_each_turn_sends_only_the_new_message_under_the_workers_identity(crew, gateway):
    with Relay(gateway) as relay:
        worker = crew.hire(endpoint=f"{relay.url}/v1/", session_key="agent:ops")
        crew.model.script("Working.", DONE)
        crew.run()
    assert len(relay.posts) == 2
    for headers, body in relay.posts:
        assert headers["X-Hermes-Session-Id"] == worker.conversation
        assert headers["X-Hermes-Session-Key"] == "agent:ops"
        assert len(body["messages"]) == 1


def test_a_new_conversation_lasts_and_the_old_one_can_be_named(crew):
    worker = crew.hire()
    crew.run(task="The word is quince")

    fresh = crew.run("--conversation-new")["conversation"]
    assert re.fullmatch(re.escape(worker.conversation) + r"-\d{8}T\d{6}\.\d+Z", fresh)
    assert crew.run()["conversation"] == crew.command("show", "ada")["conversation"] == fresh
    assert "quince" not in str(crew.model.requests[-1])

    crew.run("--conversation", worker.conversation)
    assert "quince" in str(crew.model.requests[-1])


def test_a_stateless_task_neither_reads_nor_leaves_memory(crew):
    crew.hire()
    crew.run(task="The word is quince")
    crew.model.script("Half of it.", DONE)

    assert crew.run("--stateless", task="The fruit is medlar")["conversation"] is None
    (second_turn,) = crew.model.said("user")
    assert "medlar" in second_turn
    assert "Half of it." in second_turn
    assert "quince" not in str(crew.model.requests)

    crew.run()
    assert "medlar" not in str(crew.model.requests[-1])


def test_named_conversations_remember_and_warn_of_the_doubling(crew):
    crew.hire(persistent_transport="responses")
    crew.run(task="The word is quince")
    (warning,) = crew.run()["warnings"]
    assert "doubles" in warning
    assert "quince" in str(crew.model.requests[-1])
