"""What is installed for a tree: the tree itself, or, in a sandbox, the tree with stand-ins for its code."""

from reconciler.model.address import HOME
from reconciler.model.inventory import Installed
from reconciler.model.tree import File, Tree
from reconciler.plan.target import Target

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
    if record.sandbox is None:
        return tree
    from reconciler.kinds.skill.stand_ins import stand_in

    home = None if target.name == HOME else target.home
    return Tree(filter(None, (stand_in(record.name, file, home) if is_code(file) else file for file in tree.files)))
