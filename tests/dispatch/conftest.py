import os
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def command_on_path(monkeypatch):
    """Stand-ins find this checkout's command."""
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
