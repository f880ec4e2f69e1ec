"""`add` of a site's addresses, and what `check` asks of it."""

import pytest

from tests.support.web import Page
from tests.support.world import cli, git
from tests.well_known.publishing import Publisher


@pytest.mark.parametrize(
    ("ending", "names"),
    [
        ("", ["alpha", "beta"]),
        ("/agent-skills/", ["alpha", "beta"]),
        ("/agent-skills/index.json", ["alpha", "beta"]),
        ("/agent-skills/beta/SKILL.md", ["beta"]),
        ("/agent-skills/beta.tar.gz", ["beta"]),
    ],
)
def test_a_pasted_address(world, ending, names):
    world.write("skills", {})
    with Publisher() as site:
        site.publish("alpha")
        site.publish("beta")
        cli("add", f"{site.url}/.well-known{ending}", code=1)
    assert list(world.lock) == names
    assert [index["type"] for index in world.section("indexes").values()] == ["well-known"]
    assert sorted(path.name for path in (world.state / "vault").glob("[!.]*")) == names


def test_a_pattern_skips_an_artifact_with_another_digest(world, site):
    site.publish("alpha")
    site.publish("beta")
    (path,) = (path for path in site.pages if "beta" in path)
    site.pages[path] = Page(b"Something else.\n")
    assert [each["name"] for each in cli("add", "docs/*", "--json", code=1).json["skipped"]] == ["beta"]
    assert list(world.lock) == ["alpha"]


def test_check_asks_the_site_though_the_cache_has_the_pin(world, site):
    site.publish("alpha")
    git(world.root, "init", "--quiet")
    git(world.root, "add", "desired-state")
    git(world.root, "commit", "--quiet", "--message", "Start")
    cli("add", "docs/alpha")
    assert cli("check", "--base", "HEAD", "--json").json["warnings"] == []
    site.publish("alpha", "Two.\n")
    assert cli("check", "--base", "HEAD", "--json", code=1).held == {"alpha": "bad_revision"}
    assert "its origin is not proven" in cli("check").out
    assert "vcs" not in cli("sbom").out
