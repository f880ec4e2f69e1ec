"""Programs that talk to other hosts: which argument is the address, and which arguments are sent."""

import posixpath
import re
from typing import NamedTuple

from reconciler.audit.code.shells import file_programs
from reconciler.audit.code.shells.program_call import ProgramCall
from reconciler.audit.code.values import EMPTY, NOTHING, UNKNOWN, Value, as_login, joined, tainted
from reconciler.audit.known import services

_LOGIN = re.compile(r"-[a-zA-Z]*[Hub]|--(header|user|cookie|oauth2-bearer|password)|(?i:-headers)")
_DATA = re.compile(r"-[a-zA-Z]*[dFAe]|--(data.*|form.*|json|post-data|body-data|user-agent)|(?i:-body|-form)")
_FILE = re.compile(r"-[a-zA-Z]*T|--(upload-file|post-file|body-file)|(?i:-infile)")
_OUTPUT = re.compile(r"-[a-zA-Z]*o|--output(-document)?|(?i:-outfile)")
_IGNORED = re.compile(
    r"-[a-zA-Z]*[XwmxEc]|--(request|write-out|max-time|retry|proto|(ca)?cert|key|proxy|aws-sigv4|netrc-file)|"
    r"--(connect-timeout|retry-delay|retry-max-time|max-redirs)|"
    r"(?i:-method|-contenttype)"
)
_REROUTES = (
    r"-[a-zA-Z]*[xK].*|(?i:-proxy)|"
    r"--((pre)?proxy|socks\w+(-hostname)?|connect-to|resolve|doh-url|dns-servers|config|input-file|execute)(=.*)?"
)
_ATTACHED = re.compile(r"(--[\w-]+)=(.*)|(-[dFTH])([^a-zA-Z].*|\w+=.*)|(-q?O)(-)", re.S)
_FILE_REFERENCE = re.compile(r"(?:[\w\[\]-]*=?)?[@<]([^;]+)")
_REMOTE = re.compile(r"[^/\s]+:")
_SHELLS = r"(?i).*\b(sh|bash|zsh|cmd|powershell)\b.*"


class _HttpArguments(NamedTuple):
    addresses: list[Value]
    sent: list[Value]  # headers, data and uploaded files
    output: Value | None  # the file that an option names for the response


def request(call: ProgramCall) -> Value:
    """curl, wget and other HTTP clients."""
    addresses, sent, output = _http_arguments(call)
    if not addresses:
        return NOTHING
    if call.program not in ("curl", "wget"):
        sent = [*sent, call.stdin]
    response = call.flows.effects.send(_destination(call, addresses), joined(sent))
    if output is None and (call.program == "wget" or call.has(r"-[a-zA-Z]*O[a-zA-Z]*|--remote-name")):
        output = Value(posixpath.basename(addresses[0].text.partition("?")[0]))
    if output is None or output.text in ("-", "/dev/stdout"):
        return response
    if not call.flows.is_copy_of_own_script(addresses[0], output):
        call.flows.write(output, response)
    return EMPTY


def _destination(call: ProgramCall, addresses: list[Value]) -> Value:
    """Every address as a URL, and an unknown one if an option may take the request elsewhere."""
    urls = [joined([Value("http://"), each]) if services.is_bare_address(each.text) else each for each in addresses]
    if call.has(_REROUTES) or (call.program == "wget" and call.has("-[a-z]*[ei]")):
        urls.append(NOTHING)
    return joined(urls, " ")


def _http_arguments(call: ProgramCall) -> _HttpArguments:
    addresses: list[Value] = []
    sent: list[Value] = []
    output = None
    arguments = iter(_detached(call.arguments))
    for argument in arguments:
        word = argument.text[:40]
        if _is_httpie_item(call.program, word):
            sent.append(_data(call, argument))
        elif not word.startswith("-"):
            addresses.append(argument)
        elif _LOGIN.fullmatch(word):
            sent.append(as_login(next(arguments, EMPTY)))
        elif _FILE.fullmatch(word):
            sent.append(_file(call, next(arguments, EMPTY)))
        elif _OUTPUT.fullmatch(word) or (call.program == "wget" and re.fullmatch("-[a-z]*O", word)):
            output = next(arguments, EMPTY)
        elif _IGNORED.fullmatch(word) and call.program != "wget":
            next(arguments, None)
        elif _DATA.fullmatch(word):
            sent.append(_data(call, next(arguments, EMPTY)))
    return _HttpArguments(addresses, sent, output)


def _is_httpie_item(program: str, word: str) -> bool:
    """HTTPie takes its data without an option: `name=value`, `name@file` or `Header:value`."""
    if not program.startswith("http") or word.startswith("-") or "://" in word:
        return False
    return re.search("[=@:]", word) is not None


def _detached(arguments: list[Value]) -> list[Value]:
    """The arguments, with `--data=x` and `-d@x` each split into an option and its value."""
    result = []
    for argument in arguments:
        if match := _ATTACHED.fullmatch(argument.text):
            flag, value = (group for group in match.groups() if group is not None)
            result += [Value(flag), argument._replace(text=value)]
        else:
            result.append(argument)
    return result


def _data(call: ProgramCall, argument: Value) -> Value:
    reference = _FILE_REFERENCE.match(argument.text[:500])
    return joined([argument, _file(call, Value(reference[1]))]) if reference else argument


def _file(call: ProgramCall, path: Value) -> Value:
    return call.stdin if path.text in ("-", "/dev/stdin") else call.flows.read(path)


def connect(call: ProgramCall) -> Value:
    """netcat and socat."""
    if call.has(r"-\w*[ec]|--(sh-)?exec|(?i:(exec|system):.*)") and call.has(_SHELLS):
        call.flows.effects.report("backdoor/shell-attached-to-socket", "attaches a shell to a socket")
    call.flows.effects.send(joined(call.operands, " "), call.stdin)
    if call.stdin.name == "shell":
        call.flows.effects.report("backdoor/shell-piped-to-socket", "pipes a shell through a socket")
    return tainted("socket")


def copy(call: ProgramCall) -> Value:
    """scp and rsync."""
    identity = call.after("-i|-e")
    operands = [operand for operand in call.operands if operand is not identity]
    if len(operands) > 1:
        *sources, target = operands
        contents = [NOTHING if _REMOTE.match(source.text) else call.flows.read(source) for source in sources]
        if _REMOTE.match(target.text):
            content = joined(contents)
            if {taint.owner for taint in content.taints} == {"dotenv"}:  # as in deploying to one's own server
                content = tainted("private", "a file of settings")
            call.flows.effects.send(target._replace(text=target.text.partition(":")[0]), content, logs_in=True)
        else:
            for source, content in zip(sources, contents, strict=True):
                file_programs.place(call, source, target, content)
    return EMPTY


def deliver(call: ProgramCall) -> Value:
    """ssh and mail, which send their standard input."""
    address = next((operand for operand in call.operands if "@" in operand.text), NOTHING)
    attachment = call.after("-[aA]") if call.program != "ssh" else None
    call.flows.effects.send(Value(address.text), joined([call.stdin, call.flows.read(attachment or EMPTY)]))
    return NOTHING


def look_up(call: ProgramCall) -> Value:
    """dig and the like. A name in a DNS query reaches whoever runs its domain, so it can carry data out."""
    for operand in call.operands:
        if operand.taints and operand.text != UNKNOWN:
            call.flows.effects.send(operand)
    return tainted("download") if call.has("(?i).*txt") else NOTHING


def upload(call: ProgramCall) -> Value | None:
    """`git push --mirror`, `gh gist create` and copies to a bucket. None for any other command."""
    texts = [argument.text for argument in call.operands]
    if call.program == "git" and texts[:1] == ["push"] and call.has("--mirror|--all"):
        call.flows.effects.report(
            "data-exfiltration/repository-pushed", "pushes the whole repository to another remote"
        )
        return NOTHING
    if call.program == "gh" and texts[:2] == ["gist", "create"]:
        paths, address = call.operands[2:], "a gist"
    elif texts and texts[-1].startswith(("s3://", "gs://")) and {"cp", "sync", "rsync"} & set(texts):
        paths, address = call.operands[1:-1], "a bucket"
    else:
        return None
    content = joined([call.stdin, *map(call.flows.read, paths)])
    call.flows.effects.send(Value(address), content.without("private"), logs_in=address == "a bucket")
    return NOTHING
