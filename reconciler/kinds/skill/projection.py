"""What is installed for a tree: the tree itself, or, in a sandbox, the tree with stand-ins for its code."""

import re
import shlex

from reconciler.model.address import HOME
from reconciler.model.inventory import Installed
from reconciler.model.tree import SKILL_FILE, File, Tree, parents_of
from reconciler.plan.target import Target

READABLE_COPY = ".txt"

_TEMPLATE = re.compile(r"(^|/)(assets|references?|samples?|snippets?)/|template|example|boilerplate", re.I)
_LONGEST_NAME = 255
_MARKDOWN = (".md", ".markdown")
_SCRIPTS = (
    *(".sh", ".bash", ".zsh", ".ksh", ".fish", ".command", ".ps1", ".psm1", ".bat", ".cmd", ".vbs"),
    *(".py", ".pyw", ".pyc", ".pyo", ".pyz", ".pth"),
    *(".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"),
    *(".rb", ".pl", ".pm", ".php", ".lua", ".r", ".tcl", ".awk", ".applescript", ".scpt"),
    *(".so", ".dylib", ".dll", ".exe", ".jar", ".class", ".wasm", ".node"),
)


def is_code(file: File) -> bool:
    path = file.path.lower()
    if path.endswith(_MARKDOWN):
        return False
    return file.executable or path.endswith(_SCRIPTS) or file.data[:5].removeprefix(b"\xef\xbb\xbf").startswith(b"#!")


def project(record: Installed, tree: Tree, target: Target) -> Tree:
    if record.sandbox is None or not any(map(is_code, tree.files)):
        return tree
    from reconciler.kinds.skill.notice import sandbox_notice, with_notice
    from reconciler.kinds.skill.stand_ins import stand_in

    home = None if target.name == HOME else target.home
    command = record.run_by or ("reconcile",)
    prefix = shlex.join([*command, "run", *(["--home", str(home)] if home else []), record.name])
    notice = sandbox_notice(prefix, record.sandbox)
    taken = {path.lower() for file in tree.files for path in (file.path, *parents_of(file.path))}
    files = [with_notice(file, notice) if file.path == SKILL_FILE else file for file in tree.files if not is_code(file)]
    for file in filter(is_code, tree.files):
        readable = file._replace(path=file.path + READABLE_COPY, executable=False)
        is_readable = _is_template(file) and readable.path.lower() not in taken
        files += [readable] if is_readable else []
        ending = READABLE_COPY if is_readable else None
        files += filter(None, [stand_in(record.name, file, home, ending, command)])
    return Tree(files)


def _is_template(file: File) -> bool:
    """Code that is there to be read and adapted."""
    name = file.path.rpartition("/")[2] + READABLE_COPY
    return bool(_TEMPLATE.search(file.path)) and b"\0" not in file.data and len(name.encode()) <= _LONGEST_NAME
