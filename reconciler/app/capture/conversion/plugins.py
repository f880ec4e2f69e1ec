"""A plugin's directory as a local plugin."""

from reconciler.app.capture import copies
from reconciler.app.capture.conversion.pending import PendingState
from reconciler.app.capture.conversion.records import Converted, Original
from reconciler.app.capture.conversion.secrets import refuse_secrets
from reconciler.model.address import PLUGIN, full_name
from reconciler.model.errors import Place
from reconciler.model.names import PLAIN_NAME
from reconciler.model.own_names import manifest_in, own_name
from reconciler.model.text import some
from reconciler.model.tree import Tree
from reconciler.storage.files import real
from reconciler.storage.yaml_edit import edit_yaml

KEYS = ("local", "category", "index", "path", "ref", "exclude")


def convert(original: Original, name: str, pending: PendingState) -> Converted:
    title, source = full_name(PLUGIN, name), real(original.path)
    declared = pending.desired.resources.get(title)
    local = (declared and declared.local) or f"plugins/{name}"
    copy = copies.read_copy(title, source, copies.target_of(pending.state, local), pending.ignores)
    withheld = [file.path for file in copy.tree.files if copies.may_hold_credentials(file.path)]
    tree = Tree(file for file in copy.tree.files if file.path not in withheld)
    for file in tree.files:
        refuse_secrets(file.data.decode(errors="replace"), file.path, Place(str(source / file.path)))
    notes = copies.Copy(tree, copy.ignored).notes
    if withheld:
        notes.append(f"{some(withheld)} may hold credentials, so the copy lacks it")
    if (manifest := manifest_in(tree)) and own_name(PLUGIN, tree).name not in (None, name):
        renamed = manifest._replace(data=edit_yaml(manifest.data, {("name",): name}, str(source / manifest.path)))
        tree = Tree(renamed if file is manifest else file for file in tree.files)
    category = declared.category if declared else original.folder.rpartition("/")[0]
    entry = {"local": local, "category": category} if PLAIN_NAME.fullmatch(category or "") else {"local": local}
    return Converted(entry, tree=tree, notes=notes)
