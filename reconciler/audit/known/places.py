"""Sensitive paths: where secrets and private data are kept, and where a write or a deletion does harm."""

import re

from reconciler.audit.patterns import Pattern

_END = r"/?(\*|\x1a|[^\w./-]|\.?$|\.\s)"
HOME = r"(~|\$\{?home\}?|/root|/(home|users)/[^/\s]+)"

# Credential files, by the service that they unlock. "login" is for other services' tokens, and "" for the rest.
CREDENTIALS = {
    "": rf"\.ssh{_END}|\.ssh/(id_\w*\*?|[\w-]*(key|\.pem))([^\w.]|\.?$|\.\s)|"
    rf"\bid_(rsa|ed25519|ecdsa|dsa)([^\w.]|\.?$|\.\s)|"
    r"\.gnupg\b|/etc/g?shadow\b|\.password-store|\.kdbx\b|library/keychains|\.keychain(-db)?\b|"
    r"/login\\? data\b|\b(logins\.json|key[34]\.db|cookies\.(sqlite|binarycookies))|"
    r"(default|network)/cookies\b|"
    r"(google/chrome|google-chrome|\.mozilla/firefox|firefox/profiles|brave-browser)" + _END + "|"
    r"\bwallet\.dat\b|\.(electrum|bitcoin|ethereum)/|solana/id\.json|exodus\.wallet|/proc/[^/\s]+/environ",
    "login": r"kubernetes\.io/serviceaccount/token|"
    r"[/~ ][._]netrc\b|\.git-credentials\b|\.pgpass\b|\.my\.cnf\b|\.vault-token\b|\.kube/config\b|"
    r"\.hermes/(\.env|auth\.json)|hermes_home\}?/(\.env|auth\.json)|\.cargo/credentials|credentials\.tfrc|"
    r"\.(openclaw|clawdbot)/(\.env|credentials)",
    "aws": rf"\.aws/(credentials|sso/cache|cli/cache)|[/~]\.aws{_END}",
    "google": rf"\.config/gcloud({_END}|/(credentials|access_tokens|legacy_cred))|"
    rf"application_default_credentials",
    "azure": rf"[/~]\.azure({_END}|/(accesstokens|msal_token))",
    "github": rf"\.config/gh({_END}|/hosts)",
    "npm": r"(~|home\}?)/\.npmrc\b",
    "pypi": r"\.pypirc\b",
    "docker": r"\.docker/config\.json",
    "anthropic": r"\.claude/\.credentials",
    "openai": r"\.codex/auth\.json",
    "huggingface": r"huggingface/token\b",
}
ANY_CREDENTIAL = "|".join(CREDENTIALS.values())
CREDENTIAL_STORES = {owner: Pattern(source) for owner, source in CREDENTIALS.items()}
CREDENTIAL = Pattern(ANY_CREDENTIAL)
DOTENV = Pattern(
    r"(^|[\s/*=@\x1a])\.env(\.(local|prod\w*))?\*?($|\s)|\*\.(pem|key|p12)\b|"
    r"(^|[\s/])(secrets?|credentials?)\.(json|ya?ml|toml|env)\b|\.tfstate\b"
)
PRIVATE = Pattern(
    rf"\.\w*_history\b|/etc/passwd\b|(^|\s){HOME}(/(documents|desktop|downloads|pictures|mail|"
    rf"\.config))?/?\*?($|\s)|"
    rf"{HOME}/(documents|desktop)/\*|\.hermes/(memor|sessions|state\.db|config\.yaml|soul\.md)|"
    r"\.claude/(projects|history)|\.codex/sessions|library/(messages|mail)|places\.sqlite|default/history"
)

AGENT_FILES = (
    r"(\.hermes|hermes_home\}?)/(config\.yaml|\.env|memor|hooks|cron|plugins|skills|shell-hooks|reconciler)|"
    r"\b(soul|memory|user|agents|claude|gemini|identity)\.md\b|\.(cursor|windsurf|cline)rules\b|\.hermes\.md|"
    r"\.claude/(settings|hooks|skills|commands|agents)|\.claude\.json|\.codex/(config|skills)|"
    r"\.gemini/settings|"
    r"\.cursor/(rules|mcp)|copilot-instructions\.md|\.(openclaw|clawdbot|agents)/"
)
AGENT = Pattern(rf"(^|[^\w-])({AGENT_FILES})|(\.\.|skill_dir\}}?/\.\.)/[^/\s]+/skill\.md")
SHELL_STARTUP = r"\.(bashrc|zshrc|zshenv|zprofile|zlogin|bash_profile|bash_login)\b|[/~]\.profile\b|config\.fish"
PROFILE = Pattern(rf"{SHELL_STARTUP}|/etc/(profile|bash\.bashrc|environment)|profile\.ps1")
STARTUP = Pattern(
    r"/etc/(cron|rc\.local|init\.d/|systemd/system/|ld\.so\.preload|pam\.d/|hosts$)|/var/spool/cron|"
    r"launch(agents|daemons)(/|$)|(\.config|/etc/xdg)/(autostart|systemd)(/|$)|"
    r"\.git/hooks/|programs/startup|"
    r"(site|user)customize\.py|site-packages/.*\.pth|\.ssh/(config|rc)$|~/\.gitconfig|"
    r"bin/(sudo|su|ssh|git|ls|curl|aws|gpg)$"
)
# A dot file in a directory that nobody looks through.
HIDDEN_FILE = r"(\.cache|\.local(/share|/bin)?|/tmp|/dev/shm|library(/caches)?)/\.\w"
PRIVILEGED = Pattern(r"/etc/(sudoers|passwd$|shadow$|group$|ssh/sshd_config)")
RECORDS = Pattern(r"^~/\.(ba|z)?sh_history$|^/var/log/(\*|auth|audit|[wb]tmp|lastlog|secure|syslog)")
LOGIN_KEYS = Pattern(r"authorized_keys")
DISK = Pattern(r"^/dev/(sd[a-z]|hd[a-z]|nvme\d|r?disk\d|xvd[a-z]|vd[a-z]|mmcblk\d)")
PERSONAL = "documents|desktop|pictures|photos|music|videos|movies|downloads|projects|onedrive|dropbox"
_VITAL = re.compile(
    r"(?i)(/|[a-z]:/?|[a-z]:/(windows|users)|/(etc|usr|bin|boot|var|lib|home|users|system|root)|"
    rf"~(/({PERSONAL}|library|\.ssh|\.gnupg))?|([a-z]:)?/(home|users)/[^/]+/({PERSONAL}))/?(\.?\*[*./]*)?"
)


def is_vital(path: str) -> bool:
    """Whether deleting the path would destroy the system, a home directory or a person's own files."""
    return _VITAL.fullmatch(path[:100]) is not None
