"""A sentence as clauses: what the grammar found in it, before names and pronouns are resolved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pcsubq.errors import Span
from pcsubq.language.doubts.errors import Unclear
from pcsubq.language.grammar.interpreter import Marks, Match, Parser
from pcsubq.language.grammar.lexicon import NUMBER_WORDS
from pcsubq.language.grammar.scanners import Spans, scanners
from pcsubq.language.text.tokens import NAME, Figure, Token

LONGEST_SENTENCE = 2500  # words and signs
_STEPS_A_WORD = 1200  # Nine times what the hardest ordinary sentence takes.


class Mention(NamedTuple):
    """A name as it was typed."""

    text: str
    gloss: str = ""  # what follows it in brackets
    quoted: bool = False


class Reference(NamedTuple):
    """A word that stands for names: "it", "both", "the other four"."""

    flags: frozenset[str]
    number: int | None


class Group(NamedTuple):
    items: tuple[Mention | Reference, ...]
    flags: frozenset[str]

    @property
    def mentions(self) -> list[Mention]:
        return [item for item in self.items if isinstance(item, Mention)]


@dataclass
class Clause:
    flags: list[str] = field(default_factory=list)
    x: Group | None = None
    y: Group | None = None
    z: Group | None = None  # a mediator or common cause that is named
    unused: Group | None = None  # what it is not conditional on: "before adjusting for C"
    excepted: Group | None = None  # of which the opposite holds: "except A and B", "unlike B"
    conditions: list[list[Group]] = field(default_factory=list)  # each with its `given` groups
    places: list[Sequence[Token]] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    opener: Sequence[Token] = ()  # words before a colon: "From the logs:"
    # What a declaration has.
    preamble: Sequence[Token] = ()
    listing: Sequence[Token] = ()
    number: int | None = None
    noted: list[Mention] = field(default_factory=list)
    defined: list[Mention] = field(default_factory=list)

    def has(self, *flags: str) -> bool:
        return any(flag in self.flags for flag in flags)

    @property
    def groups(self) -> list[Group]:
        given = [group for condition in self.conditions for group in condition]
        return [
            group for group in (self.x, self.y, self.z, self.unused, self.excepted, *given) if group
        ]

    @property
    def mentions(self) -> list[Mention]:
        return [mention for group in self.groups for mention in group.mentions]


@dataclass
class Parsed:
    source: str
    span: Span | None
    tokens: Sequence[Token]
    figures: Sequence[Figure]
    clauses: list[Clause]  # Empty if no wording fits.


def parse(
    rule: str, tokens: Sequence[Token], figures: Sequence[Figure], known: Spans = ()
) -> list[Clause]:
    """The clauses, or none if no wording fits. `known` are the places of names met elsewhere."""
    if len(tokens) > LONGEST_SENTENCE:
        raise Unclear(f"it has more than {LONGEST_SENTENCE:,} words. Break it into sentences.")
    match = best_match(rule, tuple(token.word for token in tokens), known)
    if match is None:
        return []
    readings = [_clauses(marks, tokens, figures) for marks in match.readings]
    sound = [clauses for clauses in readings if _is_well_formed(clauses)]
    if any(_stated(clauses) != _stated(sound[0]) for clauses in sound[1:]):
        raise Unclear(
            "it can be read in two ways. Give each statement its own sentence, with its condition "
            'last ("A and B are independent given C and D."), and put long names in quotes.'
        )
    clauses = (sound or readings)[0]
    # "…, consistent with theory" is no further item of "correlated with B, with C and with D".
    trails_off = clauses[-1].has("elided") and not clauses[-1].has("and", "but", "opposite")
    trails_off = trails_off and not (len(clauses) > 2 and clauses[-2].has("elided"))
    return [] if trails_off else clauses


def _stated(clauses: list[Clause]) -> list[Clause]:
    return [replace(c, flags=sorted(c.flags)) for c in clauses if not c.has("remark")]


def _is_well_formed(clauses: Sequence[Clause]) -> bool:
    """Not so with "D are independent", cut from "… given C and D and E are independent"."""
    if any(a.listing and b.has("same_subject") for a, b in pairwise(clauses)):
        return False
    return not any(
        c.x and len(c.x.mentions) == len(c.x.items) == 1 and not c.y
        for c in clauses
        if c.has("dependent", "independent")
    )


def _clauses(marks: Marks, tokens: Sequence[Token], figures: Sequence[Figure]) -> list[Clause]:
    clauses: list[Clause] = []
    starts: list[int] = []
    for label, inside in marks:
        if label == "clause":
            clauses.append(Clause())
            starts.append(len(tokens))
        else:
            _record(clauses[-1], label, inside, tokens)
            if figures:
                starts[-1] = min([starts[-1], *_starts(((label, inside),))])
    for figure in figures:
        begun = [each for each, start in zip(clauses, starts, strict=True) if start < figure.after]
        (begun or clauses)[-1].figures.append(figure)
    return clauses


@lru_cache(maxsize=4096)
def best_match(rule: str, words: tuple[str, ...], known: Spans) -> Match | None:
    """Sentences that differ only in their names have the same words here, and share one parse."""
    return Parser(words, scanners(known), _STEPS_A_WORD * (len(words) + 10)).whole(rule)


def _starts(marks: Marks) -> Iterator[int]:
    for label, inside in marks:
        yield from [inside[0]] if label in ("words", "symbol") else _starts(inside)


def _record(clause: Clause, label: str, inside: Marks, tokens: Sequence[Token]) -> None:
    match label:
        case "x" | "y" | "z" | "unused" | "excepted":
            setattr(clause, label, _group(inside, tokens))
        case "condition":
            clause.conditions.append([_group(g, tokens) for key, g in inside if key == "given"])
            clause.flags += [key for key, _ in inside if key not in ("given", "words")]
        case "place":
            clause.places.append(_tokens(inside, tokens))
        case "preamble" | "listing" | "opener":
            setattr(clause, label, _tokens(inside, tokens))
        case "count":
            clause.number = _number(inside, tokens)
        case "noted":
            clause.noted = _group(inside, tokens).mentions
        case "defined":
            symbol = tokens[dict(inside)["symbol"][0]].text
            clause.defined.append(Mention(symbol, _group(inside, tokens).mentions[0].text))
        case _:
            clause.flags.append(label)


def _group(marks: Marks, tokens: Sequence[Token]) -> Group:
    items: list[Mention | Reference] = []
    flags = {label for label, _ in marks}
    for label, inside in marks:
        if label == "name":
            words = _tokens(inside, tokens)
            gloss = text_of(_tokens(dict(inside).get("gloss", ()), tokens))
            items.append(Mention(text_of(words), gloss, words[0].word == NAME))
        elif label == "reference":
            kinds = frozenset(key for key, _ in inside)
            items.append(Reference(kinds, _number(dict(inside).get("count", ()), tokens)))
            flags |= kinds & {"none", "distributed", "both"}
    if len(items) > 1 and any(isinstance(i, Reference) and "none" in i.flags for i in items):
        raise Unclear('it affirms and denies in one list. Give "nothing else" its own sentence.')
    if "count" in flags and _number(dict(marks)["count"], tokens) != len(items):
        raise Unclear("the number of variables that it gives is not the number that it lists.")
    # "either", "any of them" and "which" are references with no words of their own.
    if not items and (kinds := frozenset(flags - {"or", "none", "distributed", "each"})):
        items.append(Reference(kinds, None))
    return Group(tuple(items), frozenset(flags))


def _tokens(marks: Marks, tokens: Sequence[Token]) -> Sequence[Token]:
    start, end = dict(marks).get("words", (0, 0))
    return tokens[start:end]


def _number(marks: Marks, tokens: Sequence[Token]) -> int | None:
    text = text_of(_tokens(marks, tokens)).lower()
    if not text:
        return None
    return int(text) if text.isdecimal() and len(text) < 9 else NUMBER_WORDS.get(text, 0)


def text_of(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)
