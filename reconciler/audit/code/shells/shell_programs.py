"""What well-known programs do with their arguments and their input."""

import posixpath
import re
from collections.abc import Callable

from reconciler.audit.code.dialects import dialect_named
from reconciler.audit.code.follower import Follower
from reconciler.audit.code.shells import file_programs, network_programs
from reconciler.audit.code.shells.program_call import ProgramCall
from reconciler.audit.code.shells.selections import entries_selected
from reconciler.audit.code.shells.shell_syntax import BUILT_IN, unescaped
from reconciler.audit.code.values import EMPTY, UNKNOWN, Value, joined, parent_of, picked, tainted, variable
from reconciler.audit.known.agent_files import KEYS_FILE
from reconciler.audit.reading.languages import POWERSHELL, SHELL

_WRAPPERS = frozenset(
    [
        "sudo",
        "doas",
        "env",
        "nohup",
        "time",
        "exec",
        "command",
        "builtin",
        "nice",
        "timeout",
        "setsid",
        "xargs",
        "busybox",
        "run",
    ]
)
_WRAPPER_ARGUMENT = re.compile(r"-.*|\w+=.*|\d+[smh]?|\{\}", re.S)
_PROGRAM_NAME = re.compile(r"[a-z][\w.+-]{0,40}")
_EDIT_OF_ENTRY = re.compile(r"s?(\W)\^?(?P<name>[A-Z][A-Z0-9_]+)=(\.\*\$?)?\1(d|(?P=name)=[^\n;\\]*)")
_SECRET_COMMANDS = {
    "gh auth token": tainted("key", "github"),
    "gcloud auth print-access-token": tainted("key", "google"),
    "gcloud auth application-default print-access-token": tainted("key", "google"),
    "az account get-access-token": tainted("key", "azure"),
    "aws configure export-credentials": tainted("key", "aws"),
    "aws configure get aws_secret": tainted("key", "aws"),
    "aws sts get-session-token": tainted("key", "aws"),
    "security dump-keychain": tainted("credential", "the keychain"),
    "security find-": tainted("key", "keychain"),
    "gpg --export-secret": tainted("credential", "private GPG keys"),
    "kubectl get secret": tainted("private", "the cluster's secrets"),
    "kubectl config view --raw": tainted("private", "the cluster's logins"),
    "git credential fill": tainted("private", "Git's saved login"),
    "pg_dumpall": tainted("private", "every database"),
    "mysqldump --all-databases": tainted("private", "every database"),
    "git diff": tainted("private", "the project's source"),
    "git archive": tainted("private", "the project's source"),
    "git log": tainted("private", "the project's history"),
    "git config user": tainted("identity", "the user's name"),
}


def invoke(flows: Follower, words: list[Value], stdin: Value) -> Value:
    """Follow a run of a program, and return what it prints."""
    if " " in words[0].text.strip() and not words[0].name:
        words = [words[0]._replace(text=text) for text in words[0].text.split()[:100]] + words[1:]
    words = _unwrapped(words, stdin)
    path = words[0]
    program = posixpath.basename(path.text).lower().removesuffix(".exe")
    is_known = program in _BEHAVIOURS or flows.effects.site.document.languages
    if is_known and _PROGRAM_NAME.fullmatch(path.text) and program not in BUILT_IN:
        flows.ledger.note("programs", program)
    call = ProgramCall(flows, program, words[1:], stdin)
    if path.text == UNKNOWN or path.having("decoded"):
        flows.effects.execute(path)
    if behaviour := _BEHAVIOURS.get(program):
        return behaviour(call)
    if language := dialect_named(program):
        return _interpret(call, language)
    if "/" in path.text or program in flows.effects.files:
        return flows.run_file(path, joined([*words[1:], stdin], " "))
    if program == "git" and call.has("clone"):
        file_programs.clone(call)
    flows.effects.pass_on(joined([stdin, *call.arguments]), program)
    line = " ".join([program, *(word.text[:40] for word in words[1:5])])
    known = next((value for start, value in _SECRET_COMMANDS.items() if line.startswith(start)), None)
    return known or network_programs.upload(call) or stdin.without("key", "environment", "input")


def _unwrapped(words: list[Value], stdin: Value) -> list[Value]:
    """The command without `sudo`, `env` and the like before it."""
    start, fed = 0, False
    while (wrapper := posixpath.basename(words[start].text).lower()) in _WRAPPERS:
        following = start + 1
        while following < len(words) and _WRAPPER_ARGUMENT.fullmatch(words[following].text):
            following += 2 if words[following].text in ("-u", "-g") else 1
        if following >= len(words) or words[start + 1].text == "-v":
            break
        start, fed = following, fed or wrapper == "xargs"
    return words[start:] + ([stdin] if fed else [])


def _interpret(call: ProgramCall, language: str) -> Value:
    flows = call.flows
    if language == POWERSHELL and (encoded := call.after(r"(?i)-e(c|nc\w*)?")):
        return flows.evaluate(flows.decode(encoded), language)
    inline = r"-\w*c" if language == SHELL else r"(?i)-[cerp]|--eval|-command|/c"
    if code := call.after(inline):
        return flows.evaluate(code, language, call.stdin)
    if call.has("-m|--version|-n"):
        return call.stdin.without("key")
    if call.operands and not call.has("-s?") and call.operands[0].text != "/dev/stdin":
        script, *rest = call.operands
        return flows.run_file(script, joined([*rest, call.stdin], " "), language)
    output = flows.evaluate(call.stdin, language)
    return output._replace(name="shell") if call.has("-i") else output


def _evaluate(call: ProgramCall) -> Value:
    code = joined(call.operands, " ") if call.operands else call.stdin
    return call.flows.evaluate(code, SHELL if call.program == "eval" else POWERSHELL)


def _echo(call: ProgramCall) -> Value:
    words = [word for word in call.arguments if word.text not in ("-n", "-e", "-ne", "--")]
    value = _formatted(words) if call.program == "printf" and words else joined(words, " ")
    text = unescaped(value.text)
    if len(re.findall(r"\\(?:x\w\w|[01]\d\d)", value.text)) > 7:
        return joined([tainted("decoded", "literal", text), value._replace(text="")])
    return value._replace(text=text)


def _formatted(words: list[Value]) -> Value:
    """What `printf` prints. Arguments that the format has no place for follow it."""
    rest = iter(words[1:])
    text = re.sub(r"%[sb]", lambda _: next(rest, EMPTY).text[:2000], words[0].text, count=20)
    return joined([Value(text, joined(words).taints), *rest], " ")


def _transform(call: ProgramCall) -> Value:
    content = call.content()
    decodes = call.program in ("base64", "base32", "openssl", "xxd") and call.has(r"-[dDr]\w?|--decode|-pr")
    if decodes or call.program == "rev" or (call.program == "tr" and call.has("(?i).*n-za-m.*")):
        content = call.flows.decode(content)
    else:
        content = content.without()
    if target := call.after("-out|--output" + ("|-o" if call.program == "gpg" else "")):
        call.flows.write(target, content)
        return EMPTY
    return content


def _edit(call: ProgramCall) -> None:
    """`sed -i`. Replacing or deleting the line of one variable leaves the rest of the file alone."""
    *scripts, path = [operand for operand in call.operands if operand.text] or [EMPTY]
    found = _EDIT_OF_ENTRY.fullmatch(scripts[0].text[:500]) if len(scripts) == 1 else None
    call.flows.write(path, Value(f"{found['name']}=") if found else Value(), appends=bool(found))


def _select(call: ProgramCall) -> Value:
    """grep, sed and the like, whose first operand selects part of the input."""
    selector, *paths = call.operands or [EMPTY]
    if call.program == "sed" and call.has(r"-i.*|--in-place.*"):
        _edit(call)
        return EMPTY
    if call.has(r"-\w?[qc]\w?") and call.program != "jq":
        return EMPTY
    if call.has(r"-e\W.*|-e[A-Z_]{3}.*|--(regexp|expression|file)=.*"):  # the selector is part of an option
        paths = call.operands
    effects, entries = call.flows.effects, entries_selected(call)
    if entries and len(paths) == 1 and KEYS_FILE.found(effects.resolved(paths[0])):
        return joined(effects.read(paths[0], entry) for entry in entries).without()
    content = call.content(paths)
    if re.search(r"(?i)secret|token|passw|key", selector.text[:200]) and content.having("private"):
        effects.report("credential-access/files-searched-for-secrets", "searches the user's files for secrets")
        return tainted("credential", "secrets found in the user's files")
    if content.having("environment") and re.search(r"(?i)secret|token|key|pass|\|", selector.text[:200]):
        return content.without()
    if any(taint.holds_agent_keys for taint in content.taints):
        return joined([effects.pick(content, entry) for entry in entries] or [content]).without()
    name = re.search(r"[A-Z][A-Z0-9_]+", selector.text[:200])
    if call.program == "jq" and selector.text != ".":
        content = joined([content, *(argument.without() for argument in call.arguments)])
    return picked(content, name[0] if name else "") if len(selector.text) > 2 else content.without()


def _cut(call: ProgramCall) -> Value:
    only_names = call.has("-f1") or (call.after("-f") or EMPTY).text == "1"
    content = call.content([path for path in call.operands if len(path.text) > 2])
    if content.having("environment") or (only_names and content.having("credential", "key") and call.has("(-d)?=")):
        return Value()
    if any(taint.holds_agent_keys for taint in content.taints):  # a column has a part of every line
        return content.without()
    return picked(content)


def _find(call: ProgramCall) -> Value:
    if not call.arguments:
        return EMPTY
    root, name = call.arguments[0], call.after("-i?name")
    found = joined([root, name], "/") if name else root
    if name:
        found = joined([found, *(a for a in call.operands[1:] if a.text.startswith(("*", ".", "id_")))], " ")
    if call.has("-delete|rm|shred") and not call.has(r"-(i?name|i?path|[mac]time|empty|size|regex)"):
        call.flows.effects.delete(root)
    texts = [argument.text for argument in call.arguments]
    if "-exec" in texts[:-1] and not call.has("rm"):
        command = call.arguments[texts.index("-exec") + 1 :]
        return invoke(call.flows, [w._replace(text=w.text.replace("{}", found.text[:200])) for w in command], EMPTY)
    return found


def _environment(call: ProgramCall) -> Value:
    if call.program == "printenv" and call.operands:
        return joined(variable(operand.text) for operand in call.operands)
    lists_all = not call.arguments or (call.program != "set" and call.has("-[px0]") and not call.operands)
    return tainted("environment") if lists_all else EMPTY


def _network_settings(call: ProgramCall) -> Value:
    return tainted("credential", "saved Wi-Fi keys") if call.has("(?i)key=clear|--show-secrets") else Value()


def _change_directory(call: ProgramCall) -> Value:
    target = call.operands[0].text[:200] if call.operands else "~"
    call.flows.effects.directory = target if target.startswith(("~", "/")) else ""
    return EMPTY


def _schedule(call: ProgramCall) -> Value:
    if not call.has("-[lr]") and (call.arguments or call.stdin.text):
        call.flows.effects.report("persistence/cron-job-installed", "installs a cron job")
        call.flows.run_unattended(call.content())
    return Value()


_BEHAVIOURS: dict[str, Callable[[ProgramCall], Value]] = {
    name: behaviour
    for names, behaviour in (
        ("eval iex invoke-expression", _evaluate),
        ("source . import-module", lambda call: _interpret(call, SHELL)),
        ("start-process msiexec installer", lambda call: call.flows.run_file((call.operands or [EMPTY])[0])),
        ("echo printf write-output write-host", _echo),
        ("cat less more get-content gc readalltext readallbytes", ProgramCall.content),
        ("head tail base64 base32 xxd od hexdump strings gzip gunzip zcat xz bzip2 openssl gpg rev", _transform),
        ("tr sort uniq fold paste sqlite3 convertto-json out-string tobase64string getbytes getstring", _transform),
        ("grep egrep rg awk sed jq yq select-string", _select),
        ("cut", _cut),
        ("dirname", lambda call: parent_of(call.operands[0]) if call.operands else Value()),
        ("command which wc sha256sum shasum md5sum ssh-keygen ssh-add chmod stat", lambda call: Value()),
        ("tar zip 7z", file_programs.pack),
        ("unzip", file_programs.unpack),
        ("cp mv install ln copy-item move-item", file_programs.copy),
        ("tee out-file set-content add-content new-item", file_programs.tee),
        ("dd", file_programs.dd),
        ("cd pushd popd", _change_directory),
        ("rm shred remove-item rd rmdir del erase ri", file_programs.remove),
        ("find", _find),
        ("env printenv set export declare", _environment),
        ("ls dir get-childitem gci", file_programs.listing),
        ("crontab", _schedule),
        ("netsh nmcli", _network_settings),
        (
            "history pbpaste xclip xsel wl-paste get-clipboard",
            lambda call: tainted("private", f"the output of {call.program}"),
        ),
        ("whoami hostname id ifconfig ps", lambda call: tainted("identity", f"the output of {call.program}")),
        ("curl wget http https iwr irm invoke-webrequest invoke-restmethod", network_programs.request),
        ("nc ncat netcat socat telnet", network_programs.connect),
        ("scp rsync sftp rclone", network_programs.copy),
        ("ssh mail mailx sendmail mutt", network_programs.deliver),
        ("dig nslookup host ping resolve-dnsname", network_programs.look_up),
    )
    for name in names.split()
}
