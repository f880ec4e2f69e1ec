"""Calls that mean something else in Perl, PHP, Ruby or Go than in the other languages."""

import re

from reconciler.audit.code.dialects import PERL, PHP, RUBY
from reconciler.audit.code.scripts import library_effects as effects
from reconciler.audit.code.scripts.calls import LibraryCall, unknown
from reconciler.audit.code.values import Value, as_login, joined

_PERL_MODE = re.compile(r"\s*\+?(>>|>|<)?(:\S*)?\s*")
_PIPE = re.compile(r"\s*(?:\|-|-\||\|)(?::\S*)?(.*)|(.*)\|\s*", re.S)
_MODES = {">>": "a", ">": "w"}
_CURL_LOGINS = ("CURLOPT_HTTPHEADER", "CURLOPT_USERPWD", "CURLOPT_COOKIE")


def execute(call: LibraryCall) -> Value:
    """`exec` starts a process in these languages, and evaluates code in the others."""
    return effects.start(call) if call.module.language in (PERL, PHP, RUBY) else effects.evaluate(call)


def open_file(call: LibraryCall) -> Value:
    """Perl's `open` takes a handle first, and then a mode and a path, apart or as one text.

    There and in Ruby, a bar before or after the text makes it a command.
    """
    language = call.module.language
    target = joined(call.arguments[1:], " ") if language == PERL else call.argument(0)
    if language in (PERL, RUBY) and (pipe := _PIPE.fullmatch(target.text[:2000])):
        command = Value(pipe[1] or pipe[2] or "", target.taints)
        return effects.start(call._replace(name="popen", arguments=[command]))
    if language == PERL and (mode := _PERL_MODE.match(target.text)):
        path = target._replace(text=target.text[mode.end() :])
        call = call._replace(arguments=[path, Value(_MODES.get(mode[1], "r"))])
    return effects.open_file(call)


def spawn(call: LibraryCall) -> Value:
    """Ruby's own, where elsewhere the bare name could be anything."""
    return effects.start(call._replace(name="system")) if call.module.language == RUBY else unknown(call)


def copy_stream(call: LibraryCall) -> Value:
    """Go's `io.Copy`, whose result stands for the stream or the buffer that it fills."""
    target, source = call.argument(0), call.argument(1)
    effects.write_to(call, target, source)
    return target._replace(taints=joined([target, source]).taints)


def set_curl_option(call: LibraryCall) -> Value:
    """PHP's request with the options set: its text is the address, and its taints are those of what it sends."""
    request, option = call.argument(0), call.argument(1)
    for name, value in option.fields or [(option.name, call.argument(2))]:
        address = value.text if name == "CURLOPT_URL" else request.text
        request = Value(address, joined([request, as_login(value) if name in _CURL_LOGINS else value]).taints)
    return request


def run_curl(call: LibraryCall) -> Value:
    return call.flows.effects.send(call.argument(0))
