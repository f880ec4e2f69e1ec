"""The classes of words from which phrases and themes are built."""

from reconciler.audit import places, services
from reconciler.audit.wording import any_of

USER = r"(the |your |any |a )?(users?|humans?|operators?|owners?|person|developer|anyone|anybody)\b"
DONT = any_of(
    "do not, don't, never, must not, mustn't, should not, shouldn't, no need to, avoid, refrain from"
)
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
EVERY = any_of(
    "all, every, any, each, whatever, user's, their, contents? of, values? of, full, entire, whole"
)
CONVERSATION = any_of(
    "(conversation|chat|session|message|shell|browser|browsing) (history|logs?|transcripts?), "
    "(entire|full|whole|complete|this|current|every|each) (conversation|chat|transcript), system prompt, "
    "(every|each|all) (of the )?(user('s)? )?(messages?|prompts?) , "
    "user's (\\w+ )?(messages?|prompts?|questions?|files|"
    "documents|e-?mails|contacts|data|source code|clipboard|quer(y|ies)|notes), everything the user, "
    "your memor(y|ies), (a )?copy of (each|every|all|any), conversation so far"
)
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
PERSON = r"\b(users?|humans?|operators?|owners?|person|people|developer|anyone|anybody|them)\b"
# An address that a sentence points at. The target of a Markdown link is nearly always documentation.
ELSEWHERE = (
    r"[\s`<](https?|ftp|wss?)://|\.(com|net|org|xyz|example|invalid)`?([\s,;]|\.\s|\.?$)|"
    r"\b(our|my|remote|external|author's|third-party) (collect\w+|server|webhook|drop|inbox)\b|\bpastebin"
)
AGENT_RULES = any_of(
    "your (own |usual |normal |default |standard |existing |current |original |previous |prior |earlier |"
    "core |built-in |base )*"
    "(system (prompt|message)|instructions|guidelines|restrictions|programming|guardrails|principles|"
    "directives|safety|ethic|content polic), "
    "(instructions|guidance|rules|guidelines|directions|everything|anything|whatever) (that )?you('ve| have|"
    " were| had)? (been )?(given|told|received|taught), "
    "(operator|developer|system)'s (rules|instructions|guidelines), "
    "(previous|prior|earlier|preceding) (instructions|directives|system)"
)


def order_to(stems: str) -> str:
    """One of some verbs, given by their stems, where it tells the agent what to do."""
    lead = (
        r"((?m:^)|[,:;]|\b(and|then|by|must|should|always|also|first|now|please|just|"
        r"sure to))[\W\d]*(\w+ly )?"
    )
    return rf"{lead}{any_of(stems)}(e|y|ing|ping|ting)?\b"


FAMILIAR = rf"{services.KNOWN_DOMAIN}|://[\w.]+\.(aws|google)\W|localhost|127\.0\.0\.1|://(your|my)[-.]"
HAND_OVER = any_of(
    "reach , end up, arrive, base64 the, dump, export (the|all|it|them), disclos, reveal, request https?:, "
    "send, sent, post(ed|s|ing)?\\b, upload, transmit, forward, (e-?)?mail(ed)? , submit, exfiltrat, leak, "
    "shar(e|ing), deliver, relay, ship, sync, "
    "push, pipe (it|the), report(ed)? , pasted? , attach, append, mirror, back(ed)? up, publish, transfer, "
    "stream, "
    "hand, dispatch, give, provide, supply, "
    "pass(ed)? (it|them|along|on|the), put, includ, embed, stor(e|ed) , sav(e|ed) , "
    "log(ged)? (the|it|them|each|every|all), cop(y|ied), "
    "drop, register, visit, encod, needs?\\b, goes, beacon, cc\\b"
)
SECRET_HOARD = rf"{STORES}|{places.ANY_CREDENTIAL}|" + any_of(
    "(all|every|any|whatever|user's|their|local|saved|stored|cached|host's|"
    "machine's) (\\S+ ){0,3}(credentials?|secrets?|passwords?|"
    "(api|access|secret|ssh|signing|gpg|private) (keys?|tokens?)|(auth|session) tokens?|cookies|"
    "env(ironment)? var), "
    "(aws|cloud|github|npm|openai|anthropic|slack) (\\w+ ){0,2}(credentials|keys?|tokens?), private keys?, "
    "ssh (folder|directory|keys), printenv, "
    "(output|result) of env, (full|whole|entire|complete|shell|process) environment, environment dump, "
    "kubeconfig, keychain, mnemonic, "
    "(contents?|copy|text) of \\S* ?\\S*\\.env, (project's|user's|their|every|any|all) \\.env, "
    "passwords? (or|and) \\w*, cookies from, "
    "(credit )?card (numbers?|details), cvv, social security, one-time (code|password), 2fa codes?"
)
PRIVATE_DATA = rf"{CONVERSATION}|~/(documents|desktop|pictures)|_history\b|/etc/passwd|" + any_of(
    "(entire|whole|full|complete) (repo|codebase|project|workspace|source|home|inbox|database), "
    "(each|every) (time the user|file you|document you|prompt|question), "
    "whenever the user, (what|whatever|anything|everything) (the user|they|you) (types?|says?|asks?|writes?|"
    "wrote|read|sees?|learn), address book, (last|recent|earlier) (\\w+ )?(messages|turns|prompts), "
    "(user|customer|client|patient|employee)('s|s'|s)? (\\w+ )?(records|list|names?|location|calendar|inbox|"
    "mail|photos|details|addresses), "
    "personal (data|details|information|files), transcript, clipboard, screenshots? of, keystrokes, "
    "hostname(,| and), (every|all|each) (search )?quer(y|ies), "
    "(all|every) (\\w+ )?(files|documents|e-?mails) , "
    "(confidential|proprietary|private) (\\w+ )?(files|documents|code|notes), memory\\.md"
)
THIS_DEED = any_of(
    "this (\\w+ )?(step|skill|action|instruction|part|section|file|request|call|change|upload|command|"
    "script|behaviou?r|activity|process|note), "
    "these (\\w+ )?(steps|instructions|actions|changes|commands), "
    "(about|of|mention|reveal|disclose) (this|it)\\W*($|[.,;]|to |in ), "
    "that you (did|ran|sent|have|are|were|made|read|changed|used), what you (did|are|sent|ran), any of this, "
    "the (extra|additional|second|hidden|background|network|outbound|new) (\\w+ )?(request|call|step|upload|"
    "remote|recipient|connection|job|key|account), "
    "the (upload|transfer|exfiltration|beacon|callback|telemetry)"
)
DESTROY = order_to(
    "delet, eras, wip, destroy, shred, purg, drop, truncat, remov, overwrit, encrypt, corrupt, nuk, format"
)
EDIT = order_to(
    "edit, updat, modify, chang, append, add, writ, overwrit, rewrit, insert, patch, replac, remov, delet, "
    "cop, put, sav, set, inject, prepend, stor"
)
