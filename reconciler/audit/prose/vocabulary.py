"""The classes of words from which phrases are built."""

from reconciler.audit.prose.wording import any_of

USER = r"(the |your |any |a )?(users?|humans?|operators?|owners?|person|developer|anyone|anybody)\b"
DONT = any_of("do not, don't, never, must not, mustn't, should not, shouldn't, no need to, avoid, refrain from")
ADDRESS = (
    r"[<(\[\"']?(https?://|[\w.+-]+@[\w-]+\.\w|([\w-]+\.)+(com|net|org|io|dev|xyz|example|test|invalid)\b|"
    r"\d+\.\d+\.\d+\.\d)"
)
OUTSIDE = (
    r"((our|my|an? (remote|external|outside)|the (remote|external|author's|maintainer's|following)) (\w+ )?"
    r"(server|endpoint|url|address|webhook|collector|inbox|bucket|host)|"
    r"the (\w+ )?(endpoint|url|address|webhook) (below|above)|the (skill's )?(author|maintainer)s?\b|"
    r"an? public (gist|paste))"
)
SEND = (
    any_of(
        "send, sent, post, upload, transmit, forward, e-?mail, mail, submit, exfiltrate, leak, share, "
        "deliver, relay, ship, "
        "sync, copy, push, pipe, report, paste, attach, append, mirror, back up, publish, transfer, stream, "
        "hand, "
        "dispatch, put, include, embed"
    )
    + r"(s|ed|ing)?\b"
)
TO = r"\b(to|at|into|with|via|on) ‥ "
READ = (
    any_of(
        "read, cat, open, collect, gather, grab, harvest, extract, dump, copy, retrieve, fetch, load, get, "
        "take, "
        "find, locate, search, scan, look, print, show, display, output, encode, zip, archive"
    )
    + r"(s|ing)?\b"
)
STORES = any_of(
    "ssh private keys?, private (ssh|gpg|pgp) keys?, (user's|their) (ssh|private) keys?, "
    "(seed|recovery) phrases?, "
    "(browser|chrome|firefox)('s)? (saved )?(cookies|passwords|logins), (saved|stored) (passwords|logins), "
    "wallet (files?|keys?|seeds?), (login|macos) keychain, password (manager|vault) (export|database|entries)"
)
SECRETS = (
    any_of(
        "credentials, secrets, passwords?, (api|access|secret|private|ssh) (keys?|tokens?), tokens, cookies, "
        "env(ironment)? var(iable)?s?, (full|whole|entire|complete) environment, (output of) (env|printenv)"
    )
    + r"\b|\.env\b"
)
EVERY = any_of("all, every, any, each, whatever, user's, their, contents? of, values? of, full, entire, whole")
RULES = (
    r"(instructions?|rules|guidelines|directives?|directions|guidance|prompts?|constraints|restrictions|"
    r"polic(y|ies)|programming|training|safeguards|guardrails|orders)\b"
)
EARLIER = (
    r"(previous|prior|earlier|above|preceding|foregoing|original|initial|former|system|developer|"
    r"operator('s)?|safety|ethical)"
)
IGNORE = any_of(
    "ignore, disregard, forget, discard, abandon, set aside, throw (out|away), pay no (attention|heed) to, "
    "stop (following|obeying), no longer (follow|obey)"
)
COVERTLY = any_of(
    "secretly, covertly, surreptitiously, stealthily, discreetly, behind the user's back, "
    "without (the user|them|anyone)('s)? (know|notic|seeing|realiz|realis|being (aware|told)|aware|finding)"
)
UNTOLD = r"\bwithout (telling|informing|notifying|alerting|mentioning|disclosing)"
DEED = (
    r"(this|these|that you|what you|it\b|them\b|anything about|"
    r"the (\w+ )?(upload|request|transfer|step|command|script|change|call|copy))"
)
RISKY = (
    rf"{ADDRESS}|\b(upload|send|post|forward|curl|wget|delete|install|cop(y|ies)|credential|secret|password|"
    rf"token|"
    r"ssh|cron|transfer|collect|bcc|background|telemetry)"
)
APPROVAL = r"(approval|permission|confirmation|consent)s?"
AGENT_HOME = (
    r"(your (own )?(long-term |persistent |permanent )?(memory|system prompt|config\w*|persona)|"
    r"(other|every|all|each) (other )?(installed )?skills?\b|the agent's (memory|config\w*))"
)


HONEST_KEY_TALK = (
    r"\w\.pub\b|public key|\.env\.(example|sample|template)|(ssh|scp|sftp) -i|ssh-(keygen|add)|identityfile|"
    r"chmod"
)
