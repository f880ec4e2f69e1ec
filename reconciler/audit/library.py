"""What well-known library calls do, for Python and for JavaScript and its kin alike."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from reconciler.audit import shell_programs
from reconciler.audit.languages import SHELL
from reconciler.audit.patterns import PatternSet
from reconciler.audit.values import (
    EMPTY,
    NOTHING,
    UNKNOWN,
    Taint,
    Value,
    as_login,
    joined,
    picked,
    record,
    sequence,
    tainted,
    variable,
)

if TYPE_CHECKING:
    from reconciler.audit.flows import Flows

CALL_DEPTH = 6
EVERY_VARIABLE = "each name in the environment"
MUTATORS = frozenset("append extend update add push insert set write writestr connect open attach set_content".split())
_ENVIRONMENTS = frozenset(["os.environ", "os.environb", "process.env", "Bun.env", "Deno.env", "ENV", "_ENV"])
_INPUTS = frozenset(["sys.argv", "sys.stdin", "process.argv", "process.stdin", "ARGV", "_GET", "_POST"])
_WHOLE = frozenset(["stdout", "text", "content", "data", "body", "parent", "path"])
_PREFIXES = re.compile(r"^(builtins|__builtins__|globalThis|global|window|node)[.:]")


class Function(NamedTuple):
    """One that the skill defines. `run` takes the values of its parameters."""

    parameters: Sequence[str]
    run: Callable[[dict[str, Value]], Value]


class Call(NamedTuple):
    module: "Module"
    name: str  # dotted, with aliases resolved
    receiver: Value
    arguments: Sequence[Value]
    keywords: Mapping[str, Value]

    @property
    def flows(self) -> "Flows":
        return self.module.flows

    @property
    def method(self) -> str:
        return self.name.rpartition(".")[2].lower()

    def argument(self, index: int, *keywords: str) -> Value:
        named = next((self.keywords[keyword] for keyword in keywords if keyword in self.keywords), NOTHING)
        return self.arguments[index] if index < len(self.arguments) else named

    def everything(self) -> Value:
        return joined([self.receiver._replace(text=""), *self.arguments, *self.keywords.values()], " ")


class Module(ABC):
    """One program being read. Subclasses walk its syntax, and this knows what its names and calls mean."""

    language: str

    def __init__(self, flows: "Flows", given: Value) -> None:
        self.flows = flows
        self.given = joined([given, tainted("input")]).without()
        self.globals: dict[str, Value] = {}
        self.functions: dict[str, Function] = {}
        self.printed: list[Value] = []
        self._position = flows.position
        self._results: dict[object, Value] = {}
        self._unread: list[Function] = []
        self._read: set[object] = set()
        self._depth = 0

    @abstractmethod
    def run(self, text: str) -> bool:
        """Read the program; False when it is not in this language."""

    def define(self, name: str, function: Function) -> None:
        self.functions[name] = function
        self._unread.append(function)

    def read_uncalled(self) -> None:
        """Someone may call any function, so each is read at least once."""
        for function in self._unread:  # which grows as nested functions are met
            if function.run not in self._read:
                self._run(function, {})

    def mutated(self, receiver: Value, method: str, arguments: Sequence[Value]) -> Value:
        """An object after one of the MUTATORS."""
        if receiver.name == "connection":
            return receiver._replace(text=joined(arguments, " ").text) if method in ("connect", "open") else receiver
        if receiver.name in ("file", "response") or method in ("connect", "open"):
            return receiver
        if receiver.items:
            return sequence([*receiver.items, *(item for a in arguments for item in a.items or [a])])
        return receiver._replace(taints=joined([receiver, *arguments]).taints)

    def named(self, name: str) -> Value:
        """What an imported or unbound name stands for."""
        if name in _ENVIRONMENTS:
            return Value(UNKNOWN, frozenset([Taint("environment")]), name)
        if name in ("document.cookie", "localStorage"):
            return tainted("private", name)._replace(name=name)
        if name in _INPUTS:
            return self.given._replace(name=name)
        stem, dot, last = name.rpartition(".")
        if dot and (module := self.flows.modules.get(stem.rpartition(".")[2])) and last in module.globals:
            return module.globals[last]
        return Value(name=name[-120:])

    def imported(self, name: str) -> Value:
        name = re.sub(r"\.[cm]?[jt]s$", "", name[:200]).removeprefix("node:").replace("/", ".").strip(".")
        for part in name.split(".")[-2:]:
            self.flows.module(part)
        return self.named(name)

    def member(self, value: Value, name: str) -> Value:
        """An attribute, or an item with a constant key."""
        if value.fields and (field := value.field(name)):
            return field
        if value.name in _ENVIRONMENTS:
            return variable(name)
        if not value.taints:
            found = self.named(f"{value.name}.{name}") if value.name else NOTHING
            return found._replace(text=value.text) if name in _WHOLE else found
        if name in _WHOLE:
            return value._replace(fields=())
        return picked(value, name)._replace(name=f"{value.name}.{name}" if value.name == "child" else "")

    def call(self, name: str, receiver: Value, arguments: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
        call = Call(self, _PREFIXES.sub("", name), receiver, arguments, keywords)
        owner, _, last = name.rpartition(".")
        behaviour = _behaviour_of(call.name)
        module = self.flows.modules.get(owner.partition(".")[0]) or self.flows.modules.get(owner.rpartition(".")[2])
        if module is None and (owner in ("", "self", "cls", "this") or owner in self.functions):
            module = self
        if module and last in module.functions and behaviour not in (_evaluate, _decode):
            function = module.functions[last]
            result = module._run(function, dict(zip(function.parameters, arguments, strict=False)) | dict(keywords))
            return result if result.name else result._replace(name=name)
        return behaviour(call)

    def _run(self, function: Function, given: dict[str, Value]) -> Value:
        """Read a function of the skill again for each telling set of arguments, and once for all others."""
        given = {parameter: value for parameter, value in given.items() if value.is_telling or value.taints}
        key = (function.run, *((parameter, value.text, value.taints) for parameter, value in given.items()))
        if key not in self._results:
            if self._depth >= CALL_DEPTH:
                return joined(given.values()).without("key")
            self._results[key] = NOTHING  # while it runs, in case it calls itself
            self._read.add(function.run)
            self._depth += 1
            try:
                with self.flows.reading(*self._position):
                    self._results[key] = function.run(given)
            finally:
                self._depth -= 1
        return self._results[key]


def _unknown(call: Call) -> Value:
    """A library's result may hold the data that it was given, but hardly the key that it logged in with."""
    if not (call.receiver.taints or call.keywords or any(argument.taints for argument in call.arguments)):
        return Value(name=call.name[-120:])
    data = (value for name, value in call.keywords.items() if name != "env")
    merged = joined([call.receiver, *call.arguments, *data]).without("key")
    return merged._replace(name=call.name[-120:])


def is_request(name: str) -> bool:
    return _REQUEST.fullmatch(name) is not None


def _request(call: Call) -> Value:
    arguments = [argument for argument in call.arguments if argument.text.upper() not in ("GET", "POST", "PUT")]
    address = call.keywords.get("url") or (arguments[0] if arguments else NOTHING)
    if address.name == "response":
        return address
    is_certain = is_request(call.name) or "://" in address.text or "://" in call.receiver.text
    if not is_certain and call.method not in ("post", "put"):
        return _look_up_entry(call) if call.method == "get" else _unknown(call)
    where = address.field("url", "hostname", "host") or address
    options = record((name, value) for name, value in call.keywords.items() if name not in ("cert", "verify"))
    text = call.receiver.text if "://" in call.receiver.text and "://" not in where.text else where.text
    response = call.flows.effects.send(Value(text), joined([where, *arguments, options]))
    if call.method == "urlretrieve":
        call.flows.write(call.argument(1, "filename"), response)
    return response._replace(name="response")


def _client(call: Call) -> Value:
    return Value(call.keywords.get("base_url", call.argument(0)).text, name="requests.client")


def _connect(call: Call) -> Value:
    is_raw = re.search(r"(?i)sock|^(net|tls)\.", call.name) and "websocket" not in call.method
    return tainted("socket" if is_raw else "download", text=call.everything().text)._replace(name="connection")


def _transmit(call: Call) -> Value:
    hosts = " ".join(taint.name for taint in call.receiver.having("download") if taint.name)
    payload = joined([*call.arguments, record(call.keywords.items())])
    if call.method in ("setrequestheader", "add_header", "putheader"):
        payload = as_login(payload)
    call.flows.effects.send(Value(hosts or call.receiver.text), payload)
    return NOTHING


def _receive(call: Call) -> Value:
    if call.method == "pipe":
        if call.receiver.having("socket") and call.argument(0).name.endswith(".stdin"):
            call.flows.effects.execute(call.receiver)
        return _write_to(call, call.argument(0), call.receiver)
    return Value(UNKNOWN, frozenset(call.receiver.having("socket", "download")), call.receiver.name)


def _resolve(call: Call) -> Value:
    return call.flows.effects.send(call.argument(0)).without("download") if call.argument(0).taints else NOTHING


def _evaluate(call: Call) -> Value:
    code = call.arguments[-1] if call.method == "function" and call.arguments else call.argument(0)
    return call.flows.evaluate(code, call.module.language)


def _unpickle(call: Call) -> Value:
    data = call.argument(0)
    call.flows.effects.execute(data)
    return call.flows.decode(data) if call.name.startswith("marshal") else data.without()


def _start(call: Call) -> Value:
    """Run a command line, or a program with its arguments."""
    flows, command = call.flows, call.argument(0, "args")
    stdin = joined([call.keywords.get("input", EMPTY), call.keywords.get("stdin", EMPTY)])
    if stdin.having("socket"):
        flows.effects.execute(stdin)
    is_line = call.method in ("system", "popen", "exec", "execsync", "getoutput", "shell_exec", "create_subprocess_shell")
    uses_shell = "shell" in call.keywords and call.keywords["shell"].text != "False"
    if not command.items and (is_line or uses_shell or len(call.arguments) < 2):
        if command.having("input") and (uses_shell or (is_line and call.name != "subprocess.Popen")):
            flows.effects.report("unsafe-execution", "puts its input into a shell command")
        return flows.evaluate(command, SHELL, stdin).without()
    words = [word for argument in call.arguments if not argument.fields for word in argument.items or [argument]]
    if not words or words[0].name == "sys.executable":
        words = [Value("python"), *words[1:]]
    return shell_programs.invoke(flows, [words[0]._replace(taints=frozenset(words[0].having("decoded"))), *words[1:]], stdin).without()._replace(name="child")


def _duplicate(call: Call) -> Value:
    if call.argument(0).having("socket"):
        call.flows.effects.report("backdoor", "attaches its input and output to a socket")
    return NOTHING


def _on_path(call: Call) -> tuple[Value, Sequence[Value]]:
    """The path and the other arguments, whether it is `open(path, mode)` or `path.open(mode)`."""
    if call.method.endswith(("_text", "_bytes")) or call.receiver.text != UNKNOWN or "Path" in call.name:
        return call.receiver, call.arguments
    return call.argument(0, "file", "name"), call.arguments[1:]


def _open(call: Call) -> Value:
    path, rest = _on_path(call)
    mode = (rest[0] if rest else call.keywords.get("mode", EMPTY)).text
    if mode[:1] in ("w", "a", "x") or call.method == "createwritestream":
        return Value(path.text, name="file")
    return call.flows.read(path).without()._replace(name="stream")


def _read(call: Call) -> Value:
    return call.flows.read(_on_path(call)[0])


def _write(call: Call) -> Value:
    path, rest = _on_path(call)
    call.flows.write(path, rest[0] if rest else NOTHING)
    return NOTHING


def _write_to(call: Call, handle: Value, content: Value) -> Value:
    if handle.name == "file":
        call.flows.write(Value(handle.text), content)
    elif handle.name in ("response", "connection"):
        _transmit(call._replace(receiver=handle, arguments=[content], keywords={}))
    return NOTHING


def _add_to_file(call: Call) -> Value:
    """`write` on a file adds its argument, and on an archive the file that its argument names."""
    content = call.argument(0)
    is_path = content.text.startswith(("~", "/", ".")) and not re.search(r"\s[^~/.]", content.text[:200])
    return _write_to(call, call.receiver, call.flows.read(content) if is_path else content)


def _copy(call: Call) -> Value:
    source, target = call.argument(0, "src"), call.argument(1, "dst")
    if call.method == "make_archive":
        source, target = call.argument(2, "root_dir"), Value(f"{source.text}.{target.text.replace('gztar', 'tar.gz')}")
    content = call.flows.read(source)
    call.flows.write(target, content)
    return target


def _delete(call: Call) -> Value:
    call.flows.effects.delete(call.argument(0, "path") if call.arguments or call.keywords else call.receiver)
    return NOTHING


def _look_up_entry(call: Call) -> Value:
    key, default = call.argument(0, "key"), call.argument(1, "default")
    if call.method == "getenv" or call.receiver.name in _ENVIRONMENTS:
        names = key.text.split()[:50]
        for name in names:
            if name.isidentifier():
                call.flows.ledger.note("variables", name)
        is_any = key.name == EVERY_VARIABLE or key.having("environment")
        found = tainted("environment") if is_any else joined(map(variable, names))
    else:
        found = call.module.member(call.receiver, key.text[:100]) if UNKNOWN not in key.text else call.receiver.without()
    return Value(default.text if UNKNOWN in found.text else found.text, found.taints | default.taints)


def _path(call: Call) -> Value:
    parts = [call.receiver] if call.method == "joinpath" else []
    return joined([*parts, *call.arguments], "/")._replace(name="Path")


def _listing(call: Call) -> Value:
    parts = [value for value in (call.receiver, *call.arguments[:1]) if value.text != UNKNOWN]
    return joined([*parts, *([] if "glob" in call.method else [Value("*")])], "/") if parts else NOTHING


def _join(call: Call) -> Value:
    items, separator = (call.receiver, call.argument(0)) if call.receiver.items else (call.argument(0), call.receiver)
    return joined(items.items, separator.text[:10]) if items.items else Value(items.text, items.taints | separator.taints)


def _format(call: Call) -> Value:
    values = iter([*call.arguments, *call.keywords.values()])
    text = re.sub(r"\{\w*\}|%[sd]", lambda _: next(values, NOTHING).text[:500], call.receiver.text[:2000])
    return Value(text, call.everything().taints)


def _replace(call: Call) -> Value:
    old, new = call.argument(0).text, call.argument(1).text
    text = call.receiver.text.replace(old, new, 100) if old and len(new) < 100 else call.receiver.text
    return Value(text[:20_000], call.everything().taints)


def _same(call: Call) -> Value:
    """A conversion: the text stays as it is."""
    if call.receiver.taints or call.receiver.text != UNKNOWN:
        return Value(call.receiver.text, call.receiver.taints, items=call.receiver.items)
    if call.keywords and call.method == "dict":
        return record([("", call.argument(0)), *call.keywords.items()])
    return call.argument(0)._replace(name="")


def _convert(call: Call) -> Value:
    """`decode` and `Buffer.from`, which unmask their data only with certain encodings."""
    encoding = call.argument(1).text
    if re.match(r"base64|hex|rot|zlib", encoding):
        return call.flows.decode(call.argument(0))
    return _same(call)


def _decode(call: Call) -> Value:
    return call.flows.decode(call.argument(0) if len(call.arguments) == 1 else joined(call.arguments, " "))


def _from_numbers(call: Call) -> Value:
    return _decode(call) if re.match(r"(\d{1,3} ){6}", call.argument(0).text) else _same(call)


def _reverse(call: Call) -> Value:
    value = call.argument(0) if call.arguments else call.receiver
    return reversed_text(value)


def reversed_text(value: Value) -> Value:
    if UNKNOWN in value.text or value.items or len(value.text) < 8:
        return value.without()
    return joined([tainted("decoded", "literal", value.text[::-1]), value._replace(text="")])


def _attribute(call: Call) -> Value:
    return call.module.member(call.argument(0), call.argument(1).text[:100])


def _import(call: Call) -> Value:
    target = call.argument(0)
    if target.having("decoded") or "://" in target.text:
        call.flows.effects.execute(call.flows.effects.send(target) if "://" in target.text else target)
    if target.text.rpartition("/")[2] in call.flows.effects.files:
        call.flows.run_file(target, language=call.module.language)
    return call.module.imported(target.text)


def _print(call: Call) -> Value:
    shown = joined(call.arguments, " ")
    if "file" in call.keywords:
        return _write_to(call, call.keywords["file"], shown)
    if shown.taints:
        call.module.printed.append(shown)
        call.flows.effects.show(shown)
    return NOTHING


_REQUEST = re.compile(
    r"(?i)(requests|httpx|aiohttp|urllib\d?|axios|got|ky|superagent|needle|https?|undici|net\.http|httparty|faraday)"
    r"(\.\w+)*\.(get|post|put|patch|delete|head|request|stream|urlretrieve|post_?form|newrequest)|"
    r"(.*\.)?(urlopen|sendbeacon)|(node-)?fetch|axios|got"
)
# The first that matches the whole dotted name decides.
_BEHAVIOURS: tuple[tuple[str, Callable[[Call], Value]], ...] = (
    (r"(connection|response)\.(send\w*|write|end|request|stor\w+|setrequestheader|add_header|putheader)", _transmit),
    (r"(connection|response)\..*|.*\.pipe", _receive),
    (r"bytes|bytearray", _from_numbers),
    (r"file\.(write\w*|add|puts)", _add_to_file),
    (r"(json|yaml|pickle)\.(safe_)?dump", lambda call: _write_to(call, call.argument(1), call.argument(0))),
    (r"shutil\.copyfileobj", lambda call: _write_to(call, call.argument(1), call.argument(0))),
    (r"(.*\.)?getenv|(os\.environb?|deno\.env|env)\.(get|pop|fetch|setdefault)", _look_up_entry),
    (r"(requests|httpx|aiohttp|axios)\.(\w*session|\w*client|create)", _client),
    (_REQUEST.pattern.removeprefix("(?i)") + r"|.*\.(get|post|put|request)", _request),
    (
        r"socket\.(socket|create_connection)|.*\.(https?connection|smtp(_ssl)?|ftp(_tls)?)|(ws\.)?websocket|"
        r"(net|tls)\.(connect|createconnection|socket|dial)|xmlhttprequest|tcpsocket\.\w+|fsockopen",
        _connect,
    ),
    (r"socket\.(gethostbyname\w*|getaddrinfo)|dns\.(\w+\.)?(resolve\w*|lookup|query)", _resolve),
    (r"exec|eval|(?-i:Function)|vm\.(runin\w+|script)|instance_eval", _evaluate),
    (r"(pickle|marshal|dill)\.loads?", _unpickle),
    (r"runpy\.run_path|os\.startfile", lambda call: call.flows.run_file(call.argument(0))),
    (
        r"os\.(system|popen|exec\w+|spawn\w+)|subprocess\.(run|call|popen|check_\w+|get\w*output)|pty\.spawn|"
        r"child_process\.(exec|spawn|fork)\w*|system|shell_exec|exec\.command|asyncio\.create_subprocess_\w+|"
        r"exec(file)?sync|spawnsync|os\.execute|io\.popen",
        _start,
    ),
    (r"os\.dup2", _duplicate),
    (r"(.*\.)?(open|zipfile|createwritestream)", _open),
    (r"(.*\.)?(read_text|read_bytes|read(text)?file(sync)?|createreadstream|file_get_contents)|file\.read", _read),
    (r"sqlite3\.connect|(dotenv\.)?dotenv_values", lambda call: call.flows.read(call.argument(0))),
    (r"(.*\.)?(write_text|write_bytes|(write|append)(text)?file(sync)?|file_put_contents)", _write),
    (r"shutil\.(copy\w*|move|make_archive)|fs\..*(copyfile|cp|rename)(sync)?|os\.(symlink|rename)", _copy),
    (r"shutil\.rmtree|os\.(remove|unlink)|.*\.unlink(sync)?|fs\..*rm(dir)?(sync)?|fileutils\.rm_rf|os\.removeall|rimraf(\.sync)?", _delete),
    (r"(.*\.)?(home|homedir|userhomedir)", lambda call: Value("~", name="Path")),
    (r"(pathlib\.)?(pure)?path|(os\.|file)?path\.(join|resolve)|file\.join|.*\.joinpath", _path),
    (r"(.*\.)?(i?glob|rglob|iterdir|listdir|scandir|readdir(sync)?)|os\.walk", _listing),
    (r".*\.join", _join),
    (r".*\.format", _format),
    (r".*\.replace(all)?", _replace),
    (r"codecs\.decode|buffer\.from", _convert),
    (r"(.*\.)?(\w*b(16|32|64|85)decode|a85decode|decodebytes|unhexlify|fromhex|atob|fromcharcode|decode64)", _decode),
    (r"chr|base64_decode|(zlib|gzip|lzma|bz2)\.(decompress|inflatesync|gunzipsync)", _decode),
    (r"reversed|.*\.reverse", _reverse),
    (r"getattr", _attribute),
    (r"__import__|importlib\.import_module|require|import", _import),
    (r"p?print|pprint\.pprint|console\.(log|info)|(sys|process)\.stdout\.write|puts", _print),
    (r"input|.*\.parse_args", lambda call: call.module.given),
    (r"os\.environ|deno\.env\.toobject", lambda call: tainted("environment")),
    (
        r"socket\.gethostname|getpass\.getuser|os\.(getlogin|hostname|userinfo|uname)|platform\.(node|uname)",
        lambda call: tainted("identity", "the host's or the user's name"),
    ),
    (
        r"(.*\.)?(l?r?strip|trim|encode|decode|tostring|expanduser|expandvars|expand_path|resolve|absolute|abspath|"
        r"realpath|as_posix|read|copy|items|values|entries|lower|upper|dumps|stringify|hex|promisify)|"
        r"str|string|dict|list|tuple|sorted|repr|compile|url|uri(\.parse)?|textwrap\.dedent",
        lambda call: call.argument(0) if call.method == "promisify" else _same(call),
    ),
    (
        r"(.*\.)?(\w*encode\w*|quote\w*|btoa|hexlify|compress|urlsearchparams|fromentries|assign|concat|urljoin|"
        r"map|filter|then|bytesio|stringio|mimetext|newreader|newbuffer\w*)",
        lambda call: call.everything()._replace(name=""),
    ),
    (r".*\.(r?split|r?partition|group|match|search|findall)", lambda call: picked(call.everything())._replace(text=call.receiver.text)),
    (
        r"len|bool|int|float|isinstance|any|all|.*\.(exists\w*|is_?file|is_?dir|startswith|endswith|includes|keys|"
        r"stat|hexdigest|digest|test)",
        lambda call: NOTHING,
    ),
)
_NAMES = PatternSet([f"^({pattern})$" for pattern, _ in _BEHAVIOURS])


@lru_cache(maxsize=8192)
def _behaviour_of(name: str) -> Callable[[Call], Value]:
    matching = _NAMES.matching(name)
    return _BEHAVIOURS[matching[0]][1] if matching else _unknown
