"""A group's own version: staged, approved, promoted or dropped."""

import pytest
import yaml

from tests.support.capabilities import declare_server
from tests.support.world import FAIL_TEXT, WARN_TEXT, cli, git, read_files, skill_md, write_files

SETTINGS = {"hermes": {"config": [{"key": "region", "description": "Where."}]}}


def override(world, group, **sections):
    world.declare("overrides", group, **sections)


def test_an_update_is_staged_and_then_promoted(world, upstream, gets):
    before = read_files(world.state)
    (edit,) = cli("update", "alpha", "--group", "canary", "--json").json["skills"]
    assert (edit["action"], edit["group"]) == ("updated", "canary")
    upstream.publish("alpha", "Three.\n")
    assert [gets(host)["alpha"] for host in ("web-1", "stg-1", "web-2")] == ["Two.", "One.", "One."]
    cli("promote", "alpha", "--from", "canary", "--to", "staging")
    assert [gets(host)["alpha"] for host in ("web-1", "stg-1", "web-2")] == ["Two.", "Two.", "One."]
    with upstream.down():
        cli("promote", "--from", "staging")
    assert [gets(host)["alpha"] for host in ("web-1", "stg-1", "web-2")] == ["Two.", "Two.", "Two."]
    after = read_files(world.state)
    assert (after["overrides.yaml"], after["skills.yaml"]) == (b"overrides: {}\n", before["skills.yaml"])
    assert b"overrides" not in after["reconcile.lock"]
    cli("check")


def test_nothing_new_stages_nothing(world, upstream):
    cli("update")
    assert cli("update", "alpha", "--group", "canary", "--json").json["files"] == []


def test_promoting_moves_the_ref_and_leaves_the_config(world, upstream, gets):
    upstream.publish("alpha", "Three.\n", metadata=SETTINGS)
    git(upstream.folder, "tag", "v3")
    override(world, "staging", skills={"alpha": {"ref": "v3", "config": {"region": "test"}}})
    assert "stale" in world.apply("--host", "stg-1", code=2).text
    assert gets("web-2") == {"alpha": "One."}
    assert "for the group staging" in cli("check", code=2).text
    cli("lock")
    cli("promote", "alpha", "--from", "staging")
    assert world.section("skills")["alpha"] == {"index": "trusted", "ref": "v3"}
    assert world.section("overrides") == {"staging": {"skills": {"alpha": {"config": {"region": "test"}}}}}
    assert gets("web-2") == gets("stg-1") == {"alpha": "Three."}
    assert "region: test" in (world.root / "homes/stg-1/config.yaml").read_text()
    assert not (world.root / "homes/web-2/config.yaml").exists()


def test_a_group_is_held_back_with_its_approval(world, gets):
    upstream = world.upstream("known")
    upstream.publish("alpha", "One.\n")
    world.write("groups", {"prod": ["web-*"]})
    cli("add", "known/alpha", code=1)
    cli("approve", "alpha", "--reason", "read one")
    upstream.publish("alpha", "Two.\n")
    override(world, "prod", skills={"alpha": {"index": "known"}})
    cli("lock")
    assert "--group prod" in cli("update", "alpha", code=1).text
    cli("approve", "alpha", "--reason", "read two")
    assert (gets("web-1"), gets("dev-1")) == ({"alpha": "One."}, {"alpha": "Two."})


def test_each_pin_needs_its_own_approval_which_promote_takes_along(world, upstream, gets):
    gets("stg-1")
    upstream.publish("alpha", f"{WARN_TEXT}Risky.\n")
    assert "approve alpha --reason" in cli("update", "alpha", "--group", "staging", code=1).out
    assert gets("stg-1", code=1) == gets("web-2") == {"alpha": "One."}
    (held,) = cli("check", "--json", code=1).json["held"]
    assert (held["group"], held["command"].endswith("--group staging")) == ("staging", True)
    assert "Risky." in cli("show", "alpha", "--group", "staging", code=None).out
    cli("approve", "alpha", "--reason", "read it")
    assert (gets("stg-1"), world.section("approvals")) == ({"alpha": "Risky."}, {})
    assert cli("check", "--json").json["warnings"] == []
    cli("promote", "alpha", "--from", "staging")
    assert (gets("web-2"), world.section("overrides")) == ({"alpha": "Risky."}, {})


def test_approve_asks_when_two_versions_wait(world, upstream):
    for group in ("canary", "staging"):
        upstream.publish("alpha", f"{WARN_TEXT}{group}\n")
        cli("update", "alpha", "--group", group, code=1)
    assert "--group" in cli("approve", "alpha", "--reason", "read", code=2).err


def test_a_fail_is_neither_staged_nor_promoted(world, upstream, gets):
    upstream.publish("alpha", FAIL_TEXT)
    assert cli("update", "alpha", "--group", "canary", "--json", code=1).json["files"] == []
    git(upstream.folder, "tag", "bad")
    override(world, "canary", skills={"alpha": {"ref": "bad"}})
    cli("lock", code=1)
    assert gets("web-1", code=1) == {}
    assert cli("promote", "alpha", "--from", "canary", "--json", code=1).json["files"] == []


def test_a_revocation_reaches_every_version(world, upstream, gets):
    cli("update", "alpha", "--group", "canary")
    gets("web-1"), gets("web-2")
    cli("revoke", "alpha", "--this-version", "--group", "canary", "--reason", "broken")
    assert (gets("web-1", code=1), gets("web-2")) == ({}, {"alpha": "One."})
    cli("revoke", "alpha", "--reason", "leaks")
    assert gets("web-1") == gets("web-2") == {}
    assert "alpha" not in (world.state / "reconcile.lock").read_text()


def test_a_group_has_its_own_policy_and_can_lift_no_revocation(world, upstream, gets):
    world.local("beta")
    world.policy(revoked=["stray"])
    override(world, "staging", policy={"unmanaged": "quarantine", "revoked": ["beta"]})
    for host in ("stg-1", "web-2"):
        write_files(world.root / "homes" / host / "skills", {"mine/SKILL.md": skill_md("mine")})
    assert (set(gets("stg-1")), set(gets("web-2"))) == ({"alpha"}, {"alpha", "beta", "mine"})
    assert set(world.plan("--host", "stg-1").json["revocations"]["added"]) == {"stray", "beta"}


def test_every_kind_can_be_overridden(world, gets):
    world.write("groups", {"staging": ["stg-*"]})
    write_files(world.state, {"ops.md": "Be brief.\n", "new.md": "Be kind.\n"})
    world.declare("personas", "ops", local="ops.md")
    world.declare("settings", "safe", values={"approvals": {"mode": "manual"}, "skills.disabled": ["x"]})
    world.declare("cron_jobs", "standup", schedule="0 9 * * *", prompt="Sum up.")
    world.declare("workers", "scout", preset="repo-read")
    changes = {
        "personas": {"ops": {"local": "new.md"}},
        "settings": {"safe": {"values": {"approvals.mode": "smart"}}},
        "cron_jobs": {"standup": {"schedule": "0 7 * * *"}},
        "workers": {"scout": {"toolsets": ["web"]}},
    }
    override(world, "staging", **changes)
    gets("stg-1")
    home = world.root / "homes/stg-1"
    config = yaml.safe_load((home / "config.yaml").read_text())
    assert (config["approvals"], config["skills"]["disabled"]) == ({"mode": "smart"}, ["x"])
    assert "0 7 * * *" in (home / "cron/jobs.json").read_text()
    assert '"web"' in (home / "reconciler/workers.json").read_text()
    cli("promote", "persona/ops", "--from", "staging")
    gets("web-1")
    assert (home / "SOUL.md").read_text() == (world.root / "homes/web-1/SOUL.md").read_text() == "Be kind.\n"


def test_a_servers_own_version_has_its_own_pin(world, gets):
    world.write("groups", {"staging": ["stg-*"]})
    declare_server(world, "files")
    tools = world.section("mcp_servers")["files"]["tools"]
    override(world, "staging", mcp_servers={"files": {"tools": tools, "resources": True}})
    cli("lock", code=1)
    lock = yaml.safe_load((world.state / "reconcile.lock").read_text())
    assert lock["overrides"]["staging"]["mcp_servers"] == lock["mcp_servers"]
    assert world.plan("--host", "stg-1", code=1).held == {"files": "awaiting_approval"}
    cli("approve", "mcp_server/files", "--group", "staging", "--reason", "read")
    cli("promote", "mcp_server/files", "--from", "staging")
    assert world.plan("--host", "web-1").actions("mcp_server") == {"files": "create"}


def test_groups_that_disagree_fail_the_check_and_stop_only_their_host(world, upstream, gets):
    world.write("groups", {**world.section("groups"), "gpu": ["*-gpu"]})
    world.local("beta")
    gets("stg-gpu")
    cli("update", "alpha", "--group", "staging")
    upstream.publish("alpha", "Three.\n")
    cli("update", "alpha", "--group", "gpu")
    (error,) = cli("check", "--json", code=2).json["errors"]
    assert "pin different versions of 'alpha', and a host is in both, such as stg-gpu" in error["message"]
    cli("revoke", "beta", "--reason", "leaks")
    assert (gets("stg-gpu", code=2), gets("stg-1")) == ({"alpha": "One."}, {"alpha": "Two."})
    world.write("groups", {**world.section("groups"), "gpu": ["*-gpu", "!staging"]})
    cli("check")


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"stagin": {"policy": {}}}, "Did you mean 'staging'?"),
        ({"staging": {"skills": {"alhpa": {"ref": "v2"}}}}, "Did you mean 'alpha'?"),
        ({"staging": {"skills": {"alpha": {"index": "nope"}}}}, "for the group staging, skills.alpha.index"),
        ({"staging": {"mcp_servers": {"new": {"command": "x"}}}}, "has no 'tools'"),
        ({"staging": {"tiers": {}}}, "unknown key 'tiers'"),
    ],
)
def test_a_wrong_override_is_an_error_at_its_line(world, upstream, sections, message):
    world.write("overrides", sections)
    error = cli("--plan", code=2).err
    assert message in error
    assert "overrides.yaml:" in error


def test_vendored_versions_need_no_upstream(world, upstream, gets, private_home, monkeypatch):
    cli("vendor")
    cli("update", "alpha", "--group", "canary")
    monkeypatch.setenv("XDG_CACHE_HOME", str(private_home / "empty"))
    with upstream.down():
        assert (gets("web-1"), gets("web-2")) == ({"alpha": "Two."}, {"alpha": "One."})
        cli("promote", "--from", "canary")
        assert gets("web-2") == {"alpha": "Two."}
    assert [path for path in read_files(world.state / "vault") if "SKILL" in path] == ["alpha/SKILL.md"]


def test_the_questions_know_each_version(world, upstream):
    cli("update", "alpha", "--group", "canary")
    assert [each["override"] for each in cli("list", "--json").json["skills"]] == [None, "canary"]
    assert [each["override"] for each in cli("list", "--host", "web-1", "--json").json["skills"]] == ["canary"]
    assert cli("why", "alpha", "--host", "web-1", "--json").json["override"] == "canary"
    assert cli("why", "alpha", "--json").json["own_versions"] == ["canary"]
    assert [each["group"] for each in cli("outdated", "--json").json["outdated"]] == [None]
    assert len({each["bom-ref"] for each in cli("sbom").json["components"]}) == 2


def test_two_skills_share_a_name(world, gets):
    web, db = world.upstream(), world.upstream("trusted-db")
    world.write("tiers", {"all": {"sources": ["git.example"], "approval": "auto", "sandbox": False}})
    world.write("groups", {"web": ["web-*"], "db": ["db-*"], "both": ["*-1"]})
    web.publish("deploy", "Web.\n")
    db.publish("deploy", "Database.\n")
    cli("add", "trusted/deploy", "--group", "web")
    web.publish("deploy", "Web again.\n")
    assert "clashes" in cli("add", "trusted-db/deploy", "--group", "both", code=2).err
    cli("add", "trusted-db/deploy", "--group", "db")
    world.declare("workers", "scout", skills=["deploy"], groups=["db"])
    cli("check")
    assert [gets(host) for host in ("web-1", "db-1", "x")] == [{"deploy": "Web."}, {"deploy": "Database."}, {}]
    cli("update", "deploy")
    assert gets("web-1") == {"deploy": "Web again."}
    groups = world.section("groups")
    world.write("groups", {**groups, "db": ["*-1"]})
    assert "a host can be in both, such as web-1" in cli("check", code=2).text
    world.write("groups", groups)
    cli("revoke", "deploy", "--reason", "leaks")
    assert gets("web-1") == gets("db-1") == {}


def test_a_declared_adoption_enrols_a_host_and_ends_no_later_hold(world):
    world.local("notes", "Ours.\n")
    world.declare("settings", "safe", values={"approvals.mode": "manual"})
    world.policy(on_drift="hold")
    write_files(
        world.home,
        {"skills/notes/SKILL.md": skill_md("notes", "Theirs.\n"), "config.yaml": "approvals: {mode: smart}\n"},
    )
    assert set(world.plan(code=1).held.values()) == {"conflict"}
    world.declare("skills", "notes", adopt=True)
    world.declare("settings", "safe", adopt=True)
    result = world.apply()
    assert (result.actions(), result.actions("setting")) == ({"notes": "adopt"}, {"approvals.mode": "adopt"})
    assert skill_md("notes", "Theirs.\n").encode() in world.rescued.values()
    write_files(
        world.home, {"skills/notes/SKILL.md": skill_md("notes", "Edit.\n"), "config.yaml": "approvals: {mode: smart}\n"}
    )
    assert world.apply(code=1).held == {"notes": "drift", "approvals.mode": "drift"}


def test_promoting_another_ref_leaves_a_held_back_group_where_it_is(world, upstream, gets):
    git(upstream.folder, "tag", "v2")
    override(world, "prod", skills={"alpha": {"index": "trusted"}})
    override(world, "canary", skills={"alpha": {"ref": "v2"}})
    cli("lock")
    cli("promote", "alpha", "--from", "canary")
    assert cli("lock", "--json").json["files"] == []
    assert (gets("web-2"), gets("stg-1")) == ({"alpha": "One."}, {"alpha": "Two."})
    assert "goes back in time" in cli("promote", "alpha", "--from", "prod").out


def test_a_skill_that_one_group_has_alone_goes_through_the_rings(world, upstream, gets):
    upstream.publish("beta")
    override(world, "canary", skills={"beta": {"index": "trusted", "groups": ["canary"]}})
    cli("lock")
    cli("promote", "beta", "--from", "canary", "--to", "staging")
    assert ("beta" in gets("stg-1"), "beta" in gets("web-2")) == (True, False)
    cli("promote", "beta", "--from", "staging")
    assert "beta" in gets("web-2")


@pytest.fixture
def namesakes(world):
    """`deploy` is the index one's for `web`, and the index two's for `db` and `cache`. Both have moved on."""
    world.write("tiers", {"all": {"sources": ["git.example"], "approval": "auto", "sandbox": False}})
    world.write("groups", {group: [f"{group}-*"] for group in ("web", "db", "cache", "lab")})
    for index, groups in (("one", ["web"]), ("two", ["db", "--group", "cache"])):
        upstream = world.upstream(index)
        upstream.publish("deploy", f"{index}\n")
        cli("add", f"{index}/deploy", "--group", *groups)
        upstream.publish("deploy", f"{index} again\n")


@pytest.mark.usefixtures("namesakes")
def test_a_third_namesake_displaces_no_other(gets):
    assert "more than once" in cli("add", "one/deploy", code=2).err
    cli("add", "one/deploy", "--group", "lab")
    assert [gets(host)["deploy"] for host in ("web-1", "db-1", "lab-1")] == ["one", "two", "one again"]


@pytest.mark.usefixtures("namesakes")
def test_an_index_or_a_group_names_only_its_own_namesake(gets):
    assert "--group" in cli("remove", "one/*", code=2).err
    assert "is for db, cache" in cli("remove", "deploy", "--group", "db", code=2).err
    assert [each["group"] for each in cli("update", "one/*", "--json").json["skills"]] == ["web"]
    cli("remove", "deploy", "--group", "web")
    assert [gets(host) for host in ("web-1", "db-1", "cache-1")] == [{}, {"deploy": "two"}, {"deploy": "two"}]
