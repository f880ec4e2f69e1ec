"""What `reconciler.app` offered in the first release keeps its names, and its parameters in their order."""

import inspect
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

import reconciler

RELEASED = Path(__file__).with_name("released-api.txt").read_text().splitlines()


def parameters_of(function):
    if isinstance(function, property) or (inspect.isclass(function) and issubclass(function, Exception)):
        return []
    return [parameter for parameter in inspect.signature(function).parameters.values() if parameter.name != "self"]


def is_kept(line):
    name, _, listed = line.removesuffix(")").partition("(")
    try:
        now = parameters_of(resolve_name(name))
    except (ImportError, AttributeError):
        return False
    then = listed.split(", ") if listed else []
    kept, added = now[: len(then)], now[len(then) :]
    same = not now or [parameter.name for parameter in kept] == then
    return same and all(parameter.default is not parameter.empty for parameter in added)


def test_every_released_name_can_be_called_as_before():
    assert len(RELEASED) > 200
    assert [line for line in RELEASED if not is_kept(line)] == []


@pytest.mark.parametrize("name", reconciler.__all__)
def test_an_export_is_what_it_says_and_is_in_the_manual(name):
    assert not inspect.ismodule(getattr(reconciler, name))
    assert f"`{name}" in (Path(__file__).parents[2] / "docs/library.md").read_text()


def test_plan_is_the_function_whatever_is_imported_first():
    code = "import reconciler.plan.gate; from reconciler import plan; print(plan.__module__)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "reconciler.app.reconcile\n"
