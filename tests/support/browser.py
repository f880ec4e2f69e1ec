"""A real Chromium that looks up no name and does nothing in the background."""

import contextlib
import os
import shutil
import tempfile

from playwright.sync_api import sync_playwright

from tests.support.prerequisites import program

_NAMES = ("chromium-headless-shell", "google-chrome", "chromium")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextlib.contextmanager
def chromium():
    path = program(next(filter(shutil.which, _NAMES), "chromium"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, sync_playwright() as playwright:
        environment = {"HOME": home, "PATH": os.environ["PATH"]}
        with playwright.chromium.launch(executable_path=path, args=_OFFLINE, env=environment) as browser:
            yield browser
