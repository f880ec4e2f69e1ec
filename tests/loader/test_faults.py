"""Every fault in one run, each with its place and a remedy."""

import json

import jsonschema
import pytest
import yaml

from reconciler.desired.shipped import schema_file, shipped
from reconciler.model.spec import Desired, Policy
from reconciler.model.worker import Worker
from tests.support.world import cli, write_files


def faults(world, files):
    write_files(world.state, files)
    errors = cli("--json", code=2).json["errors"]
    return [
        (f"{error['file'].rpartition('/')[2]}:{error['line']}", f"{error['message']} {error['remedy']}")
        for error in errors
    ]


def test_all_faults_come_at_once(world):
    found = faults(
        world,
        {
            "indexes.yaml": "indexes:\n  google:\n    url: https://git.example/google/skills\n",
            "more.yaml": "skills:\n  alpha: {index: google}\npolcy: {}\n",
            "skills.yaml": "version: 1\nskills:\n  alpha: {index: google}\n"
            "  beta:\n    index: gogle\n    catgory: x\n    on_drift: hodl\n",
        },
    )
    expected = [
        ("more.yaml:3", "Did you mean 'policy'?"),
        ("skills.yaml:3", "more.yaml:2"),
        ("skills.yaml:5", "Did you mean 'google'?"),
        ("skills.yaml:6", "Did you mean 'category'?"),
        ("skills.yaml:7", "Did you mean 'hold'?"),
    ]
    assert [place for place, _ in found] == [place for place, _ in expected]
    assert all(part in text for (_, text), (_, part) in zip(found, expected, strict=True))


LOCAL = {"local": "a"}


@pytest.mark.parametrize(
    ("sections", "complaint"),
    [
        ({"skills": {"a": {}}}, "neither 'index' nor 'local'"),
        ({"skills": {"a": None}}, "must be a mapping"),
        ({"skills": {"../a": LOCAL}}, "must be a name"),
        ({"skills": {"a\n": LOCAL}}, "must be a name"),
        ({"skills": {"a": {"local": "../a"}}}, "relative path"),
        ({"skills": {"a": {**LOCAL, "ref": "v1"}}}, "takes no 'ref'"),
        ({"skills": {"a": {**LOCAL, "category": "../x"}}}, "directory names"),
        ({"skills": {"a": {**LOCAL, "category": "venv"}}}, "never looks"),
        ({"skills": {"a": {**LOCAL, "groups": ["nope"]}}}, "is not in `groups`"),
        ({"skills": {"a": {**LOCAL, "exclude": "tests"}}}, "must be a list"),
        ({"skills": {"a": LOCAL, "A": LOCAL}}, "only in case"),
        ({"skills": {"a": LOCAL, "b": {**LOCAL, "category": "a"}}}, "inside the skill 'a'"),
        ({"skills": {"a": {"index": "s"}}, "indexes": {"s": {"snapshot": "s.json"}}}, "from a snapshot"),
        ({"indexes": {"x": {"url": "https://ghp_secret@git.example/a"}}}, "credentials"),
        ({"indexes": {"x": {"url": "ssh://me:secret@git.example/a"}}}, "credentials"),
        ({"indexes": {"x": {"url": "ext::sh -c true"}}}, "scheme"),
        ({"indexes": {"x": {"url": "git.example/a/b"}}}, "no scheme"),
        ({"indexes": {"x": {"url": "https://git.example/trusted/../evil"}}}, "'..'"),
        (
            {"tiers": {"a": {"sources": ["git.example/x"]}, "b": {"sources": ["https://GIT.example/x.git"]}}},
            "lists that source too",
        ),
        ({"tiers": {"untrusted": {"approval": "auto"}}}, "built in"),
        ({"approvals": {"a": {"digest": "sha256:" + "0" * 64}}}, "has no 'reason'"),
        ({"policy": {"max_removals": -1}}, "0 or more"),
        ({"policy": {"revoked": ["53791811fae5"]}}, "a whole digest"),
        ({"policy": {"revoked": ["0" * 63 + "a"]}}, "sha256:"),
        ({"workers": {"w": {"skills": ["a"]}}}, "is not in `skills`"),
        ({"workers": {"w": {"api_key_env": "sk-secret"}}}, "not the key itself"),
        ({"workers": {"w": {"preset": "repo-read", "write_roots": ["x"]}}}, "writes nothing"),
        ({"workers": {"v": {"conversation": "c"}, "w": {"conversation": "c"}}}, "has it too"),
        (
            {
                "groups": {"g": ["a-*"]},
                "skills": {"a": {**LOCAL, "groups": ["g"]}},
                "workers": {"w": {"skills": ["a"]}},
            },
            "every host of this worker",
        ),
    ],
)
def test_each_kind_of_fault(world, sections, complaint):
    ((place, text),) = faults(world, {"all.yaml": yaml.safe_dump({"version": 1, "skills": {}, **sections})})
    assert complaint in text
    assert "secret" not in text
    assert place.removeprefix("all.yaml:").isdigit()


def test_a_local_skills_name_must_be_its_key(world):
    world.local("alpha")
    world.write("skills", {"beta": {"local": "skills/alpha"}})
    assert "frontmatter name is 'alpha'" in cli(code=2).err


@pytest.mark.parametrize(
    ("url", "tier"),
    [
        ("https://github.com/google/skills", "wide"),
        ("git@github.com:Google/skills.git", "wide"),
        ("ssh://git@GitHub.com:22/google/skills/", "wide"),
        ("https://github.com/google/labs.git", "narrow"),
        ("https://github.com/google-labs/skills", "untrusted"),
        ("https://gitlab.com/google/skills", "untrusted"),
        ("https://github.com.evil.example/google/skills", "untrusted"),
        ("https://github.com:8443/google/skills", "untrusted"),
        ("/github.com/google/skills", "untrusted"),
        ("file:///srv/git/skills.git", "disk"),
        ("/srv/git/../other", "untrusted"),
    ],
)
def test_a_tier_matches_host_and_whole_segments(url, tier):
    sources = {"wide": "github.com/google", "narrow": "github.com/google/labs", "disk": "/srv/git"}
    desired = Desired.from_data({"tiers": {name: {"sources": [source]} for name, source in sources.items()}})
    assert desired.tier_of(url).name == tier


def test_the_schema_serves_editors_and_agrees_with_the_model():
    schema = json.loads(schema_file("desired-state").read_text())
    jsonschema.Draft202012Validator.check_schema(schema)
    for file in shipped("desired-state").glob("*.yaml"):
        jsonschema.validate(yaml.safe_load(file.read_text()), schema)
    for name, record in (("policy", Policy()), ("worker", Worker.from_data("id", {}))):
        properties = schema["$defs"][name]["properties"]
        assert set(properties) == set(record._fields) - {"id", "revoked_because"}  # from the key, and from comments
        assert all(getattr(record, key) == value["default"] for key, value in properties.items() if "default" in value)
