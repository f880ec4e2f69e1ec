"""What `check` says of groups."""

from tests.rollouts.conftest import RINGS
from tests.support.world import cli


def check(*arguments, code=0):
    return cli("check", "--base", "HEAD", *arguments, code=code)


def rows():
    return {
        (row["group"], row["hosts"]): {verb: row[verb] for verb in ("gains", "loses", "changes") if row[verb]}
        for row in check("--json").json["groups"]
    }


def test_a_staged_update_is_shown_for_its_group_alone(world, upstream, commit):
    commit()
    cli("update", "alpha", "--group", "canary")
    (change,) = check("--json").json["changes"]
    assert (change["group"], change["action"], "+Two." in change["files"][0]["diff"]) == ("canary", "updated", True)
    assert rows() == {("canary", "staying"): {"changes": ["alpha"]}}
    assert "#### `alpha (group canary)`: updated, PASS" in check("--format", "markdown").out
    commit()
    assert check("--json").json["changes"] == []
    cli("promote", "alpha", "--from", "canary")
    assert set(rows()) == {("prod", "staying"), ("staging", "staying"), (None, "staying")}


def test_dropping_an_override_is_a_change(world, upstream, commit):
    cli("update", "alpha", "--group", "canary")
    commit()
    cli("remove", "alpha", "--group", "canary")
    (change,) = check("--json").json["changes"]
    assert (change["group"], change["history"]["direction"]) == ("canary", "back")


def test_a_pattern_alone_shows_what_hosts_gain_and_lose(world, upstream, commit):
    world.local("debug")
    world.local("pager")
    world.declare("skills", "debug", groups=["canary"])
    world.declare("skills", "pager", groups=["prod"])
    cli("update", "alpha", "--group", "canary")
    commit()
    world.write("groups", {**RINGS, "canary": ["web-1", "web-2"]})
    moved = {"gains": ["debug"], "loses": ["pager"], "changes": ["alpha"]}
    assert rows() == {("canary", "joining"): moved, ("prod", "leaving"): moved}
    assert "a host joining canary, such as web-2; a host leaving prod, such as web-2" in check().out


def test_what_grants_a_group_more_is_a_trust_change(world, upstream, commit):
    world.write("overrides", {"prod": {"policy": {"unmanaged": "quarantine"}}})
    commit()
    world.declare("overrides", "staging", policy={"allow_waivers": True}, skills={"alpha": {"adopt": True}})
    world.write("groups", {**RINGS, "prod": [*RINGS["prod"], "!web-9"]})
    widening = {each["subject"] for each in check("--json").json["trust_changes"] if each["widens"]}
    assert widening == {"overrides.staging.policy.allow_waivers", "overrides.staging.skills.alpha", "groups.prod"}


def test_a_groups_forged_pin_is_caught_at_its_line(world, upstream, commit):
    commit()
    digest = cli("update", "alpha", "--group", "canary", "--json").json["skills"][0]["digest"]
    lock = world.state / "reconcile.lock"
    lock.write_text(lock.read_text().replace(digest, "sha256:" + "0" * 64))
    line = lock.read_text().splitlines().index(f"        digest: sha256:{'0' * 64}") + 1
    assert f"reconcile.lock,line={line}," in check("--format", "github", code=1).out


def test_a_leftover_pin_and_an_idle_override_are_named(world, upstream):
    cli("update", "alpha", "--group", "canary")
    world.write("overrides", {"staging": {"skills": {"alpha": {"category": "x"}}}})
    world.declare("skills", "alpha", groups=["prod"])
    assert "'alpha' for the group canary" in cli("check", code=2).text
    cli("lock")
    assert "overrides.staging.skills.alpha has no effect" in cli("check").text


def test_hosts_that_were_put_in_a_group_are_not_overlooked(world, upstream, commit):
    world.local("pager")
    world.declare("skills", "pager", groups=["prod"])
    world.write("groups", {"laptops": [], "prod": ["web-*", "!laptops"]})
    commit()
    world.write("overrides", {"laptops": {"policy": {"revoked": ["alpha"]}}})
    assert rows() == {("laptops", "staying"): {"loses": ["alpha"]}}
    commit()
    world.write("groups", {"prod": ["web-*"]})
    world.write("overrides", {})
    widening = {each["subject"] for each in check("--json").json["trust_changes"] if each["widens"]}
    assert widening >= {"overrides.laptops.policy.revoked", "groups.prod"}
    assert "pager" in rows()["prod", "joining"]["gains"]


def test_groups_of_a_thousand_names_are_compared_name_by_name(world, upstream, commit):
    world.write("groups", {"one": [f"a-{n}" for n in range(1000)], "other": [f"b-{n}" for n in range(1000)]})
    world.write("overrides", {group: {"policy": {"max_removals": len(group)}} for group in ("one", "other")})
    commit()
    check()
    world.declare("overrides", "lab", policy={"max_removals": 0})
    world.write("groups", {**world.section("groups"), "lab": ["*-500"]})
    assert "such as a-500" in check(code=2).text
