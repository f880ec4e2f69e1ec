import json
import os
import shutil

import pytest

from benchmarks.discover_quality.__main__ import TASKS, plain_bm25, product, score
from tests.dispatch.steps import discover, found, install, refresh, vet
from tests.support.prerequisites import corpus
from tests.support.world import cli, skill_md, snapshot, write_files

CACHE = "Runs a Redis cache. Don't use for spreadsheets."


@pytest.fixture
def trusted(world):
    upstream = world.upstream()
    upstream.publish("caching", description=CACHE)
    upstream.publish("timeouts", description="Debugs Lambda timeouts.")
    world.apply()
    refresh()
    return upstream


def catalogues(private_home):
    return list(private_home.glob(".cache/*/catalogues/index-*"))


def test_it_needs_no_checkout_or_network_and_leaves_the_home_alone(world, trusted):
    shutil.rmtree(world.state)
    before = snapshot(world.home)
    with trusted.down():
        (candidate,) = discover("my function keeps timing out")["candidates"]
    assert candidate.pop("score") > 0
    assert candidate == {
        "name": "timeouts",
        "trust": "trusted",
        "tier": 2,
        "sandbox_code": False,
        "repo": trusted.url,
        "identifier": "trusted/timeouts",
        "source_org": "trusted",
        "description": "Debugs Lambda timeouts.",
        "local": False,
        "location": "index",
    }
    assert snapshot(world.home) == before


@pytest.mark.parametrize("task", ["", "bake bread", "spreadsheets", '" OR * NEAR(', "\udcff 日本語", "x " * 9999])
def test_nothing_matched_is_a_result(trusted, task):
    assert "Nothing matched" in cli("discover", "--task", task).out


def test_search_syntax_is_text(trusted):
    assert found('name:"redis* AND (cache') == ["trusted/caching"]


def test_identical_copies_appear_once_as_the_most_trusted_or_the_local_one(world, trusted):
    world.upstream("known").publish("caching", description=CACHE)
    world.apply()
    refresh()
    assert found("redis") == ["trusted/caching"]
    install(world, "known/caching")
    assert [(c["identifier"], c["local"], c["tier"]) for c in discover("redis")["candidates"]] == [
        ("known/caching", True, 3)
    ]


def test_a_local_skill_wins_a_tie(world, trusted):
    world.local("zoning", description=CACHE)
    world.apply()
    first, second = discover("redis")["candidates"]
    assert (first["identifier"], first["tier"], first["score"]) == ("local/zoning", 1, second["score"])


def test_the_project_orders_matches_and_adds_none(world, trusted):
    trusted.publish("client-a", description="A Redis client for Python.")
    trusted.publish("client-b", description="A Redis client for Swift.")
    refresh()
    write_files(world.root, {"app/main.swift": "", "tool/pyproject.toml": ""})
    assert found("redis client", "--repo", "app", "--top", "1") == ["trusted/client-b"]
    assert found("redis client", "--repo", "tool", "--top", "1") == ["trusted/client-a"]
    assert found("bake bread", "--repo", "app") == []


@pytest.mark.parametrize(
    ("harm", "word"), [(os.unlink, "missing"), (lambda file: file.write_text("junk" * 99), "damaged")]
)
def test_without_a_catalogue_local_skills_are_searched(trusted, private_home, harm, word):
    vet("caching")
    harm(*catalogues(private_home))
    result = discover("redis or lambda")
    assert [(c["name"], c["location"]) for c in result["candidates"]] == [("caching", "vault")]
    assert word in result["warnings"][0]


def test_a_stale_catalogue_is_said(trusted, private_home):
    os.utime(*catalogues(private_home), (0, 0))
    assert "stale" in discover("redis")["warnings"][0]


def test_a_home_without_any_state_has_its_own_skills(world):
    for description in ("Draws charts.", CACHE):
        write_files(world.skills, {"data/mine/SKILL.md": skill_md("mine", description=description)})
        result = discover("redis")
        assert result["count"] == (description == CACHE)
    assert "only local skills" in result["warnings"][0]


def test_a_named_state_cannot_lift_the_hosts_revocations(world, trusted):
    world.policy(revoked=[vet("caching")["digest"]])
    world.apply()
    world.policy(revoked=[])
    assert found("redis", "--state", world.state) == []


def test_a_snapshot_is_searched_and_never_trusted_or_fetched(world, trusted):
    listed = {"name": "diagrams", "description": "Draws things.", "tags": ["uml"], "repo": trusted.url}
    write_files(world.state, {"hub.json": json.dumps({"version": 1, "skills": [listed]})})
    world.declare("indexes", "hub", snapshot="hub.json")
    world.apply()
    shutil.rmtree(world.state)
    assert [(c["identifier"], c["trust"]) for c in discover("uml")["candidates"]] == [("hub/diagrams", "untrusted")]
    assert "snapshot" in vet("hub/diagrams", code=2)["error"]


def test_real_skills_are_found_from_everyday_words(tmp_path):
    ours, plain = product(corpus(), tmp_path), plain_bm25(corpus())
    precise = score(ours, TASKS / "held_out.tsv")[""]
    assert precise.sure_and_right >= 0.85 * precise.answerable
    assert precise.in_three >= 0.95 * precise.answerable
    everyday, baseline = (score(search, TASKS / "everyday.tsv") for search in (ours, plain))
    assert everyday["everyday"].first >= baseline["everyday"].first
    assert everyday["everyday"].in_ten >= baseline["everyday"].in_ten
    assert everyday["unrelated"].wrongly_sure <= 0.15 * everyday["unrelated"].unrelated


@pytest.fixture
def office(trusted):
    trusted.publish("pptx", description="Use for any .pptx file: slide decks, pitch decks and presentations.")
    trusted.publish("pdf", description="Reads, merges and splits PDF files.")
    trusted.publish(
        "docx", "Set the date with utils.py.\n", description="Edits Word documents, and can fix their dates."
    )
    trusted.publish("cpp", description="Tidies C++ sources. 整理会议纪要。")
    refresh()


@pytest.mark.usefixtures("office")
@pytest.mark.parametrize(
    ("task", "name"),
    [
        ("make slides for the quarterly board meeting", "pptx"),
        ("合并PDF", "pdf"),
        ("会议纪要", "cpp"),
        ("ＰＤＦ", "pdf"),  # noqa: RUF001
        ("c++", "cpp"),
    ],
)
def test_words_around_the_subject_do_not_hide_it(task, name):
    assert found(task) == [f"trusted/{name}"]


@pytest.mark.usefixtures("office")
def test_a_weak_match_is_related_and_never_vetted():
    task = "fix the off-by-one in the loop of parse_header in utils/date.py, which skips the last row"
    result = discover(task)
    assert (result["count"], result["related"][0]["identifier"]) == (0, "trusted/docx")
    vetting = cli("vet", "--json", "--task", task).json
    assert vetting["results"] == []
    assert "--name: trusted/docx" in vetting["warnings"][0]


@pytest.mark.usefixtures("office")
def test_related_matches_fill_the_list():
    result = discover("merge PDF files", "--top", "2")
    assert [[hit["name"] for hit in result[key]] for key in ("candidates", "related")] == [["pdf"], ["pptx"]]
    assert "Related:" in cli("discover", "merge PDF files").out


def test_a_large_catalogue_gives_up_its_best_match(world):
    crowd = [{"name": f"service-{n}", "description": "Deploys a service with a cache."} for n in range(2000)]
    crowd.insert(1500, {"name": "wanted", "description": "Deploys a Redis cache."})
    world.declare("indexes", "hub", snapshot="hub.json")
    write_files(world.state, {"hub.json": json.dumps(crowd)})
    assert found("deploy a redis cache")[0] == "hub/wanted"
    assert len(found("deploy a service", "--top", "20")) == 20


@pytest.mark.parametrize("task", ["lamda timeouts", "lambad dies", "my lambda is stuck"])
def test_a_product_is_known_in_lower_case_and_mistyped(trusted, task):
    trusted.publish("debugging-lambda", description="Finds what ails a Lambda function.")
    refresh()
    result = discover(task)
    assert result["candidates"]
    assert "debugging-lambda" in [hit["name"] for hit in (*result["candidates"], *result["related"])]


def test_sharing_only_a_cloud_is_no_match(world):
    world.local("aws-iam", description="Writes policies for AWS.", body="Redis and a cache are elsewhere.\n")
    world.apply()
    assert found("Redis cache on AWS") == []
    assert found("a policy on AWS") == ["local/aws-iam"]


def test_a_skill_for_another_cloud_needs_more_than_a_shared_word(world):
    world.local("stages", description="Ships a Function on AWS.")
    world.local("others", description="Mentions Azure and Bicep in passing, in a text about AWS and only AWS.")
    world.apply()
    assert "local/stages" not in found("deploy an Azure Function with Bicep")
