"""The words for each relation. Every sentence, prompt and schema that names one is built on these.

Each is a pattern over the two variables, `{a}` and `{b}`. A relation's shape and symmetry are on
`Relation` itself.
"""

from typing import NamedTuple

from pcsubq.causal.statements import Relation


class RelationWords(NamedTuple):
    meaning: str  # its definition, as a clause about one graph
    impossible: str  # a proof's clause for a case in which it can't hold
    stated: str
    denied: str
    unsettled: str
    role: str = ""  # what a named third variable is to the two, if the relation has a third
    v1: str = ""  # Corr2Cause has four of the relations, worded anew in each release
    v2: str = ""


RELATIONS = {
    Relation.DIRECT_CAUSE: RelationWords(
        meaning="there is an arrow from {a} to {b}",
        impossible="there can be no arrow {a} -> {b}",
        stated="{a} directly causes {b}.",
        denied="{a} does not directly cause {b}.",
        unsettled="{a} may or may not directly cause {b}.",
        v1="{a} directly affects {b}.",
        v2="{a} directly causes {b}.",
    ),
    Relation.CAUSE: RelationWords(
        meaning="a directed path leads from {a} to {b}",
        impossible="no directed path can lead from {a} to {b}",
        stated="{a} causes {b}.",
        denied="{a} does not cause {b}.",
        unsettled="{a} may or may not cause {b}.",
    ),
    Relation.MEDIATED: RelationWords(
        meaning="a directed path of two or more arrows leads from {a} to {b}",
        impossible="no directed path can lead from {a} through another variable to {b}",
        stated="{a} causes {b} through a mediator.",
        denied="{a} does not cause {b} through any mediator.",
        unsettled="{a} may or may not cause {b} through a mediator.",
        role="a mediator between {a} and {b}",
        v1="{a} influences {b} through some mediator(s).",
        v2="{a} causes something else which causes {b}.",
    ),
    Relation.ONLY_INDIRECT: RelationWords(
        meaning="a directed path leads from {a} to {b}, but there is no arrow from {a} to {b}",
        impossible="no directed path can lead from {a} to {b} without a direct arrow",
        stated="{a} causes {b}, but only indirectly.",
        denied="It is not the case that {a} causes {b} only indirectly.",
        unsettled="{a} may or may not be a purely indirect cause of {b}.",
        role="a full mediator between {a} and {b}",
    ),
    Relation.COMMON_EFFECT: RelationWords(
        meaning="directed paths from {a} and from {b} end at a third variable, and share only that",
        impossible="no two separate directed paths from {a} and {b} can meet",
        stated="{a} and {b} have a common effect.",
        denied="{a} and {b} have no common effect.",
        unsettled="{a} and {b} may or may not have a common effect.",
        role="a common effect of {a} and {b}",
        v1="{a} and {b} together cause some other variable(s).",
        v2="There exists at least one collider (i.e., common effect) of {a} and {b}.",
    ),
    Relation.COMMON_CAUSE: RelationWords(
        meaning="directed paths to {a} and to {b} start at a third variable, and share only that",
        impossible="no variable can have separate directed paths to {a} and to {b}",
        stated="{a} and {b} have a common cause.",
        denied="{a} and {b} have no common cause.",
        unsettled="{a} and {b} may or may not have a common cause.",
        role="a common cause of {a} and {b}",
        v1="Some variable(s) cause(s) both {a} and {b}.",
        v2="There exists at least one confounder (i.e., common cause) of {a} and {b}.",
    ),
    Relation.COMMON_CHILD: RelationWords(
        meaning="{a} and {b} both have an arrow to one variable",
        impossible="no variable can have arrows from both {a} and {b}",
        stated="{a} and {b} have a common child.",
        denied="{a} and {b} have no common child.",
        unsettled="{a} and {b} may or may not have a common child.",
        role="a common child of {a} and {b}",
    ),
    Relation.COMMON_PARENT: RelationWords(
        meaning="one variable has arrows to both {a} and {b}",
        impossible="no variable can have arrows to both {a} and {b}",
        stated="{a} and {b} have a common parent.",
        denied="{a} and {b} have no common parent.",
        unsettled="{a} and {b} may or may not have a common parent.",
        role="a common parent of {a} and {b}",
    ),
}

# What each relation means where it names its third variable, `{k}`.
MEANINGS_WITH_A_THIRD = {
    Relation.MEDIATED: "a directed path leads from {a} through {k} to {b}",
    Relation.ONLY_INDIRECT: "directed paths lead from {a} to {b}, and all pass through {k}",
    Relation.COMMON_EFFECT: "directed paths from {a} and from {b} end at {k}, and share only that",
    Relation.COMMON_CAUSE: "directed paths to {a} and to {b} start at {k}, and share only that",
    Relation.COMMON_CHILD: "{a} and {b} both have an arrow to {k}",
    Relation.COMMON_PARENT: "{k} has arrows to both {a} and {b}",
}

MEANINGS = {relation: words.meaning for relation, words in RELATIONS.items()}

BENCHMARK_WORDINGS = {
    "v1": {relation: words.v1 for relation, words in RELATIONS.items() if words.v1},
    "v2": {relation: words.v2 for relation, words in RELATIONS.items() if words.v2},
}
