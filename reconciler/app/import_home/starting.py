"""Starting a desired state for `import` to fill."""

import os
from pathlib import Path

from reconciler.app.capture.copies import refuse_state_in_home
from reconciler.app.init import init
from reconciler.desired.folders import DEFAULT_FOLDER, WorkingFolder
from reconciler.hermes.home import Home
from reconciler.model.errors import InputError
from reconciler.model.urls import is_path


def start_state(given: str | Path | None, home: Home) -> bool:
    """Whether there was none, and now is."""
    if given and not is_path(os.fspath(given)):
        return False
    try:
        WorkingFolder.locate(given)
    except InputError:
        folder = Path(os.path.expanduser(given or DEFAULT_FOLDER))
        refuse_state_in_home(folder, home)
        init(folder)
        return True
    return False
