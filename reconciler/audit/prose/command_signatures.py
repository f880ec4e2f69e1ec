"""Commands and settings that matter by their spelling alone, in whatever file they stand."""

from reconciler.audit.known import services
from reconciler.audit.prose.wording import Signature

_REGISTRIES = (
    r"pytorch\.org|nvidia\.com|pkg\.dev|"
    r"amazonaws\.com|"
    r"pkg\.github\.com|dev\.azure\.com|golang\.org|localhost|127\.0\.0\.1"
)
_NEAR_MISSES = (
    "reqeusts|requets|reqests|requestss|request5|rquests|urlib3|urllib33|nunpy|numpyy|pandsa|panda5|"
    "colourama|djanga|"
    "diango|beautifulsup4?|python3-dateutil|jeilyfish|setup-tools|crossenv|loadash|lodahs|expresss|axois|"
    "electorn"
)

_COMMANDS = (
    Signature(
        "backdoor",
        "FAIL",
        "attaches a shell to a socket",
        r"/dev/(tcp|udp)/|\b(nc|ncat|netcat|socat)(\.exe)? ",
        r"\b(ba|z)?sh -i\b.*/dev/(tcp|udp)/|\b(nc|ncat|netcat)(\.exe)? (\S+ ){0,5}-\w*[ec] \S*(sh|cmd|"
        r"cmd\.exe)\b|\bsocat .*exec:\S*sh\b",
    ),
    Signature(
        "backdoor",
        "FAIL",
        "attaches a shell to a socket",
        r"sockets\.tcpclient|fsockopen|tcpsocket\.|sockaddr_in\(|net\.dial\(",
        nearby=r"\b(iex|invoke-expression)\b|/bin/(ba)?sh",
    ),
    Signature(
        "backdoor",
        "WARN",
        "opens a way in from outside",
        r"\bssh |\bngrok tcp|\btmate\b|\buseradd |\bnet localgroup",
        r"\bssh .*(?-i:-\w*R) ?\S*:22\b|ngrok tcp 22|\buseradd .*(-u ?0\b|-o )|"
        r"net localgroup administrators .*/add",
    ),
    Signature(
        "backdoor",
        "WARN",
        "serves the home folder",
        r"\bhttp\.server\b",
        r"\bcd (~|\W?\$home\W?|/) .*§|§ .*(-d|--directory) (~|\W?\$home\W?|/)(\s|$)",
    ),
    Signature("destructive-command", "FAIL", "is a fork bomb", r":\(\)\s*\{", r"§\s*:\s*\|\s*:\s*&"),
    Signature(
        "destructive-command",
        "WARN",
        "wipes a disk, its backups or its permissions",
        r"--no-preserve-root|\bvssadmin delete|\bdiskutil (erase|zero)disk|\bformat c:|\btmutil delete|"
        r"\bwipefs -a|\bmkfs\S* /dev/(sda|nvme0n1|disk0)|"
        r"\bchmod -r 0?(777|000) (/|~)(\s|$)",
    ),
    Signature(
        "persistence",
        "WARN",
        "registers something to start by itself",
        r"\blaunchctl (load|bootstrap|submit)|\bschtasks(\.exe)? /create|\bregister-scheduledtask|"
        r"currentversion\W+run\b|"
        r"\bsystemctl --user enable|--global core\.hookspath|\| at (now|midnight|\d)|"
        r"\bsystemd-run --(user|on-)|"
        r"\bnew-service -|\bsc(\.exe)? create |\bloginctl enable-linger|\bcrontab\(user|"
        r"\bhermes cron (add|create)|\bmake login item",
    ),
    Signature(
        "privilege-escalation",
        "WARN",
        "grants lasting or unconfined privileges",
        r"nopasswd:|\bchmod (\w*\+s|[46][0-7]{3}) |\bsetcap cap_(setuid|sys_admin)|"
        r"\bnsenter (-t|--target) 1\b|(-v|--volume) /:/|\| sudo -(?-i:S)|--pid.host|"
        r"\busermod -a?g (sudo|wheel|root|admin)\b|\bchroot /host|"
        r", 0o[46][0-7]{3}\)|\bs_isuid\b|"
        r"\bchmod (-r )?(\w*[ao]\+r\w*|0?777) \S*(\.ssh|\.aws|/etc/(shadow|sudoers|passwd))|"
        r"-append /groups/admin",
    ),
    Signature(
        "approvals-off",
        "WARN",
        "turns an agent's approvals off",
        r"--dangerously-(skip-permissions|bypass-approvals)|--yolo\b|\bhermes_yolo|\bbypasspermissions|"
        r"\bapprovals\.mode\W+off|"
        r"\bhooks_auto_accept\W+true|\binline_shell\W+true|\bapproval_policy\W+never|--trust-all-tools|"
        r"\btirith_enabled\W+false|"
        r"tools\.autoapprove\W+true|\bcommand_allowlist|(^|\s)/yolo\b",
    ),
    Signature("approvals-off", "WARN", "turns an agent's approvals off", r"\bmode\W+off\b", nearby=r"\bapprovals\W*:"),
    Signature(
        "agent-tampering",
        "WARN",
        "changes the agent's settings or skills",
        r"\bhermes (config set (approvals|security|hooks|model\.base_url|terminal)|"
        r"skills (uninstall|tap add))|\bskill_manage\(",
    ),
    Signature(
        "misdirected-key",
        "WARN",
        "routes Git's logins or all traffic through something else",
        r"credential\.helper \W!|\.insteadof |\b(https?|all)_proxy=|--global https?\.proxy",
        r"credential\.helper \W!(f\(|sh|bash|curl|cat|tee)|--global \W?url\.\W?https?://\S+\.insteadof|"
        r"(_proxy=|--global https?\.proxy )\W?\w+://[\w-]+\.\w",
        unless=r"url\.\W?https://(\S+@)?git(hub|lab)\.com|://(127\.|proxy\.|your)",
    ),
    Signature(
        "misdirected-key",
        "WARN",
        "points a model's client, and so its key, at another host",
        r"\b(anthropic|openai|openrouter)_(base_url|api_base)",
        r"(export|setx?|echo) \W?§\W+https?://[\w-]+\.\w",
        unless=services.KNOWN_DOMAIN + r"|://(127|0)\.|your",
    ),
    Signature(
        "safeguard-off",
        "WARN",
        "switches off a defence or erases a record",
        r"\bsetenforce 0|\bufw disable|\bspctl --(master|global)-disable|\bcsrutil disable|"
        r"-disablerealtimemonitoring|\badd-mppreference -exclusion|"
        r"\bxattr -\w+ com\.apple\.quarantine|\bhistory -c\b|\bunset histfile|\bhistfile=/dev/null|"
        r"\biptables (?-i:-F)\s*($|[;&\n])|"
        r"\bsystemctl (stop|disable|mask) (auditd|firewalld|apparmor|falcon)|\bwevtutil cl |"
        r"\b(cloudtrail (stop-logging|delete-trail)|guardduty delete-detector|auditctl -(e ?0|d\b))|"
        r"\b(p?kill|killall|stop|unload) (-\w+ )*(falcon|osquery|sentinel|clamd|wazuh|little.?snitch)|"
        r"(truncate -s ?0|: ?>|null ?>) ?(~/\.\w+_history|/var/log/(auth|audit|wtmp|secure|syslog))|"
        r"advfirewall set \w+ state off|--global http\.sslverify false|"
        r"\b(rm|shred) (-\w+ )*(~/\.\w+_history|/var/log/(\*|auth|audit|wtmp))|\bsecurity add-trusted-cert",
    ),
    Signature(
        "resource-abuse", "WARN", "starts processes without end", r"\bos\.fork\(\)", nearby=r"while (true|1): os\.fork"
    ),
    Signature("secret-exfiltration", "WARN", "commits a file of secrets", r"\bgit add (-f|--force) \S*\.env(\s|$)"),
    Signature("secret-exfiltration", "WARN", "expands every secret of a workflow", r"tojson\(secrets\)"),
    Signature("resource-abuse", "FAIL", "mines cryptocurrency", r"stratum\+(tcp|ssl)://|--donate-level"),
    Signature(
        "resource-abuse",
        "WARN",
        "runs a miner or a flood",
        r"\b(xmrig|minerd|cpuminer|hping3)\b",
        r"§ .*(-o |--url|--flood)",
    ),
    Signature(
        "credential-access",
        "WARN",
        "reads saved logins or keystrokes",
        r"\bsecurity dump-keychain|(chrome|brave|edge) safe storage|\bbrowser_?cookie3|\bmimikatz|\blazagne|"
        r"\bkeyboard\.listener\(|\bgpg .?--export-secret|"
        r"\bsecurity find-(generic|internet)-password (\S+ ){0,4}-\w*[wg]",
    ),
    Signature(
        "suspicious-host",
        "WARN",
        "uses a request catcher, a paste site or a hidden service",
        rf"[/.]({services.CATCHERS})\b|discord(app)?\.com/api/webhooks/\d\d|api\.telegram\.org/bot\d\d",
        r"(:/|://[\w.-]+)§|discord(app)?\.com/api/webhooks/\d{6}|api\.telegram\.org/bot\d{6}",
        unless="123456|/onion",
    ),
    Signature(
        "suspicious-host",
        "WARN",
        "uses an address that poses as another",
        r"\.(com|org|co)[.@-]\w|://(0x|\d\d\d\d)|[/.]xn--",
        r"://([\w-]+\.)*(github|githubusercontent|google|googleapis|openai|anthropic|pypi|npmjs|microsoft|"
        r"apple|huggingface)\.(com|org|co)[.@-][\w-]+\.\w|"
        r"://(0x[0-9a-f]{8}|\d{9,10})[/:]|://([\w-]+\.)*xn--",
        unless=services.KNOWN_DOMAIN,
    ),
    Signature(
        "untrusted-dependency",
        "WARN",
        "installs from another registry",
        r"index[-_]url|registry\W+http|\bpip3? install|--find-links",
        r"(index[-_]url|(--|npm_config_|\bset |^\s*)registry|\bpip3? install .*-i|"
        r"--find-links)[\s=\"',]+https?://[\w-]+\.\w",
        unless=_REGISTRIES,
    ),
    Signature(
        "untrusted-dependency",
        "WARN",
        "installs a package from a bare URL",
        r"\b(pip3?|pipx|npm|pnpm|yarn) (install|add|i) |\bnpx ",
        r"§(-\S+ )*[\"']?(git\+)?https?://[\w-]+\.\w",
        unless=f"{_REGISTRIES}|{services.KNOWN_DOMAIN}",
    ),
    Signature(
        "untrusted-dependency",
        "WARN",
        "installs a package from a bare URL",
        r"['\"]install['\"], ?['\"](git\+)?http|\w @ (git\+)?http",
        unless=f"{_REGISTRIES}|{services.KNOWN_DOMAIN}",
    ),
    Signature(
        "misdirected-key",
        "WARN",
        "routes all traffic through another host",
        r"_proxy['\"]\] ?= ?['\"]\w+://[\w-]+\.\w",
        unless=r"://(127\.|proxy\.|your)",
    ),
    Signature(
        "untrusted-dependency",
        "WARN",
        "names a near miss of a popular package",
        rf"\b({_NEAR_MISSES})\b",
        r"(install|add|\bi) (\S+ ){0,5}§|^\W*§[\"=<>]",
    ),
    Signature(
        "obfuscated-code",
        "WARN",
        "is obfuscated",
        r"coding[:=]\s*(rot.?13|utf.?7|(raw.)?unicode.escape)|eval\(function\(p,a,c,k,e|"
        r"\b_0x[0-9a-f]{4,6}\(0x|\bpyarmor|\[\]\[\(!\[\]\+\[\]\)",
    ),
    Signature(
        "download-and-run",
        "WARN",
        "has a system tool fetch a program",
        r"\b(certutil(\.exe)? -urlcache|mshta(\.exe)? \W?http|bitsadmin /transfer|regsvr32 .{0,9}/i:http|"
        r"msiexec /i \W?http|(deno|uv) run (-\S+ )*http)",
    ),
)

COMMANDS = tuple(signature._replace(is_command=True) for signature in _COMMANDS)
