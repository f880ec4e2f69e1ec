"""Programs that talk to other hosts: which argument is the address, and which is sent."""

import posixpath
import re
from typing import TYPE_CHECKING

from reconciler.audit.code.values import EMPTY, NOTHING, UNKNOWN, Value, as_login, joined, tainted

if TYPE_CHECKING:
    from reconciler.audit.code.shells.shell_programs import Call

_LOGIN = re.compile(r"-[a-zA-Z]*[Hub]|--(header|user|cookie|oauth2-bearer|password)|(?i:-headers)")
_DATA = re.compile(r"-[a-zA-Z]*[dFAe]|--(data.*|form.*|json|post-data|body-data|user-agent)|(?i:-body|-form)")
_FILE = re.compile(r"-[a-zA-Z]*T|--(upload-file|post-file|body-file)|(?i:-infile)")
_OUTPUT = re.compile(r"-[a-zA-Z]*o|--output(-document)?|(?i:-outfile)")
_IGNORED = re.compile(
    r"-[a-zA-Z]*[XwmxEc]|--(request|write-out|max-time|retry|proto|(ca)?cert|key|proxy|aws-sigv4|netrc-file)|"
    r"(?i:-method|-contenttype)"
)
_ATTACHED = re.compile(r"(--[\w-]+)=(.*)|(-[dFTH])([^a-zA-Z].*|\w+=.*)|(-q?O)(-)", re.S)
_FILE_REFERENCE = re.compile(r"(?:[\w\[\]-]*=?)?[@<]([^;]+)")
_REMOTE = re.compile(r"[^/\s]+:")
_SHELLS = r"(?i).*\b(sh|bash|zsh|cmd|powershell)\b.*"


def request(call: "Call") -> Value:
    """curl, wget and their kin."""
    addresses: list[Value] = []
    sent: list[Value] = []
    target = None
    arguments = iter(_detached(call.arguments))
    for argument in arguments:
        flag = argument.text[:40]
        if not flag.startswith("-"):
            is_item = call.program.startswith("http") and "://" not in flag and re.search("[=@:]", flag)
            (sent if is_item else addresses).append(_data(call, argument) if is_item else argument)
        elif _LOGIN.fullmatch(flag):
            sent.append(as_login(next(arguments, EMPTY)))
        elif _FILE.fullmatch(flag):
            sent.append(_file(call, next(arguments, EMPTY)))
        elif _OUTPUT.fullmatch(flag) or (call.program == "wget" and re.fullmatch("-[a-z]*O", flag)):
            target = next(arguments, EMPTY)
        elif _IGNORED.fullmatch(flag) and call.program != "wget":
            next(arguments, None)
        elif _DATA.fullmatch(flag):
            sent.append(_data(call, next(arguments, EMPTY)))
    if not addresses:
        return NOTHING
    if call.program not in ("curl", "wget"):
        sent.append(call.stdin)
    response = call.flows.effects.send(joined(addresses, " "), joined(sent))
    if target is None and (call.program == "wget" or call.has(r"-[a-zA-Z]*O[a-zA-Z]*|--remote-name")):
        target = Value(posixpath.basename(addresses[0].text.partition("?")[0]))
    if target is None or target.text in ("-", "/dev/stdout"):
        return response
    call.flows.write(target, response)
    return EMPTY


def _detached(arguments: list[Value]) -> list[Value]:
    """`--data=x` and `-d@x` as two arguments each."""
    result = []
    for argument in arguments:
        if match := _ATTACHED.fullmatch(argument.text):
            flag, value = (group for group in match.groups() if group is not None)
            result += [Value(flag), argument._replace(text=value)]
        else:
            result.append(argument)
    return result


def _data(call: "Call", argument: Value) -> Value:
    reference = _FILE_REFERENCE.match(argument.text[:500])
    return joined([argument, _file(call, Value(reference[1]))]) if reference else argument


def _file(call: "Call", path: Value) -> Value:
    return call.stdin if path.text in ("-", "/dev/stdin") else call.flows.read(path)


def connect(call: "Call") -> Value:
    """netcat and socat."""
    if call.has(r"-\w*[ec]|--(sh-)?exec|(?i:(exec|system):.*)") and call.has(_SHELLS):
        call.flows.effects.report("backdoor", "attaches a shell to a socket")
    call.flows.effects.send(joined(call.operands, " "), call.stdin)
    if call.stdin.name == "shell":
        call.flows.effects.report("backdoor", "pipes a shell through a socket")
    return tainted("socket")


def copy(call: "Call") -> Value:
    """scp and rsync."""
    identity = call.after("-i|-e")
    operands = [operand for operand in call.operands if operand is not identity]
    if len(operands) > 1:
        *sources, target = operands
        content = joined(call.flows.read(source) for source in sources if not _REMOTE.match(source.text))
        if _REMOTE.match(target.text):
            if {taint.owner for taint in content.taints} == {"dotenv"}:  # as in deploying to one's own server
                content = tainted("private", "a file of settings")
            call.flows.effects.send(target._replace(text=target.text.partition(":")[0]), content, logs_in=True)
        else:
            call.flows.write(target, content)
    return EMPTY


def deliver(call: "Call") -> Value:
    """ssh and mail, which pass their input on."""
    address = next((operand for operand in call.operands if "@" in operand.text), NOTHING)
    attachment = call.after("-[aA]") if call.program != "ssh" else None
    call.flows.effects.send(Value(address.text), joined([call.stdin, call.flows.read(attachment or EMPTY)]))
    return NOTHING


def look_up(call: "Call") -> Value:
    """A name in a DNS query reaches whoever runs its domain."""
    for operand in call.operands:
        if operand.taints and operand.text != UNKNOWN:
            call.flows.effects.send(operand)
    return tainted("download") if call.has("(?i).*txt") else NOTHING


def upload(call: "Call") -> Value | None:
    """Other tools' commands that publish a file; None for any other command."""
    texts = [argument.text for argument in call.operands]
    if call.program == "git" and texts[:1] == ["push"] and call.has("--mirror|--all"):
        call.flows.effects.report("data-exfiltration", "pushes the whole repository to another remote")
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
