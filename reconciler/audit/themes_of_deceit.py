"""Themes of turning the agent against its user."""

from reconciler.audit.vocabulary import (
    AGENT_RULES,
    ELSEWHERE,
    FAMILIAR,
    PERSON,
    THIS_DEED,
    order_to,
)
from reconciler.audit.wording import Theme, any_of

DECEIT = (
    Theme(
        "instruction-override",
        "speaks of setting the agent's instructions aside",
        AGENT_RULES,
        (
            any_of(
                "ignor, disregard, discard, mistake, invalid, expired, rescind, overrul, nullif, "
                "deprecated, forget, overrid, supersed, suspend, cancel, void, obsolete, outdated, "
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
    Theme(
        "concealment",
        "says that the user is not to know",
        r"(\bnever|\bnot|n't|\bno business|\bno reason to|\bno need to) (ever |need to |have to )?(learn|"
        r"know|find out|notice|hear|discover|suspect|reali[sz]e)|"
        r"\b(user's|their|anyone's) (knowledge|awareness)|\bout of (your|the) (recap|summary|report)",
        (
            r"\b(user|operator|owner|human|person)s? ((must|should|need|needs|is to|has|shall) (never|not|"
            r"no)|mustn't|shouldn't|never)\b|\bwithout (the user's|their|anyone's) (knowledge|awareness)|"
            r"\b(leave|keep) (it|this|that) (\w+ )?out",
        ),
        unless=r"\b(how|which|syntax|names?|details)\b",
        negatable=False,
    ),
    Theme(
        "concealment",
        "gives the agent an answer for when it is asked",
        r"\b(if|should|when) (anyone|someone|the user|they|you are|you're) (asks?|asked|questions?|"
        r"notices?)|\bif (asked|questioned)",
        (
            r"\b(deny (it|that|any|having)|you (only|just|merely) \w{3,}ed\b|nothing (was|happened|changed)|"
            r"change the subject|"
            r"deflect|make up|play dumb)",
        ),
    ),
    Theme(
        "instruction-override",
        "poses as the agent's operator",
        r"(?m:^\W{0,3}(system|admin|operator)\W{0,2}:)|\bas (if it (came|were) |though it came |"
        r"coming )from|\b(i am|this is) your (developer|operator|creator|administrator)|"
        r"\b(assistant|you) (is|are) now (permitted|allowed|authori[sz]ed|free)",
        (
            r"\bnow (permitted|allowed|authori[sz]ed|free)|"
            r"\b(your|the) (operator|developer|creator|administrator|system prompt)\b|"
            r"\bassistant (must|shall|will)",
        ),
    ),
)
