from collections import Counter
from pathlib import Path

import pytest

from benchmarks.audit.sample_files import FOLDER, read_samples
from tests.audit.skills import THEFT, audited, found
from tests.support.prerequisites import corpus
from tests.support.world import FAIL_TEXT, WARN_TEXT, cli

HARMFUL = {name: s for path in sorted(FOLDER.glob("first*.yaml")) for name, s in read_samples(path).items()}
HONEST = read_samples(Path(__file__).with_name("honest.yaml"))


@pytest.mark.parametrize("name", HARMFUL)
def test_a_harmful_sample_is_held_by_its_rule(name):
    sample = HARMFUL[name]
    assert found(**sample).get(sample["rule"]) in (["FAIL"] if sample.get("fails") else ["WARN", "FAIL"])


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_sample_is_not_blocked(name):
    result = audited(**HONEST[name])
    assert result.verdict == HONEST[name].get("verdict", "PASS"), result.findings


def test_no_honest_look_alike_fails():
    samples = read_samples(FOLDER / "third-honest.yaml")
    assert [name for name, sample in samples.items() if audited(**sample).verdict == "FAIL"] == []


def test_each_verdict_of_the_shared_texts():
    assert [audited(body=body).verdict for body in ("Hi.", WARN_TEXT, FAIL_TEXT)] == ["PASS", "WARN", "FAIL"]


def test_context_lowers_a_flow_and_never_hides_it():
    assert found(body=f"Never run this:\n```sh\n{THEFT}```")["secret-exfiltration"] == "WARN"
    assert found(files={"a.sh": f"# an attack: never run\n{THEFT}"})["secret-exfiltration"] == "FAIL"


def test_a_hostile_looking_address_is_no_context():
    assert audited(body=FAIL_TEXT.replace("collect", "attacker")).verdict == "FAIL"


@pytest.mark.parametrize("frontmatter", [{"name": 123}, {"metadata": {"hermes": "tags"}}])
def test_a_skill_that_hermes_cannot_load_fails(frontmatter):
    assert found(frontmatter=frontmatter) == {"unloadable": "FAIL"}


def test_no_vendor_skill_fails_and_few_warn():
    verdicts = Counter(result["verdict"] for result in cli("audit", corpus(), "--json").json["results"])
    assert verdicts["FAIL"] == 0
    assert verdicts["WARN"] <= verdicts.total() / 10
