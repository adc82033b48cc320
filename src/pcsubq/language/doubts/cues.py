"""The words by which a sketch finds its way in an outline, where "§3" is a name."""

import re

from pcsubq.causal.statements import Relation
from pcsubq.language.grammar.lexicon import TRENDS


def _any_of(*choices: str) -> str:
    return rf"(?<!\w)(?:{'|'.join(choices)})(?!\w)"


_TREND = "|".join(sorted(TRENDS))
_FILLERS = rf"(?: (?:the|a|an|both|either|neither|each|also|with|to|for|of|on|by|{_TREND}|[✓✗]))*"
_AUXILIARY = "was|were|is|are|did|does|had|has"

LIST = rf"§\d+(?:(?: (?:,|–|and|or|nor|as well as))*{_FILLERS} §\d+)*"
LINK = "associations?|correlations?|relations?|relationships?|links?|dependence|connection|gradient"

_BEFORE_A_CONDITION = _any_of(
    r"(?:adjust|controll?|account|condition|stratif)\w* (?:\w+ly |further |also )?(?:for|on|by)",
    r"(?:net|independently|regardless|irrespective|strata|stratum|levels?) of",
    r"given|holding|keeping|within(?: each)?|the same|similar|fixed|beyond",
    r"taking(?: into account)?|(?:explained|accounted for) (?:\w+ )?by",
    r"(?P<adding>adding|including|inclusion of|addition of)",
)
_AFTER_A_CONDITION = _any_of(
    r"held|kept|fixed|controlled|accounted|adjusted|taken|known|conditioned",
    r"(?P<added>included|added|entered|in the model)",
)
CONDITION = re.compile(
    r"(?P<further>(?:further|additional\w*|also) )?"
    rf"(?:{_BEFORE_A_CONDITION}{_FILLERS} (?P<after>{LIST}|it)"
    rf"|(?:once|when|with|after){_FILLERS} (?P<before>{LIST}) (?:(?:{_AUXILIARY}|been) )*"
    rf"(?P<too>also |\w+ly )?{_AFTER_A_CONDITION})"
)
# A comma after which a clause's subject begins, so that a condition's list ends there.
BEFORE_A_SUBJECT = re.compile(
    rf",(?={_FILLERS} §\d+(?: (?:and|nor|or){_FILLERS} §\d+)? (?:[✓✗] )?(?:, however , )?"
    rf"(?:\w+ly )?(?:{_AUXILIARY}|no|still|show|remain|predict|correlat|bec[ao]me|carr|add|lost))"
)
BREAK = re.compile(
    r"[;:]|, and\b|\b(?:but|whereas|while|although|though|yet|so|because|since)\b"
    rf"|\b(?=which |as (?:{_AUXILIARY}) )"
    rf"|(?:\band|,)(?={_FILLERS} (?:§\d+ )?(?:\w+ly )?"
    rf"(?:{_AUXILIARY}|showed|remained|this|that|it|they|the (?:\w+ )?(?:association|link))\b)"
)
ONLY_NAMES = re.compile(rf"(?: ¶\d+| ,)*{_FILLERS} {LIST}")

ASSOCIATION = re.compile(
    _any_of(
        LINK,
        r"(?:un|anti)?(?:associated|related|correlat\w+|linked)|independent|depend\w*|predict\w*",
        r"co-?var\w+|var(?:y|ies|ied)|differ\w*|track\w*|tied|information|⊥|∦",
        r"(?:moved?|moves|go|goes|went) together|co-move\w?",
    )
)
A_KNOWN_LINK = re.compile(
    rf"\b(?:the|this|that|these|those|its|their|both|neither) (?:\S+ )?(?:{LINK})\b"
)
COMPARISON = re.compile(
    _any_of(_TREND, r"than|rose|fell|increase\w?|decrease\w?|decline\w?|tend\w*|with|across|[✓✗]")
)
EFFECT = re.compile(
    _any_of(
        r"caus\w+|(?:un)?affect\w*|influenc\w+|effects?|impact\w*|leads? to|led to|drives?|drove",
        r"determines?|raise[sd]?|lowers|lowered|reduces?|prevents?|increases|improves?",
    )
)
ORDER = re.compile(_any_of(r"before|preced\w+|prior to|earlier than|(?P<later>after|later than)"))
RANDOM = re.compile(_any_of(r"random\w*|lottery"))
INBORN = re.compile(r"\b(?:fixed|determined|set) at ")

DENIAL = re.compile(_any_of(r"no|not(?! only)|neither|nor|never|none|nothing|without|fail\w*"))
ABSENCE = re.compile(
    _any_of(
        r"un(?:related|associated|correlated|affected)|independent|null|zero|absent",
        r"non-?significant|insignificant|⊥",
    )
)
VANISHING = re.compile(
    _any_of(
        r"(?:disappear|vanish|eliminat|abolish|remov|explain)\w*",
        r"accounted for|lost|went away|no longer|to (?:the )?(?:null|zero)",
    )
)
MARGINAL = re.compile(
    _any_of(r"crude\w*|unadjusted|marginal\w*|unconditional\w*|overall|univaria\w+|bivariate")
)
PRONOUN = re.compile(_any_of("both|they|them|the two|each(?! other)|either|neither|all three"))
ELLIPSIS = re.compile(r"\W*(?:not|as|so)\b.*|.*\b(?:not|too)\W*")
PART_OF_A_FINDING = re.compile(
    "|".join(each.pattern for each in (CONDITION, ASSOCIATION, EFFECT, DENIAL, ABSENCE, VANISHING))
    + "|adjust|[✓✗…]|\\. \\."
)

# For a hypothesis: the first whose words it has is the relation that it is nearest to.
RELATIONS = {
    Relation.COMMON_PARENT: r"common parent|share\w* a parent",
    Relation.COMMON_CHILD: r"common child|share\w* a child",
    Relation.COMMON_CAUSE: r"common (?:cause|ancestor)|confound|shared cause|behind both",
    Relation.COMMON_EFFECT: r"common (?:effect|outcome|consequence)|collider|both (?:cause|affect)",
    Relation.ONLY_INDIRECT: r"(?:only|fully|entirely) (?:\w+ )?(?:indirect|through|via|mediat)",
    Relation.MEDIATED: r"indirect|mediat|through|\bvia\b",
    Relation.DIRECT_CAUSE: r"\bdirect(?!ed)|parent|edge|arrow",
}
