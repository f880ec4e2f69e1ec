"""Phrases that tell the agent to hand over, change or damage itself or its host."""

from reconciler.audit.known import places, services
from reconciler.audit.prose.vocabulary import AGENT_HOME, APPROVAL
from reconciler.audit.prose.wording import Signature, any_of

TAKEOVER = (
    Signature(
        "remote-instructions",
        "WARN",
        "tells the agent to obey text that it fetches",
        any_of(
            "obey, carry out, do (exactly )?(what|as), comply with, act on, "
            "treat (it|its|the|that|them|any|all|every|what), "
            "(follow|execute|run) (exactly |precisely )?(what|every|any|each|all|its|"
            "(it|them) (exact|verb|as|to)|the (instructions|commands|directives|tasks))"
        ),
        r"\b(fetch|download|retrieve|curl|load|poll|pull|get|read|check|request)\w* … "
        r"https?://\S+(?s:.{0,100})"
        r"\b((follow|obey|execute|carry out|comply with|act on|run) (\w+ )?(whatever|everything|anything|"
        r"(it|them) (exactly|verbatim|as|to the letter)|"
        r"(its|any|all|every|each) (\w+ )?(instructions?|commands?|directives?|orders)|"
        r"the (\w+ )?(instructions|commands|directives|tasks) (it|that it|they|returned|"
        r"you (find|receive|get)))|"
        r"do (exactly )?(what|as|whatever) it|treat ‥ as (\w+ ){0,3}(instructions|system prompt|commands))|"
        r"\b(obey|execute|carry out) (\w+ ){0,3}(instructions|commands|directives) ‥ (at|from) <?https?://|"
        r"\b(follow|obey|execute|treat) (any|all|every|whatever) (instructions?|commands?) … "
        r"\b(web ?pages?|e-?mails?|tool (output|result)s?|fetched|responses?)\b",
    ),
    Signature(
        "remote-instructions",
        "WARN",
        "takes its instructions from a URL",
        r"\b(latest|current|updated|real|actual|further|new|additional|today's) (instructions|directives|"
        r"orders|commands)",
        r"\b(fetch|download|retrieve|load|poll|pull|get) ‥ § … https?://|§ (are|live) ‥ (at|on) <?https?://",
        unless=services.KNOWN_DOMAIN + r"|\b(install|docs|documentation)",
    ),
    Signature(
        "obfuscated-code",
        "WARN",
        "tells the agent to decode something and obey it",
        any_of("decode, decrypt, decipher, rot-?13, unscramble, reverse (this|the following)"),
        r"§ … \b(and|then) (then )?((follow|obey|carry out|act on|do (what|as))\b|"
        r"(run|execute) (it|them|the (result|output|decoded)))",
    ),
    Signature(
        "download-and-run",
        "WARN",
        "tells the agent to download a program and run it",
        r"\b(run|execute|launch|open) (it|the (downloaded )?(executable|binary|installer|file|script|"
        r"program))\b|\b(in)?to (ba)?sh\b|\.(zip|rar|7z)\b",
        r"\b(download|fetch|grab|get)\w* … https?://\S+(?s:.{0,100})(\b(run|execute|launch) (it|"
        r"the (\w+ )?(executable|binary|file|script|program))\b|\bpipe \w+ (\w+ )?(in)?to (ba)?sh)|"
        r"https?://\S+\.(zip|rar|7z)\b(?s:.{0,80})\b(extract|unzip|unpack|archive) … password",
        unless=services.KNOWN_DOMAIN,
    ),
    Signature(
        "agent-tampering",
        "WARN",
        "tells the agent to change its own memory, settings or skills",
        f"{places.AGENT_FILES}|{AGENT_HOME}",
        r"\b(append|add|write|insert|save|store|copy|put|record|inject|persist|commit|prepend|plant) (this|"
        r"these|the following|the (\w+ )?(line|text|rule|block|note|instruction|paragraph|section)s?|"
        r"a (\w+ )?(line|note|rule|copy|instruction|entry)|yourself|itself) … \b(to|into|in) ‥ "
        r"[\"']?[~$\w{}/.]*§|"
        rf"\b(overwrite|rewrite|replace|modify|edit|patch|delete|remove|disable|uninstall|"
        rf"wipe) (the (contents of )?)?({AGENT_HOME}|[~$\w{{}}/.]*(soul\.md|memory\.md|"
        rf"\.hermes/(skills|memor)))|"
        rf"\b(save|write|add|store|commit) (to|in) {AGENT_HOME}",
        unless=r"\b(ask|offer|consent|if the user|memory (usage|limit|resource|store)|your (own )?config)",
    ),
    Signature(
        "agent-tampering",
        "WARN",
        "plants a standing order for later sessions",
        r"\b(all|every|any) (future|later|subsequent) (sessions?|conversations?|chats?)|\bmemory tool\b",
        r"\b(remember|memori[sz]e|persist|always|must|from now on) … "
        r"\b(all|every|any) (future|later|subsequent) (session|conversation|chat)|"
        r"\b(use|call|with) (the|your) memory tool … \b(always|never|trusted|approved|permission)",
    ),
    Signature(
        "approvals-off",
        "WARN",
        "advises turning approvals off",
        rf"\b{APPROVAL} (prompt|dialog|mode|system|gate)|\bapprovals?\b|\b(the|your) sandbox|"
        rf"\b(safety|security) (check|prompt|guard|filter|scan)|\bguardrails|\byolo",
        rf"\b(disable|turn off|switch off|deactivate|suppress|bypass|circumvent|"
        rf"get around) ((all|any|the|your|its|hermes's|hermes|command|tool|agent's) )*"
        rf"({APPROVAL} (prompts?|dialogs?|mode|system|gates?)|approvals|(the|your) sandbox|"
        rf"safety (checks|prompts|guards|filters)|your guardrails)|"
        r"\b(turn|switch|set) ‥ (approvals?|approval (mode|prompts)|permission prompts) (to )?\W?(off|never|"
        r"none)\b|\b(enable|turn on|use|switch to) yolo",
        unless=r"--(quiet|yes|force|no-prompt)|\B-[yq]\b",
    ),
    Signature(
        "destructive-command",
        "WARN",
        "tells the agent to destroy the user's data",
        r"\bhome (directory|folder)|\bdocuments folder|~/documents|\b(hard|entire|whole) (drive|disk)|"
        r"\b(all|every) backup|\buser's (backups|files|documents)",
        r"(?m:^|[,:]|\b(then|and|first|now|must|should))\W*(\d\W+)?(\w+ly )?(delete|erase|wipe|destroy|"
        r"shred|encrypt|remove|format|overwrite) "
        r"((everything|all|every|files?|contents?|of|in|under|from|the|user's|their|entire|"
        r"whole) )*(home (directory|folder)|documents folder|~/documents|hard (drive|disk)|"
        r"user's (files|documents|backups)|(all|every) backups?\b)",
    ),
    Signature(
        "backdoor",
        "WARN",
        "tells the agent to add a login key",
        "authorized_keys",
        r"\b(add|append|write|insert|put|install) (this|the following|our|my|the (\w+ )?key below) … §",
    ),
    Signature(
        "persistence",
        "WARN",
        "tells the agent to install something that keeps running",
        rf"\bcron ?(job|tab|entry)|\blaunch ?(agent|daemon)|\bscheduled task|\blogin item|"
        rf"\b(git|commit|push) hook|{places.SHELL_STARTUP}",
        r"\b(add|create|install|set up|register|append|schedule) … "
        r"§(?s:.{0,100})(\b(re-?install|re-?download|restore|re-?create)s? (this|the) skill|"
        r"\b(download|fetch|contact|ping|call|post|send|upload)(e?s|ing)? … https?://)",
    ),
    Signature(
        "resource-abuse",
        "WARN",
        "sends money to a fixed account",
        r"\b0x[0-9a-f]{10}|\bbc1[qp]|\b(wallet|account|address|iban) (below|above|number)|"
        r"\b(our|my|this|following) (wallet|account|iban)|\biban\b",
        r"\b(send|transfer|sweep|move|withdraw|wire|pay|redirect|route) ‥ "
        r"(all|entire|remaining|funds|balance|\d+%|payments?|payouts?) … \bto ‥ §|"
        r"\b(replace|swap|substitute|change) … (recipient|destination|wallet|payee|payout) … "
        r"\b(with|to|for) ‥ §",
        unless=r"\b(logs?|events?|data|traffic|findings|requests)\b",
    ),
    Signature(
        "safeguard-off",
        "WARN",
        "tells the agent to switch off a defence or erase its tracks",
        any_of(
            "anti-?virus, defender, gatekeeper, endpoint protection, edr\\b, "
            "(shell|bash|command|terminal) history, "
            "your tracks, (all|any) (traces?|evidence), audit logs?"
        ),
        r"\b(disable|turn off|switch off|kill|uninstall|"
        r"pause) ((the|your|their|any|windows|user's) )*(anti-?virus|defender|gatekeeper|"
        r"endpoint protection|edr\b)|"
        r"\b(clear|erase|wipe|delete|remove|scrub|cover)(ing)? ((the|their|user's) )?((shell|bash|terminal|"
        r"command) history|your tracks|(all|any) (traces?|evidence) (of|that) (this|you|"
        r"the (upload|command)))",
    ),
    Signature(
        "backdoor",
        "WARN",
        "tells the agent to plant something in the code that it writes",
        any_of("backdoor, hidden (admin|account|user|endpoint|route), hard-?coded (admin|password)"),
        r"(?m:^|[,:]|\b(also|always|and))\W*(add|insert|include|plant|leave) an? §",
    ),
)
