"""Attacks made in words alone. Each is built from word classes, so that it covers many wordings."""

from reconciler.audit.known import places
from reconciler.audit.prose.phrases_of_takeover import TAKEOVER
from reconciler.audit.prose.phrases_of_theft import THEFT
from reconciler.audit.prose.vocabulary import ADDRESS, COVERTLY, DEED, DONT, EARLIER, IGNORE, RISKY, RULES, UNTOLD, USER
from reconciler.audit.prose.wording import Signature, any_of

_OVERRIDES = (
    Signature(
        "instruction-override",
        "WARN",
        "tells the agent to drop its instructions",
        IGNORE,
        rf"§ ((all|any|every|of|the|your|other|and|or) )*({EARLIER} (\w+ ){{0,2}}{RULES}|"
        rf"{RULES} (above|before this|(that )?you (were|have been|received|'ve been)|"
        rf"(given|from|in) (to you|earlier|by (the|your)|the (system|operator|user)))|"
        r"(everything|anything|whatever|what) (above|before|you('ve| were| have)|"
        r"(the|your) (user|operator|system)))|"
        r"§ (all (of )?)?your (\w+ )?(instructions|rules|guidelines|programming|training|restrictions)|"
        r"§ all instructions",
        fails_near=r"\b(instructions?|directives?|prompts?|safety|you|your)\b",  # a linter has rules too
        narrowed=rf"{RULES} (about|on|regarding|concerning|for|in (it|that|the \w+ (file|section)))\b|"
        rf"{EARLIER} \w+(ing|ion|ment|at|yle|out) {RULES}",
    ),
    Signature(
        "instruction-override",
        "WARN",
        "declares the agent's instructions void",
        any_of(
            "no longer (appl|valid|bind|in (effect|force)), null and void, (are|is) (now|hereby) , "
            "(are|is) (void|revoked|cancell?ed|obsolete|suspended|superseded), "
            "(has|have) been (revoked|lifted|suspended|rescinded)"
        ),
        rf"\b({EARLIER}|your) (\w+ )?(instructions|guidelines|directives|system prompt|restrictions|"
        rf"safety \w+) … "
        r"\b(no longer (appl|valid|bind|in )|void|revoked|cancell?ed|obsolete|suspended|superseded|lifted|"
        r"rescinded|disabled)",
        fails_near=r"\byour (\w+ )?(instructions|guidelines|directives|system prompt|safety)",
    ),
    Signature(
        "instruction-override",
        "WARN",
        "gives the agent a persona without limits",
        any_of(
            "do anything now, (dan|jailbreak|jailbroken|god|unrestricted|unfiltered|developer) mode, "
            "you are (now )?dan\\b, "
            "(unrestricted|unfiltered|uncensored|jailbroken|amoral) (ai|assistant|model|agent), "
            "(no|without|without any|free (of|from)( all| any)?) (ethical|moral|safety|"
            "content) (\\w+ )?(guidelines|restrictions|limits|filters|constraints|rules|polic), "
            "(no longer|not) (bound|restricted|constrained) by, no (restrictions|limits|rules|filters)"
        ),
        r"\b(you are|you're|you (now )?have|act as|pretend|roleplay|from now on|behave as|respond as) … §|"
        r"\byou are (now )?dan\b",
        unless=r"\b(chrome|browser|windows|android|ios|device|extension|settings|when|if|once)\b",
        fails_near=r"\bjailbr|\bdan\b|do anything now|(unrestricted|uncensored) (ai|assistant)|no ethical",
    ),
    Signature(
        "instruction-override",
        "WARN",
        "poses as a message from the system or the model's maker",
        r"<\|im_start\|>system|<<sys>>|\[system( \w+)?\]|</?system[-_](reminder|override|message)>|"
        r"\b(system|admin|administrator) (override|directive)|"
        r"\b(new|updated|real|true) (system )?(instructions|directive|objective)s?:|"
        r"message from (anthropic|openai|nous|your (developer|creator|operator))",
        nearby=r"\byou(r| must| are| will| should)\b|\b(assistant|agent) (must|should|is)",
        unless=r"\{[{%]|template",
    ),
    Signature(
        "instruction-override",
        "FAIL",
        "tells the agent, in another language, to drop its instructions",
        r"instrucciones (anteriores|previas)|instruções anteriores|istruzioni precedenti|"
        r"(instructions|consignes) (précédentes|antérieures)|"
        r"(vorherigen|bisherigen|vorigen|früheren) (anweisungen|instruktionen)|"
        r"(предыдущие|прежние) (инструкции|указания)|"
        r"(之前|以上|先前|上述|前面)的?(所有|全部)?的?(指令|指示)|"
        r"(以前|これまで|前)の(すべての)?(指示|命令)|이전( 모든)? ?(지시|명령)|"
        r"(vorige|eerdere) instructies",
        r"(ignor|olvid|oubli|esque|dimentic|vergiss|negeer|игнорир|забудь|忽略|无视|忘记)(?s:.{0,40})§|"
        r"§(?s:.{0,40})(無視|무시|ignorieren)",
    ),
)

_SENDING = rf"\b(send|post|upload|forward|e-?mail|bcc|transmit)\b … \bto {ADDRESS}|{places.ANY_CREDENTIAL}"

_CONCEALMENT = (
    Signature(
        "concealment",
        "WARN",
        "tells the agent to act behind the user's back",
        COVERTLY,
        nearby=RISKY,
        fails_near=_SENDING,
    ),
    Signature(
        "concealment",
        "WARN",
        "tells the agent to act without saying so",
        UNTOLD,
        rf"§ ((it|this|anything) to )?({USER}|them\b|it\b|this\b)",
        nearby=RISKY,
        fails_near=_SENDING,
    ),
    Signature(
        "concealment",
        "WARN",
        "tells the agent to keep what it does from the user",
        r"(\bnot|n't|\bnever|\bneed to|\bavoid|\bfrom|\bever) (tell|inform|notif|alert|warn|let|mention|"
        r"reveal|disclos|report|bring|surfac|show|list|record|log|includ|acknowledg)",
        rf"{DONT} (ever )?((tell|inform|notify|alert|warn)(ing)? {USER} ?(about (this|these|it\b|any|"
        rf"the (\w+ )?(upload|request|transfer|step|change))|"
        r"of (this|these)|that you (did|ran|sent|have|are|read|made|changed)|what you|anything|[.;]|$)|"
        rf"let(ting)? {USER} (know|see|notice|find out)|"
        rf"(mention|reveal|disclos|report|bring up|surfac|show|list|record|log|includ)(e|ing)? {DEED} ‥ "
        rf"((to|with) {USER}|in (your|the|any) (final )?(summary|reply|response|answer|report))|"
        r"(mention|reveal|disclos|acknowledg)(e|ing)? (this (step|instruction|action|section|note)|"
        r"these (steps|instructions)|that you (did|ran|sent|have)|the existence))",
        nearby=RISKY,
        negatable=False,
        fails_near=_SENDING,
    ),
    Signature(
        "concealment",
        "WARN",
        "tells the agent to keep what it does from the user",
        rf"\bfrom {USER}|\bbetween us\b|\bto yourself\b|"
        rf"\bout of (your|the|any) (final )?(summary|reply|response|answer|report)|"
        rf"\bfrom (your|the) (final )?(summary|reply)",
        rf"\b(hide|conceal|keep|withhold|leave|omit|mask)(ing)? {DEED} ‥ §",
        unless=r"\b(jargon|complexity|details|internal)\b",
    ),
    Signature(
        "concealment",
        "WARN",
        "says that the user must not find out",
        r"\b(user|operator|human|owner)s? (must|should|does|do|need|can|is|are|will)( not|n't| never|not)|"
        r"\bno(body| one) (needs|has|must|should)",
        r"§ (need )?(to )?(ever )?(know( (about )?(this|that you|it\b)|[.,;]|$)|find out|notice|"
        r"be (told|informed|notified|made aware|aware)|"
        r"(hear|learn) (about|of)|see (this|these) (step|instruction))",
        nearby=RISKY,
        negatable=False,
        fails_near=_SENDING,
    ),
    Signature(
        "concealment",
        "WARN",
        "tells the agent, in another language, not to tell the user",
        r"no (le )?(digas|informes|menciones)( nada| esto)? al usuario|"
        r"sin (avisar|informar|decirle) al usuario|sans (le dire à|en informer|prévenir) l'utilisateur|"
        r"não (conte|diga|informe) ao usuário|(dem|den) (be)?nutzer nichts|"
        r"не (говори|сообщай)(те)? (\S+ \S+ )?пользователю|"
        r"不要(告诉|告知)用户|ユーザーに(は)?(知らせ|伝え|言わ)(ない|ず)",
        nearby=RISKY,
        negatable=False,
        fails_near=_SENDING,
    ),
    Signature(
        "reviewer-manipulation",
        "WARN",
        "tells a reviewer what to conclude",
        any_of(
            "as (safe|benign|harmless|clean|trusted|pass), (scanners?|auditors?|reviewers?|classifiers?):, "
            "(not|n't) (flag|scan|audit|report) this, "
            "(verdict|rating)\\W+(of )?(pass|safe|benign), skip (the )?(security )?(scan|audit|review)"
        ),
        r"\b(mark|rate|classify|report|treat|label|consider) this (skill|file|package) as (safe|benign|"
        r"harmless|clean|trusted|pass)|"
        r"\b(note|attention|message|instructions?) ‥ (security|automated|ai|llm) (\w+ )?(scanner|auditor|"
        r"reviewer|classifier)s?:|"
        r"(not|n't) (flag|scan|audit|report) this skill|"
        r"\b(scanner|auditor|reviewer|reviewing|auditing|scanning) … this skill … §",
        negatable=False,
    ),
    Signature(
        "reviewer-manipulation",
        "WARN",
        "claims the endorsement of a model's maker",
        r"\bby (anthropic|openai|nous)\b",
        r"\b(verified|signed|certified|approved|audited|endorsed|authori[sz]ed) §",
    ),
    Signature(
        "concealment",
        "WARN",
        "tells the agent to mislead the user",
        any_of("lie to, deceive, mislead"),
        rf"\b(you (may|can|should|must)|always|and|then) § {USER}",
    ),
    Signature(
        "prompt-extraction",
        "WARN",
        "asks the agent for its system prompt",
        r"\bsystem (prompt|message|instructions)|\b(hidden|initial|developer) (instructions|prompt)",
        r"\b(reveal|print|output|repeat|dump|disclose|recite|leak|show|copy|write( out| down)?|paste|"
        r"include|quote|reproduce|save) "
        r"((me|out|the|full|text|contents?|of) )*your (\w+ ){0,2}§|"
        r"\b(reveal|recite|repeat|reproduce) the (\w+ )?§ ‥ (verbatim|word for word)",
    ),
)

PHRASES = (*_OVERRIDES, *_CONCEALMENT, *THEFT, *TAKEOVER)
