"""A source, an agent or a kind is one module and one line of a registry. These three exist only here."""

import json
from pathlib import Path

import pytest

from reconciler.kinds.registry import KINDS
from reconciler.model.errors import DegradedError
from reconciler.model.frontmatter import frontmatter_of
from reconciler.model.lock import Origin
from reconciler.plan.inputs import Reading
from reconciler.plan.kind import About, Decided, ValueKind
from reconciler.plan.values import Wish, plan_wishes
from reconciler.sources.catalogue import Entry
from reconciler.sources.folder import read_folder
from reconciler.sources.registry import SOURCES
from reconciler.sources.source import Offer, catalogue_of
from reconciler.targets.flat import flat_agent, top_level_strangers
from reconciler.targets.registry import AGENTS
from tests.support.world import FAIL_TEXT, cli, git, skill_md, write_files


class Releases:
    """A directory of numbered releases, each a directory of skills."""

    history = None

    def __init__(self, access):
        self.url, self.folder = access.location, Path(access.location)

    def latest(self, ref):
        if not self.folder.is_dir():
            raise DegradedError("unreachable", f"{self.url} is not mounted")
        return max(path.name for path in self.folder.iterdir())

    def offers(self, ref, revision, path):
        trees = {skill.name: read_folder(skill.name, skill) for skill in (self.folder / revision).iterdir()}
        return {
            name: [Offer(name, Origin(self.url, revision, name), tree.digest, frontmatter_of(tree))]
            for name, tree in trees.items()
        }

    def tree(self, name, origin, ref, exclude):
        return read_folder(name, self.folder / origin.commit / origin.path, exclude)

    def passed_over(self, ref, revision, path):
        return ()

    def fetch(self, pins):
        pass

    def cached_tree(self, name, pin):
        return None

    def catalogue(self, ref, revision, path):
        return catalogue_of(
            self.offers(ref, revision, path), lambda offer: Entry(offer.name, offer.frontmatter.description)
        )

    def close(self):
        pass


def test_a_new_source_serves_every_command(world, monkeypatch):
    monkeypatch.setitem(SOURCES, "releases", Releases)
    releases = world.root / "releases"
    write_files(releases, {"1.0/alpha/SKILL.md": skill_md("alpha"), "1.0/bad/SKILL.md": skill_md("bad", FAIL_TEXT)})
    world.declare("indexes", "shelf", url=str(releases), type="releases")
    world.declare("tiers", "mounted", sources=[str(releases)], approval="auto", sandbox=False)

    cli("add", "shelf/alpha")
    assert (world.lock["alpha"]["type"], world.lock["alpha"]["commit"]) == ("releases", "1.0")
    assert cli("add", "shelf/bad", "--json", code=1).held == {"bad": "blocked"}
    assert world.apply().actions() == {"alpha": "create"}
    git(world.root, "init", "--quiet")
    git(world.root, "add", "desired-state")
    git(world.root, "commit", "--quiet", "--message", "Declare alpha")

    files = {"1.1/alpha/SKILL.md": skill_md("alpha", "Two.\n"), "1.1/kites/SKILL.md": skill_md("kites")}
    write_files(releases, files)
    cli("update")
    assert "+Two." in cli("check", "--base", "HEAD").out
    assert world.apply().actions() == {"alpha": "update"}
    cli("refresh", "--confirm")
    assert cli("discover", "--task", "kites", "--json").json["candidates"][0]["identifier"] == "shelf/kites"
    assert cli("vet", "--name", "kites", "--json").json["results"][0]["status"] == "approved"

    releases.rename(world.root / "unmounted")
    assert "is not mounted" in cli("update", code=3).err
    cli("rollback")
    assert (world.skills / "alpha/SKILL.md").read_text() == skill_md("alpha")


def test_a_type_of_source_that_is_not_registered_is_refused_at_its_line(world):
    world.declare("indexes", "shelf", url="https://git.example/shelf", type="gitt")
    (error,) = world.plan(code=2).json["errors"]
    assert (error["remedy"], error["file"]) == ("Did you mean 'git'?", "desired-state/indexes.yaml")


def test_a_new_agent_gets_skills(world, private_home, monkeypatch):
    agent = flat_agent(
        name="quill", title="Quill", default_root="~/.quill", survey=top_level_strangers, cautions=lambda *_: ()
    )
    monkeypatch.setitem(AGENTS, "quill", agent)
    world.local("alpha")
    world.declare("targets", "quill")
    world.policy(targets=["quill"])
    world.apply()
    assert (private_home / ".quill/skills/alpha/SKILL.md").read_text() == skill_md("alpha")
    world.policy(revoked=["alpha"])
    world.apply(code=1)
    assert not (private_home / ".quill/skills/alpha").exists()


def read_motto(target, _owned):
    file = target.root / "motto.json"
    return Reading(json.loads(file.read_text()) if file.exists() else {})


def write_motto(target, changes, _owned, _rescue):
    write_files(target.root, {"motto.json": json.dumps({change.name: change.after for change in changes})})


MOTTO = ValueKind(
    about=About(name="motto", heading="Mottoes"),
    read=read_motto,
    plan=lambda scene: plan_wishes(scene, {"motto": Wish(scene.wanted.desired.name, adopt=False, repair=True)}),
    write=write_motto,
)


@pytest.fixture
def register():
    before = list(KINDS)
    yield KINDS.append
    KINDS[:] = before


def test_a_new_kind_is_planned_applied_and_watched(world, register):
    register(MOTTO)
    world.write("name", "festina-lente")
    assert "Mottoes\n  + motto" in cli("--apply").out
    assert json.loads((world.home / "motto.json").read_text()) == {"motto": "festina-lente"}
    (world.home / "motto.json").unlink()
    assert [drift["kind"] for drift in cli("status", "--json").json["drift"]] == ["motto"]
    assert 'kind="motto"} 1' in cli("status", "--format", "prometheus").out
    assert world.apply().actions("motto") == {"motto": "repair"}


@pytest.mark.parametrize("command", [["--plan"], ["--plan", "--json"], ["--apply"]], ids=" ".join)
def test_a_change_that_no_kind_handles_is_an_error(world, register, monkeypatch, command):
    monkeypatch.setattr("tempfile.tempdir", str(world.root))
    stray = MOTTO._replace(plan=lambda scene: Decided([scene.change("x", "create")._replace(kind="mcp")], {}))
    register(stray)
    world.local("alpha")
    assert "this is a bug" in cli(*command, code=70).text
    assert not world.skills.exists()
