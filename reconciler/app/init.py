"""`init`: start a desired state."""

from pathlib import Path

from reconciler.desired.folders import DEFAULT_FOLDER, WorkingFolder, is_state
from reconciler.desired.scaffold import state_files
from reconciler.model.errors import InputError, Place
from reconciler.storage.files import write_together


def init(folder: Path | None = None) -> list[Path]:
    """Returns the files written. It overwrites none."""
    folder = folder or Path(DEFAULT_FOLDER)
    files = {folder / name: content for name, content in state_files().items()}
    existing = next((path for path in files if path.exists()), None)
    if existing or is_state(WorkingFolder(folder)) or folder.is_file():
        place = Place(str(existing or folder))
        raise InputError(
            "exists", "it is there already", "Edit the state that is there, or name another folder.", place
        )
    write_together(files)
    return list(files)
