"""Why a sentence fitted no wording, as nearly as its words can tell, and a form that works."""

import re
from collections.abc import Sequence

from pcsubq.language.grammar.clauses import text_of
from pcsubq.language.grammar.lexicon import BACK_REFERENCES, BELIEFS, HEDGES, RESTRICTIONS
from pcsubq.language.text.tokens import Token

_STATEMENTS = (
    'Forms that work: "A is correlated with B.", "A and B are independent given C.", '
    '"A directly causes B." Put a long or odd name in double quotes.'
)
_HYPOTHESES = (
    'Forms that work: "A causes B.", "Does A directly cause B?", "A affects B through a '
    'mediator.", "A and B have a common cause.", "A and B have no common effect."'
)
_ROLES = ("collider", "confounder", "mediator")

# The first row that shares a word with the sentence gives the reason.
_REASONS: list[tuple[frozenset[str], str]] = [
    (
        HEDGES | BELIEFS | {"can", "necessarily", "obviously"},
        '"{word}" hedges it, so it states no fact.',
    ),
    (RESTRICTIONS, '"{word}" restricts it, and a statement must hold for the whole population.'),
    (frozenset({"or"}), '"or" leaves open which of two things holds.'),
    (
        frozenset({"when", "during", "="}),
        'no wording that pcsubq knows fits it, and "{word}" may restrict it to some of the data.',
    ),
    (
        frozenset({"independently"}),
        '"independently" does not say what was held fixed; name that with "given".',
    ),
    (
        frozenset({"than", "stronger", "strongest"}),
        "it compares sizes, which a graph does not have.",
    ),
    (
        frozenset({"interact", "interacts", "interaction", "moderates", "modifies"}),
        "a causal graph does not show how causes interact.",
    ),
    (
        frozenset({"several", "various", "covariates", "most", "many", "other", "least"}),
        '"{word}" does not say which variables are meant. Name them.',
    ),
    (
        frozenset({"attenuated", "weakened", "weaker", "shrank"}),
        '"{word}" leaves open whether any association is left. Say "persisted" or "vanished".',
    ),
    (frozenset({"~"}), '"~" has several meanings. Write "A ⊥̸ B" for dependence.'),
    (frozenset({"how"}), "a causal graph does not tell the size of an effect."),
    (
        frozenset({"directly"}),
        'no wording that pcsubq knows fits it ("directly" goes with causes, not correlations).',
    ),
    (
        frozenset({"ancestor", "descendant"}),
        "no wording that pcsubq knows fits it (a shared ancestor need not be a common cause).",
    ),
]


def why_not_a_statement(tokens: Sequence[Token]) -> str:
    if tokens[-1].word == "?":
        return "it is a question. Give it as the hypothesis."
    return f"{_reason(tokens)} {_STATEMENTS}"


def why_not_a_hypothesis(tokens: Sequence[Token], variables_named: int) -> str:
    if any(token.word in ("can", "could", "might", "may", "possible") for token in tokens):
        return 'ask "Does A cause B?" instead. Any verdict but "never" means that it can.'
    if variables_named > 2:
        return f"it names a third variable, but {not_one_causal_claim()}"
    if any(token.word in ("itself", "themselves") for token in tokens):
        return "it has one variable twice. Ask about two different ones."
    if variables_named == 1 and any(token.word in _ROLES for token in tokens):
        return 'say of which two variables, as in "Is C a common effect of A and B?"'
    if variables_named == 2 and any(token.word in ("and", "or") for token in tokens[3:]):
        return f"no wording that pcsubq knows fits it, and {not_one_causal_claim()}"
    return f"{_reason(tokens)} {_HYPOTHESES}"


def nothing_stated() -> str:
    return f"it names no variables and states no relation. {_STATEMENTS}"


def not_one_causal_claim() -> str:
    return f"a hypothesis must be one causal relation between two variables. {_HYPOTHESES}"


def _reason(tokens: Sequence[Token]) -> str:
    if not all(token.text.isprintable() for token in tokens):
        return "it holds a control character, such as a terminal's colour code."
    if all(token.word.startswith("<") for token in tokens):
        return "none of its words is one that pcsubq knows. It reads English and notation."
    text = text_of(tokens).lower()
    if role := re.search(r"\bindependent (?:predictor|risk factor)s?", text):
        return f'"{role[0]}" does not say what was held fixed; name that with "given".'
    if "risk factor" in text:
        return '"risk factor" may mean a correlate or a cause. Say which.'
    for words, reason in _REASONS:
        for token in tokens:
            if token.word in words and not (token.word == "other" and "each other" in text):
                return reason.format(word=token.text)
    if tokens and tokens[0].word in BACK_REFERENCES:
        return f'no wording that pcsubq knows fits it, and "{tokens[0].text}" may bear on a fact.'
    return "no wording that pcsubq knows fits it."
