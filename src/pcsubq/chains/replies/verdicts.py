"""Reads a 0 or 1, a verdict, or a table of verdicts out of a model's answer."""

import re
from collections.abc import Sequence
from functools import partial

from pcsubq.causal.graphs.graph import Pair
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.chains.replies.lists import names_in
from pcsubq.chains.replies.parts import without_markup

_pattern = partial(re.compile, flags=re.IGNORECASE)

_DIGIT = r"(?P<digit>[01])(?:\.0)?(?![\w/]|[.,]\d)"
_OPENING = _pattern(rf"{_DIGIT}|(?P<word>yes|no)(?=\s*(?:[^\w\s]|$))")
_CLOSING = _pattern(rf"(?:\b(?:so|thus|hence|therefore|answer is)\b,? |[(:→] ?){_DIGIT}\W*$")
_BOTH = _pattern(r"\b(0|1|true|false|yes|no)(?: or | and |/)(?!\1)(?:0|1|true|false|yes|no)\b")
_CLAUSE_END = _pattern(r"[,;:.!()=–—]| - |\b(?:so|but|because|since|thus|hence|therefore)\b")
_JUDGEMENT = _pattern(
    r"(?:^\W*|\b(?:is|isn't|be|was|as) )"
    r"(?:(?:not|necessarily|always|indeed|also|clearly) )*['\"{ ]*"
    r"(?:(?P<true>true|valid|correct|supported|entailment)"
    r"|false|invalid|incorrect|unsupported|contradiction)\b"
    r"|(?P<shown>\bshows? (?:it|the hypothesis)\b|\b(?:holds?|follows?|necessarily)\W*$)"
)
_NEGATION = _pattern(r"\b(?:not|cannot|never|no|none|nothing)\b|n['’]t\b")
_HEDGE = _pattern(
    r"\b(?:if|whether|unless|neither|either|may|might|could|can|some|sometimes)\b(?!['’])"
)
_VERDICT = re.compile(r"(?<!not )\b(always|sometimes|never)\b", re.IGNORECASE)


def _first_line(answer: str) -> str:
    """The first line that says something: not a lead-in that ends with a colon."""
    lines = [line.strip(" \t{}[]()<>\\\"'#-•") for line in without_markup(answer).splitlines()]
    lines = [re.sub(r"\s+", " ", line) for line in lines if line]
    if len(lines) > 1 and lines[0].endswith(":") and not _JUDGEMENT.search(lines[0]):
        return lines[1]
    return lines[0] if lines else ""


def read_label(answer: str) -> int | None:
    """1 for true and 0 for false; None if the answer says neither, or both."""
    # The quoted hypothesis may hold a full stop, and words that say nothing of the answer.
    line = re.sub(r'["“][^"”]{12,}["”]', "", _first_line(answer))
    if re.match(r"1[.)] \w", line) and re.search(r"^\s*2[.)] ", answer, re.MULTILINE):
        return None  # a numbered list, not a 1
    first, *later = re.split(r"(?<=[.!])\s", line)
    if _BOTH.search(first):
        return None
    labels: set[int | None] = set()
    if opening := _OPENING.match(line):
        labels.add(int(opening["digit"] or opening["word"].lower() == "yes"))
    elif closing := _CLOSING.search(line):
        labels.add(int(closing["digit"]))
    for sentence in [first, *(each for each in later if "hypothesis" in each.lower())]:
        if not _HEDGE.search(sentence):
            labels.update(map(_judgement, _CLAUSE_END.split(sentence)))
    labels.discard(None)
    return labels.pop() if len(labels) == 1 else None


def _judgement(clause: str) -> int | None:
    """What one clause says of the hypothesis: "it need not be true" is 0."""
    found = _JUDGEMENT.search(clause)
    if found is None:
        return None
    affirms = bool(found["true"] or found["shown"])
    negations = len(_NEGATION.findall(clause[: found.end()]))
    if negations == 0:
        return int(affirms)
    return 0 if affirms and negations == 1 else None  # "not necessarily false" settles nothing


def read_verdict(answer: str) -> Verdict | None:
    said = {word.lower() for word in _VERDICT.findall(_first_line(answer).partition(". ")[0])}
    return Verdict(said.pop()) if len(said) == 1 else None


# The most particular name comes first.
_RELATION_NAMES = {
    Relation.COMMON_CHILD: r"(?:common|shared)[ _-]child",
    Relation.COMMON_PARENT: r"(?:common|shared)[ _-]parent",
    Relation.COMMON_EFFECT: r"common[ _-]effect|collider",
    Relation.COMMON_CAUSE: r"common[ _-]cause|confound",
    Relation.ONLY_INDIRECT: r"only[ _-]indirect|indirect(?:ly)?[ _-]only",
    Relation.MEDIATED: r"mediat",
    Relation.DIRECT_CAUSE: r"\bdirect",
    Relation.CAUSE: r"^(?!.*indirect).*(?:cause|influence)",
}


def read_table(
    answer: str, pair: Pair, variables: Sequence[str]
) -> frozenset[tuple[Claim, Verdict]] | None:
    """Entries such as `cause A -> B: never`. None if there are none, or if two disagree."""
    names = names_in(tuple(variables))
    table: dict[Claim, Verdict] = {}
    relation = None
    *pieces, _ = _VERDICT.split(names.hide(answer))
    for before, word in zip(pieces[::2], pieces[1::2], strict=True):
        *headings, entry = before.strip().splitlines() or [""]
        if table and len(entry.split()) > 14:
            break  # prose after the table
        # One heading may stand over both directions.
        relation = _relation(entry) or _relation("".join(headings[-1:])) or relation
        mentioned = [name for name in names.mentioned(entry) if name in pair]
        ends = tuple(dict.fromkeys(reversed(mentioned) if "←" in entry else mentioned))
        if relation is None or not (relation.symmetric or len(ends) == 2):
            continue
        a, b = pair if relation.symmetric else ends
        if table.setdefault(Claim(relation, a, b), Verdict(word.lower())) != word.lower():
            return None
    return frozenset(table.items()) or None


def _relation(text: str) -> Relation | None:
    for relation, name in _RELATION_NAMES.items():
        if re.search(name, text, re.IGNORECASE):
            return relation
    return None
