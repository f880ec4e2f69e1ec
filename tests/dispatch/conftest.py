import os
import sys
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def no_engine(private_home, monkeypatch):
    """No test finds an engine but the one that it starts, and stand-ins find this checkout's command."""
    for name in ("DOCKER_TLS_VERIFY", "DOCKER_CERT_PATH", "DOCKER_CONTEXT", "DOCKER_CONFIG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DOCKER_HOST", f"unix://{private_home}/none.sock")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
