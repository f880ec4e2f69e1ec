"""Things that tests need from outside the project. `.ci/run` provides all of them."""

import os
import shutil
from pathlib import Path

import pytest


def from_environment(variable, what):
    if not os.environ.get(variable):
        pytest.skip(f"needs {what}: set {variable}")
    return Path(os.environ[variable])


def corpus():
    """A folder that holds google/skills, aws/agent-toolkit-for-aws and firebase/agent-skills."""
    return from_environment("RECONCILE_TEST_CORPUS", "a folder of real skills")


def hermes_environment(version):
    """A virtual environment with that release of hermes-agent."""
    return from_environment("RECONCILE_TEST_TOOLS", "Hermes, which .ci/tools installs") / f"hermes-{version}"


def embedding_model():
    return from_environment("RECONCILE_TEST_TOOLS", "an embedding model, which .ci/tools installs") / "model"


def program(name):
    tools = os.environ.get("RECONCILE_TEST_TOOLS")
    found = (tools and shutil.which(name, path=f"{tools}/bin")) or shutil.which(name)
    if not found:
        pytest.skip(f"needs the program {name}, which .ci/tools installs")
    return found
