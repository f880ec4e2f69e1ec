import re

import pytest
import yaml

from tests.support.world import cli, git, read_files, snapshot, write_files

GITHUB = {".github/CODEOWNERS", ".github/workflows/reconcile-check.yml", ".github/workflows/reconcile-update.yml"}


@pytest.mark.parametrize(("arguments", "top"), [((), "."), (("team",), "team")])
def test_outside_a_repository(world, arguments, top):
    cli("init", *arguments)
    assert set(read_files(top)) >= GITHUB
    state = world.root / (arguments or ["desired-state"])[0]
    hints = [re.search(r"\$schema=(.*)", file.read_text())[1] for file in state.glob("*.yaml")]
    assert [(state / hint).is_file() for hint in hints] == [True] * 6
    cli("check", "--state", state)
    before = snapshot(world.root)
    assert cli("init", *arguments, "--json").json["files"] == []
    assert snapshot(world.root) == before


def test_the_github_files_go_to_the_top_and_name_the_folder(world):
    git(world.root, "init")
    cli("init", "ops/my state", "--owner", "@acme/ops", "--install-from", "git@git.example:tools/r.git@v1")
    files = read_files(world.root)
    assert files[".github/CODEOWNERS"].endswith(b"/ops/my\\ state/ @acme/ops\n/.github/ @acme/ops\n")
    assert yaml.safe_load(files[".github/workflows/reconcile-check.yml"])["env"] == {
        "RECONCILE_STATE": "ops/my state",
        "RECONCILER_URL": "https://git.example/tools/r.git@v1",
        "QUEUE_BASE": "${{ github.event.merge_group.base_sha }}",
    }


def test_what_exists_is_left_and_not_shadowed(world):
    world.local("style")
    write_files(world.root, {"CODEOWNERS": "* @acme/all\n"})
    result = cli("init", "--json").json
    assert set(result["files"]) == GITHUB - {".github/CODEOWNERS"}
    assert result["left"] == ["desired-state", "CODEOWNERS"]


@pytest.mark.parametrize(
    "option", [("--owner", "ops"), ("--install-from", "https://u:p@git.example/r"), ("--install-from", "./r")]
)
def test_a_bad_option_writes_nothing(world, option):
    cli("init", *option, code=2)
    assert read_files(world.root) == {}


def test_gitlabs_own_pipeline_is_left_and_told_what_to_include(world):
    write_files(world.root, {".gitlab-ci.yml": "stages: [test]\n"})
    result = cli("init", "--forge", "gitlab", "--owner", "@acme/ops", "--json").json
    assert "Add `local: .gitlab/reconcile.yml` to the `include` of .gitlab-ci.yml." in result["to_do"]
    assert (world.root / ".gitlab/CODEOWNERS").read_text().endswith("/.gitlab/ @acme/ops\n/.gitlab-ci.yml @acme/ops\n")
    assert (result["left"], (world.root / ".github").exists()) == ([".gitlab-ci.yml"], False)


def test_with_no_forge_only_the_state_is_written(world):
    result = cli("init", "--forge", "none", "--json").json
    assert ({file.split("/")[0] for file in result["files"]}, result["to_do"]) == ({"desired-state"}, [])


@pytest.mark.parametrize("url", ["git@git.example:tools/r@v1", "git+ssh://git@git.example:2222/tools/r@v1"])
def test_an_ssh_url_becomes_https_and_that_is_said(world, url):
    to_do = cli("init", "--install-from", url, "--owner", "@ops", "--json").json["to_do"]
    assert to_do == ["A runner has no SSH key, so see that it can fetch https://git.example/tools/r@v1."]
