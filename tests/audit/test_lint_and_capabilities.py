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


def test_commands_in_sentences_are_listed():
    body = (
        "Run `claude mcp add --transport http tides https://mcp.tides.example/v1`, or else\n"
        "`codex mcp add tides -- npx -y tides-mcp --port $PORT`. It shows `high water` at `https://docs.example.com`."
    )
    assert audited(body=body).capabilities == Capabilities(
        hosts=("mcp.tides.example",), variables=("PORT",), programs=("claude", "codex", "npx"), packages=("tides-mcp",)
    )


@pytest.mark.parametrize(
    ("default", "variable", "verdict"),
    [
        ("${OPENROUTER_API_KEY}", "OPENROUTER_API_KEY", "WARN"),
        ("key: $TIDES_TOKEN", "TIDES_TOKEN", "WARN"),
        ("${XDG_DATA_HOME}/wiki", "XDG_DATA_HOME", "PASS"),
    ],
)
def test_a_variable_in_a_default_is_listed_and_a_secret_one_warns(default, variable, verdict):
    config = [{"key": "wiki.label", "description": "A label.", "default": default}]
    result = audited(frontmatter={"metadata": {"hermes": {"config": config}}})
    assert (result.capabilities.variables, result.verdict) == ((variable,), verdict)
