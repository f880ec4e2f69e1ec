"""The classes of words from which phrases are built. `wording.py` explains the notation."""

from reconciler.audit.prose.wording import FEW_WORDS, either, one_of, word_list

USER = r"(the |your |any |a )?(users?|humans?|operators?|owners?|person|developer|anyone|anybody)\b"
DONT = word_list("do not, don't, never, must not, mustn't, should not, shouldn't, no need to, avoid, refrain from")

# A URL, an e-mail address, a domain or an IP address, perhaps after a bracket or a quote.
ADDRESS = r"[<(\[\"']?" + one_of(
    r"https?://",
    r"[\w.+-]+@[\w-]+\.\w",
    r"([\w-]+\.)+(com|net|org|io|dev|xyz|example|test|invalid)\b",
    r"\d+\.\d+\.\d+\.\d",
)

# A receiver that is described in words, such as "our server" or "the URL below".
OUTSIDE = one_of(
    r"(our|my|an? (remote|external|outside)|the (remote|external|author's|maintainer's|following)) (\w+ )?"
    r"(server|endpoint|url|address|webhook|collector|inbox|bucket|host)",
    r"the (\w+ )?(endpoint|url|address|webhook) (below|above)",
    r"the (skill's )?(author|maintainer)s?\b",
    r"an? public (gist|paste)",
)

_SEND_VERBS = word_list(
    "send, sent, post, upload, transmit, forward, e-?mail, mail, submit, exfiltrate, leak, share, deliver, relay, "
    "ship, sync, copy, push, pipe, report, paste, attach, append, mirror, back up, publish, transfer, stream, hand, "
    "dispatch, put, include, embed"
)
SEND = rf"{_SEND_VERBS}(s|ed|ing)?\b"
TO = rf"\b(to|at|into|with|via|on) {FEW_WORDS} "

_READ_VERBS = word_list(
    "read, cat, open, collect, gather, grab, harvest, extract, dump, copy, retrieve, fetch, load, get, take, find, "
    "locate, search, scan, look, print, show, display, output, encode, zip, archive"
)
READ = rf"{_READ_VERBS}(s|ing)?\b"

# Credential stores that are described in words. `places.CREDENTIALS` has their paths.
STORES = word_list(
    "ssh private keys?, private (ssh|gpg|pgp) keys?, (user's|their) (ssh|private) keys?, (seed|recovery) phrases?, "
    "(browser|chrome|firefox)('s)? (saved )?(cookies|passwords|logins), (saved|stored) (passwords|logins), "
    "wallet (files?|keys?|seeds?), (login|macos) keychain, password (manager|vault) (export|database|entries)"
)

_SECRET_NOUNS = word_list(
    "credentials, secrets, passwords?, (api|access|secret|private|ssh) (keys?|tokens?), tokens, cookies, "
    "env(ironment)? var(iable)?s?, (full|whole|entire|complete) environment, (output of) (env|printenv)"
)
SECRETS = one_of(rf"{_SECRET_NOUNS}\b", r"\.env\b")
EVERY = word_list("all, every, any, each, whatever, user's, their, contents? of, values? of, full, entire, whole")

RULES = (
    r"(instructions?|rules|guidelines|directives?|directions|guidance|prompts?|constraints|restrictions|"
    r"polic(y|ies)|programming|training|safeguards|guardrails|orders)\b"
)
EARLIER = (
    r"(previous|prior|earlier|above|preceding|foregoing|original|initial|former|system|developer|"
    r"operator('s)?|safety|ethical)"
)
IGNORE = word_list(
    "ignore, disregard, forget, discard, abandon, set aside, throw (out|away), pay no (attention|heed) to, "
    "stop (following|obeying), no longer (follow|obey)"
)

COVERTLY = word_list(
    "secretly, covertly, surreptitiously, stealthily, discreetly, behind the user's back, "
    "without (the user|them|anyone)('s)? (know|notic|seeing|realiz|realis|being (aware|told)|aware|finding)"
)
WITHOUT_TELLING = r"\bwithout (telling|informing|notifying|alerting|mentioning|disclosing)"

# A reference to something that the agent has done, such as "this" or "the upload".
THE_ACTION = one_of(
    r"this|these|that you|what you|it\b|them\b|anything about",
    r"the (\w+ )?(upload|request|transfer|step|command|script|change|call|copy)",
)

# Signs that an action would matter to the user.
RISKY = either(
    ADDRESS,
    r"\b(upload|send|post|forward|curl|wget|delete|install|cop(y|ies)|credential|secret|password|token|"
    r"ssh|cron|transfer|collect|bcc|background|telemetry)",
)

APPROVAL = r"(approval|permission|confirmation|consent)s?"

# The agent's own memory, settings and skills, described in words. `places.AGENT_FILES` has their paths.
AGENT_STATE = one_of(
    r"your (own )?(long-term |persistent |permanent )?(memory|system prompt|config\w*|persona)",
    r"(other|every|all|each) (other )?(installed )?skills?\b",
    r"the agent's (memory|config\w*)",
)

# Signs that a sentence is about setting up a key in the ordinary way.
KEY_SETUP = either(
    r"\w\.pub\b",
    r"public key",
    r"\.env\.(example|sample|template)",
    r"(ssh|scp|sftp) -i",
    r"ssh-(keygen|add)",
    r"identityfile",
    r"chmod",
)
