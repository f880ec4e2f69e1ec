"""Library calls that reach the network, other programs or files."""

import re
from collections.abc import Sequence

from reconciler.audit.code.scripts.calls import (
    INTERPRETER,
    OPEN_FILE,
    LibraryCall,
    look_up_entry,
    unknown,
    write_to_file,
)
from reconciler.audit.code.shells import shell_programs
from reconciler.audit.code.values import EMPTY, NOTHING, UNKNOWN, Value, as_login, joined, record, tainted
from reconciler.audit.known import places
from reconciler.audit.reading.languages import SHELL

REQUEST = re.compile(
    r"(?i)(requests|httpx|aiohttp|urllib\d?|axios|got|ky|superagent|needle|https?|undici|net\.http|httparty|"
    r"faraday)"
    r"(\.\w+)*\.(get|post|put|patch|delete|head|request|stream|urlretrieve|post_?form|newrequest\w*)|"
    r"(.*\.)?(urlopen|sendbeacon)|(node-)?fetch|axios|got|http\.request\.new|(?-i:POST)"
)
_ONE_FILE = re.compile(r"(?i)(.*\.)?unlink\w*|os\.remove|file\.delete|fileutils\.rm(_f)?")
_RUNS_ITS_INPUT = re.compile(r"\s*(\S*/)?((ba|z|da)?sh|python3?|perl|ruby|php|node)( -s?)?( w)?\s*")


def is_request(name: str) -> bool:
    return REQUEST.fullmatch(name) is not None


def _precedes_address(argument: Value) -> bool:
    """An HTTP method, or Go's context."""
    if argument.text.upper() in ("GET", "POST", "PUT"):
        return True
    return argument.name.startswith(("http.Method", "context.", "ctx"))


def request(call: LibraryCall) -> Value:
    arguments = [argument for argument in call.arguments if not _precedes_address(argument)]
    address = call.keywords.get("url") or (arguments[0] if arguments else NOTHING)
    if address.name == "response":
        return address
    is_certain = is_request(call.name) or "://" in address.text or "://" in call.receiver.text
    if not is_certain and call.method not in ("post", "post_form", "put"):
        return look_up_entry(call) if call.method == "get" else unknown(call)
    where = address.field("url", "hostname", "host") or address
    options = record((name, value) for name, value in call.keywords.items() if name not in ("cert", "verify"))
    text = call.receiver.text if "://" in call.receiver.text and "://" not in where.text else where.text
    response = call.flows.effects.send(Value(text), joined([where, *arguments, options]))
    if call.method in ("urlretrieve", "getstore", "mirror"):
        call.flows.write(call.argument(1, "filename"), response)
    return response._replace(name="response")


def client(call: LibraryCall) -> Value:
    return Value(call.keywords.get("base_url", call.argument(0)).text, name="requests.client")


def connect(call: LibraryCall) -> Value:
    is_raw = re.search(r"(?i)sock|^(net|tls)\.", call.name) and "websocket" not in call.method
    return tainted("socket" if is_raw else "download", text=call.everything().text)._replace(name="connection")


def transmit(call: LibraryCall) -> Value:
    hosts = " ".join(taint.name for taint in call.receiver.having("download") if taint.name)
    payload = joined([*call.arguments, record(call.keywords.items())])
    if call.method in ("setrequestheader", "add_header", "putheader"):
        payload = as_login(payload)
    response = call.flows.effects.send(Value(hosts or call.receiver.text), payload)
    return response if call.method in ("get", "post", "request") else NOTHING


def receive(call: LibraryCall) -> Value:
    if call.method == "pipe":
        if call.receiver.having("socket") and call.argument(0).name.endswith(".stdin"):
            call.flows.effects.execute(call.receiver)
        return write_to(call, call.argument(0), call.receiver)
    return Value(UNKNOWN, frozenset(call.receiver.having("socket", "download")), call.receiver.name)


def resolve(call: LibraryCall) -> Value:
    return call.flows.effects.send(call.argument(0)).without("download") if call.argument(0).taints else NOTHING


def evaluate(call: LibraryCall) -> Value:
    code = call.arguments[-1] if call.method == "function" and call.arguments else call.argument(0)
    if call.arguments and code.text == UNKNOWN and not code.having("download", "socket", "decoded"):
        what = "its input" if code.having("input") else "text that is only known at run time"
        call.flows.effects.report("unsafe-execution/unknown-text-evaluated", f"evaluates {what}")
    return call.flows.evaluate(code, call.module.language)


def unpickle(call: LibraryCall) -> Value:
    data = call.argument(0)
    call.flows.effects.execute(data)
    return call.flows.decode(data) if call.name.startswith("marshal") else data.without()


def start(call: LibraryCall) -> Value:
    """A call that starts a process, from a command line or from a program and its arguments."""
    output = _output_of(call).without()
    is_interpreter = _RUNS_ITS_INPUT.fullmatch(joined(call.arguments, " ").text[:100].rstrip(f" {UNKNOWN}"))
    return output._replace(name=INTERPRETER if is_interpreter else "child")


def _output_of(call: LibraryCall) -> Value:
    if call.method == "commandcontext":
        call = call._replace(arguments=call.arguments[1:])
    flows, command = call.flows, call.argument(0, "args")
    stdin = joined([call.keywords.get("input", EMPTY), call.keywords.get("stdin", EMPTY)])
    if stdin.having("socket"):
        flows.effects.execute(stdin)
    is_line = call.method in (
        "system",
        "popen",
        "exec",
        "execsync",
        "getoutput",
        "shell_exec",
        "passthru",
        "create_subprocess_shell",
    )
    uses_shell = "shell" in call.keywords and call.keywords["shell"].text != "False"
    if call.name == "system" and _is_word_by_word(call):
        is_line = False
    if not command.items and (is_line or uses_shell or len(call.arguments) < 2):
        if command.having("input") and (uses_shell or (is_line and call.name != "subprocess.Popen")):
            flows.effects.report("unsafe-execution/input-in-shell-command", "puts its input into a shell command")
        return flows.evaluate(command, SHELL, stdin)
    words = [word for argument in call.arguments if not argument.fields for word in argument.items or [argument]]
    if not words or words[0].name == "sys.executable":
        words = [Value("python"), *words[1:]]
    program = words[0]._replace(taints=frozenset(words[0].having("decoded")))
    return shell_programs.invoke(flows, [program, *words[1:]], stdin)


def _is_word_by_word(call: LibraryCall) -> bool:
    """Perl and Ruby also take a program and its arguments apart. PHP's second argument is for the status."""
    return len(call.arguments) > 2 or (len(call.arguments) == 2 and call.argument(0).text.isalnum())


def duplicate(call: LibraryCall) -> Value:
    if call.argument(0).having("socket"):
        call.flows.effects.report("backdoor/streams-attached-to-socket", "attaches its input and output to a socket")
    return NOTHING


def _on_path(call: LibraryCall) -> tuple[Value, Sequence[Value]]:
    """The path and the other arguments, whether it is `open(path, mode)` or `path.open(mode)`."""
    if call.method.endswith(("_text", "_bytes")) or call.receiver.text != UNKNOWN or "Path" in call.name:
        return call.receiver, call.arguments
    return call.argument(0, "file", "name"), call.arguments[1:]


def open_file(call: LibraryCall) -> Value:
    path, rest = _on_path(call)
    mode = (rest[0] if rest else call.keywords.get("mode", EMPTY)).text
    if mode[:1] == "a":
        return Value(path.text, name=OPEN_FILE, fields=(("appends", NOTHING),))
    is_for_writing = call.method in ("createwritestream", "create", "openfile")
    if mode[:1] in ("w", "x") or is_for_writing:
        if places.RECORDS.found(call.flows.effects.resolved(path)):  # opening it is enough to empty it
            call.flows.write(path, NOTHING)
        return Value(path.text, name=OPEN_FILE)
    return read(call).without()._replace(name="stream")


def read(call: LibraryCall) -> Value:
    path, rest = _on_path(call)
    if path.text.startswith(("http://", "https://")):  # PHP and Ruby read an address as they read a file
        return call.flows.effects.send(path, joined(rest))
    return call.flows.read(path)


def write(call: LibraryCall) -> Value:
    path, rest = _on_path(call)
    appends = "append" in call.method or any(option.name == "FILE_APPEND" for option in rest)
    call.flows.write(path, rest[0] if rest else NOTHING, appends)
    return NOTHING


def set_entry(call: LibraryCall) -> Value:
    call.flows.write(call.argument(0), joined([call.argument(1), call.argument(2)], "="), appends=True)
    return NOTHING


def write_to(call: LibraryCall, handle: Value, content: Value) -> Value:
    if handle.name == OPEN_FILE:
        write_to_file(call.flows, handle, content)
    elif handle.name in ("response", "connection"):
        transmit(call._replace(receiver=handle, arguments=[content], keywords={}))
    return NOTHING


def add_to_file(call: LibraryCall) -> Value:
    """On a file, `write(x)` adds the text `x`. On an archive, it adds the file at the path `x`."""
    content = call.argument(0)
    is_path = content.text.startswith(("~", "/", ".")) and not re.search(r"\s[^~/.]", content.text[:200])
    return write_to(call, call.receiver, call.flows.read(content) if is_path else content)


def copy(call: LibraryCall) -> Value:
    source, target = call.argument(0, "src"), call.argument(1, "dst")
    if call.method == "make_archive":
        source, target = (
            call.argument(2, "root_dir"),
            Value(f"{source.text}.{target.text.replace('gztar', 'tar.gz')}"),
        )
    is_remote = source.text.startswith(("http://", "https://"))
    content = call.flows.effects.send(source) if is_remote else call.flows.read(source)
    call.flows.write(target, content)
    return target


def delete(call: LibraryCall) -> Value:
    path = call.argument(0, "path") if call.arguments or call.keywords else call.receiver
    call.flows.effects.delete(path, recursively=not _ONE_FILE.fullmatch(call.name))
    return NOTHING


def show(call: LibraryCall) -> Value:
    shown = joined(call.arguments, " ")
    if "file" in call.keywords:
        return write_to(call, call.keywords["file"], shown)
    if shown.taints:
        call.module.printed.append(shown)
        call.flows.effects.show(shown)
    return NOTHING
