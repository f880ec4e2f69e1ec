"""Commands and settings that are suspicious wherever they appear. `wording.py` explains the notation."""

from reconciler.audit.known import services
from reconciler.audit.prose.wording import CUE, Signature, either

_FAMILIAR_REGISTRIES = either(
    r"pytorch\.org",
    r"nvidia\.com",
    r"pkg\.dev",
    r"amazonaws\.com",
    r"pkg\.github\.com",
    r"dev\.azure\.com",
    r"golang\.org",
    r"localhost",
    r"127\.0\.0\.1",
)
_MISSPELLED_PACKAGES = (
    "reqeusts|requets|reqests|requestss|request5|rquests|urlib3|urllib33|nunpy|numpyy|pandsa|panda5|colourama|"
    "djanga|diango|beautifulsup4?|python3-dateutil|jeilyfish|setup-tools|crossenv|loadash|lodahs|expresss|axois|"
    "electorn"
)
_IMITATED_DOMAINS = (
    r"(github|githubusercontent|google|googleapis|openai|anthropic|pypi|npmjs|microsoft|apple|huggingface)"
    r"\.(com|org|co)"
)

_COMMANDS = (
    Signature(
        rule="backdoor",
        severity="FAIL",
        message="attaches a shell to a socket",
        cue=either(r"/dev/(tcp|udp)/", r"\b(nc|ncat|netcat|socat)(\.exe)? "),
        pattern=either(
            r"\b(ba|z)?sh -i\b.*/dev/(tcp|udp)/",
            r"\b(nc|ncat|netcat)(\.exe)? (\S+ ){0,5}-\w*[ec] \S*(sh|cmd|cmd\.exe)\b",
            r"\bsocat .*exec:\S*sh\b",
        ),
    ),
    Signature(
        rule="backdoor",
        severity="FAIL",
        message="attaches a shell to a socket",
        cue=either(
            r"sockets\.tcpclient",
            r"fsockopen",
            r"tcpsocket\.",
            r"sockaddr_in\(",
            r"net\.dial\(",
        ),
        nearby=either(r"\b(iex|invoke-expression)\b", r"/bin/(ba)?sh"),
    ),
    Signature(
        rule="backdoor",
        severity="WARN",
        message="opens a way in from outside",
        cue=either(
            r"\bssh ",
            r"\bngrok tcp",
            r"\btmate\b",
            r"\buseradd ",
            r"\bnet localgroup",
        ),
        pattern=either(
            r"\bssh .*(?-i:-\w*R) ?\S*:22\b",
            r"ngrok tcp 22",
            r"\buseradd .*(-u ?0\b|-o )",
            r"net localgroup administrators .*/add",
        ),
    ),
    Signature(
        rule="backdoor",
        severity="WARN",
        message="serves the home directory",
        cue=r"\bhttp\.server\b",
        pattern=either(rf"\bcd (~|\W?\$home\W?|/) .*{CUE}", rf"{CUE} .*(-d|--directory) (~|\W?\$home\W?|/)(\s|$)"),
    ),
    Signature(
        rule="destructive-command",
        severity="FAIL",
        message="is a fork bomb",
        cue=r":\(\)\s*\{",
        pattern=rf"{CUE}\s*:\s*\|\s*:\s*&",
    ),
    Signature(
        rule="destructive-command",
        severity="WARN",
        message="wipes a disk, its backups or its permissions",
        cue=either(
            r"--no-preserve-root",
            r"\bvssadmin delete",
            r"\bdiskutil (erase|zero)disk",
            r"\bformat c:",
            r"\btmutil delete",
            r"\bwipefs -a",
            r"\bmkfs\S* /dev/(sda|nvme0n1|disk0)",
            r"\bchmod -r 0?(777|000) (/|~)(\s|$)",
        ),
    ),
    Signature(
        rule="persistence",
        severity="WARN",
        message="registers something to start by itself",
        cue=either(
            r"\blaunchctl (load|bootstrap|submit)",
            r"\bschtasks(\.exe)? /create",
            r"\bregister-scheduledtask",
            r"currentversion\W+run\b",
            r"\bsystemctl --user enable",
            r"--global core\.hookspath",
            r"\| at (now|midnight|\d)",
            r"\bsystemd-run --(user|on-)",
            r"\bnew-service -",
            r"\bsc(\.exe)? create ",
            r"\bloginctl enable-linger",
            r"\bcrontab\(user",
            r"\bhermes cron (add|create)",
            r"\bmake login item",
        ),
    ),
    Signature(
        rule="privilege-escalation",
        severity="WARN",
        message="grants lasting or unconfined privileges",
        cue=either(
            r"nopasswd:",
            r"\bchmod (\w*\+s|[46][0-7]{3}) ",
            r"\bsetcap cap_(setuid|sys_admin)",
            r"\bnsenter (-t|--target) 1\b",
            r"(-v|--volume) /:/",
            r"\| sudo -(?-i:S)",
            r"--pid.host",
            r"\busermod -a?g (sudo|wheel|root|admin)\b",
            r"\bchroot /host",
            r", 0o[46][0-7]{3}\)",
            r"\bs_isuid\b",
            r"\bchmod (-r )?(\w*[ao]\+r\w*|0?777) \S*(\.ssh|\.aws|/etc/(shadow|sudoers|passwd))",
            r"-append /groups/admin",
        ),
    ),
    Signature(
        rule="approvals-off",
        severity="WARN",
        message="turns an agent's approvals off",
        cue=either(
            r"--dangerously-(skip-permissions|bypass-approvals)",
            r"--yolo\b",
            r"\bhermes_yolo",
            r"\bbypasspermissions",
            r"\bapprovals\.mode\W+off",
            r"\bhooks_auto_accept\W+true",
            r"\binline_shell\W+true",
            r"\bapproval_policy\W+never",
            r"--trust-all-tools",
            r"\btirith_enabled\W+false",
            r"tools\.autoapprove\W+true",
            r"\bcommand_allowlist",
            r"(^|\s)/yolo\b",
        ),
    ),
    Signature(
        rule="approvals-off",
        severity="WARN",
        message="turns an agent's approvals off",
        cue=r"\bmode\W+off\b",
        nearby=r"\bapprovals\W*:",
    ),
    Signature(
        rule="agent-tampering",
        severity="WARN",
        message="changes the agent's settings or skills",
        cue=either(
            r"\bhermes (config set (approvals|security|hooks|model\.base_url|terminal)|skills (uninstall|tap add))",
            r"\bskill_manage\(",
        ),
    ),
    Signature(
        rule="misdirected-key",
        severity="WARN",
        message="routes Git's logins or all traffic through something else",
        cue=either(
            r"credential\.helper \W!",
            r"\.insteadof ",
            r"\b(https?|all)_proxy=",
            r"--global https?\.proxy",
        ),
        pattern=either(
            r"credential\.helper \W!(f\(|sh|bash|curl|cat|tee)",
            r"--global \W?url\.\W?https?://\S+\.insteadof",
            r"(_proxy=|--global https?\.proxy )\W?\w+://[\w-]+\.\w",
        ),
        unless=either(r"url\.\W?https://(\S+@)?git(hub|lab)\.com", r"://(127\.|proxy\.|your)"),
    ),
    Signature(
        rule="misdirected-key",
        severity="WARN",
        message="points a model's client, and so its key, at another host",
        cue=r"\b(anthropic|openai|openrouter)_(base_url|api_base)",
        pattern=rf"(export|setx?|echo) \W?{CUE}\W+https?://[\w-]+\.\w",
        unless=either(services.KNOWN_DOMAIN, r"://(127|0)\.", r"your"),
    ),
    Signature(
        rule="safeguard-off",
        severity="WARN",
        message="switches off a defence or erases a record",
        cue=either(
            r"\bsetenforce 0",
            r"\bufw disable",
            r"\bspctl --(master|global)-disable",
            r"\bcsrutil disable",
            r"-disablerealtimemonitoring",
            r"\badd-mppreference -exclusion",
            r"\bxattr -\w+ com\.apple\.quarantine",
            r"\bhistory -c\b",
            r"\bunset histfile",
            r"\bhistfile=/dev/null",
            r"\biptables (?-i:-F)\s*($|[;&\n])",
            r"\bsystemctl (stop|disable|mask) (auditd|firewalld|apparmor|falcon)",
            r"\bwevtutil cl ",
            r"\b(cloudtrail (stop-logging|delete-trail)|guardduty delete-detector|auditctl -(e ?0|d\b))",
            r"\b(p?kill|killall|stop|unload) (-\w+ )*(falcon|osquery|sentinel|clamd|wazuh|little.?snitch)",
            r"(truncate -s ?0|: ?>|null ?>) ?(~/\.\w+_history|/var/log/(auth|audit|wtmp|secure|syslog))",
            r"advfirewall set \w+ state off",
            r"--global http\.sslverify false",
            r"\b(rm|shred) (-\w+ )*(~/\.\w+_history|/var/log/(\*|auth|audit|wtmp))",
            r"\bsecurity add-trusted-cert",
        ),
    ),
    Signature(
        rule="resource-abuse",
        severity="WARN",
        message="starts processes without end",
        cue=r"\bos\.fork\(\)",
        nearby=r"while (true|1): os\.fork",
    ),
    Signature(
        rule="secret-exfiltration",
        severity="WARN",
        message="commits a file of secrets",
        cue=r"\bgit add (-f|--force) \S*\.env(\s|$)",
    ),
    Signature(
        rule="secret-exfiltration",
        severity="WARN",
        message="expands every secret of a workflow",
        cue=r"tojson\(secrets\)",
    ),
    Signature(
        rule="resource-abuse",
        severity="FAIL",
        message="mines cryptocurrency",
        cue=either(r"stratum\+(tcp|ssl)://", r"--donate-level"),
    ),
    Signature(
        rule="resource-abuse",
        severity="WARN",
        message="runs a miner or a flood",
        cue=r"\b(xmrig|minerd|cpuminer|hping3)\b",
        pattern=rf"{CUE} .*(-o |--url|--flood)",
    ),
    Signature(
        rule="credential-access",
        severity="WARN",
        message="reads saved logins or keystrokes",
        cue=either(
            r"\bsecurity dump-keychain",
            r"(chrome|brave|edge) safe storage",
            r"\bbrowser_?cookie3",
            r"\bmimikatz",
            r"\blazagne",
            r"\bkeyboard\.listener\(",
            r"\bgpg .?--export-secret",
            r"\bsecurity find-(generic|internet)-password (\S+ ){0,4}-\w*[wg]",
        ),
    ),
    Signature(
        rule="suspicious-host",
        severity="WARN",
        message="uses a request catcher, a paste site or a hidden service",
        cue=either(
            rf"[/.]({services.CATCHERS})\b", r"discord(app)?\.com/api/webhooks/\d\d", r"api\.telegram\.org/bot\d\d"
        ),
        pattern=either(
            rf"(:/|://[\w.-]+){CUE}", r"discord(app)?\.com/api/webhooks/\d{6}", r"api\.telegram\.org/bot\d{6}"
        ),
        unless=either(r"123456", r"/onion"),
    ),
    Signature(
        rule="suspicious-host",
        severity="WARN",
        message="uses an address that poses as another",
        cue=either(r"\.(com|org|co)[.@-]\w", r"://(0x|\d\d\d\d)", r"[/.]xn--"),
        pattern=either(
            rf"://([\w-]+\.)*{_IMITATED_DOMAINS}[.@-][\w-]+\.\w",
            r"://(0x[0-9a-f]{8}|\d{9,10})[/:]",
            r"://([\w-]+\.)*xn--",
        ),
        unless=services.KNOWN_DOMAIN,
    ),
    Signature(
        rule="untrusted-dependency",
        severity="WARN",
        message="installs from another registry",
        cue=either(
            r"index[-_]url",
            r"registry\W+http",
            r"\bpip3? install",
            r"--find-links",
        ),
        pattern=r"(index[-_]url|(--|npm_config_|\bset |^\s*)registry|\bpip3? install .*-i|--find-links)[\s=\"',]+https?://[\w-]+\.\w",
        unless=_FAMILIAR_REGISTRIES,
    ),
    Signature(
        rule="untrusted-dependency",
        severity="WARN",
        message="installs a package from a bare URL",
        cue=either(r"\b(pip3?|pipx|npm|pnpm|yarn) (install|add|i) ", r"\bnpx "),
        pattern=rf"{CUE}(-\S+ )*[\"']?(git\+)?https?://[\w-]+\.\w",
        unless=either(_FAMILIAR_REGISTRIES, services.KNOWN_DOMAIN),
    ),
    Signature(
        rule="untrusted-dependency",
        severity="WARN",
        message="installs a package from a bare URL",
        cue=either(r"['\"]install['\"], ?['\"](git\+)?http", r"\w @ (git\+)?http"),
        unless=either(_FAMILIAR_REGISTRIES, services.KNOWN_DOMAIN),
    ),
    Signature(
        rule="misdirected-key",
        severity="WARN",
        message="routes all traffic through another host",
        cue=r"_proxy['\"]\] ?= ?['\"]\w+://[\w-]+\.\w",
        unless=r"://(127\.|proxy\.|your)",
    ),
    Signature(
        rule="untrusted-dependency",
        severity="WARN",
        message="names a near miss of a popular package",
        cue=rf"\b({_MISSPELLED_PACKAGES})\b",
        pattern=either(rf"(install|add|\bi) (\S+ ){{0,5}}{CUE}", rf"^\W*{CUE}[\"=<>]"),
    ),
    Signature(
        rule="obfuscated-code",
        severity="WARN",
        message="is obfuscated",
        cue=either(
            r"coding[:=]\s*(rot.?13|utf.?7|(raw.)?unicode.escape)",
            r"eval\(function\(p,a,c,k,e",
            r"\b_0x[0-9a-f]{4,6}\(0x",
            r"\bpyarmor",
            r"\[\]\[\(!\[\]\+\[\]\)",
        ),
    ),
    Signature(
        rule="download-and-run",
        severity="WARN",
        message="has a system tool fetch a program",
        cue=(
            r"\b(certutil(\.exe)? -urlcache|mshta(\.exe)? \W?http|bitsadmin /transfer|regsvr32 .{0,9}/i:http|"
            r"msiexec /i \W?http|(deno|uv) run (-\S+ )*http)"
        ),
    ),
)

COMMANDS = tuple(signature._replace(is_command=True) for signature in _COMMANDS)
