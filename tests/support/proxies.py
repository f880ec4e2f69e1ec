"""The environment's proxy variables."""

import os


def only_proxies(monkeypatch, **variables):
    """Sets these, and unsets the machine's own."""
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
