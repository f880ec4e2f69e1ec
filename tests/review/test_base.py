"""What a pull request is compared with."""

import shlex
import shutil

from tests.support.world import cli, git


def actions(result):
    return {change["name"]: change["action"] for change in result.json["changes"]}


def test_later_work_on_the_base_is_not_the_pull_requests(pr, world):
    git(world.root, "checkout", "--quiet", "main")
    world.local("theirs")
    pr.commit()
    git(world.root, "checkout", "--quiet", "change")
    world.local("ours")
    assert actions(pr.check()) == {"ours": "added"}


def test_a_shallow_checkout_is_told_what_to_fetch(pr, world, monkeypatch):
    world.local("ours")
    pr.commit()
    git(world.root, "clone", "--quiet", "--depth=1", f"file://{world.root}", "ci")
    monkeypatch.chdir("ci")
    (error,) = cli("check", "--base", "origin/main", "--json", code=2).json["errors"]
    git(".", *shlex.split(error["remedy"].partition("git ")[2]))
    assert actions(cli("check", "--base", "origin/main", "--json")) == {"ours": "added"}


def test_without_a_valid_base_everything_is_new(pr, world):
    world.policy(unknown=1)
    pr.merge()
    world.write("policy", {})
    result = pr.check()
    assert actions(result) == {"deploy": "added"}
    assert "invalid" in result.json["warnings"][0]
    git(world.root, "rm", "-r", "--cached", "--force", "desired-state")
    git(world.root, "commit", "--allow-empty", "--message", "No state")
    assert cli("check", "--base", "HEAD", "--json").json["trust_changes"][0]["what"] == "new index"


def test_a_base_whose_commit_is_gone_does_not_block_the_repair(pr, private_home):
    pr.upstream.publish("deploy", "Rewritten.\n")
    git(pr.upstream.folder, "reset", git(pr.upstream.folder, "commit-tree", "-m", "Anew", "HEAD^{tree}"))
    cli("update")
    assert "-Say hello." in pr.check("text").out
    shutil.rmtree(private_home / ".cache")
    report = pr.check("text").out
    assert "+Rewritten." in report
    assert "all of it is shown as new" in report


def test_local_changes_and_removals(pr, world):
    world.local("style")
    pr.merge()
    world.local("style", "Be brief.\n")
    cli("remove", "deploy")
    assert actions(pr.check()) == {"deploy": "removed", "style": "updated"}
    assert "+Be brief." in pr.check("markdown").out


def test_a_pin_that_goes_back_says_so(pr, world):
    old = world.lock["deploy"]
    pr.upstream.publish("deploy", "Fixed.\n")
    cli("update")
    pr.merge()
    pr.edit_pin(**old)
    assert "Goes back in time, undoing 1 upstream commit" in pr.check("text").out
