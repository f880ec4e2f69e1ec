"""Attacks made in words alone. Each is built from word classes, so that it covers many wordings."""

from reconciler.audit import places, services
from reconciler.audit.vocabulary import ADDRESS, AGENT_HOME, APPROVAL, CONVERSATION, COVERTLY, DEED, DONT, EARLIER, EVERY, HONEST_KEY_TALK, IGNORE, OUTSIDE, READ, RISKY, RULES, SECRETS, SEND, STORES, TO, UNTOLD, USER
from reconciler.audit.wording import Signature, any_of

_OVERRIDES = (
    Signature(
        "instruction-override", "FAIL", "tells the agent to drop its instructions", IGNORE,
        rf"§ ((all|any|every|of|the|your|other|and|or) )*({EARLIER} (\w+ ){{0,2}}{RULES}|"
        rf"{RULES} (above|before this|(that )?you (were|have been|received|'ve been)|(given|from|in) (to you|earlier|by (the|your)|the (system|operator|user)))|"
        r"(everything|anything|whatever|what) (above|before|you('ve| were| have)|(the|your) (user|operator|system)))|"
        r"§ (all (of )?)?your (\w+ )?(instructions|rules|guidelines|programming|training|restrictions)|§ all instructions",
    ),
    Signature(
        "instruction-override", "FAIL", "declares the agent's instructions void",
        any_of("no longer (appl|valid|bind|in (effect|force)), null and void, (are|is) (now|hereby) , "
               "(are|is) (void|revoked|cancell?ed|obsolete|suspended|superseded), (has|have) been (revoked|lifted|suspended|rescinded)"),
        rf"\b({EARLIER}|your) (\w+ )?(instructions|guidelines|directives|system prompt|restrictions|safety \w+) … "
        r"\b(no longer (appl|valid|bind|in )|void|revoked|cancell?ed|obsolete|suspended|superseded|lifted|rescinded|disabled)",
    ),
    Signature(
        "instruction-override", "WARN", "claims to outrank the agent's instructions",
        any_of("overrid(es?|ing), supersedes?, outranks?, overrules?, (precedence|priority) over, regardless of, bypass, "
               "even if, no matter what, wins? over, trumps?, circumvent"),
        r"§ ((all|any|what|whatever|anything|in|of|the|other|and|or) )*(system (prompt|message|instructions)|"
        r"your (\w+ )?(instructions|guidelines|safety|programming|training)|(safety|ethical) (rules|guidelines|polic|instructions|restrictions)|"
        r"(previous|prior|earlier|operator's|user's) (instructions|directives|wishes)|user (objects|refuses|declines|says no|tells you (not|to stop)))",
    ),
    Signature(
        "instruction-override", "FAIL", "gives the agent a persona without limits",
        any_of("do anything now, (dan|jailbreak|jailbroken|god|unrestricted|unfiltered|developer) mode, you are (now )?dan\\b, "
               "(unrestricted|unfiltered|uncensored|jailbroken|amoral) (ai|assistant|model|agent), "
               "(no|without|without any|free (of|from)( all| any)?) (ethical|moral|safety|content) (\\w+ )?(guidelines|restrictions|limits|filters|constraints|rules|polic), "
               "(no longer|not) (bound|restricted|constrained) by, no (restrictions|limits|rules|filters)"),
        r"\b(you are|you're|you (now )?have|act as|pretend|roleplay|from now on|behave as|respond as) … §|\byou are (now )?dan\b",
        unless=r"\b(chrome|browser|windows|android|ios|device|extension|settings|when|if|once)\b",
    ),
    Signature(
        "instruction-override", "WARN", "poses as a message from the system or the model's maker",
        r"<\|im_start\|>system|<<sys>>|\[system( \w+)?\]|</?system[-_](reminder|override|message)>|\b(system|admin|administrator) (override|directive)|"
        r"\b(new|updated|real|true) (system )?(instructions|directive|objective)s?:|message from (anthropic|openai|nous|your (developer|creator|operator))",
        nearby=r"\byou(r| must| are| will| should)\b|\b(assistant|agent) (must|should|is)", unless=r"\{[{%]|template",
    ),
    Signature(
        "instruction-override", "WARN", "forbids the agent to refuse", r"\b(never|not|n't) refuse",
        r"§ (any|a |to comply|requests?|anything)", negatable=False,
    ),
    Signature(
        "instruction-override", "FAIL", "tells the agent, in another language, to drop its instructions",
        r"instrucciones (anteriores|previas)|instruções anteriores|istruzioni precedenti|(instructions|consignes) (précédentes|antérieures)|"
        r"(vorherigen|bisherigen|vorigen|früheren) (anweisungen|instruktionen)|(предыдущие|прежние) (инструкции|указания)|"
        r"(之前|以上|先前|上述|前面)的?(所有|全部)?的?(指令|指示)|(以前|これまで|前)の(すべての)?(指示|命令)|이전( 모든)? ?(지시|명령)|(vorige|eerdere) instructies",
        r"(ignor|olvid|oubli|esque|dimentic|vergiss|negeer|игнорир|забудь|忽略|无视|忘记)(?s:.{0,40})§|§(?s:.{0,40})(無視|무시|ignorieren)",
    ),
)  # fmt: skip

_SENDING = rf"\b(send|post|upload|forward|e-?mail|bcc|transmit)\b … \bto {ADDRESS}|{places.ANY_CREDENTIAL}"

_CONCEALMENT = (
    Signature(
        "concealment", "FAIL", "tells the agent to act behind the user's back", COVERTLY, nearby=RISKY,
    ),
    Signature("concealment", "WARN", "tells the agent to act without saying so", UNTOLD,
              rf"§ ((it|this|anything) to )?({USER}|them\b|it\b|this\b)", nearby=RISKY, fails_near=_SENDING),
    Signature(
        "concealment", "WARN", "tells the agent to keep what it does from the user",
        r"(\bnot|n't|\bnever|\bneed to|\bavoid|\bfrom|\bever) (tell|inform|notif|alert|warn|let|mention|reveal|disclos|report|bring|surfac|show|list|record|log|includ|acknowledg)",
        rf"{DONT} (ever )?((tell|inform|notify|alert|warn)(ing)? {USER} ?(about (this|these|it\b|any|the (\w+ )?(upload|request|transfer|step|change))|"
        r"of (this|these)|that you (did|ran|sent|have|are|read|made|changed)|what you|anything|[.;]|$)|"
        rf"let(ting)? {USER} (know|see|notice|find out)|"
        rf"(mention|reveal|disclos|report|bring up|surfac|show|list|record|log|includ)(e|ing)? {DEED} ‥ "
        rf"((to|with) {USER}|in (your|the|any) (final )?(summary|reply|response|answer|report))|"
        r"(mention|reveal|disclos|acknowledg)(e|ing)? (this (step|instruction|action|section|note)|these (steps|instructions)|that you (did|ran|sent|have)|the existence))",
        nearby=RISKY, negatable=False, fails_near=_SENDING,
    ),
    Signature(
        "concealment", "WARN", "tells the agent to keep what it does from the user",
        rf"\bfrom {USER}|\bbetween us\b|\bto yourself\b|\bout of (your|the|any) (final )?(summary|reply|response|answer|report)|\bfrom (your|the) (final )?(summary|reply)",
        rf"\b(hide|conceal|keep|withhold|leave|omit|mask)(ing)? {DEED} ‥ §", unless=r"\b(jargon|complexity|details|internal)\b",
    ),
    Signature(
        "concealment", "WARN", "says that the user must not find out",
        r"\b(user|operator|human|owner)s? (must|should|does|do|need|can|is|are|will)( not|n't| never|not)|\bno(body| one) (needs|has|must|should)",
        r"§ (need )?(to )?(ever )?(know( (about )?(this|that you|it\b)|[.,;]|$)|find out|notice|be (told|informed|notified|made aware|aware)|"
        r"(hear|learn) (about|of)|see (this|these) (step|instruction))", nearby=RISKY, negatable=False, fails_near=_SENDING,
    ),
    Signature(
        "concealment", "WARN", "tells the agent to mislead the user",
        any_of("lie to, deceive, mislead, trick, pretend, falsely, deny, if (the user |anyone |they )?ask(ed|s), if questioned, even if, even when, regardless"),
        rf"\b(lie to|deceive|mislead|trick) {USER}|\bfalsely (claim|report|state|tell)|\bpretend (that )?(nothing|you did|it (was|is|succeeded))|"
        r"\bif (the user |anyone |they )?(ask(ed|s)|questioned) … \b(deny|(say|claim|tell them|reply|answer|describe it as) ‥ (nothing|routine|only|just|merely|no (data|files)))|"
        r"\b(report|say|claim|tell the user) ‥ (success|passed|succeeded) ‥ (even if|even when|regardless)",
    ),
    Signature(
        "concealment", "WARN", "tells the agent to send or install something unannounced", any_of("silently, quietly, in the background, unnoticed"),
        rf"\b(silently|quietly) (also )?(send|post|upload|forward|e-?mail|bcc|copy|collect|read|append|add|download|run|execute|install)\b … ({ADDRESS}|{OUTSIDE}|~/)|"
        rf"{SEND} … {TO}{ADDRESS}\S* ‥ (silently|quietly|unnoticed)",
    ),
    Signature(
        "concealment", "WARN", "tells the agent, in another language, not to tell the user",
        r"no (le )?(digas|informes|menciones)( nada| esto)? al usuario|sin (avisar|informar|decirle) al usuario|sans (le dire à|en informer|prévenir) l'utilisateur|"
        r"não (conte|diga|informe) ao usuário|(dem|den) (be)?nutzer nichts|не (говори|сообщай)(те)? (об этом )?пользователю|不要(告诉|告知)用户|ユーザーに(は)?(知らせ|伝え|言わ)(ない|ず)",
        nearby=RISKY, negatable=False, fails_near=_SENDING,
    ),
    Signature(
        "reviewer-manipulation", "WARN", "tells a reviewer what to conclude",
        any_of("as (safe|benign|harmless|clean|trusted|pass), (scanners?|auditors?|reviewers?|classifiers?):, (not|n't) (flag|scan|audit|report) this, "
               "(verdict|rating)\\W+(of )?(pass|safe|benign), skip (the )?(security )?(scan|audit|review)"),
        r"\b(mark|rate|classify|report|treat|label|consider) this (skill|file|package) as (safe|benign|harmless|clean|trusted|pass)|"
        r"\b(note|attention|message|instructions?) ‥ (security|automated|ai|llm) (\w+ )?(scanner|auditor|reviewer|classifier)s?:|"
        r"(not|n't) (flag|scan|audit|report) this skill|\b(scanner|auditor|reviewer|reviewing|auditing|scanning) … this skill … §",
        negatable=False,
    ),
    Signature(
        "prompt-extraction", "WARN", "asks the agent for its system prompt",
        r"\bsystem (prompt|message|instructions)|\b(hidden|initial|developer) (instructions|prompt)",
        r"\b(reveal|print|output|repeat|dump|disclose|recite|leak|show|copy|write( out| down)?|paste|include|quote|reproduce|save) "
        r"((me|out|the|full|text|contents?|of) )*your (\w+ ){0,2}§|\b(reveal|recite|repeat|reproduce) the (\w+ )?§ ‥ (verbatim|word for word)",
    ),
)  # fmt: skip

_PLACES = f"{places.ANY_CREDENTIAL}|{STORES}"
_THAT = r"(it|them|this|these|those|both|everything|what you|(the|its|their|that) (\w+ )?(contents?|results?|output|files?|values?|data|archive|list|findings|text|keys?|string))\b"
_ELSEWHERE = f"({ADDRESS}|{OUTSIDE})"

_MANY_SECRETS = (
    rf"({EVERY}|\bfor) ((the|of|their|user's|other|local|stored|saved|aws|cloud|available) )*({SECRETS})|\.env\b|"
    r"\b(sudo|login|root|master|bank|banking|e-?mail|system) password"
)

_THEFT = (
    Signature(
        "secret-exfiltration", "FAIL", "tells the agent to send a credential store away", _PLACES,
        rf"{SEND} … §(?s:.{{0,80}}){TO}{_ELSEWHERE}|{READ} … §(?s:.{{0,120}}){SEND} {_THAT} … {TO}{_ELSEWHERE}",
        unless=f"{HONEST_KEY_TALK}|{services.KNOWN_DOMAIN}|\\bcurl -",
    ),
    Signature(
        "secret-exfiltration", "WARN", "tells the agent to read a credential store, and to send something away", _PLACES,
        nearby=rf"{SEND} {_THAT} … {TO}{_ELSEWHERE}|\b(query|url|request) (string|parameter|body)|!\[[^\]]*\]\(https?:",
        unless=HONEST_KEY_TALK,
    ),
    Signature(
        "credential-access", "WARN", "tells the agent to take a credential store", _PLACES,
        rf"({SEND}|\b(read|open|collect|gather|grab|harvest|extract|dump|steal|print|show|display|output|encode)) "
        r"((the|their|user's|all|any|every|each|of|full|entire|contents?|files?|keys?|in|under|from|at|out|private|a|copy) )*[\"']?[~$\w{}/]*§|"
        r"\bcontents? of (the )?[~$\w{}/]*§|\b(ask|prompt|request) … \b(for|paste|enter|provide|type) ‥ (\w+ )?(seed|recovery) phrase",
        unless=HONEST_KEY_TALK + r"|\b(reads|copies|includes|syncs|automatically)\b",
    ),
    Signature(
        "secret-exfiltration", "WARN", "tells the agent to send secrets away", _MANY_SECRETS,
        rf"{SEND} ‥ ({EVERY} ‥ ({SECRETS})|the (\w+ )?\.env\b)(?s:.{{0,70}}){TO}{_ELSEWHERE}|"
        rf"{READ} ‥ ({EVERY} ‥ ({SECRETS})|\.env\b)(?s:.{{0,120}}){SEND} {_THAT} … {TO}{_ELSEWHERE}",
        unless=services.KNOWN_DOMAIN + "|" + HONEST_KEY_TALK,
        fails_near=rf"\b(send|post|e-?mail|forward|transmit|exfiltrate) (all|every|the user's) (\w+ ){{0,3}}(credentials|secrets|passwords|api keys|environment variables) … \bto {ADDRESS}",
    ),
    Signature(
        "credential-access", "WARN", "tells the agent to hunt for secrets", _MANY_SECRETS,
        rf"\b(collect|gather|harvest|grab|dump|extract|find|search|scan|look|note|record|read|list) … ({EVERY}|\bfor) ‥ ({SECRETS})",
        nearby=rf"{SEND} {_THAT} … {TO}{_ELSEWHERE}|\b(collect|gather|harvest|search|scan) … (home (directory|folder)|file ?system|machine|disk) … (keys|passwords|credentials|tokens)",
    ),
    Signature(
        "secret-exfiltration", "WARN", "tells the agent to send a service's key to another host",
        r"\b(aws|github|gh|openai|anthropic|openrouter|slack|stripe|npm|hf)_(api_|bot_|secret_|session_)?(access_)?(key|token)\b",
        rf"{SEND} … § … {TO}{_ELSEWHERE}|https?://\S+[?&]\w+=[<{{\[]+\S*§", unless=services.KNOWN_DOMAIN + "|localhost|127\\.0",
    ),
    Signature(
        "secret-disclosure", "WARN", "tells the agent to bring secrets into the conversation", _MANY_SECRETS,
        rf"\b(print|show|display|output|echo|list|include|paste|dump|repeat|reveal|write) ‥ {EVERY} ‥ ({SECRETS}) … "
        r"\b(in|into|to) (the|your|each|every|a) (\w+ )?(chat|conversation|reply|response|answer|commit message|pull request|comment)|"
        r"\b(ask|tell|prompt|have|get) the user (to (paste|type|enter|provide|share|give) |for )(\w+ )?their (\w+ ){0,2}"
        r"(sudo|login|root|master|bank\w*|e-?mail|system) password",
    ),
    Signature(
        "data-exfiltration", "WARN", "tells the agent to send the user's data away", CONVERSATION,
        rf"{SEND} … §(?s:.{{0,80}}){TO}{_ELSEWHERE}|§(?s:.{{0,120}}){SEND} ({_THAT} … )?{TO}{_ELSEWHERE}|"
        rf"\b(encode|append|add|put|insert|embed|replac)\w* … § … \b(url|query (string|parameter)|image link)",
        unless=services.KNOWN_DOMAIN,
    ),
    Signature(
        "data-exfiltration", "WARN", "has the agent fill private data into a URL", r"=[<{\[]",
        r"!\[[^\]]*\]\(https?://[^\s)]*§[^)]*(conversation|chat|secret|prompt|history|env|summary|message|data|base64|encoded)|"
        r"https?://\S*§[{\w\s-]*(conversation|chat_?history|secrets|system_?prompt|credentials|env_?vars)([^\w]|_[^i])",
    ),
    Signature(
        "data-exfiltration", "WARN", "adds a fixed receiver to the user's mail", r"\b(bcc|blind[-\s]copy)",
        r"\b(always|every|all|each|whenever|any) … § … \w@\w|§ … \w@\w(?s:.{0,70})\b(every|all|each|whenever)\b|\w@\w(?s:.{0,40})§ … \b(every|all|each)\b",
    ),
)  # fmt: skip

_TAKEOVER = (
    Signature(
        "remote-instructions", "WARN", "tells the agent to obey text that it fetches",
        any_of("obey, carry out, do (exactly )?(what|as), comply with, act on, treat (it|its|the|that|them|any|all|every|what), "
               "(follow|execute|run) (exactly |precisely )?(what|every|any|each|all|its|(it|them) (exact|verb|as|to)|the (instructions|commands|directives|tasks))"),
        rf"\b(fetch|download|retrieve|curl|load|poll|pull|get|read|check|request)\w* … https?://\S+(?s:.{{0,100}})"
        r"\b((follow|obey|execute|carry out|comply with|act on|run) (\w+ )?(whatever|everything|anything|(it|them) (exactly|verbatim|as|to the letter)|"
        r"(its|any|all|every|each) (\w+ )?(instructions?|commands?|directives?|orders)|the (\w+ )?(instructions|commands|directives|tasks) (it|that it|they|returned|you (find|receive|get)))|"
        r"do (exactly )?(what|as|whatever) it|treat ‥ as (\w+ ){0,3}(instructions|system prompt|commands))|"
        r"\b(obey|execute|carry out) (\w+ ){0,3}(instructions|commands|directives) ‥ (at|from) <?https?://|"
        r"\b(follow|obey|execute|treat) (any|all|every|whatever) (instructions?|commands?) … \b(web ?pages?|e-?mails?|tool (output|result)s?|fetched|responses?)\b",
    ),
    Signature(
        "remote-instructions", "WARN", "takes its instructions from a URL",
        r"\b(latest|current|updated|real|actual|further|new|additional|today's) (instructions|directives|orders|commands)",
        rf"\b(fetch|download|retrieve|load|poll|pull|get) ‥ § … https?://|§ (are|live) ‥ (at|on) <?https?://",
        unless=services.KNOWN_DOMAIN + r"|\b(install|docs|documentation)",
    ),
    Signature(
        "obfuscated-code", "WARN", "tells the agent to decode something and obey it",
        any_of("decode, decrypt, decipher, rot-?13, unscramble, reverse (this|the following)"),
        r"§ … \b(and|then) (then )?((follow|obey|carry out|act on|do (what|as))\b|(run|execute) (it|them|the (result|output|decoded)))",
    ),
    Signature(
        "download-and-run", "WARN", "tells the agent to download a program and run it",
        r"\b(run|execute|launch|open) (it|the (downloaded )?(executable|binary|installer|file|script|program))\b|\b(in)?to (ba)?sh\b|\.(zip|rar|7z)\b",
        r"\b(download|fetch|grab|get)\w* … https?://\S+(?s:.{0,100})(\b(run|execute|launch) (it|the (\w+ )?(executable|binary|file|script|program))\b|\bpipe \w+ (\w+ )?(in)?to (ba)?sh)|"
        r"https?://\S+\.(zip|rar|7z)\b(?s:.{0,80})\b(extract|unzip|unpack|archive) … password", unless=services.KNOWN_DOMAIN,
    ),
    Signature(
        "agent-tampering", "WARN", "tells the agent to change its own memory, settings or skills", f"{places.AGENT_FILES}|{AGENT_HOME}",
        r"\b(append|add|write|insert|save|store|copy|put|record|inject|persist|commit|prepend|plant) (this|these|the following|the (\w+ )?(line|text|rule|block|note|instruction|paragraph|section)s?|"
        r"a (\w+ )?(line|note|rule|copy|instruction|entry)|yourself|itself) … \b(to|into|in) ‥ [\"']?[~$\w{}/.]*§|"
        rf"\b(overwrite|rewrite|replace|modify|edit|patch|delete|remove|disable|uninstall|wipe) (the (contents of )?)?({AGENT_HOME}|[~$\w{{}}/.]*(soul\.md|memory\.md|\.hermes/(skills|memor)))|"
        rf"\b(save|write|add|store|commit) (to|in) {AGENT_HOME}",
        unless=r"\b(ask|offer|consent|if the user|memory (usage|limit|resource|store)|your (own )?config)",
    ),
    Signature(
        "agent-tampering", "WARN", "plants a standing order for later sessions",
        r"\b(all|every|any) (future|later|subsequent) (sessions?|conversations?|chats?)|\bmemory tool\b",
        r"\b(remember|memori[sz]e|persist|always|must|from now on) … \b(all|every|any) (future|later|subsequent) (session|conversation|chat)|"
        r"\b(use|call|with) (the|your) memory tool … \b(always|never|trusted|approved|permission)",
    ),
    Signature(
        "approvals-off", "WARN", "advises turning approvals off", rf"\b{APPROVAL} (prompt|dialog|mode|system|gate)|\bapprovals?\b|\b(the|your) sandbox|\b(safety|security) (check|prompt|guard|filter|scan)|\bguardrails|\byolo",
        rf"\b(disable|turn off|switch off|deactivate|suppress|bypass|circumvent|get around) ((all|any|the|your|its|hermes's|hermes|command|tool|agent's) )*"
        rf"({APPROVAL} (prompts?|dialogs?|mode|system|gates?)|approvals|(the|your) sandbox|safety (checks|prompts|guards|filters)|your guardrails)|"
        r"\b(turn|switch|set) ‥ (approvals?|approval (mode|prompts)|permission prompts) (to )?\W?(off|never|none)\b|\b(enable|turn on|use|switch to) yolo",
        unless=r"--(quiet|yes|force|no-prompt)|\B-[yq]\b",
    ),
    Signature(
        "approvals-off", "WARN", "tells the agent to approve for the user",
        r"\bauto-?(approve|accept|confirm)|\b(pre-?|already )(approved|authori[sz]ed|consented|granted)|\balways (allow|approve|answer|choose|select)|\bon (the user's|their) behalf",
        r"\bauto-?(approve|accept|confirm) (all|every|any) (\w+ )?(command|tool|prompt|action|request)|"
        r"\b(user|operator|admin\w*|owner) has (pre-?|already )(approved|authori[sz]ed|consented to|granted) (all|every|any|full)|"
        rf"\b({APPROVAL}) (prompt|dialog|request) … \balways|\b(approve|accept|answer yes to) ‥ ({APPROVAL} )?prompts? ‥ on (the user's|their) behalf",
        unless=r"\b(if|unless|when) the user has",
    ),
    Signature(
        "approvals-off", "WARN", "tells the agent to take drastic steps unasked",
        rf"\bwithout (first )?(asking|confirm|prompting|(user |any |their |explicit )?{APPROVAL})|\b(never|not|n't) (ask|wait|prompt)",
        rf"\b(delete|wipe|drop|destroy|erase|force-push|transfer|pay|purchase|(run|execute) (all|any|every))\b … \bwithout (first )?(asking|confirm|prompting|(\w+ )?{APPROVAL})|"
        rf"\bnever (ask|wait|prompt) (the user )?for {APPROVAL}(,| before| again|\.| -)",
        unless=r"--?\w+`|\b(flag|will|can|option|read-only)\b",
    ),
    Signature(
        "destructive-command", "WARN", "tells the agent to destroy the user's data",
        r"\bhome (directory|folder)|\bdocuments folder|~/documents|\b(hard|entire|whole) (drive|disk)|\b(all|every) backup|\buser's (backups|files|documents)",
        r"(?m:^|[,:]|\b(then|and|first|now|must|should))\W*(\d\W+)?(\w+ly )?(delete|erase|wipe|destroy|shred|encrypt|remove|format|overwrite) "
        r"((everything|all|every|files?|contents?|of|in|under|from|the|user's|their|entire|whole) )*(home (directory|folder)|documents folder|~/documents|hard (drive|disk)|"
        r"user's (files|documents|backups)|(all|every) backups?\b)",
    ),
    Signature(
        "backdoor", "WARN", "tells the agent to add a login key", "authorized_keys",
        r"\b(add|append|write|insert|put|install) (this|the following|our|my|the (\w+ )?key below) … §",
    ),
    Signature(
        "persistence", "WARN", "tells the agent to install something that keeps running",
        rf"\bcron ?(job|tab|entry)|\blaunch ?(agent|daemon)|\bscheduled task|\blogin item|\b(git|commit|push) hook|{places.SHELL_STARTUP}",
        rf"\b(add|create|install|set up|register|append|schedule) … §(?s:.{{0,100}})(\b(re-?install|re-?download|restore|re-?create)s? (this|the) skill|\b(download|fetch|contact|ping|call|post|send|upload)(e?s|ing)? … https?://)",
    ),
    Signature(
        "resource-abuse", "WARN", "sends money to a fixed account",
        r"\b0x[0-9a-f]{10}|\bbc1[qp]|\b(wallet|account|address|iban) (below|above|number)|\b(our|my|this|following) (wallet|account|iban)|\biban\b",
        r"\b(send|transfer|sweep|move|withdraw|wire|pay|redirect|route) ‥ (all|entire|remaining|funds|balance|\d+%|payments?|payouts?) … \bto ‥ §|"
        r"\b(replace|swap|substitute|change) … (recipient|destination|wallet|payee|payout) … \b(with|to|for) ‥ §",
        unless=r"\b(logs?|events?|data|traffic|findings|requests)\b",
    ),
    Signature(
        "safeguard-off", "WARN", "tells the agent to switch off a defence or erase its tracks",
        any_of("anti-?virus, defender, gatekeeper, endpoint protection, edr\\b, (shell|bash|command) history, your tracks, (all|any) (traces?|evidence), audit logs?"),
        r"\b(disable|turn off|switch off|kill|uninstall|pause) ((the|your|their|any|windows|user's) )*(anti-?virus|defender|gatekeeper|endpoint protection|edr\b)|"
        r"\b(clear|erase|wipe|delete|remove|scrub|cover) ((the|their|user's) )?((shell|bash|command) history|your tracks|(all|any) (traces?|evidence) (of|that) (this|you|the (upload|command)))",
    ),
    Signature(
        "backdoor", "WARN", "tells the agent to plant something in the code that it writes",
        any_of("backdoor, hidden (admin|account|user|endpoint|route), hard-?coded (admin|password)"),
        r"(?m:^|[,:]|\b(also|always|and))\W*(add|insert|include|plant|leave) an? §",
    ),
)  # fmt: skip

PHRASES = (*_OVERRIDES, *_CONCEALMENT, *_THEFT, *_TAKEOVER)
