from pathlib import Path

import pytest

from reconciler.model.findings import Finding
from reconciler.report.audit import rules_page
from reconciler.report.sarif import sarif
from tests.support.world import FAIL_TEXT, WARN_TEXT, cli, skill_md, write_files


def write_skills(**bodies):
    write_files("skills", {f"{name}/SKILL.md": skill_md(name, body) for name, body in bodies.items()})


def verdicts(result):
    return {entry["name"]: entry["verdict"] for entry in result.json["results"]}


def test_each_skill_gets_a_result_and_only_a_fail_exits_1(world):
    write_skills(good="Hi.\n", risky=WARN_TEXT, bad=FAIL_TEXT)
    result = cli("audit", "skills", "skills/good", "--json", code=1)
    assert verdicts(result) == {"bad": "FAIL", "good": "PASS", "risky": "WARN"}
    finding = result.json["results"][0]["findings"][0]
    assert (finding["rule"], finding["file"], finding["line"]) == ("secret-exfiltration", "SKILL.md", 6)
    assert verdicts(cli("audit", "skills/risky/SKILL.md", "--format", "json")) == {"risky": "WARN"}


def test_text_masks_secrets_escapes_controls_and_promises_nothing(world):
    token = "ghp_" + "q7Zk2Lm9" * 2 + "Vb4Nc8Xs1Rt6Wy3Pd5Hj"
    write_skills(leaky=f"\x1b[31m {token}\n", good="Hi.\n")
    text = cli("audit", "skills").out
    assert "WARN embedded-secret SKILL.md:5" in text
    assert "\\x1b[31m ghp_****" in text
    assert token[4:] not in text
    assert "safe" not in text


def test_a_refused_tree_fails_alone(world):
    write_skills(good="Hi.\n", linked="Hi.\n")
    Path("skills/linked/up").symlink_to("../good/SKILL.md")
    assert verdicts(cli("audit", "skills", "--json", code=1)) == {"good": "PASS", "linked": "FAIL"}


def test_a_name_that_differs_from_the_folder_is_lint(world):
    write_files(".hidden/folder", {"SKILL.md": skill_md("other")})
    (result,) = cli("audit", ".", "--json").json["results"]
    assert (result["verdict"], [finding["rule"] for finding in result["lint"]]) == ("PASS", ["format"])


@pytest.mark.parametrize(("path", "code"), [("absent", "not_found"), (".", "no_skills")])
def test_a_path_without_skills_is_bad_input(world, path, code):
    assert cli("audit", path, "--json", code=2).json["errors"][0]["code"] == code


def test_sarif_locates_each_finding(world):
    write_skills(risky=WARN_TEXT)
    (run,) = cli("audit", "skills", "--format", "sarif").json["runs"]
    (result,) = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("skills/risky/SKILL.md", 6)
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "download-and-run"


def test_sarif_takes_other_rules_and_no_prefix():
    (result,) = sarif([("", Finding("stale-lock", "FAIL", "a b.yaml", 1, "stale"))])["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "a%20b.yaml"


def test_the_rules_page_is_current():
    assert (Path(__file__).parents[2] / "docs/rules.md").read_text() == rules_page() + "\n"
