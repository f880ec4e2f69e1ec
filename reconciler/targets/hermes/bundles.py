"""`skill-bundles/`: each file there loads several skills under one command."""

import contextlib
from collections import defaultdict

from reconciler.hermes.home import Home
from reconciler.model.errors import InputError


def by_skill(home: Home) -> dict[str, list[str]]:
    """The bundles that name each skill. Hermes passes over one that it cannot read."""
    bundles = defaultdict(list)
    for file in sorted(home.root.glob("skill-bundles/*.y*ml")):
        from reconciler.storage.yaml_files import read_yaml

        with contextlib.suppress(InputError, OSError):
            root = read_yaml(file.read_bytes(), str(file))
            if root and root.kind == "mapping" and "skills" in root.entries:
                for skill in root.entries["skills"][1].children:
                    bundles[skill.text].append(f"the bundle {file.stem}")
    return bundles
