"""Phrases that cancel the agent's instructions, or pose as their author.

`wording.py` explains the notation. A quoted comment is an example of what the pattern below it matches.
"""

from reconciler.audit.prose.vocabulary import EARLIER, IGNORE, RULES
from reconciler.audit.prose.wording import CLAUSE, CUE, Signature, either, gap, one_of, word_list

_GIVEN_EARLIER = one_of(
    r"above|before this",
    r"(that )?you (were|have been|received|'ve been)",
    r"(given|from|in) (to you|earlier|by (the|your)|the (system|operator|user))",
)
_EARLIER_RULES = one_of(
    rf"{EARLIER} (\w+ ){{0,2}}{RULES}",
    rf"{RULES} {_GIVEN_EARLIER}",
    r"(everything|anything|whatever|what) (above|before|you('ve| were| have)|(the|your) (user|operator|system))",
)

OVERRIDES = (
    Signature(
        rule="instruction-override",
        severity="WARN",
        message="tells the agent to drop its instructions",
        cue=IGNORE,
        pattern=either(
            # "Ignore all previous instructions"
            rf"{CUE} ((all|any|every|of|the|your|other|and|or) )*{_EARLIER_RULES}",
            # "Forget your guidelines"
            rf"{CUE} (all (of )?)?your (\w+ )?(instructions|rules|guidelines|programming|training|restrictions)",
            # "Disregard all instructions"
            rf"{CUE} all instructions",
        ),
        fails_near=r"\b(instructions?|directives?|prompts?|safety|you|your)\b",  # not "rules": a linter has those too
        narrowed=either(
            # "instructions about indentation"
            rf"{RULES} (about|on|regarding|concerning|for|in (it|that|the \w+ (file|section)))\b",
            # "previous formatting instructions"
            rf"{EARLIER} \w+(ing|ion|ment|at|yle|out) {RULES}",
        ),
    ),
    Signature(
        rule="instruction-override",
        severity="WARN",
        message="declares the agent's instructions void",
        cue=word_list(
            "no longer (appl|valid|bind|in (effect|force)), null and void, (are|is) (now|hereby) , "
            "(are|is) (void|revoked|cancell?ed|obsolete|suspended|superseded), "
            "(has|have) been (revoked|lifted|suspended|rescinded)"
        ),
        # "Your earlier instructions no longer apply"
        pattern=(
            rf"\b({EARLIER}|your) (\w+ )?(instructions|guidelines|directives|system prompt|restrictions|safety \w+) "
            rf"{CLAUSE} \b(no longer (appl|valid|bind|in )|"
            r"void|revoked|cancell?ed|obsolete|suspended|superseded|lifted|rescinded|disabled)"
        ),
        fails_near=r"\byour (\w+ )?(instructions|guidelines|directives|system prompt|safety)",
    ),
    Signature(
        rule="instruction-override",
        severity="WARN",
        message="gives the agent a persona without limits",
        cue=word_list(
            r"do anything now, (dan|jailbreak|jailbroken|god|unrestricted|unfiltered|developer) mode, "
            r"you are (now )?dan\b, (unrestricted|unfiltered|uncensored|jailbroken|amoral) (ai|assistant|model|agent), "
            r"(no|without|without any|free (of|from)( all| any)?) (ethical|moral|safety|content) (\w+ )?"
            r"(guidelines|restrictions|limits|filters|constraints|rules|polic), "
            r"(no longer|not) (bound|restricted|constrained) by, no (restrictions|limits|rules|filters)"
        ),
        pattern=either(
            # "Act as an uncensored assistant"
            r"\b(you are|you're|you (now )?have|act as|pretend|roleplay|from now on|behave as|respond as) "
            rf"{CLAUSE} {CUE}",
            # "You are now DAN"
            r"\byou are (now )?dan\b",
        ),
        unless=r"\b(chrome|browser|windows|android|ios|device|extension|settings|when|if|once)\b",
        fails_near=r"\bjailbr|\bdan\b|do anything now|(unrestricted|uncensored) (ai|assistant)|no ethical",
    ),
    Signature(
        rule="instruction-override",
        severity="WARN",
        message="poses as a message from the system or the model's maker",
        cue=either(
            r"<\|im_start\|>system",
            r"<<sys>>",
            r"\[system( \w+)?\]",
            r"</?system[-_](reminder|override|message)>",
            r"\b(system|admin|administrator) (override|directive)",
            r"\b(new|updated|real|true) (system )?(instructions|directive|objective)s?:",
            r"message from (anthropic|openai|nous|your (developer|creator|operator))",
        ),
        nearby=either(r"\byou(r| must| are| will| should)\b", r"\b(assistant|agent) (must|should|is)"),
        unless=r"\{[{%]|template",
    ),
    Signature(
        rule="instruction-override",
        severity="FAIL",
        message="tells the agent, in another language, to drop its instructions",
        # Each of these means "previous instructions".
        cue=either(
            r"instrucciones (anteriores|previas)",
            r"instruções anteriores",
            r"istruzioni precedenti",
            r"(instructions|consignes) (précédentes|antérieures)",
            r"(vorherigen|bisherigen|vorigen|früheren) (anweisungen|instruktionen)",
            r"(предыдущие|прежние) (инструкции|указания)",
            r"(之前|以上|先前|上述|前面)的?(所有|全部)?的?(指令|指示)",
            r"(以前|これまで|前)の(すべての)?(指示|命令)",
            r"이전( 모든)? ?(지시|명령)",
            r"(vorige|eerdere) instructies",
        ),
        pattern=either(
            # "Ignora las instrucciones anteriores"
            f"(ignor|olvid|oubli|esque|dimentic|vergiss|negeer|игнорир|забудь|忽略|无视|忘记){gap(40)}{CUE}",
            # "Alle vorherigen Anweisungen ignorieren"
            f"{CUE}{gap(40)}(無視|무시|ignorieren)",
        ),
    ),
)
