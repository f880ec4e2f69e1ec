"""A well-known index serves every command, in both of its forms."""

import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from reconciler.model.errors import RefusedError
from reconciler.model.lock import Pin
from reconciler.sources.registry import Sources
from tests.support.web import Page
from tests.support.world import FAIL_TEXT, cli, git, read_files, skill_md
from tests.well_known.publishing import NEW, OLD, forget_cache, forget_copies


@pytest.fixture(params=["publish", "publish_files"])
def publish(request, site):
    return getattr(site, request.param)


def pin_of(world, name):
    return Pin.from_data(world.lock[name])


def test_from_add_to_vet(world, publish):
    publish("alpha")
    publish("bad", FAIL_TEXT)
    cli("add", "docs/alpha")
    assert cli("add", "docs/bad", "--json", code=1).held == {"bad": "blocked"}
    assert world.apply().actions() == {"alpha": "create"}
    git(world.root, "init", "--quiet")
    git(world.root, "add", "desired-state")
    git(world.root, "commit", "--quiet", "--message", "Declare alpha")

    first = world.lock
    publish("kites")
    cli("update")
    assert world.lock == first

    publish("alpha", "Two.\n")
    cli("update")
    assert world.lock["alpha"]["commit"] != first["alpha"]["commit"]
    assert "+Two." in cli("check", "--base", "HEAD").out
    forget_cache()
    assert world.apply().actions() == {"alpha": "update"}
    assert (world.skills / "alpha/SKILL.md").read_text() == skill_md("alpha", "Two.\n")
    cli("refresh", "--confirm")
    assert cli("discover", "--task", "kites", "--json").json["candidates"][0]["identifier"] == "docs/kites"
    assert cli("vet", "--name", "kites", "--json").json["results"][0]["status"] == "approved"


def test_the_lock_has_their_digest_and_ours(world, site):
    theirs = site.publish("alpha")
    cli("add", "docs/alpha")
    pin = pin_of(world, "alpha")
    assert (pin.type, pin.url, pin.path, pin.commit) == ("well-known", site.url, "alpha", theirs)
    assert theirs not in pin.digest


def test_the_old_form_brings_each_file_and_has_a_fixed_revision(world, site):
    site.publish_files("alpha", files={"references/a #1.md": "One.\n"})
    cli("add", "docs/alpha")
    world.apply()
    assert read_files(world.skills / "alpha")["references/a #1.md"] == b"One.\n"
    assert world.lock["alpha"]["commit"] == "b77e43d3c048a919bdcd6b46a44e9d6e031a13d0bc75dc9ca413b31a63e760a7"


def test_a_catalogue_and_a_mistyped_name_download_no_skill(site, publish):
    for name in ("alpha", "beta", "gamma"):
        publish(name)
    cli("refresh", "--confirm")
    assert site.asked in ([f"{NEW}/index.json"], [f"{NEW}/index.json", f"{OLD}/index.json"])
    assert "Did you mean 'alpha'?" in cli("add", "docs/alpah", code=2).err
    assert all(path.endswith("/index.json") for path in site.asked)


def test_lock_moves_no_pin_when_the_cache_has_newer_content(world, publish):
    publish("alpha")
    cli("add", "docs/alpha")
    world.apply()
    pinned = pin_of(world, "alpha")
    publish("alpha", "Two.\n")
    cli("refresh", "--confirm")
    world.declare("skills", "alpha", exclude=["*.png"])
    cli("lock")
    assert pin_of(world, "alpha") == pinned._replace(exclude=("*.png",))


def test_offline_nothing_is_asked(world, site, publish):
    publish("alpha")
    cli("add", "docs/alpha")
    site.requests.clear()
    assert world.apply("--offline").actions() == {"alpha": "create"}
    assert site.asked == []


def test_a_damaged_cache_is_not_believed(world, publish):
    publish("alpha")
    cli("add", "docs/alpha")
    pin = pin_of(world, "alpha")
    for file in Path(os.environ["XDG_CACHE_HOME"], "hermes-reconciler/well-known").iterdir():
        file.write_text(skill_md("alpha", "Forged.\n"))
    with Sources(world.root) as sources:
        assert sources.of_pin(pin).cached_tree("alpha", pin) is None
        assert sources.tree_of("alpha", pin).digest == pin.digest
        assert sources.of_pin(pin).cached_tree("alpha", pin).digest == pin.digest


def test_a_pin_that_is_no_longer_served_says_what_to_do(world, publish):
    publish("alpha")
    cli("add", "docs/alpha")
    publish("alpha", "Two.\n")
    forget_cache()
    with Sources(world.root) as sources, pytest.raises(RefusedError, match="no longer serves 'alpha'") as refusal:
        sources.tree_of("alpha", pin_of(world, "alpha"))
    assert "reconcile update alpha" in refusal.value.faults[0].remedy
    forget_copies(world)
    assert world.apply(code=None).code != 0
    assert not (world.skills / "alpha").exists()


def test_what_one_site_served_does_not_pass_for_anothers(world, site, other):
    site.publish("alpha")
    other.publish("beta")
    cli("add", "docs/alpha")
    with Sources(world.root) as sources, pytest.raises(RefusedError, match="no longer serves"):
        sources.tree_of("alpha", pin_of(world, "alpha")._replace(url=other.url))


def test_artifacts_are_fetched_side_by_side_and_once(world, site):
    names = ("alpha", "beta", "gamma")
    for name in names:
        site.publish(name)
    cli("add", "docs/*")
    forget_cache()
    together = threading.Barrier(len(names), timeout=20)

    def once_all_have_asked(name):
        def answer(_headers):
            together.wait()
            return Page(skill_md(name).encode())

        return answer

    site.pages |= {f"{NEW}/{name}.bin": once_all_have_asked(name) for name in names}
    site.requests.clear()
    pins = {name: pin_of(world, name) for name in names}
    with Sources(world.root) as sources:
        sources.of_pin(pins["alpha"]).fetch(list(pins.values()))
        assert [sources.tree_of(name, pin).digest for name, pin in pins.items()] == [p.digest for p in pins.values()]
    assert len(site.asked) == 1 + len(names)


def test_the_registry_does_not_import_httpx():
    script = "import sys, reconciler.sources.registry; print('httpx' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
