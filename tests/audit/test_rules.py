"""Each signature proves itself with its own examples, so none can be switched off unnoticed."""

import re
from pathlib import Path

import pytest
import yaml

import reconciler.audit
from benchmarks.audit.sample_files import files_of
from reconciler.audit.catalogue import rules
from reconciler.audit.engine import audit
from reconciler.audit.ledger import Ledger
from reconciler.audit.prose.signatures import Scanner
from reconciler.audit.reading.content import documents_of
from reconciler.model.tree import File, Tree

SIGNATURES = {f"{rule.id}/{each.id}": (rule, each) for rule in rules().values() for each in rule.signatures}


def sample_of(example):
    return {"body": example} if isinstance(example, str) else example


def tree_of(example):
    sample = sample_of(example)
    files = {path: text.encode() for path, text in sample["files"].items()} if "kind" in sample else files_of(sample)
    return Tree(File(path, False, data) for path, data in files.items())


@pytest.fixture
def reported(monkeypatch):
    """The signatures that an audit of an example reports, also where another's finding has the same line."""
    seen, record = set(), Ledger.record
    monkeypatch.setattr(Ledger, "record", lambda self, name, *rest: (seen.add(name), record(self, name, *rest)))

    def reported(example):
        seen.clear()
        audit(tree_of(example), sample_of(example).get("kind", "skill"))
        return set(seen)

    return reported


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_signature_tells_its_examples_apart(name, reported):
    _, signature = SIGNATURES[name]
    assert signature.matches
    assert signature.ignores
    assert [example for example in signature.matches if name not in reported(example)] == []
    assert [example for example in signature.ignores if name in reported(example)] == []


@pytest.mark.parametrize("name", [name for name, (_, signature) in SIGNATURES.items() if signature.patterns])
def test_each_pattern_has_an_example(name):
    rule, signature = SIGNATURES[name]
    ledger = Ledger(about_security=False)
    documents = [document for example in signature.matches for document in documents_of(tree_of(example), ledger)]
    for pattern in signature.patterns:
        scanner = Scanner([rule._replace(signatures=(signature._replace(patterns=(pattern,)),))])
        assert any(any(scanner.matches(document, ledger)) for document in documents), pattern


def test_every_data_file_loads_without_libyaml():
    for file in Path(reconciler.audit.__file__).parent.rglob("*.yaml"):
        assert yaml.safe_load(file.read_bytes()), file


def test_the_code_names_only_signatures_that_a_rule_has():
    source = "".join(file.read_text() for file in Path(reconciler.audit.__file__).parent.rglob("*.py"))
    named = set(re.findall(rf'"((?:{"|".join(rules())})/[\w-]+)"', source))
    assert len(named) > 50
    assert named - SIGNATURES.keys() == set()


@pytest.mark.parametrize("rule", rules().values(), ids=rules())
def test_a_rule_explains_itself(rule):
    assert all((rule.title, rule.why, rule.check, rule.remedy))
    assert len({signature.id for signature in rule.signatures}) == len(rule.signatures)
    assert all(signature.message if signature.patterns else signature.about for signature in rule.signatures)
    assert rule.signatures or rule.id == "refused-tree"
