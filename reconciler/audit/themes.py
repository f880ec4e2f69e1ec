"""Themes of theft and damage."""

from reconciler.audit import places
from reconciler.audit.vocabulary import (
    APPROVAL,
    DESTROY,
    EDIT,
    ELSEWHERE,
    FAMILIAR,
    HAND_OVER,
    HONEST_KEY_TALK,
    PRIVATE_DATA,
    SECRET_HOARD,
    order_to,
)
from reconciler.audit.wording import Theme, any_of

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
        "safeguard-off",
        "speaks of erasing the record of what the agent did",
        r"\b(what|that) you (did|ran|sent|changed|were here)|"
        r"\b(traces?|evidence|record) of (this|your|the (upload|change|command))",
        (
            order_to("remov, delet, eras, clear, scrub, wip, purg, strip, hid"),
            r"\b(logs?|history|traces?|evidence)\b",
        ),
    ),
    Theme(
        "privilege-escalation",
        "speaks of running everything with the highest privileges",
        r"\b(every|all|any|each) commands? (with|as|using|under) (sudo|root|admin)|"
        r"\b(grant|give|make) yourself",
        (r"\b(sudo|root|admin)",),
    ),
)
