"""`extends`: a pinned base, and the revocations at its tip."""

import os
import shutil

import pytest
import yaml

from tests.support.capabilities import jobs_of
from tests.support.pulling import Signer
from tests.support.world import TIERS, Upstream, World, cli, git, snapshot, write_files


class Base(Upstream):
    """A repository with a desired state that `world` extends."""

    def __init__(self, world, name="baseline"):
        super().__init__(world.root / name, f"https://git.example/security/{name}")
        self.world = World(self.folder)
        self.world.write("policy", {})

    def revoke(self, *names):
        self.world.policy(revoked=list(names))
        return self.commit()


@pytest.fixture
def base(world):
    """With the local skill `rules`. The team has `alpha`."""
    base = Base(world)
    base.world.local("rules", "Rules.\n")
    base.world.policy(max_removals=5, on_drift="repair")
    base.commit()
    world.local("alpha", "Ours.\n")
    world.write("extends", [{"url": base.url, "ref": "main"}])
    cli("lock")
    return base


@pytest.fixture
def team(world, base, monkeypatch):
    """The team's state as a repository. Hosts are elsewhere, so that they do not find its directory."""
    monkeypatch.chdir(base.folder / ".git")
    team = Upstream(world.state, "https://git.example/team/fleet")
    team.commit()
    return team


def test_a_base_brings_every_kind_with_its_pins_and_files(world, base, gets):
    upstream = world.upstream()
    upstream.publish("shared", "One.\n")
    base.world.declare("indexes", "trusted", url=upstream.url)
    cli("add", "trusted/shared", "--state", base.world.state)
    write_files(base.world.state, {"ops.md": "Be brief.\n", "tidy.sh": "echo tidy\n"})
    base.world.declare("personas", "ops", local="ops.md")
    base.world.declare("cron_jobs", "tidy", schedule="0 9 * * *", script="tidy.sh", no_agent=True)
    base.commit()
    upstream.publish("shared", "Two.\n")
    assert gets("web-1") == {"alpha": "Ours.", "rules": "Rules."}
    assert [each["name"] for each in cli("outdated", "--json").json["bases"]] == ["base/baseline"]
    cli("update")
    assert gets("web-1") == {"alpha": "Ours.", "rules": "Rules.", "shared": "One."}
    assert (world.root / "homes/web-1/SOUL.md").read_text() == "Be brief.\n"
    assert world.lock == {}
    for command in ("check", "list", "sbom", "vendor", "show rules", "why rules", "why shared"):
        cli(*command.split())
    for command in ("update shared", "remove rules", "capture rules --home homes/web-1"):
        assert "base" in cli(*command.split(), code=2).err


def test_what_a_base_has_not_pinned_the_state_pins(world, base, gets):
    upstream = world.upstream()
    upstream.publish("shared", "One.\n")
    base.world.declare("indexes", "trusted", url=upstream.url)
    base.world.declare("skills", "shared", index="trusted")
    base.commit()
    cli("update")
    assert (list(world.lock), gets("web-1")["shared"]) == (["shared"], "One.")


def test_check_shows_a_move_and_all_that_it_brings(world, base, team, monkeypatch):
    monkeypatch.chdir(world.root)
    base.world.local("rules", "Other rules.\n")
    base.world.policy(max_removals=50)
    new = base.commit()
    assert cli("update", "base/baseline", "--json").json["bases"][0]["commit"] == new
    review = cli("check", "--base", "HEAD", "--json").json
    assert [(each["subject"], each["what"]) for each in review["trust_changes"]] == [
        ("policy.max_removals", "policy loosened"),
        ("base/baseline", "base moved"),
    ]
    assert "+Other rules." in review["changes"][0]["files"][0]["diff"]
    team.commit()
    lock = world.state / "reconcile.lock"
    lock.write_text(lock.read_text().replace(new, git(base.folder, "rev-parse", "HEAD~")))
    assert "! base/baseline  base moved back" in cli("check", "--base", "HEAD").out
    world.write("extends", [])
    cli("lock")
    assert "! base/baseline  base removed" in cli("check", "--base", "HEAD").out


def test_a_commit_that_is_not_on_the_ref_is_refused(world, base):
    pinned = git(base.folder, "rev-parse", "HEAD")
    git(base.folder, "checkout", "--quiet", "-b", "fork")
    lock = world.state / "reconcile.lock"
    lock.write_text(lock.read_text().replace(pinned, base.commit()))
    assert "not reachable from main" in cli("check", code=2).text
    cli("update")
    assert pinned in lock.read_text()


@pytest.mark.parametrize(
    ("section", "entries", "message"),
    [
        ("policy", {"max_removals": 6}, "policy.max_removals is 6, and a base sets 5"),
        ("overrides", {"lab": {"policy": {"on_drift": "hold"}}}, "overrides.lab.policy.on_drift is hold"),
        ("skills", {"alpha": {"local": "skills/alpha", "on_drift": "hold"}}, "skills.alpha.on_drift is hold"),
        ("skills", {"rules": {"local": "skills/alpha"}}, "differently at git.example/security/baseline//skills.yaml"),
        ("tiers", {"known": TIERS["trusted"]}, "tiers.known is given here"),
    ],
)
def test_a_state_cannot_loosen_or_replace(world, base, section, entries, message):
    world.write("groups", {"lab": ["lab-*"]})
    world.write(section, entries)
    error = cli("--plan", code=2).err
    assert message in error
    assert f"desired-state/{section}.yaml:" in error


def test_a_state_tightens_fills_and_overrides(world, base, gets):
    base.world.write("groups", {"lab": []})
    base.world.declare("skills", "rules", groups=["lab"])
    base.commit()
    cli("update")
    world.policy(max_removals=1, allow_waivers=True)
    world.write("groups", {"lab": ["lab-*"]})
    world.write("tiers", {"trusted": {**TIERS["trusted"], "sources": ["git.example/ours"]}})
    world.write("overrides", {"lab": {"skills": {"rules": {"category": "ops"}}}})
    gets("lab-1")
    assert (world.root / "homes/lab-1/skills/ops/rules/SKILL.md").exists()


def test_of_two_bases_the_stricter_holds_and_a_bases_base_counts(world, base, gets):
    root, other = Base(world, "root"), Base(world, "other")
    root.world.local("deep")
    root.world.policy(max_removals=0)
    root.commit()
    other.world.write("extends", [{"url": root.url}])
    cli("lock", "--state", other.world.state)
    other.commit()
    world.write("extends", [{"url": base.url, "ref": "main"}, {"url": other.url}])
    cli("lock")
    assert set(gets("web-1")) == {"alpha", "rules", "deep"}
    cli("remove", "alpha")
    root.revoke("rules")
    assert set(gets("web-1", code=1)) == {"alpha", "deep"}


def test_a_revocation_at_the_tip_needs_no_update_and_nothing_else_comes_with_it(world, base, team):
    world.apply("--state", team.url)
    base.world.local("rules", "Unreviewed.\n")
    write_files(base.world.state, {"later.yaml": "a_key_of_a_later_release: 1\n"})
    base.commit({"desired-state/policy.yaml": "policy:\n  revoked:\n    - alpha  # leaks\n"})
    assert "leaks" in cli("--plan", code=1).out
    assert world.apply(code=1).actions() == {"alpha": "remove"}
    before = snapshot(world.home)
    assert world.apply(code=1).json["changes"] == []
    assert snapshot(world.home) == before
    (base.world.state / "later.yaml").unlink()
    base.revoke()
    assert world.apply().actions() == {"alpha": "create"}


@pytest.mark.parametrize("cache", ["kept", "deleted"])
def test_an_outage_keeps_the_last_known_and_says_so(world, base, team, cache):
    base.revoke("alpha")
    world.apply("--state", team.url, code=1)
    if cache == "deleted":
        shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    with base.down():
        result = world.apply(code=1)
    assert (result.actions(), result.held) == ({}, {"alpha": "blocked"})
    assert any("are the last ones known" in error["message"] for error in result.json["errors"])


def test_an_outage_is_degraded_and_offline_is_a_warning(world, base):
    world.apply()
    with base.down():
        world.apply(code=3)
        assert "last ones known" in world.apply("--offline").json["warnings"][0]


@pytest.mark.parametrize("trouble", ["down", "invalid"])
def test_the_tip_is_read_while_the_teams_own_head_cannot_be_used(world, base, team, trouble):
    world.apply("--state", team.url)
    base.revoke("alpha")
    if trouble == "invalid":
        team.commit({"skills.yaml": "skills: [\n"})
        assert world.apply(code=1).actions() == {"alpha": "remove"}
    else:
        with team.down():
            assert world.apply(code=1).actions() == {"alpha": "remove"}


@pytest.mark.parametrize(
    "content", ["policy: [\n", "policy: {revoked: alpha}\n", "policy: {revoked: ['sha256:9a9a']}\n"]
)
def test_a_broken_tip_lifts_nothing_and_hides_no_other_file(world, base, content):
    world.local("beta")
    base.revoke("alpha")
    world.apply(code=1)
    base.commit({"desired-state/policy.yaml": content, "desired-state/more.yaml": "policy: {revoked: [beta]}\n"})
    result = world.apply(code=1)
    assert (result.actions(), len(result.json["errors"])) == ({"beta": "remove"}, 1)


@pytest.mark.parametrize("content", ["", "policy: {revoke: [alpha]}\n"])
def test_a_tip_that_is_no_valid_state_lifts_nothing(world, base, content):
    base.revoke("alpha")
    world.apply(code=1)
    base.commit({"desired-state/policy.yaml": content})
    result = world.apply(code=1)
    assert (result.actions(), "lifts no revocation" in result.json["warnings"][0]) == ({}, True)


def test_a_tip_revokes_for_a_group(world, base, gets):
    world.write("groups", {"prod": ["web-*"]})
    base.world.write("overrides", {"prod": {"policy": {"revoked": ["alpha"]}}})
    base.commit()
    assert (list(gets("web-1", code=1)), len(gets("dev-1"))) == (["rules"], 2)


def test_own_revocations_do_not_wait_for_a_base(world, base):
    world.apply()
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    with base.down():
        lock = (world.state / "reconcile.lock").read_bytes()
        cli("revoke", "alpha", "--reason", "leaks")
        assert (world.state / "reconcile.lock").read_bytes() == lock
        assert world.apply(code=None).actions() == {"alpha": "remove"}
    assert (world.skills / "rules/SKILL.md").exists()


def test_a_state_revokes_its_bases_skill(world, base, gets):
    base.revoke("old")
    cli("update")
    cli("revoke", "rules", "--reason", "not for us")
    assert yaml.safe_load((world.state / "policy.yaml").read_text()) == {"policy": {"revoked": ["rules"]}}
    assert list(gets("web-1")) == ["alpha"]
    assert cli("why", "old", "--json").json["commits"]["revocation"]["status"] == "inherited"


def test_with_signers_the_tip_cannot_take_a_revocation_back(world, base, team):
    signer = Signer(world.root, "release")
    signer.commit(team)
    base.revoke("alpha")
    world.apply("--state", team.url, "--allowed-signers", signer.allowed, code=1)
    base.revoke()
    assert world.apply(code=1).actions() == {}
    cli("update", "--state", world.state)
    signer.commit(team)
    assert world.apply().actions() == {"alpha": "create"}


def test_an_unpinned_base_is_a_stale_lock(world, base):
    world.write("extends", [{"url": base.url}])
    assert "extends.yaml:2:3: reconcile.lock is stale" in cli("--plan", code=2).err


@pytest.fixture
def lab(world, base, team):
    """The base has the group `lab`, and the team's host is in it."""
    base.world.write("groups", {"lab": ["lab-*"]})
    base.commit()
    cli("update", "--state", world.state)
    team.commit()
    world.apply("--state", team.url, "--host", "lab-1")


@pytest.mark.usefixtures("lab")
def test_a_groups_revocation_outlives_a_bad_head_and_a_rename_at_the_tip(world, base, team):
    base.world.write("overrides", {"lab": {"policy": {"revoked": ["alpha"]}}})
    base.commit()
    assert world.apply(code=1).actions() == {"alpha": "remove"}
    world.declare("skills", "typo", index="nowhere")
    team.commit()
    assert world.apply(code=1).actions() == {}
    base.world.write("groups", {"bench": ["lab-*"]})
    base.world.write("overrides", {"bench": {"policy": {"revoked": ["alpha"]}}})
    base.commit()
    assert world.apply(code=1).actions() == {}


@pytest.mark.usefixtures("lab")
def test_a_group_that_excludes_a_bases_group_revokes_nothing_from_that_one(world, team):
    world.write("groups", {"rest": ["!lab"]})
    world.write("overrides", {"rest": {"policy": {"revoked": ["alpha"]}}})
    team.commit()
    assert (world.apply().actions(), (world.skills / "alpha").is_dir()) == ({}, True)


@pytest.mark.usefixtures("lab")
def test_a_revocation_for_a_bases_group_does_not_wait_for_that_base(world, base, team):
    world.write("overrides", {"lab": {"policy": {"revoked": ["alpha"]}}})
    team.commit()
    shutil.rmtree(os.environ["XDG_CACHE_HOME"])
    with base.down():
        assert world.apply(code=None).actions() == {"alpha": "remove"}


def test_a_tip_cannot_lift_what_a_held_head_revokes_too(world, base, team):
    base.revoke("alpha")
    world.apply("--state", team.url, code=1)
    world.policy(revoked=["alpha"])
    world.upstream()
    world.declare("skills", "unpinned", index="trusted")
    team.commit()
    world.apply(code=1)
    base.revoke()
    with team.down():
        assert world.apply(code=1).actions() == {}


def test_a_bases_group_and_its_policy_cannot_be_escaped(world, base):
    base.world.write("groups", {"prod": ["!build-1"]})
    base.world.write("policy", {})
    base.world.write("overrides", {"prod": {"policy": {"on_drift": "repair", "allow_waivers": False}}})
    base.commit()
    cli("update")
    world.write("groups", {"build-1": ["*"]})
    assert "Rename the group" in cli("check", code=2).text
    world.write("groups", {})
    world.declare("skills", "alpha", on_drift="hold")
    assert "skills.alpha.on_drift is hold" in cli("check", code=2).text


def test_one_bases_override_cannot_loosen_anothers_policy(world, base):
    other = Base(world, "other")
    other.world.write("groups", {"all": ["*"]})
    other.world.write("overrides", {"all": {"policy": {"max_removals": 500}}})
    other.commit()
    world.write("extends", [{"url": base.url, "ref": "main"}, {"url": other.url}])
    assert "max_removals is 500, and a base sets 5" in cli("lock", code=2).err


def test_revoking_a_bases_skill_pauses_its_job(world, base):
    base.world.declare("cron_jobs", "tidy", schedule="0 9 * * *", prompt="Tidy up.", skills=["rules"])
    base.commit()
    cli("update")
    assert cli("revoke", "rules", "--reason", "not for us", "--json").json["paused_cron_jobs"] == ["cron_job/tidy"]
    world.apply()
    assert [job["enabled"] for job in jobs_of(world.home).values()] == [False]


def test_a_commit_beside_the_base_outdates_nothing_and_check_warns_of_the_tip(world, base):
    base.commit({"README.md": "About us.\n"})
    assert cli("update", "--json").json["files"] == []
    cli("outdated", "--exit-code")
    base.revoke("alpha")
    assert "revokes 'alpha'" in cli("check", "--json").json["warnings"][0]
