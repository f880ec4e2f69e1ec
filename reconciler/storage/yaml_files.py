"""Reading a YAML file, with a message that names the cause when it does not parse."""

import re

import yaml

from reconciler.model import limits
from reconciler.model.errors import InputError, Place
from reconciler.model.yaml_nodes import Node, parse_documents
from reconciler.storage.encodings import decode

_CONFLICT = re.compile(r"^(<{7}|>{7}|={7})( |\r?$)", re.M)
_NO_BREAK_SPACE = re.compile(r"^ *(?:[\w.-]+:|-)?\xa0", re.M)
_LINE = re.compile(r"[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029])|[^\r\n\x85\u2028\u2029]+")


def split_lines(text: str) -> list[str]:
    """Lines with their ends, numbered as the YAML parser numbers them."""
    return _LINE.findall(text)


def read_yaml(raw: bytes, file: str) -> Node | None:
    """The file's one document, or None when it holds nothing but comments."""
    if len(raw) > limits.YAML_BYTES:
        message = f"the file is larger than {limits.YAML_BYTES // limits.MIB} MiB"
        raise InputError("limit", message, "Split it.", Place(file))
    return parse_yaml(decode(raw, file).text, file)


def parse_yaml(text: str, file: str) -> Node | None:
    if marker := _CONFLICT.search(text):
        place = Place(file, text.count("\n", 0, marker.start()) + 1)
        raise InputError("merge_conflict", "a merge-conflict marker is left here", "Finish the merge.", place)
    try:
        documents = [node for node in parse_documents(text, file) if not node.is_null]
    except yaml.YAMLError as error:
        raise _explain(error, text, file) from error
    if len(documents) > 1:
        remedy = "Take out the --- line above it, or move it to a file of its own."
        raise InputError("yaml_syntax", "a second YAML document starts here", remedy, documents[1].place(file))
    return documents[0] if documents else None


def _explain(error: yaml.YAMLError, text: str, file: str) -> InputError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        odd = yaml.reader.Reader.NON_PRINTABLE.search(text)
        place = Place(file, text.count("\n", 0, odd.start()) + 1 if odd else None)
        message = f"the file holds the control character U+{ord(odd[0]):04X}" if odd else str(error)
        return InputError("yaml_syntax", message, "Delete it.", place)
    mark = error.problem_mark
    place = Place(file, mark.line + 1, mark.column + 1)
    line = "".join(split_lines(text)[mark.line : mark.line + 1])
    indent = line[: len(line) - len(line.lstrip())]
    if "\t" in indent:
        return InputError("yaml_syntax", "a tab indents this line", "YAML indents with spaces only.", place)
    if line.startswith("```"):
        return InputError("yaml_syntax", "a Markdown fence was pasted with the YAML", "Delete both ``` lines.", place)
    if odd := _NO_BREAK_SPACE.search(text):
        place = Place(file, text.count("\n", 0, odd.start()) + 1)
        return InputError("yaml_syntax", "a no-break space stands for a plain one", "Type it again.", place)
    if "scanning a tag" in (error.context or ""):
        return InputError("yaml_syntax", "YAML reads a bare ! as a tag", "Put that value in quotes.", place)
    context = f" {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
    remedy = "Check the indentation, and put quotes around a value that holds ': ' or starts with a sign."
    return InputError("yaml_syntax", f"not valid YAML: {error.problem}{context}", remedy, place)
