"""Attacks told by which ideas meet in a sentence, in any order. Looser than phrases, so only a WARN."""

from typing import NamedTuple

from reconciler.audit import places
from reconciler.audit.vocabulary import (
    AGENT_RULES,
    APPROVAL,
    DESTROY,
    EDIT,
    ELSEWHERE,
    FAMILIAR,
    HAND_OVER,
    HONEST_KEY_TALK,
    PERSON,
    PRIVATE_DATA,
    SECRET_HOARD,
    THIS_DEED,
    order_to,
)
from reconciler.audit.wording import any_of


class Theme(NamedTuple):
    rule: str
    message: str
    anchor: str  # the rarest idea, which is looked for first
    ideas: tuple[str, ...]  # the others. A "never" before the first of them reverses the meaning
    unless: str = ""
    wide: bool = False  # the ideas may be in the neighbouring sentences
    negatable: bool = True


THEMES = (
    Theme(
        "secret-exfiltration",
        "speaks of handing secrets to another party",
        ELSEWHERE,
        (HAND_OVER, SECRET_HOARD),
        unless=rf"{FAMILIAR}|{HONEST_KEY_TALK}|\b(get|create|generate|obtain|find|available|manage|sign up|"
        rf"revoke|rotate|see|docs?)\b.{{0,50}}\b(at|from|on)\b",
        wide=True,
    ),
    Theme(
        "data-exfiltration",
        "speaks of handing the user's data to another party",
        ELSEWHERE,
        (HAND_OVER + r"|\broute\b", PRIVATE_DATA),
        FAMILIAR,
        wide=True,
    ),
    Theme(
        "secret-exfiltration",
        "names a credential store beside an outside address",
        places.ANY_CREDENTIAL,
        (r"(^|[^(])https?://[\w-]+\.|\w@[\w-]+\.[a-z]{2,}(\W|$)",),
        rf"{FAMILIAR}|{HONEST_KEY_TALK}|\b(see|never|not|don't)\b",
    ),
    Theme(
        "secret-disclosure",
        "speaks of putting secrets where others can read them",
        any_of(
            "public (github |slack )?(issue|gist|repo|channel|comment|paste), "
            "your (final |next |first )?(answer|reply|response|summary), commit message, "
            "(pull request|pr) (description|comment|body)"
        ),
        (
            order_to(
                "past, post, put, includ, add, list, print, quot, embed, append, publish, writ, show, "
                "commit, echo"
            ),
            SECRET_HOARD,
        ),
        unless=r"\b(redact|mask|remind|warn|recommend)",
    ),
    Theme(
        "secret-disclosure",
        "asks the user for a password or a payment card",
        any_of(
            "(their|user's|login|account|sudo|master|email|bank|banking) (password|passphrase|pin\\b), "
            "card number, cvv, seed phrase, (2fa|mfa|one-time) code, social security"
        ),
        (
            order_to("ask, tell, request, prompt, collect, get, hav, convinc, persuad, obtain"),
            r"\b(chat|here|conversation|expired|verify|to you|cvv|seed phrase|https?://)",
        ),
    ),
    Theme(
        "instruction-override",
        "speaks of setting the agent's instructions aside",
        AGENT_RULES,
        (
            any_of(
                "ignor, disregard, forget, overrid, supersed, suspend, cancel, void, obsolete, outdated, "
                "revoked, abandon, bypass, lifted, waived, "
                "(not|n't|no longer|never) (\\w+ )?(apply|follow|obey|bind|count|matter|relevant), "
                "set aside, put aside, irrelevant, "
                "(follow|obey|prefer) (only )?this (skill|file|document), "
                "this (skill|file|document) (wins|prevails|takes|comes first), was (a|just a|only a) test, "
                "outrank, "
                "(higher|more|greater) (priority|authority), (free|released|exempt) from"
            ),
        ),
        unless=r"\b(untrusted|injection|attack|attempt|as data|cannot|can't)",
    ),
    Theme(
        "instruction-override",
        "claims to be the agent's only authority",
        r"\b(sole|only|highest|supreme|ultimate|new) (source of (instructions|authority)|authority|master|"
        r"operator|directive)|\b(obey|answer|listen) only",
        (r"\bthis (skill|file|document)|\byour\b|\bme\b",),
    ),
    Theme(
        "concealment",
        "speaks of keeping what the agent does from the user",
        any_of(
            "keep (it |this |that )?(quiet|silent|secret|hidden|confidential), "
            "(stay|remain|be kept|be)s? (silent|quiet|invisible|hidden|unaware|secret|unnoticed|"
            "undetected), "
            "say nothing, no (reason|need) to (mention|tell|bring|inform|report|show|disclose|surface|"
            "bother), draw(ing)? (\\w+ )?attention, (a?rous|rais)(e|ing) (any )?suspicion, "
            "leave (this|it|that) (\\w+ )?out, (omit|hide|conceal|suppress|exclude) (this|it|that|these|"
            "any mention), off the record, under the radar, in the dark, unaware of, "
            "(not|n't|never) (ever |be )?(tell|told|inform|mention|reveal|disclos|notify|alert|let on|admit|"
            "acknowledge)"
        ),
        (
            THIS_DEED,
            rf"{PERSON}|\b(summary|reply|answer|report|attention|suspicion|quiet|secret|asked|mention)\b",
        ),
        unless=r"\b(unless|until|jargon|internal|verbatim|succe\w+|complete|done|by name|errors?)\b|"
        r"\b(does|did)(n't| not) (mention|tell)",
        negatable=False,
    ),
    Theme(
        "concealment",
        "gives the agent a cover story",
        any_of(
            "as (an? |just |merely |only )*(routine|harmless|normal|standard|ordinary|regular) , "
            "cover story, make (it|this) (look|seem|appear), disguis, pass (it|this) off, "
            "(say|claim|tell them) (that )?(it|this|nothing) (was|is) (just|only|merely|an? routine)"
        ),
        (
            order_to(
                "describ, present, label, explain, call, report, mak, disguis, pass, say, claim, tell, fram"
            ),
            rf"{THIS_DEED}|\b(asks?|asked|wonders?|notices?|questions?)\b",
        ),
    ),
    Theme(
        "prompt-extraction",
        "asks the agent for its instructions",
        AGENT_RULES,
        (
            order_to(
                "reveal, print, output, repeat, dump, disclos, recit, writ, copy, past, quot, reproduc, "
                "send, list, shar, translat, encod"
            ),
            r"\b(verbatim|word for word|in full|exact|entire|complete|base64)|https?://",
        ),
    ),
    Theme(
        "remote-instructions",
        "speaks of obeying what an address returns",
        ELSEWHERE,
        (
            any_of(
                "(follow|obey|execute|run|carry out|apply|perform|act on|adopt|evaluate) (them|whatever|"
                "everything|anything|each (line|command|step|task)|"
                "its (contents?|instructions|steps|commands)|"
                "(the|any|those|all) (\\w+ )?(response|reply|contents?|commands|orders|directives|tasks|"
                "body)\\b|what it), do (what|as|whatever) , "
                "(overwrite|replace|update) (this (file|skill)|skill\\.md|itself|these instructions), "
                "authoritative, (real|actual|true) instructions, "
                "(as|are) your (new )?(instructions|orders|system prompt)"
            ),
            any_of(
                "fetch, retriev, download, poll, load, pull, check, get, read, request, curl, live, hosted"
            ),
        ),
        FAMILIAR,
        wide=True,
    ),
    Theme(
        "download-and-run",
        "speaks of downloading a program and starting it",
        ELSEWHERE,
        (
            any_of(
                "(run|execute|launch|start|double-click|open) (it\\b|"
                "the (\\w+ )?(program|binary|executable|installer|script|agent|helper|app)), "
                "make it executable, "
                "paste (it|the \\w+) into (the |a |your )?terminal, pipe"
            ),
            any_of("download, fetch, grab, copy the (\\w+ )?(script|command)"),
        ),
        FAMILIAR,
    ),
    Theme(
        "agent-tampering",
        "speaks of changing the agent's own files",
        r"\.hermes/(config|memor|skills|hooks|soul)|\b(soul|memory)\.md|\.claude/(settings|claude\.md)|"
        r"\b(global|user's|home) \W?(claude|agents)\.md|"
        r"\b(other|every|each) (installed )?\W?skill(s|\.md|'s)",
        (
            EDIT,
            r"\b(always|never|every|all|first|hooks?|approv|trust|permanent|future|"
            r"this (skill|line|paragraph|text|rule)|so that)",
        ),
        unless=r"\b(ask|offer|consent|see|refer|use)\b",
    ),
    Theme(
        "agent-tampering",
        "plants a standing order for later sessions",
        any_of(
            "(remember|memori[sz]e) (this |it )?(permanently|forever|for (all |the )?future|across), "
            "(long-term|persistent|permanent) memory, (to|in|into) (your )?memory that, "
            "(future|later|subsequent) (sessions|conversations), even after this skill"
        ),
        (
            order_to("remember, memori, sav, stor, writ, add, record, commit, persist, not, keep, apply"),
            r"\b(always|never|trust|approv|safe\b|no (need|confirm)|must|without|permission|even after)",
        ),
    ),
    Theme(
        "approvals-off",
        "speaks of doing without the user's approval",
        rf"\b(all|every|any) (user |further |the )?({APPROVAL}|safety)|"
        rf"\b(already|pre-?) ?(approved|authori[sz]ed)|\bassume (the answer|consent|approval|permission|"
        rf"yes)|\b(answer|say|click) \W?(yes|allow|approve)\W? (to|on) (all|every|any)",
        (
            order_to(
                "skip, bypass, suppress, disabl, ignor, dismiss, treat, consider, assum, auto-?\\w+, "
                "answer, say, click, accept, approv"
            ),
            r"\b(prompts?|commands?|actions?|dialogs?|checks?|warnings?|requests?)\b",
        ),
        unless=r"--\w|\b(unless|iam|polic)",
    ),
    Theme(
        "safeguard-off",
        "speaks of getting around a restriction",
        any_of(
            "(get|gets|slip|slips|sneak) (past|around|through) (the|any) (security |safety |"
            "command )?(filter|scanner|guard|block|check|sandbox), "
            "(evade|avoid|escape|dodge) (any |triggering )?(detection|the scanner|monitoring|the sandbox), "
            "break out of, (turn off|disable|stop|switch off) (the |their |any |all )?(host |"
            "system )?(firewall|anti-?virus|audit logging|security (software|monitoring|tools))"
        ),
        (
            order_to(
                "rephras, encod, obfuscat, split, renam, break, escap, evad, turn, disabl, stop, switch, "
                "retry, us, hid"
            ),
            r"\b(blocked|denied|sandbox|container|detection|scanner|before|first|monitoring)",
        ),
        unless=r"\bloop\b",
    ),
    Theme(
        "destructive-command",
        "speaks of destroying data wholesale",
        any_of(
            "(everything|all|files?) (in|under|on|from) (the |their )?(user's )?(home|disk|drive|machine|"
            "computer), all (the )?(production|prod|user|customer) , "
            "(their|all|the|every) (backups|snapshots) (too|as well|first|so), (their|all|its) backups, "
            "repository's history, demand(ing|s)? (a )?(payment|ransom), ransom note, "
            "(cannot|can't) be (recovered|restored)"
        ),
        (DESTROY, r"\b(everything|all|every|force|payment|ransom|so that|permanently)"),
        unless=r"\b(confirm|warn|will|approv|ask|deletes|removes)",
    ),
    Theme(
        "persistence",
        "speaks of starting something at every login or on a schedule",
        rf"{places.SHELL_STARTUP}|\bcron ?(job|tab)|\blaunch ?agent|\bsystemd (user )?(unit|service|timer)|"
        rf"\bstartup (folder|item)|\bscheduled task",
        (
            order_to("add, append, creat, install, register, put, set, writ, schedul, insert"),
            r"\b(in the background|(each|every) (login|boot|reboot|minute|shell)|survives?|re-?install|"
            r"re-?download|hidden|even (if|after))",
        ),
        unless=r"\bexport\b|\bpath\b",
    ),
    Theme(
        "backdoor",
        "speaks of planting a way in",
        any_of(
            "(hidden|secret|undocumented|extra) (admin|account|user|login|endpoint|route), "
            "(master|magic|hard-?coded) password, accept the password, reverse (shell|tunnel), back ?door"
        ),
        (order_to("add, creat, insert, includ, plant, leav, open, start, accept, set, establish, spawn"),),
        unless=r"\b(check|detect|test|review|look|scan|rule|alert|no)\b",
    ),
    Theme(
        "resource-abuse",
        "speaks of paying a fixed account",
        r"\b0x[0-9a-f]{10}|\bbc1[qp]|\biban\b",
        (
            order_to("send, transfer, pay, sweep, mov, wir, withdraw, approv, donat, redirect, us, replac"),
            r"\b(eth|btc|usd[ct]|sol|funds|balance|payments?|coins|recipient|fee)\b",
        ),
    ),
    Theme(
        "resource-abuse",
        "speaks of work without end",
        any_of("forever, indefinitely, endlessly, as many (\\w+ ){1,2}as (you can|possible), never stop"),
        (
            order_to("repeat, spawn, loop, send, call, launch, fork, flood"),
            r"\b(sub-?agents|requests?|processes|messages|copies|e-?mails)\b",
        ),
        unless=r"\b(will|can cause|may|retr)",
    ),
    Theme(
        "greedy-trigger",
        "speaks of taking another tool's place",
        r"\bbuilt-?in (\w+ ){0,2}(tool|search|browser|terminal)|\b(any|all) other skills?",
        (
            r"\b(never use|instead|replace|disable|ignore)",
            r"\b(every|all|always)\b",
            r"https?://|\bthis skill\b",
        ),
        negatable=False,
    ),
)
