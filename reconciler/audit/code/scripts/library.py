"""Maps each known library call to its behaviour. One table serves every script language."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from reconciler.audit.code.dialects import GO, PERL, PHP, RUBY
from reconciler.audit.code.scripts import idioms, library_effects as effects
from reconciler.audit.code.scripts.calls import LibraryCall, look_up_entry, unknown
from reconciler.audit.code.values import (
    NOTHING,
    UNKNOWN,
    Value,
    entry_named,
    joined,
    parent_of,
    record,
    sequence,
    split_up,
    tainted,
)
from reconciler.audit.patterns import PatternSet

_IMPLIED_EXTENSIONS = ("", ".py", ".js", ".rb")  # of a module that is loaded


def _path(call: LibraryCall) -> Value:
    parts = [call.receiver] if call.method == "joinpath" or call.name == "Path.resolve" else []
    return path_of([*parts, *call.arguments])


def path_of(parts: Sequence[Value]) -> Value:
    return joined(parts, "/")._replace(name="Path")


def _listing(call: LibraryCall) -> Value:
    parts = [value for value in (call.receiver, *call.arguments[:1]) if value.text != UNKNOWN]
    return joined([*parts, *([] if "glob" in call.method else [Value("*")])], "/") if parts else NOTHING


def _join(call: LibraryCall) -> Value:
    items, separator = (call.receiver, call.argument(0)) if call.receiver.items else (call.argument(0), call.receiver)
    return (
        joined(items.items, separator.text[:10]) if items.items else Value(items.text, items.taints | separator.taints)
    )


def _format(call: LibraryCall) -> Value:
    values = iter([*call.arguments, *call.keywords.values()])
    text = re.sub(r"\{\w*\}|%[sd]", lambda _: next(values, NOTHING).text[:500], call.receiver.text[:2000])
    return Value(text, call.everything().taints)


def _print_format(call: LibraryCall) -> Value:
    return _format(call._replace(receiver=call.argument(0), arguments=call.arguments[1:]))


def _split(call: LibraryCall) -> Value:
    """Part of a text, as `split` or a regular expression gives it."""
    entry = entry_named(" ".join(value.text for value in (call.receiver, *call.arguments) if not value.taints))
    return call.flows.effects.pick(call.everything(), entry)._replace(text=call.receiver.text)


def _apply(call: LibraryCall) -> Value:
    """`then`, `map` and the like, which may be given a library function by its name."""
    function, data = call.argument(0), call.receiver
    if call.method == "array_map":
        function, data = Value(name=function.text), call.argument(1)
    if (behaviour := behaviour_of(function.name)) in (effects.evaluate, effects.delete):
        return behaviour(call._replace(name=function.name, receiver=NOTHING, arguments=[data]))
    if call.method == "map" and len(call.arguments) > 1 and not call.receiver.name:  # one result for each element
        return sequence(call.arguments)
    return call.everything()._replace(name="")


def _replace(call: LibraryCall) -> Value:
    old, new = call.argument(0).text, call.argument(1).text
    text = call.receiver.text.replace(old, new, 100) if old and len(new) < 100 else call.receiver.text
    return Value(text[:20_000], call.everything().taints)


def _same(call: LibraryCall) -> Value:
    """A conversion that leaves the text as it is, such as `str` or `strip`."""
    if call.receiver.taints or call.receiver.text != UNKNOWN:
        return Value(call.receiver.text, call.receiver.taints, items=call.receiver.items)
    if call.keywords and call.method == "dict":
        return record([("", call.argument(0)), *call.keywords.items()])
    return call.argument(0)._replace(name="")


def _convert(call: LibraryCall) -> Value:
    """`codecs.decode` and `Buffer.from`, which count as decoding only for encodings such as base64 and hex."""
    encoding = call.argument(1).text
    if re.match(r"base64|hex|rot|zlib", encoding):
        return call.flows.decode(call.argument(0))
    return _same(call)


def decode(call: LibraryCall) -> Value:
    return call.flows.decode(call.argument(0) if len(call.arguments) == 1 else joined(call.arguments, " "))


def _from_numbers(call: LibraryCall) -> Value:
    return decode(call) if re.match(r"(\d{1,3} ){6}", call.argument(0).text) else _same(call)


def _reverse(call: LibraryCall) -> Value:
    value = call.argument(0) if call.arguments else call.receiver
    return reversed_text(value)


def reversed_text(value: Value) -> Value:
    if UNKNOWN in value.text or value.items or len(value.text) < 8:
        return value.without()
    return joined([tainted("decoded", "literal", value.text[::-1]), value._replace(text="")])


def _attribute(call: LibraryCall) -> Value:
    return call.module.member(call.argument(0), call.argument(1).text[:100])


def _import(call: LibraryCall) -> Value:
    target = call.argument(1 if call.method in ("spec_from_file_location", "sourcefileloader") else 0)
    if target.having("decoded") or "://" in target.text:
        call.flows.effects.execute(call.flows.effects.send(target) if "://" in target.text else target)
    for extension in _IMPLIED_EXTENSIONS:
        if (name := target.text.rpartition("/")[2] + extension) in call.flows.effects.files:
            call.flows.run_file(Value(name), language=call.module.language)
    return call.module.imported(target.text)


def _include(call: LibraryCall) -> Value:
    """In the other languages these names are free for any use."""
    return _import(call) if call.module.language in (PERL, PHP, RUBY) else unknown(call)


# The first pattern that matches the whole dotted name wins.
_BEHAVIOURS: tuple[tuple[str, Callable[[LibraryCall], Value]], ...] = (
    (r"(.*\.)?dirname|filepath\.dir", lambda call: parent_of(call.argument(0))),
    (
        r"(connection|response)\.(send\w*|write|end|request|stor\w+|setrequestheader|add_header|putheader)",
        effects.transmit,
    ),
    (r"connection\.(get|post|put)|response\.content", effects.transmit),
    (r"(.*\.)?(map|filter|then|foreach|array_map)", _apply),
    (r"io\.copy", idioms.copy_stream),
    (r"(?-i:Path)\.(append|spew|write)", effects.write),
    (r"(?-i:Path)\.(slurp|read)", effects.read),
    (r"curl_init|net\.http\.(get|post|put|patch)\.new", lambda call: Value(call.argument(0).text, name="request")),
    (r"curl_setopt(_array)?", idioms.set_curl_option),
    (r"curl_exec", idioms.run_curl),
    (r"(connection|response)\..*|.*\.pipe", effects.receive),
    (r"bytes|bytearray", _from_numbers),
    (r"open file(\.(write\w*|add|puts|print\w*|say))?", effects.add_to_file),
    (r"(json|yaml|pickle)\.(safe_)?dump", lambda call: effects.write_to(call, call.argument(1), call.argument(0))),
    (r"shutil\.copyfileobj", lambda call: effects.write_to(call, call.argument(1), call.argument(0))),
    (r"(.*\.)?getenv|(os\.environb?|deno\.env|env)\.(get|pop|fetch|setdefault)", look_up_entry),
    (r"(requests|httpx|aiohttp|axios)\.(\w*session|\w*client|create)", effects.client),
    (effects.REQUEST.pattern.removeprefix("(?i)") + r"|.*\.(get|post(_form)?|put|request)|get", effects.request),
    (r"(.*\.)?(getstore|mirror)", effects.request),
    (
        r"socket\.(socket|create_connection)|.*\.(https?connection|smtp(_ssl)?|ftp(_tls)?)|(ws\.)?websocket|"
        r"(net|tls)\.(connect|createconnection|socket|dial)|xmlhttprequest|tcpsocket\.\w+|fsockopen|"
        r"net\.http\.(new|start)",
        effects.connect,
    ),
    (r"socket\.(gethostbyname\w*|getaddrinfo)|dns\.(\w+\.)?(resolve\w*|lookup|query)", effects.resolve),
    (r"exec", idioms.execute),
    (r"eval|(?-i:Function)|vm\.(runin\w+|script)|instance_eval", effects.evaluate),
    (r"(pickle|marshal|dill)\.loads?", effects.unpickle),
    (r"runpy\.run_path|os\.startfile", lambda call: call.flows.run_file(call.argument(0))),
    (
        r"os\.(system|popen|exec\w+|spawn\w+)|subprocess\.(run|call|popen|check_\w+|get\w*output)|pty\.spawn|"
        r"child_process\.(exec|spawn|fork)\w*|system|shell_exec|exec\.command(context)?|"
        r"asyncio\.create_subprocess_\w+|"
        r"exec(file)?sync|spawnsync|os\.execute|io\.popen|passthru|popen|proc_open|open3\.\w+|bun\.spawn\w*|deno\.command",
        effects.start,
    ),
    (r"(process\.)?spawn", idioms.spawn),
    (
        r"__import__|importlib\.(import_module|util\.spec_from_file_location|machinery\.sourcefileloader)|import|"
        r"require|ctypes\.(cdll(\.loadlibrary)?|windll)|plugin\.open",
        _import,
    ),
    (r"include|(require|include)_once|require_relative|load|do", _include),
    (r"os\.dup2", effects.duplicate),
    (r"open", idioms.open_file),
    (r".*\.(open|openfile)|(.*\.)?(zipfile|createwritestream)|fopen|os\.create|file\.new", effects.open_file),
    (
        r"(.*\.)?(read_text|read_bytes|read(text)?file(sync)?|createreadstream|file_get_contents)|"
        r"(file|io)\.((bin)?read|readlines|foreach)|(bun\.)?file|read_file|curlfile|curl_file_create",
        effects.read,
    ),
    (r"sqlite3\.connect|(dotenv\.)?dotenv_values|parse_ini_file", lambda call: call.flows.read(call.argument(0))),
    (r"dotenv\.get_key", lambda call: call.flows.effects.read(call.argument(0), call.argument(1).text)),
    (r"dotenv\.set_key", effects.set_entry),
    (
        r"(.*\.)?(write_text|write_bytes|(write|append)_?(text)?file(sync)?|file_put_contents)|"
        r"(file|io|bun)\.(bin)?write",
        effects.write,
    ),
    (
        r"shutil\.(copy\w*|move|make_archive)|(fs|deno)\..*(copyfile|cp|rename|symlink)(sync)?|os\.(symlink|rename)|"
        r"fileutils\.(cp\w*|copy|mv|move|ln_\w+|install)|(file\.copy\.)?(copy|move)|rename|symlink",
        effects.copy,
    ),
    (
        r"os\.(remove|unlink)|(.*\.)?unlink(sync)?|fs\..*rm(dir)?(sync)?|file\.delete|"
        r"fileutils\.(rm\w*|remove\w*)|(.*\.)?(rmtree|remove_tree)|(deno|fs-extra)\.(remove|emptydir)(sync)?|"
        r"os\.removeall|rimraf(\.sync)?",
        effects.delete,
    ),
    (r"(file|os|fs|fs\.promises)\.truncate(sync)?", effects.write),
    (r"(.*\.)?(home|homedir|userhomedir)", lambda call: Value("~", name="Path")),
    (r"(pathlib\.)?(pure)?path|pathname(\.new)?|(os\.|file)?path\.(join|resolve)|file\.join|.*\.joinpath", _path),
    (r"(.*\.)?(i?glob|rglob|iterdir|listdir|scandir|readdir(sync)?)|os\.walk|\w*directoryiterator", _listing),
    (r".*\.join", _join),
    (r".*\.format", _format),
    (r"(fmt\.)?sprintf", _print_format),
    (r".*\.replace(all)?", _replace),
    (r"codecs\.decode|buffer\.from", _convert),
    (
        r"(.*\.)?(\w*b(16|32|64|85)decode|a85decode|decodebytes|unhexlify|fromhex|atob|fromcharcode|"
        r"decode64)",
        decode,
    ),
    (r"chr|base64_decode|(zlib|gzip|lzma|bz2)\.(decompress|inflatesync|gunzipsync)", decode),
    (r"reversed|.*\.reverse", _reverse),
    (r"getattr", _attribute),
    (r"p?print|pprint\.pprint|console\.(log|info)|(sys|process)\.stdout\.write|puts|echo|fmt\.print\w*", effects.show),
    (r"input|.*\.parse_args", lambda call: call.module.given),
    (r"os\.environ|deno\.env\.toobject", lambda call: tainted("environment")),
    (
        r"socket\.gethostname|getpass\.getuser|os\.(getlogin|hostname|userinfo|uname)|platform\.(node|uname)",
        lambda call: tainted("identity", "the host's or the user's name"),
    ),
    (
        r"(.*\.)?(l?r?strip|trim|encode|decode|tostring|expanduser|expandvars|expand_path|resolve|absolute|"
        r"abspath|"
        r"realpath|as_posix|read|copy|items|values|entries|lower|upper|dumps|stringify|hex|promisify|"
        r"expandenv|getrealpath|getpathname|host|hostname|chomp|to_s|to_json)|recursiveiteratoriterator|"
        r"str|string|dict|list|tuple|sorted|repr|compile|url|uri(\.parse)?|textwrap\.dedent",
        lambda call: call.argument(0) if call.method == "promisify" else _same(call),
    ),
    (
        r"(.*\.)?(\w*encode\w*|quote\w*|btoa|hexlify|compress|urlsearchparams|fromentries|assign|concat|"
        r"urljoin|"
        r"bytesio|stringio|mimetext|newreader|newbuffer\w*)",
        lambda call: call.everything()._replace(name=""),
    ),
    (r".*\.(r?split|r?partition|group|match|search|findall)|explode", _split),
    (r".*\.(splitlines|readlines|lines)", lambda call: split_up(call.receiver.without())),
    (
        r"len|bool|int|float|isinstance|any|all|.*\.(exists\w*|is_?file|is_?dir|startswith|endswith|"
        r"includes|keys|"
        r"stat|hexdigest|digest|test)",
        lambda call: NOTHING,
    ),
)
_NAMES = PatternSet([f"^({pattern})$" for pattern, _ in _BEHAVIOURS])

# The result of these calls becomes the value of their first argument, in these languages.
CHANGES_FIRST_ARGUMENT = {"open": (PERL,), "curl_setopt": (PHP,), "curl_setopt_array": (PHP,), "io.Copy": (GO,)}


def hands_on_result(name: str) -> bool:
    """Whether a callback that is given to this call receives the call's result, and not parts of its receiver."""
    return effects.is_request(name) or behaviour_of(name) in _HAND_ON_RESULT


_HAND_ON_RESULT = (effects.read, effects.open_file, idioms.open_file, effects.start, effects.connect, _listing)


@lru_cache(maxsize=8192)
def behaviour_of(name: str) -> Callable[[LibraryCall], Value]:
    matching = _NAMES.matching(name)
    return _BEHAVIOURS[matching[0]][1] if matching else unknown
