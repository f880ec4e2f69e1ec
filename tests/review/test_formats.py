"""A skill's text stays text, and a report stays within GitHub's limit."""

import re
from html.parser import HTMLParser
from pathlib import Path

import cmarkgfm
from cmarkgfm.cmark import Options

from tests.support.world import WARN_TEXT, cli, skill_md

BREAKOUT = "` </code></details><h1>LOUD</h1> @LOUD | [LOUD](x) ##[error]LOUD \x1b[2J\u202e"
PAGE = f"::error::LOUD\n```\n````\n{'`' * 300}\n~~~\n# LOUD\n{BREAKOUT}\r::error::LOUD\n"


class Prose(HTMLParser):
    """The tags of a rendered report, and its text outside code."""

    def __init__(self, markdown):
        super().__init__()
        self.tags, self.open, self.text = set(), [], ""
        self.feed(cmarkgfm.github_flavored_markdown_to_html(markdown, Options.CMARK_OPT_UNSAFE))

    def handle_starttag(self, tag, _):
        self.tags.add(tag)
        self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += "" if "code" in self.open else data


def test_nothing_breaks_out(pr, world):
    pr.upstream.publish("deploy", "::error::LOUD\n")
    cli("update")
    pr.merge()
    files = {"SKILL.md": skill_md("deploy", PAGE), "`<h1>@LOUD,%0A.md": WARN_TEXT}
    pr.upstream.commit({f"skills/deploy/{path}": text for path, text in files.items()}, BREAKOUT)
    world.policy(allow_waivers=True)
    world.declare("skills", "deploy", exclude=["none"])
    cli("lock")
    cli("update", code=1)
    world.declare("approvals", "deploy", digest="sha256:" + "0" * 64, reason=PAGE)
    reports = {output: pr.check(output, code=1).out for output in ("markdown", "text", "github")}

    assert "@LOUD,%0A.md" in reports["markdown"]
    prose = Prose(reports["markdown"])
    assert "LOUD" not in prose.text
    assert prose.tags <= {"h2", "h3", "h4", "p", "ul", "li", "strong", "code", "pre", "details", "summary"}
    for output, report in reports.items():
        assert "##[" not in report
        assert report.replace("\n", "").isprintable()
        commands = [line for line in report.splitlines() if line.lstrip().startswith("::")]
        assert bool(commands) == (output == "github")
        assert all(re.match(r"::(error|warning) file=desired-state/[\w.]+,line=\d+", c) for c in commands)


def test_a_large_report_keeps_the_script_and_says_what_it_left_out(pr, world):
    padding = {f"references/{number}.md": "Füllwörter für die Seite.\n" * 300 for number in range(60)}
    pr.upstream.publish("deploy", WARN_TEXT, {**padding, "z.sh": "echo needle\n"})
    cli("update", code=1)
    report = pr.check("markdown", code=1).out
    assert 50_000 < len(report.encode()) <= 60_000
    assert "+echo needle" in report
    assert re.search(r"Left out.*the diffs of \d+ files", report)
    assert report.endswith("reconcile approve deploy --reason 'what you checked'\n```\n")
    assert Prose(report).open == []
    assert cli("check", "--base", "main", "--diff-of", "deploy", code=1).out.count("+Füll") == 18_000


def test_sarif_points_at_files_of_this_repository(pr, world, monkeypatch):
    pr.upstream.publish("deploy", WARN_TEXT)
    cli("update", code=1)
    world.local("style", WARN_TEXT)
    monkeypatch.chdir(world.state)
    lines = set()
    for result in pr.check("sarif", code=1).json["runs"][0]["results"]:
        at = result["locations"][0]["physicalLocation"]
        text = Path(world.root, at["artifactLocation"]["uri"]).read_text()
        lines.add(text.splitlines()[at["region"]["startLine"] - 1].split()[0])
    assert lines == {"digest:", "curl"}


def test_a_finding_keeps_its_fingerprint_as_lines_and_pins_move_and_twins_have_their_own(pr):
    def fingerprints(text):
        pr.upstream.publish("deploy", text)
        cli("update", code=1)
        (run,) = pr.check("sarif", code=1).json["runs"]
        rules = run["tool"]["driver"]["rules"]
        assert all(rule["fullDescription"]["text"] and rule["help"]["text"] for rule in rules)
        scored = {rule["id"] for rule in rules if "security-severity" in rule.get("properties", {})}
        return [r["partialFingerprints"]["primaryLocationLineHash"] for r in run["results"] if r["ruleId"] in scored]

    (first,) = fingerprints(WARN_TEXT)
    moved, twin = fingerprints(f"Say hello.\n\n{WARN_TEXT}\nSay more.\n\n{WARN_TEXT}")
    assert moved == first != twin


def test_a_fault_with_no_place_is_shown_at_the_lock(pr):
    (run,) = cli("check", "--base", "nowhere", "--format", "sarif", code=2).json["runs"]
    (location,) = run["results"][0]["locations"]
    assert location["physicalLocation"]["artifactLocation"]["uri"] == "desired-state/reconcile.lock"


def test_findings_go_before_trust_changes_and_what_github_would_drop_is_counted(pr, world):
    pr.upstream.publish("deploy", WARN_TEXT)
    cli("update", code=1)
    for number in range(12):
        world.declare("indexes", f"more-{number}", url=f"https://git.example/more/{number}")
    warnings = [line for line in pr.check("github", code=1).out.splitlines() if line.startswith("::warning")]
    assert (len(warnings), "deploy/SKILL.md" in warnings[0]) == (10, True)
    assert "::4 more warnings are in the log" in warnings[-1]
