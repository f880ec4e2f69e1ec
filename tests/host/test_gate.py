"""Every cell of the gate, met on the host by a state that skipped CI."""

import shutil

import pytest

from tests.support.world import FAIL_TEXT, TIERS, WARN_TEXT, cli, read_files, skill_md

BODIES = {"PASS": "Say hello.\n", "WARN": WARN_TEXT, "FAIL": FAIL_TEXT}
SCRIPT = {"scripts/run.sh*": "echo real\n"}


def declare(world, source, body, files=None):
    if source == "local":
        world.local("alpha", body, files)
        return None
    upstream = world.upstream(source)
    upstream.publish("alpha", body, files)
    world.declare("skills", "alpha", index=source)
    cli("lock", code=None)
    return upstream


def vaulted(world):
    return list((world.home / "reconciler/vault").glob("*/SKILL.md"))


@pytest.mark.parametrize(
    ("verdict", "source", "hold"),
    [
        ("PASS", "trusted", None),
        ("PASS", "known", "awaiting_approval"),
        ("PASS", "stranger", "awaiting_approval"),
        ("PASS", "local", None),
        ("WARN", "trusted", "awaiting_approval"),
        ("WARN", "known", "awaiting_approval"),
        ("WARN", "local", None),
        ("FAIL", "trusted", "blocked"),
        ("FAIL", "known", "blocked"),
        ("FAIL", "local", "blocked"),
    ],
)
def test_the_gate(world, verdict, source, hold):
    declare(world, source, BODIES[verdict])
    assert world.apply(code=1 if hold else 0).held == ({"alpha": hold} if hold else {})
    assert (world.skills / "alpha").exists() == bool(vaulted(world)) == (hold is None)

    cli("approve", "alpha", "--reason", "read it", code=1 if hold == "blocked" else 0)
    world.apply(code=1 if hold == "blocked" else 0)
    assert (world.skills / "alpha").exists() == (hold != "blocked")


def test_neither_an_approval_nor_the_locks_verdict_lifts_a_fail(world):
    declare(world, "trusted", FAIL_TEXT)
    world.declare("approvals", "alpha", digest=world.lock["alpha"]["digest"], reason="trust me")
    lock = world.state / "reconcile.lock"
    lock.write_text(lock.read_text().replace("FAIL", "PASS"))
    assert world.apply(code=1).held == {"alpha": "blocked"}


def test_the_models_verdict_in_the_lock_worsens_the_audits(world):
    declare(world, "trusted", "Say hello.\n")
    with open(world.state / "reconcile.lock", "a") as lock:
        lock.write("    llm_verdict: WARN\n")
    assert world.apply(code=1).held == {"alpha": "awaiting_approval"}


def test_a_waiver_needs_the_policy_and_a_withdrawn_one_stops_repairs(world):
    declare(world, "trusted", FAIL_TEXT)
    findings = cli("update", "--json", code=1).json["skills"][0]["findings"]
    waivers = [f"--waive={finding['rule']}:{finding['file']}" for finding in findings]
    cli("approve", "alpha", "--reason", "a quoted attack", *waivers, code=2)
    world.policy(allow_waivers=True)
    cli("approve", "alpha", "--reason", "a quoted attack", *waivers)
    assert world.apply().actions() == {"alpha": "create"}

    world.policy(allow_waivers=False)
    shutil.rmtree(world.skills / "alpha")
    assert world.apply(code=1).held == {"alpha": "blocked"}
    assert not (world.skills / "alpha").exists()


def test_a_held_update_keeps_and_repairs_the_installed_version_and_delays_no_other(world):
    upstream = declare(world, "known", "One.\n")
    cli("approve", "alpha", "--reason", "read it")
    world.apply()
    upstream.publish("alpha", "Two.\n")
    cli("update", code=1)
    world.local("beta")
    shutil.rmtree(world.skills / "alpha")

    result = world.apply(code=1)
    assert "approval is for other content" in result.json["held"][0]["reason"]
    assert result.actions() == {"alpha": "repair", "beta": "create"}
    assert (world.skills / "alpha/SKILL.md").read_text() == skill_md("alpha", "One.\n")


def test_a_withdrawn_approval_brings_nothing_back(world):
    declare(world, "known", "One.\n")
    cli("approve", "alpha", "--reason", "read it")
    world.apply()
    world.write("approvals", {})
    shutil.rmtree(world.skills / "alpha")
    assert world.apply(code=1).actions() == {}


def test_a_sandboxed_skills_code_stays_in_the_vault(world):
    files = {**SCRIPT, "tool": "#!/bin/sh\necho real\n", "lib.rb": "puts 'real'\n", "guide.md*": "Read me.\n"}
    declare(world, "known", "Say hello.\n", files)
    cli("approve", "alpha", "--reason", "read it")
    world.apply()
    installed = read_files(world.skills / "alpha")
    assert not [path for path, data in installed.items() if b"echo real" in data or b"puts 'real'" in data]
    assert installed["guide.md*"] == b"Read me.\n"
    assert (vaulted(world)[0].parent / "scripts/run.sh").read_text() == "echo real\n"
    assert world.plan().json["changes"] == []


def test_a_demoted_source_is_sandboxed_at_once_even_past_a_drift_hold(world):
    declare(world, "trusted", "Say hello.\n", SCRIPT)
    world.policy(on_drift="hold")
    world.apply()
    (world.skills / "alpha/mine.txt").write_text("Mine.\n")
    world.write("tiers", {"known": TIERS["known"]})
    assert world.apply(code=1).held == {"alpha": "awaiting_approval"}
    assert b"echo real\n" not in read_files(world.skills / "alpha").values()
    assert b"Mine.\n" in world.rescued.values()


def test_the_sandbox_key_sandboxes_any_tier(world):
    declare(world, "local", "Say hello.\n", SCRIPT)
    world.apply()
    world.declare("skills", "alpha", sandbox={"network": True})
    assert world.apply().json["changes"][0]["reason"] == "sandboxed, with network"
    assert b"echo real\n" not in read_files(world.skills / "alpha").values()


def test_a_trusted_url_cannot_vouch_for_vaulted_content_from_elsewhere(world):
    known = declare(world, "known", "From a stranger.\n", SCRIPT)
    cli("approve", "alpha", "--reason", "read it")
    world.apply()
    trusted = world.upstream()
    commit = trusted.publish("alpha", "Something else.\n")
    lock = world.state / "reconcile.lock"
    lock.write_text(lock.read_text().replace(known.url, trusted.url).replace(world.lock["alpha"]["commit"], commit))
    world.declare("skills", "alpha", index="trusted")
    assert world.apply(code=1).held == {"alpha": "blocked"}
    assert b"echo real\n" not in read_files(world.skills / "alpha").values()


def test_a_waiver_that_left_the_state_speaks_for_no_stored_version(world):
    declare(world, "trusted", FAIL_TEXT)
    world.policy(allow_waivers=True)
    findings = cli("update", "--json", code=1).json["skills"][0]["findings"]
    cli("approve", "alpha", "--reason", "quoted", *(f"--waive={f['rule']}:{f['file']}" for f in findings))
    world.apply()
    world.write("approvals", {})
    world.apply(code=1)
    cli("inject", "--name", "alpha", code=1)
    shutil.rmtree(world.skills / "alpha")
    assert cli("rollback", "1", "--json", code=1).held == {"alpha": "blocked"}
    assert not (world.skills / "alpha").exists()
