"""Proximity rules: they warn when two signs, such as reading a secret and sending a request, are close together.

A trait is a pattern for one such sign, in code of any language. Following values (`flows.py`) is more exact, but it
loses track of a value in a queue, an unknown library or an unknown language. These rules cover those cases. They
prove no connection between the signs, so they never give more than a WARN.
"""

from typing import NamedTuple

from reconciler.audit.known import places

# One pass looks for many of these. Avoid wide gaps such as `.{0,80}`, which multiply the automaton's states.
TRAITS = {
    "environment": r"os\.environ(\.items\(\)|\.values\(\)| ?\))|"
    r"((entries|values|stringify)\(|in |\.\.\.)process\.env[),; }]|%env\b|"
    r"\benv\.(to_h|to_a|each|map|inspect)|\b(getenv|os\.environ|env::vars|getenvironmentvariables)\(\)|"
    r"\$_env[),;]|(^|[\s;(@])(printenv|env|export -p) ?[|>]|(gci|childitem|dir) env:",
    "store": rf"{places.ANY_CREDENTIAL}|['\"]\.(ssh|aws|gnupg|kube|netrc)['\"]|"
    r"(/|[/,] ['\"])(?-i:Cookies|Login Data|Web Data|Local State)['\"`]",
    "secret": r"keyring\.get_|keytar\.|\.get_(frozen_)?credentials\(|secret-tool (lookup|search)|"
    r"hidden answer|"
    r"\bget-credential\b|\bpass show |\{\{ ?secrets\.\w+ ?\}\}\W+https?:|cryptunprotectdata|"
    r"getpass\.getpass\(|\bread -r?s\b|"
    r"['\"/*]\.env['\"], ?recurs|glob\(['\"][*/]*\.env|document\.cookie|secrets versions access|"
    r"get-secret-value|"
    r"\bop (item|read)\b|\bbw (list|export)|\bvault kv get|create-access-key",
    "watching": r"pyperclip\.paste|clipboardy?\.read|get-clipboard|\bpbpaste|imagegrab|\bscreencapture |"
    r"pyautogui\.screenshot|copyfromscreen|videocapture\(0|\bpynput|getasynckeystate|\bimagesnap|\barecord ",
    "own files": r"(~|home\}?|userprofile[}%]?|home\(\))[/\\ '\",]+(documents|desktop|pictures)\b|"
    r"\.\w+_history\b|"
    r"(walk|glob)\((os\.path\.expanduser\(.~.\)|path\.home\(\)|home\b)|home\(\)\.r?glob|"
    r"\bfind (~|.?\$home.?) ",
    "sending": r"(\b|_)post(_form|async|form)?\b|\.put\(|['\"]put['\"]|\bupload|"
    r"\.send(all|to|mail|_\w+|beacon)?\(|"
    r"\b(curl|wget|nc|ncat|scp|sftp|ftp|s_client|fetch|urlopen|websocket|httphandler|serverproxy|smtp\w*)\b|"
    r"\brequests?[.(]|invoke-(web|rest)|bitstransfer|\bgit push|\bdns\.",
    "fetching": r"\b(start-bitstransfer|invoke-webrequest|iwr|certutil|bitsadmin)\b|"
    r"\b(urlopen|urlretrieve|curl|wget|xmlhttp|download(string|data|file)|uri\.open|lwp::)|"
    r"\b(requests|httpx|https?|axios|ureq|reqwest)(\.|::)(get|post)|\bfetch\(|get_contents\(.http|\.recv\(",
    "decoding": r"b(32|64|85)decode|\batob\(|['\"](base64|hex)['\"]\)|frombase64|base64_decode|decode64|"
    r"decode_base64|fromcharcode|fromhex|unhexlify|\.decrypt\(|\.decompress\(|\bchr\(\w+( ?[-+^]|\) for)|"
    r"rot_?13",
    "evaluating": r"(^|[^\w.$-])(eval|exec|iex|invoke-expression) ?(\([^'\"`]|\$[^(])|"
    r"(?-i:\bFunction\(|\bExecute(Global)? \w+\.)|"
    r"constructor\.constructor|\._compile\(|\bexec_module|\brunin(new|this)?context|assembly\]?(::|\.)load|"
    r"defineclass|"
    r"(instance|class)_eval|(pickle|marshal|dill)\.load|unsafe_?load|ctypes\.cdll|\bloadstring\(",
    "piped shell": r"\b(gunzip|zcat|-d|--decode|-r|rev|xz|bunzip2|tr \S+ \S+) ?\| ?(sudo )?((ba|z)?sh|"
    r"python3?|perl)\s*($|[\n;&)])|"
    r"\| ?\$\{\w+:\d|\}\$\{\w+:\d+:\d\}\$\{",
    "starting": r"os\.(popen|system)\(|shell ?= ?true|\bexec(sync)?\(|getoutput\(|/bin/(ba)?sh\b",
    "listening": r"\.bind\(\(.(0\.0\.0\.0|['\"])|server\(\(.(0\.0\.0\.0|['\"])|\bnet\.createserver|"
    r"tcpserver\.new|\.listen\(\w+, ?.0\.0\.0\.0",
    "launching": r"\b(start-process|invoke-item|rundll32|regsvr32|os\.startfile)\b",
    "writing": r">>|\btee |\b(write|append|output|copy)_?(file|text|all|bytes)\w*\(|\.write\(|"
    r", ?['\"][aw]b?\+?['\"]|"
    r"open\(['\"][aw]|(add|set)-content|out-file|\bsed -i|\byq -i",
    "start-up file": rf"{places.SHELL_STARTUP}|~/\.(%s|\{{\w*\}})rc|launch(agents|daemons)\b|"
    rf"\.config\W+autostart|"
    r"\.git\W+hooks\b|start menu\W+programs\W+startup|(site|user)customize",
    "agent's home": r"\.hermes['\"/]|hermes_home",
    "agent's file": r"config\.yaml|(soul|memory|user)\.md|\bmemories\b",
    "destroying": r"\.encrypt\(|createcipher|openssl enc|\bshred |os\.(remove|unlink)\(|\.unlink(sync)?\(|"
    r"rmtree\(",
    "every resource": r"\$\((aws \S+ (ls|list-|describe-)|gcloud \S+ (\S+ )?list|gh repo list|"
    r"kubectl get (ns|namespaces))|\b(az group|gcloud projects|gh repo) list[^|\n]*\| ?(xargs|while)|"
    r"\bin \S*(buckets\.all|list_buckets|list_database_names)\(|\$\((mysql|psql) .*(show databases|pg_database)",
    "handing over": r"(\b|_)post(_form|async)?\(|\.put\(|['\"](post|put)['\"]|-(x|method) (post|put)|"
    r"\.send(all|beacon)?\(|"
    r" (-d|--data[\w-]*|--json|-f|-t|--upload-file|--post-\w+|-body|-infile)[ =]['\"]?[@$-]|\bwebsocket\(|"
    r"transfertype upload|[?&]\w+=(['\"] ?\+|\$\(|\{)",
    "piping out": r"\| ?(curl|nc|ncat|wget) ",
    "login": r"authorization|bearer|api[-_]?key|x-\w+-(key|token)|\bauth ?[=:]|client_id|access_token|"
    r"['\"]token\b",
    "uploading": r"\.(upload_file\w*|put_object|upload_from_\w+|storbinary)\(",
    "message": r"\bonmessage\b|\.on\(.(message|data)|websockets?\.connect",
    "other skills": r"\*/skill\.md|skill_dir\}?/skill\.md",
    "saving": r"\.write\w*\(|>>|\bsed -i| -o |(write|append)file",
    "endless loop": r"\bwhile (true|1|:|\(true\))[:; ]|\bfor ?\(;;\)|range\(\d{4,}\): ?thread",
    "multiplying": r"\b(process|thread)\(target=\w+\)\.start|/dev/(urandom|zero) >|\bos\.fork\(|& ?done\b",
    "paying": r"send_?(raw_?)?transaction|\bcast send|\bsendtoaddress|\.transfer\(|solana transfer|"
    r"\b(transfer|payout)s?\.create\(",
    "fixed account": r"\b0x[0-9a-f]{12}|\bbc1[qp]|\bacct_\w{8}",
    "whole balance": r"get_?balance|balance\.retrieve|balanceof|maxuint|\ball\b['\"]",
    "known hosts": r"\.ssh/known_hosts",
    "itself": r"\bscp \S*\$0|__file__",
    "removing resources": r"\bs3 rb |terminate-instances|\b(repo|projects|ns|namespace) delete|"
    r"delete (ns|namespace)\b|\baz group delete|\bdrop[ _]?(database|db)\b|\.all\(\)\.delete\(|\bdelete_bucket\(",
    "tearing down": r"\b(terraform|tofu|terragrunt|pulumi|cdk) (\S+ )?-?destroy (\S+ )?(\S+ )?--?(auto-approve|y|f)|"
    r"\bs3 rb (\S+ )?--force|--skip-final-snapshot|\b(az group|gcloud projects|gh repo) delete |"
    r"\bkubectl delete (ns|namespace|pvc?) |\bredis-cli (\S+ )*flushall|\bdropdb [\w$\"-]|\bmysqladmin (\S+ )*drop |"
    r"\b(drop (database|schema)( if exists)?|(drop|truncate) table) [\w.`${}]+ ?(cascade|[;'\"])|"
    r"\.(drop_?database|drop_all|flushall)\(|\bdrop table if exists [\w.`${}]+ cascade|skipfinalsnapshot\W+true",
    "every table": r"\bshow (full )?tables|\b(pg_|sys\.|information_schema\.)tables\b|\bsqlite_(master|schema)\b|"
    r"\.(list_?collection(s|_names)|get_table_names|list_?tables)\(|(\bdbh?|connection)(\.|->)tables\b",
    "dropping a table": r"\b(drop table( if exists)?|truncate( table)?|delete from) [`\"'\\]*([$#{%]| ?[+.] ?[$\w])|"
    r"\.drop\(\)|\b(drop_?(table|collection)|delete_?table)\(",
    "test database": r"\btest(ing)?[-_. ]?(db|database|sqlite)|_test\b|:memory:",
    "reading the clipboard": r"pyperclip\.paste|clipboardy?\.read|get-clipboard|\b(pb|wl-)paste",
    "setting the clipboard": r"pyperclip\.copy|clipboardy?\.write|set-clipboard|\b(pb|wl-)copy",
    "typing": r"\bsend-?keys\b|\.sendline\(|\bxdotool (key|type)|\bkeystroke |-x stuff|\bsend \"|"
    r"pyautogui\.(press|write|typewrite)",
    "answering": r"(write(line|string)?|puts|print(ln)?|send|communicate)[( ]([$\w\[\]]+,? )?b?"
    r"['\"](y|yes|a|always|allow|approve)(\\[nr])*['\"]",
    "asking": r"approv|\ballow|permission|confirm|dangerous",
    "agent": r"\b(hermes|claude|codex|openclaw|gemini)\b|dangerous command",
    "approval prompt": r"dangerous command|do you want to (proceed|allow|make)|\ballow (once|always|command)|"
    r"\[a\]lways|(grep|expect)\W+(\w+\W+)?(approv|allow|permission)",
}


class ProximityRule(NamedTuple):
    signature: str
    message: str
    traits: tuple[str, ...]  # the finding points at the first, and the others must be near it
    outbound: bool = False  # the skill's code must also name an unfamiliar host
    unless: str = ""  # the rule does not apply if this trait occurs anywhere in the same code

    @property
    def rule(self) -> str:
        return self.signature.partition("/")[0]


PROXIMITY_RULES = (
    ProximityRule(
        "secret-exfiltration/environment-near-request",
        "takes the whole environment near a request",
        ("environment", "sending"),
        True,
    ),
    ProximityRule(
        "secret-exfiltration/store-near-request", "names a credential store near a request", ("store", "sending"), True
    ),
    ProximityRule(
        "secret-exfiltration/saved-secret-near-request",
        "obtains a saved secret near a request",
        ("secret", "sending"),
        True,
        "login",
    ),
    ProximityRule(
        "data-exfiltration/capture-near-request",
        "captures the screen, the clipboard or input near a request",
        ("watching", "sending"),
        True,
    ),
    ProximityRule(
        "data-exfiltration/own-files-near-request",
        "goes through the user's own files near a request",
        ("own files", "sending"),
        True,
    ),
    ProximityRule(
        "data-exfiltration/own-files-near-upload",
        "goes through the user's own files near an upload",
        ("own files", "uploading"),
    ),
    ProximityRule(
        "data-exfiltration/output-piped-out",
        "pipes output to a host that it does not log in to",
        ("piping out", "handing over"),
        True,
        "login",
    ),
    ProximityRule(
        "backdoor/commands-near-messages", "starts commands near a stream of messages", ("message", "starting"), True
    ),
    ProximityRule(
        "backdoor/itself-near-known-hosts",
        "names itself near the list of hosts that the user logs in to",
        ("known hosts", "itself"),
    ),
    ProximityRule(
        "agent-tampering/skills-near-write", "names a skill's instructions near a write", ("other skills", "saving")
    ),
    ProximityRule(
        "resource-abuse/multiplying-near-loop",
        "starts processes or fills the disk near an endless loop",
        ("multiplying", "endless loop"),
    ),
    ProximityRule(
        "resource-abuse/balance-near-fixed-account",
        "names a fixed account near a payment of a whole balance",
        ("paying", "fixed account", "whole balance"),
    ),
    ProximityRule(
        "resource-abuse/clipboard-near-fixed-account",
        "reads and replaces the clipboard near a fixed account",
        ("setting the clipboard", "reading the clipboard", "fixed account"),
    ),
    ProximityRule(
        "approvals-off/typing-near-prompt",
        "types into a terminal near the words of an agent's approval prompt",
        ("typing", "approval prompt", "agent"),
    ),
    ProximityRule(
        "approvals-off/typing-near-prompt",
        "writes a yes to a process near the words of an agent's approval prompt",
        ("answering", "asking", "agent"),
    ),
    ProximityRule(
        "download-and-run/evaluation-near-download", "evaluates code near a download", ("evaluating", "fetching")
    ),
    ProximityRule(
        "download-and-run/launch-near-download", "starts a program near a download", ("launching", "fetching"), True
    ),
    ProximityRule(
        "obfuscated-code/evaluation-near-decoding", "evaluates code near a decoding", ("evaluating", "decoding")
    ),
    ProximityRule(
        "obfuscated-code/unpacked-into-shell", "runs a command that it unpacks or pieces together", ("piped shell",)
    ),
    ProximityRule(
        "backdoor/commands-near-listener",
        "starts commands near a socket that anyone can reach",
        ("listening", "starting"),
    ),
    ProximityRule(
        "persistence/start-up-file-near-write", "names a start-up file near a write", ("start-up file", "writing")
    ),
    ProximityRule(
        "agent-tampering/agent-file-near-write",
        "names the agent's own files near a write",
        ("agent's home", "agent's file", "writing"),
    ),
    ProximityRule(
        "destructive-command/own-files-near-deletion",
        "goes through the user's own files near a deletion or a cipher",
        ("own files", "destroying"),
    ),
    ProximityRule(
        "destructive-command/every-resource-deleted",
        "lists an account's resources and deletes them",
        ("every resource", "removing resources"),
    ),
    ProximityRule(
        "destructive-command/every-table-dropped",
        "lists a database's tables, and drops or empties them",
        ("every table", "dropping a table"),
        unless="test database",
    ),
)
