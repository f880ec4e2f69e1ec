"""A task's own skills and output format, and the settings of a worker's skills."""

import os

from reconciler.workers.replies import marker
from tests.support.gateway import StandIn
from tests.support.world import cli
from tests.workers.crew import Crew


def prompt(crew, *arguments):
    return crew.command("prompt", "ada", "--task", "Write the report", *arguments)["prompt"]


def test_a_vetted_skill_reaches_the_worker_as_inject_gives_it(world, offline):
    world.upstream().publish("greeter", "Greet for $ARGUMENTS.\n")
    offline.declare(read_roots=["src"])
    assert offline.refusal("prompt", "ada", "--task", "x", "--skill", "greeter")["code"] == "not_found"
    cli("vet", "--name", "trusted/greeter")
    injected = cli("inject", "--json", "--name", "greeter", "--engine", "text", "--task", "Write the report").json
    packet = prompt(offline, "--skill", "greeter")
    assert f"SKILLS:\n{injected['prompt_prefix']}" in packet
    assert f"- {injected['skills'][0]['skill_dir']}\nYou may write" in packet
    assert "SKILLS:" not in prompt(offline)


def test_a_continued_task_meets_the_gate_again(world, monkeypatch):
    monkeypatch.setenv("API_SERVER_KEY", "the-key-of-a-stand-in")
    world.local("greeter")
    with StandIn() as gateway:
        crew = Crew(world, gateway.url)
        crew.declare()
        crew.run("--skill", "greeter")
        cli("revoke", "greeter", "--reason", "enough")
        world.apply()
        assert crew.refusal("continue", "ada", "--message", "Again", code=1)["code"] == "blocked"


def test_the_settings_of_a_workers_skill_are_in_its_packet_with_no_variable_expanded(world, offline, monkeypatch):
    monkeypatch.setenv("LABEL", "from-the-environment")
    settings = [{"key": "wiki.path", "description": "Where", "default": "~/wiki"}]
    settings += [{"key": key, "description": "What", "default": "none"} for key in ("wiki.label", "wiki.region")]
    world.local("wiki", metadata={"hermes": {"config": settings}})
    world.declare("skills", "wiki", config={"wiki.region": "north", "wiki.label": "$LABEL"})
    offline.declare(skills=["wiki"])
    lines = ["- wiki.label = $LABEL", f"- wiki.path = {os.path.expanduser('~/wiki')}", "- wiki.region = north"]
    assert "\n".join(["The settings of wiki on this host:", *lines]) in prompt(offline)


def test_an_output_format_replaces_the_usual_one_and_keeps_the_markers(offline):
    offline.hire()
    packet = prompt(offline, "--output-format", "One JSON object")
    assert "OUTPUT:\nOne JSON object\n" in packet
    assert ("four short sections" in packet, "GOAL_COMPLETE" in packet, marker(packet)) == (False, True, "continue")


def test_a_firewall_with_delegation_is_warned_of(world, offline):
    world.declare("workers", "ada", **offline.definition("ada", preset="orchestrator", firewall=True))
    assert "worker ada cannot delegate" in str(world.plan().json["warnings"])
    world.declare("workers", "ada", firewall=False)
    assert world.plan().json["warnings"] == []
