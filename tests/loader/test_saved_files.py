"""Files as people save them give the clean result, or a message that names the cause."""

import codecs

import pytest

from reconciler.desired.bases import read_state
from reconciler.desired.folders import WorkingFolder
from reconciler.model.errors import InputError
from tests.support.world import cli, write_files

CLEAN = """\
version: 1
indexes:
  main:
    url: https://git.example/a/b
skills:
  alpha:
    index: main
# café
"""


def load(folder, files):
    write_files(folder, files)
    return read_state(WorkingFolder(folder)).desired


@pytest.mark.parametrize(
    "files",
    [
        {"a.yaml": codecs.BOM_UTF8 + CLEAN.encode()},
        {"a.yaml": CLEAN.replace("\n", "\r\n")},
        {"a.yaml": CLEAN.replace("\n", "\r")},
        {"a.yaml": CLEAN.replace("\n", "\r\n").encode("utf-16")},
        {"a.yaml": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be")},
        {"a.yml": CLEAN.rstrip()},
        {"a.yaml": f"---\n{CLEAN}...\n"},
        {"a.yaml": CLEAN, "empty.yaml": "", "notes.yaml": "# Nothing yet\n", "b.yaml": "version: 1\nworkers:\n"},
        {"a.yaml": CLEAN, ".hidden.yaml": "[", "old.yaml.bak": "[", "deeper/c.yaml": "["},
        {"a.yaml": CLEAN.replace("  main:", "  &name main:").replace("index: main", "<<: {index: *name}")},
    ],
)
def test_the_clean_result(tmp_path, files):
    assert load(tmp_path / "saved", files).data == load(tmp_path / "clean", {"a.yaml": CLEAN}).data


@pytest.mark.parametrize("ref", ["1.10", "1" * 40, "0123456", "1234e56", "no", "2026-01-01", "1_000"])
def test_a_ref_stays_as_it_is_spelled(tmp_path, ref):
    assert load(tmp_path, {"a.yaml": CLEAN.replace("# café", f"    ref: {ref}")}).skills["alpha"].ref == ref


def test_a_config_value_is_a_number_only_where_nothing_is_lost(tmp_path):
    config = "    config: {a: 5, b: 1.5, c: 1.10, d: 007, e: no, f: true, g: '5', h: 12:30}"
    values = load(tmp_path, {"a.yaml": CLEAN.replace("# café", config)}).skills["alpha"].config
    assert list(values.values()) == [5, 1.5, "1.10", "007", "no", True, "5", "12:30"]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (CLEAN.replace("    index", "\tindex"), 7, "a tab"),
        (CLEAN.replace("skills:", "<<<<<<< HEAD\nskills:"), 5, "merge-conflict"),
        (CLEAN.encode("cp1252"), 8, "not valid UTF-8"),
        (CLEAN.encode("utf-16-le").replace(b"\xe9", b"e"), 1, "UTF-16"),
        (CLEAN + "---\nname: two\n", 10, "second YAML document"),
        (CLEAN + "\x1a", 9, "U+001A"),
        (CLEAN.replace("# café", "    exclude: [*.log]"), 8, "quotes"),
        (CLEAN.replace("# café", "  alpha: {index: main}"), 8, "given twice"),
        (CLEAN.replace("version: 1", "version: 2\nfuture: true"), 1, "Upgrade"),
        (CLEAN.replace("version: 1", "version:\xa01"), 1, "no-break space"),
        (f"```yaml\n{CLEAN}```\n", 1, "Markdown fence"),
        (CLEAN + "name:\n", 9, "is empty"),
        ("- a list\n", 1, "not a mapping"),
    ],
)
def test_a_message_that_names_the_cause(tmp_path, content, line, cause):
    with pytest.raises(InputError) as raised:
        load(tmp_path, {"a.yaml": content})
    (fault,) = raised.value.faults
    assert cause in f"{fault.message} {fault.remedy}"
    assert fault.place[:2] == (str(tmp_path / "a.yaml"), line)


def test_the_state_is_found_from_its_repository_or_its_own_folder(world, monkeypatch):
    assert "reconcile init" in cli(code=2).err
    world.local("alpha")
    assert world.plan("--state", world.root).actions() == {"alpha": "create"}
    monkeypatch.chdir(world.state)
    assert world.plan().actions() == {"alpha": "create"}
