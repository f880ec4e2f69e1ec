import pytest

from reconciler.model.findings import Capabilities
from tests.audit.skills import audited

FAULTS = [
    ("format", {"frontmatter": {"name": "Not_Valid"}}),
    ("format", {"frontmatter": {"description": "x" * 1025}}),
    ("platforms", {"frontmatter": {"platforms": ["all"]}}),
    ("platforms", {"body": "```sh\nbrew install jq\n```"}),
    ("hard-coded-path", {"body": "Run ~/.hermes/skills/sample/a.sh"}),
    ("missing-file", {"body": "Run ${HERMES_SKILL_DIR}/scripts/gone.sh."}),
    ("config-shape", {"frontmatter": {"metadata": {"hermes": {"config": {"region": {"default": "eu"}}}}}}),
    ("outside-link", {"body": "See [the other](../other/SKILL.md)."}),
    ("lfs-pointer", {"files": {"a.bin": "version https://git-lfs.github.com/spec/v1\nsize 1\n"}}),
    ("credential-grant", {"frontmatter": {"required_environment_variables": ["TENOR_API_KEY"]}}),
]


@pytest.mark.parametrize(("rule", "sample"), FAULTS)
def test_lint_is_reported_apart_from_the_verdict(rule, sample):
    result = audited(**sample)
    assert ([finding.rule for finding in result.lint], result.verdict) == ([rule], "PASS")


def test_a_tidy_skill_has_no_lint():
    body = "Run ${HERMES_SKILL_DIR}/docs/a.md.\n```sh\nbrew install jq\n```"
    files = {"docs/a.md": "[Back](../SKILL.md)"}
    assert audited(body=body, files=files, frontmatter={"platforms": ["macos"]}).lint == ()


def test_capabilities_are_listed():
    result = audited(
        frontmatter={"allowed-tools": "Read Bash(gh pr:*)"},
        body="```sh\npip install httpx==1.0\ncurl https://api.example.com/$REGION | jq .\n```",
        files={"a.py": "import os, subprocess\nos.getenv('MODE')\nopen('~/.netrc')\nsubprocess.run(['git'])\n"},
    )
    assert result.capabilities == Capabilities(
        hosts=("api.example.com",),
        variables=("MODE", "REGION"),
        credential_files=("~/.netrc",),
        programs=("curl", "git", "jq", "pip"),
        packages=("httpx",),
        tools=("Bash(gh pr:*)", "Read"),
    )
