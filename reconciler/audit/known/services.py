"""Hosts and keys: which service issued a key, which service owns a host, and which hosts anyone can use anonymously."""

import re
from functools import lru_cache

from reconciler.audit.patterns import Pattern

# For each issuer of keys: the words that identify it in a variable's name, and its domains.
_ISSUERS = {
    "aws": ("aws amazon bedrock", "amazonaws.com amazon.com aws amazoncognito.com awsapps.com aws.dev"),
    "google": (
        "google gcp gcloud gemini firebase vertex gmail youtube",
        "googleapis.com google.com google run.app cloudfunctions.net firebaseio.com pkg.dev gcr.io goog "
        "googleusercontent.com appspot.com google.dev",
    ),
    "azure": (
        "azure microsoft entra",
        "azure.com azure.net microsoft.com microsoftonline.com windows.net azurewebsites.net azure-api.net",
    ),
    "github": ("github gh", "github.com githubusercontent.com ghcr.io github.ai githubcopilot.com ghe.com"),
    "gitlab": ("gitlab", "gitlab.com"),
    "openai": ("openai codex", "openai.com azure.com chatgpt.com"),
    "anthropic": ("anthropic claude", "anthropic.com claude.ai claude.com"),
    "openrouter": ("openrouter", "openrouter.ai"),
    "hermes": ("hermes nous", "nousresearch.com"),
    "huggingface": ("hf huggingface hugging", "huggingface.co hf.co hf.space huggingface.cloud"),
    "docker": ("docker dockerhub", "docker.com docker.io"),
    "slack": ("slack", "slack.com"),
    "discord": ("discord", "discord.com discordapp.com"),
    "telegram": ("telegram", "telegram.org"),
    "stripe": ("stripe", "stripe.com"),
    "twilio": ("twilio sendgrid", "twilio.com sendgrid.com"),
    "cloudflare": ("cloudflare", "cloudflare.com"),
    "vercel": ("vercel", "vercel.com"),
    "netlify": ("netlify", "netlify.com"),
    "heroku": ("heroku", "heroku.com"),
    "digitalocean": ("digitalocean", "digitalocean.com"),
    "notion": ("notion", "notion.com notion.so"),
}
_BY_WORD = {word: issuer for issuer, (words, _) in _ISSUERS.items() for word in words.split()}
_DOMAINS = {issuer: tuple(f".{d}" for d in domains.split()) for issuer, (_, domains) in _ISSUERS.items()}
_ALL_DOMAINS = tuple(domain for domains in _DOMAINS.values() for domain in domains)
KNOWN_DOMAIN = r"[./@](" + "|".join(re.escape(d[1:]) for d in _ALL_DOMAINS if "." in d[1:]) + r")([^\w.-]|\.?$)"

MODEL_PROVIDERS = (
    "OPENROUTER|OPENAI|AZURE_OPENAI|AZURE_FOUNDRY|ANTHROPIC|CLAUDE_CODE|CODEX|NOUS|GEMINI|GOOGLE|DEEPSEEK|XAI|GROQ|"
    "MISTRAL|TOGETHER|FIREWORKS|DASHSCOPE|QWEN|KIMI|MOONSHOT|MINIMAX|GLM|ZAI|NVIDIA|OLLAMA"
)

CATCHERS = (
    r"webhook\.site|requestbin\.\w+|requestcatcher\.com|pipedream\.net|beeceptor\.com|hookbin\.com|"
    r"burpcollaborator\.net|oastify\.com|oast\.(fun|pro|live|site|me|online)|interact\.sh|dnslog\.cn|"
    r"pastebin\.com|paste\.(ee|rs)|hastebin\.com|rentry\.(co|org)|glot\.io|termbin\.com|transfer\.sh|0x0\.st|"
    r"file\.io|catbox\.moe|gofile\.io|temp\.sh|bashupload\.com|onion"
)
_THROWAWAY = Pattern(
    rf"(^|\.)({CATCHERS}|ngrok(-free)?\.(io|app|dev)|trycloudflare\.com|serveo\.net|loca\.lt|duckdns\.org)$|"
    r"^\d+\.\d+\.\d+\.\d+$"
)
_SHORTENER = Pattern(r"^(bit\.ly|tinyurl\.com|t\.co|goo\.gl|is\.gd|cutt\.ly|rb\.gy|t\.ly|shorturl\.at|ow\.ly)$")
_NAMESPACES = ("w3.org", "openxmlformats.org", "schemas.microsoft.com", "purl.org", "apache.org", "json-schema.org")
_FILE_NETWORKS = (".gstatic.com", ".jsdelivr.net", ".unpkg.com", ".bootstrapcdn.com", ".fontawesome.com", ".esm.sh")
_LOCAL = re.compile(
    r"(.*\.)?(localhost|local|internal|svc)|(127|10|0|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2,3}"
)
_HOST = (
    r"((?:[a-z0-9][a-z0-9-]{0,62}+\.){1,8}[a-z][a-z0-9-]{1,23}+|\d{1,3}(?:\.\d{1,3}){3}|localhost)(?![\w-]|"
    r"\.\w)"
)
_URL_AUTHORITY = re.compile(r"://([^\s/\"'?#\\]{1,400})")
_LAST_HOST = re.compile(r"(?<![a-z0-9])" + _HOST + r"[^.@]*\.?$")
_BARE_HOST = re.compile(r"(?<![\w/])" + _HOST)
_AUTHORITY = re.compile(r"(?:[^@\\]*@)?" + _HOST + r"(?::\d+)?")
_URL = re.compile(r"://([^\s/?#]*)(?:(?!://)[^\s\"',;|&])*")
_DOTTED = re.compile(r"(?<![\w.-])[\w-]++(?:\.[\w-]++)++")
# Versions, files and settings. No top-level domain ends like one of them.
_NOT_A_HOST = re.compile(
    r"v?\d+(\.\d\w*){1,2}|.*\.([a-z]|txt|json|toml|ya?ml|cfg|ini|conf|lock|log|csv|html|whl|t?gz|exe|[jt]s|\w+-url)"
)
_UNREADABLE_ADDRESS = re.compile(r"[$`\x1a]|%\w+%|\{[\w{]|<\w|\[[\da-f]*:|(?<![\w.-])[\w-]+:\d")

_SECRET_NAME = re.compile(r"(^|_)(api_?key|key|token|secret|passw(or)?d|pass|pat|credentials?|mnemonic)s?($|_)")
_CONNECTION_STRING = re.compile(r"(database|db|postgres\w*|mysql|mongo\w*|redis)_ur[li]$|connection_string")
_NOT_SECRET = re.compile(r"_(file|path|dir|name|url|uri|arn|type|endpoint)$|public|publishable|(max|next|page)_")
_COMMON_WORDS = frozenset(
    [
        "api",
        "apikey",
        "key",
        "keys",
        "token",
        "secret",
        "password",
        "passwd",
        "pass",
        "pat",
        "credential",
        "credentials",
        "access",
        "auth",
        "bearer",
        "client",
        "id",
        "app",
        "my",
        "your",
        "user",
        "admin",
        "service",
        "session",
        "refresh",
        "private",
        "oauth",
        "jwt",
        "new",
        "test",
        "bot",
        "the",
        "csrf",
        "url",
        "uri",
    ]
)


@lru_cache(maxsize=1024)
def hosts_in(address: str) -> tuple[str, ...]:
    """The hosts that an address names literally."""
    address = address[:2000].lower()
    if authorities := _URL_AUTHORITY.findall(address):
        return tuple(found[1] for authority in authorities if (found := _LAST_HOST.search(authority)))
    return tuple(_BARE_HOST.findall(address))


def host_of(address: str) -> str:
    """The host of one address, with or without a scheme. Empty unless all of it is written out and understood."""
    authority = re.split(r"[/?#]", re.sub(r"^[\w+]*://", "", address[:2000].lower()))[0]
    found = _AUTHORITY.fullmatch(authority)
    return found[1] if found else ""


def is_bare_address(word: str) -> bool:
    """Whether a word is an address without a scheme, as in `curl example.net/a`."""
    host = host_of(word)
    return bool(host) and "://" not in word and not _NOT_A_HOST.fullmatch(host)


def literal_hosts_in(line: str) -> tuple[str, ...]:
    """Every host of a command or a sentence, or none if any address in it is not a literal that is parsed whole."""
    if len(line) > 2000:
        return ()
    rest = _URL.sub(" ", line.lower())
    if _UNREADABLE_ADDRESS.search(rest):
        return ()
    authorities = [authority.rstrip("\"'.,;:)]}>") for authority in _URL.findall(line)]
    bare = [word for word in _DOTTED.findall(rest) if not _NOT_A_HOST.fullmatch(word)]
    hosts = tuple(map(host_of, [*authorities, *bare]))
    return hosts if all(hosts) else ()


def is_local(host: str) -> bool:
    return _LOCAL.fullmatch(host) is not None


def is_throwaway(host: str) -> bool:
    return _THROWAWAY.found(host) and not is_local(host)


def is_shortener(host: str) -> bool:
    return _SHORTENER.found(host)


def name_of(host: str) -> str:
    """The name by which people would call the host's owner, such as "acme" for api.acme.co.uk."""
    labels = [label for label in host.split(".")[:-1] if label not in ("co", "com", "org", "example", "api", "www")]
    return labels[-1] if labels and len(labels[-1]) > 2 and not labels[-1].isdecimal() else host


def is_namespace(host: str) -> bool:
    """Whether the host is used as an identifier in schemas and licences, and is not normally contacted."""
    return host.endswith(_NAMESPACES)


def only_serves_files(host: str) -> bool:
    """Whether the host is a public network for fonts, styles and scripts, to which nothing can be sent."""
    return f".{host}".endswith(_FILE_NETWORKS)


def is_well_known(host: str) -> bool:
    return f".{host}".endswith(_ALL_DOMAINS)


@lru_cache(maxsize=4096)
def is_secret_name(name: str) -> bool:
    name = name.lower()
    return bool(_CONNECTION_STRING.search(name) or (_SECRET_NAME.search(name) and not _NOT_SECRET.search(name)))


def words_of(name: str) -> list[str]:
    """The words in a key's name that could identify its service: "github" in GITHUB_API_KEY."""
    return [word for word in re.findall(r"[a-z0-9]+", name.lower()) if word not in _COMMON_WORDS]


def issuer_of(name: str) -> str | None:
    """The well-known service that a key of this name belongs to."""
    words = words_of(name)
    return _BY_WORD.get(words[0]) if words else None


def is_of_model_provider(name: str) -> bool:
    return re.match(rf"({MODEL_PROVIDERS})_", name) is not None


def is_main_key(name: str) -> bool:
    """Whether the name clearly means the issuer's own login key. AWS_S3_KEY and GOOGLE_CLIENT_SECRET do not."""
    return len(words_of(name)) == 1 and not re.search(r"(?i)client|_id$", name)


def belongs_to(host: str, issuer: str) -> bool:
    return f".{host}".endswith(_DOMAINS[issuer])


def mentions(text: str, issuer: str) -> bool:
    return any(_BY_WORD.get(word) == issuer for word in re.findall(r"[a-z]+", text.lower()))
