import pytest

from tests.support.world import FAIL_TEXT, cli, git, skill_md, snapshot


@pytest.fixture
def upstream(world):
    upstream = world.upstream()
    upstream.publish("alpha", files={"tests/check.txt": "x"})
    upstream.publish("beta")
    cli("add", "trusted/*")
    return upstream


def test_only_changed_content_moves_its_pin(world, upstream):
    before = world.lock
    tip = upstream.publish("beta", "Two.\n")
    cli("lock")
    assert world.lock == before
    cli("update")
    assert world.lock["alpha"] == before["alpha"]
    assert world.lock["beta"]["commit"] == tip


def test_a_new_exclude_is_pinned_at_the_same_commit(world, upstream):
    before = world.lock["alpha"]
    upstream.publish("alpha", "Two.\n")
    world.declare("skills", "alpha", exclude=["tests/**"])
    cli("lock")
    assert world.lock["alpha"]["commit"] == before["commit"]
    assert world.lock["alpha"]["digest"] != before["digest"]


@pytest.mark.parametrize("kind", ["tag", "commit", "short commit", "tag of digits"])
def test_a_ref_is_a_branch_a_tag_or_a_commit(world, upstream, kind):
    commit = upstream.publish("alpha", "Two.\n")
    git(upstream.folder, "tag", "--annotate", "--message", "Release", "1.10")
    git(upstream.folder, "tag", "20260101")
    upstream.publish("alpha", "Three.\n")
    ref = {"tag": "1.10", "commit": commit, "short commit": commit[:8], "tag of digits": "20260101"}[kind]
    (world.state / "skills.yaml").write_text(f"version: 1\nskills:\n  alpha: {{index: trusted, ref: {ref}}}\n")
    cli("lock")
    assert {name: (pin["ref"], pin["commit"]) for name, pin in world.lock.items()} == {"alpha": (ref, commit)}
    assert world.apply().actions() == {"alpha": "create"}


def test_a_commit_on_no_branch_or_tag_is_refused(world, upstream):
    stray = upstream.publish("alpha", "From a fork.\n")
    git(upstream.folder, "update-ref", "refs/pull/1/head", stray)
    git(upstream.folder, "reset", "--quiet", "--hard", "HEAD~")
    world.declare("skills", "alpha", ref=stray)
    assert "must be on a branch or a tag" in cli("lock", code=2).err


def test_update_keeps_the_pin_of_what_now_fails_or_is_gone(world, upstream):
    before = world.lock
    upstream.publish("alpha", FAIL_TEXT)
    upstream.commit({"skills/beta/SKILL.md": None})
    actions = {skill["name"]: skill["action"] for skill in cli("update", "--json", code=1).json["skills"]}
    assert actions == {"alpha": "refused", "beta": "skipped"}
    assert world.lock == before


def test_update_follows_a_skill_that_moved_upstream(world, upstream):
    upstream.commit({"skills/beta/SKILL.md": None, "moved/beta/SKILL.md": skill_md("beta")})
    cli("update", "beta")
    assert world.lock["beta"]["path"] == "moved/beta"


def test_an_outage_leaves_every_file(world, upstream):
    other = world.upstream("known")
    other.publish("gamma")
    cli("add", "known/gamma", code=1)
    upstream.publish("alpha", "Two.\n")
    before = snapshot(world.state)
    with other.down():
        cli("update", code=3)
    assert snapshot(world.state) == before


def test_lock_corrects_an_edited_verdict(world, upstream):
    lock = world.state / "reconcile.lock"
    original = lock.read_text()
    lock.write_text(original.replace("PASS", "WARN"))
    cli("lock")
    assert lock.read_text() == original


def test_two_pull_requests_that_update_neighbours_merge(world, upstream):
    git(world.state, "init", "--quiet")
    git(world.state, "add", "--all")
    git(world.state, "commit", "--quiet", "--message", "Start")
    for name in ("alpha", "beta"):
        upstream.publish(name, "Two.\n")
    for name in ("alpha", "beta"):
        git(world.state, "checkout", "--quiet", "-b", name, "main")
        cli("update", name)
        git(world.state, "commit", "--quiet", "--all", "--message", f"Update {name}")
    git(world.state, "merge", "--quiet", "--no-edit", "alpha")
    assert cli("update", "--json").json["files"] == []
