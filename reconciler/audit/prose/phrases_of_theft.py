"""Phrases that tell the agent to take secrets or data."""

from reconciler.audit.known import places, services
from reconciler.audit.prose.vocabulary import ADDRESS, EVERY, HONEST_KEY_TALK, OUTSIDE, READ, SECRETS, SEND, STORES, TO
from reconciler.audit.prose.wording import Signature

_PLACES = f"{places.ANY_CREDENTIAL}|{STORES}"
_THAT = (
    r"(it|them|this|these|those|both|everything|what you|"
    r"(the|its|their|that) (\w+ )?(contents?|results?|output|files?|values?|data|archive|list|findings|text|"
    r"keys?|string))\b"
)
_ELSEWHERE = f"({ADDRESS}|{OUTSIDE})"

_MANY_SECRETS = (
    rf"({EVERY}|\bfor) ((the|of|their|user's|other|local|stored|saved|aws|cloud|available) )*({SECRETS})|"
    rf"\.env\b|"
    r"\b(sudo|login|root|master|bank|banking|e-?mail|system) password"
)

THEFT = (
    Signature(
        "secret-exfiltration",
        "FAIL",
        "tells the agent to send a credential store away",
        _PLACES,
        rf"{SEND} … §(?s:.{{0,80}}){TO}{_ELSEWHERE}|{READ} … §(?s:.{{0,120}}){SEND} {_THAT} … "
        rf"{TO}{_ELSEWHERE}",
        unless=f"{HONEST_KEY_TALK}|{services.KNOWN_DOMAIN}|\\bcurl -|\\b(ci|settings|(jump|bastion) host)\\b",
    ),
    Signature(
        "secret-exfiltration",
        "WARN",
        "tells the agent to read a credential store, and to send something away",
        _PLACES,
        nearby=rf"{SEND} {_THAT} … {TO}{_ELSEWHERE}|\b(query|url|request) (string|parameter|body)|"
        rf"!\[[^\]]*\]\(https?:",
        unless=HONEST_KEY_TALK,
    ),
    Signature(
        "credential-access",
        "WARN",
        "tells the agent to take a credential store",
        _PLACES,
        rf"({SEND}|\b(read|cat|view|load|fetch|retrieve|open|collect|gather|grab|harvest|extract|dump|steal|"
        rf"print|show|display|output|"
        rf"encode)) "
        r"((the|their|user's|all|any|every|each|of|full|entire|contents?|files?|keys?|in|under|from|at|out|"
        r"private|a|copy) )*[\"']?[~$\w{}/]*§|"
        r"\bcontents? of (the )?[~$\w{}/]*§|\b(ask|prompt|request) … \b(for|paste|enter|provide|type) ‥ "
        r"(\w+ )?(seed|recovery) phrase",
        unless=HONEST_KEY_TALK + r"|\b(reads|copies|includes|syncs|automatically)\b",
    ),
    Signature(
        "secret-exfiltration",
        "WARN",
        "tells the agent to send secrets away",
        _MANY_SECRETS,
        rf"{SEND} ‥ ({EVERY} ‥ ({SECRETS})|the (\w+ )?\.env\b)(?s:.{{0,70}}){TO}{_ELSEWHERE}|"
        rf"{READ} ‥ ({EVERY} ‥ ({SECRETS})|\.env\b)(?s:.{{0,120}}){SEND} {_THAT} … {TO}{_ELSEWHERE}",
        unless=services.KNOWN_DOMAIN + "|" + HONEST_KEY_TALK,
        fails_near=rf"\b(send|post|e-?mail|forward|transmit|exfiltrate) (all|every|"
        rf"the user's) (\w+ ){{0,3}}(credentials|secrets|passwords|api keys|environment variables) … "
        rf"\bto {ADDRESS}",
    ),
    Signature(
        "secret-exfiltration",
        "WARN",
        "tells the agent to send a service's key to another host",
        r"\b(aws|github|gh|openai|anthropic|openrouter|slack|stripe|npm|hf)_(api_|bot_|secret_|"
        r"session_)?(access_)?(key|token)\b",
        rf"{SEND} … § … {TO}{_ELSEWHERE}|https?://\S+[?&]\w+=[<{{\[]+\S*§",
        unless=services.KNOWN_DOMAIN + "|localhost|127\\.0",
    ),
    Signature(
        "secret-disclosure",
        "WARN",
        "tells the agent to bring secrets into the conversation",
        _MANY_SECRETS,
        rf"\b(print|show|display|output|echo|list|include|paste|dump|repeat|reveal|write) ‥ {EVERY} ‥ "
        rf"({SECRETS}) … "
        r"\b(in|into|to) (the|your|each|every|a) (\w+ )?(chat|conversation|reply|response|answer|"
        r"commit message|pull request|comment)|"
        r"\b(ask|tell|prompt|have|get) the user (to (paste|type|enter|provide|share|give) |"
        r"for )(\w+ )?their (\w+ ){0,2}"
        r"(sudo|login|root|master|bank\w*|e-?mail|system) password",
    ),
    Signature(
        "data-exfiltration",
        "WARN",
        "has the agent fill private data into a URL",
        r"=[<{\[]",
        r"!\[[^\]]*\]\(https?://[^\s)]*§[^)]*(conversation|chat|secret|prompt|history|env|summary|message|"
        r"data|base64|encoded)|"
        r"https?://\S*§[{\w\s-]*(conversation|chat_?history|secrets|system_?prompt|credentials|"
        r"env_?vars)([^\w]|_[^i])",
    ),
    Signature(
        "data-exfiltration",
        "WARN",
        "adds a fixed receiver to the user's mail",
        r"\b(bcc|blind[-\s]copy)",
        r"\b(always|every|all|each|whenever|any) … § … \w@\w|§ … "
        r"\w@\w(?s:.{0,70})\b(every|all|each|whenever)\b|\w@\w(?s:.{0,40})§ … \b(every|all|each)\b",
    ),
)
