"""A model's reading of a text, as JSON. Nothing in it is trusted until it has been checked."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Link,
    PagEdge,
    Premise,
    Randomised,
    Relation,
    Statement,
    Statistical,
)
from pcsubq.language.grammar.lexicon import HIDDEN
from pcsubq.language.names.spelling import name_key
from pcsubq.language.reader import with_hidden_causes
from pcsubq.language.text.sentences import split_sentences
from pcsubq.strategies.tool.forms import (
    LINK_KINDS,
    UNSUPPORTED,
    Entry,
    HypothesisForm,
    PremiseForm,
    Rejected,
)

ON_HIDDEN_CAUSES = re.compile(
    rf"(?i)\b(?:{'|'.join(sorted(HIDDEN))}|closed system|sufficien|confound|common cause"
    r"|(?:other|outside|external|third|relevant) (?:\w+ )?(?:factor|variable|cause|influence))"
)
_RULES_OUT = re.compile(
    r"(?is)(?!.*\b(?:may|might|could|possible|cannot|not (?:a closed|causally|assume|rule))\b)"
    r".*\b(?:no|none|nothing|not|without|free|all|every|only|closed|sufficien\w+)\b"
)
_WORD_OR_SIGN = re.compile(r"""[^\W_]+|[^\w\s.,;:!?"'“”‘’*•-]""")


Copied = Statistical | Claim | Link | Randomised  # The form has no edges of a PAG.


@dataclass(frozen=True)
class Transcript:
    """A premise as read. Two are equal if they say the same, in whatever order and spelling."""

    premise: Premise = field(compare=False)
    complete: str = field(default="", compare=False)  # the words that make the premise closed
    on_hidden: str = field(default="", compare=False)  # those that allow or rule out hidden causes
    unobserved: tuple[str, ...] = field(default=(), compare=False)  # those for each such variable
    background: tuple[str, ...] = field(default=(), compare=False)
    obstacles: tuple[str, ...] = field(default=(), compare=False)
    meaning: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        premise = self.premise
        meaning = {
            *(f"variable {name_key(name)}" for name in premise.variables),
            *map(meaning_of, _copied(premise)),
            *(f"unobserved({name_key(name)})" for name in premise.unobserved),
            *["these are all the relations"] * premise.closed,
            *["there are no hidden causes"] * (not premise.assumptions.hidden_causes),
            *["the text can't be used"] * bool(self.obstacles),
        }
        object.__setattr__(self, "meaning", frozenset(meaning))

    def to_dict(self) -> dict[str, Any]:
        premise = self.premise
        entries, roles = [], []
        for each in _copied(premise):
            entry: dict[str, Any] = {"quote": each.source, **fields_of(each)}
            if isinstance(each, Randomised):
                roles.append(entry)
            else:
                entries.append(entry | {"given": list(getattr(each, "given", ()))})
        for name, words in zip(premise.unobserved, self.unobserved, strict=True):
            roles.append({"quote": words, "kind": "unobserved", "x": name})
        allowed = premise.assumptions.hidden_causes
        return {
            "variables": list(premise.variables),
            "statements": entries,
            "roles": roles,
            "complete": self.complete,
            "allows_hidden": self.on_hidden if allowed else "",
            "rules_out_hidden": "" if allowed else self.on_hidden,
            "background": list(self.background),
            "obstacles": list(self.obstacles),
        }


def _copied(premise: Premise) -> list[Copied]:
    return [each for each in premise.statements if not isinstance(each, PagEdge)]


def fields_of(statement: Copied) -> dict[str, str]:
    if isinstance(statement, Randomised):
        return {"kind": "randomised", "x": statement.variable}
    if isinstance(statement, Claim | Link):
        relation = statement.relation if isinstance(statement, Claim) else "link"
        return {
            "kind": f"{'not_' * statement.negated}{relation}",
            "x": statement.a,
            "y": statement.b,
        }
    kind = "independent" if statement.independent else "dependent"
    return {"kind": kind, "x": statement.x, "y": statement.y}


def meaning_of(statement: Copied) -> str:
    """The statement in one fixed spelling."""
    kind, *names = fields_of(statement).values()
    ordered = isinstance(statement, Claim) and not statement.relation.symmetric
    ends = [name_key(name) for name in names]
    given = ", ".join(sorted(map(name_key, getattr(statement, "given", ()))))
    return f"{kind}({', '.join(ends if ordered else sorted(ends))}{' | ' * bool(given)}{given})"


def parse_transcript(reply: str, text: str) -> Transcript:
    """The reading in `reply`, if it names only what `text` does and accounts for all of it."""
    data = PremiseForm.found_in(reply)
    variables = tuple(dict.fromkeys(name.strip() for name in data.variables))
    statements, faults = [], []
    for entry in data.statements:
        try:
            statements.append(_statement(entry, variables))
        except Rejected as fault:
            faults.append(str(fault))
    unobserved = {}
    for role in data.roles:
        try:
            name = _known(role.x, variables)
        except Rejected as fault:
            faults.append(str(fault))
            continue
        if role.kind == "randomised":
            statements.append(Randomised(name, role.quote))
        else:
            unobserved[name] = role.quote
    faults += _faults_on_hidden_causes(data)
    spelled = _words(text)
    faults += [
        f'The variable "{name}" is not named in the text.'
        for name in variables
        if not name or _words(name) not in spelled
    ]
    if len({name_key(name) for name in variables}) < len({name.lower() for name in variables}):
        faults.append("Two of the variables are spellings of one name.")
    on_hidden = data.allows_hidden or data.rules_out_hidden
    quotes = [entry.quote for entry in data.statements] + [role.quote for role in data.roles]
    quotes += [*filter(None, [data.complete, on_hidden]), *data.background, *data.obstacles]
    faults += _quotation_faults(quotes, text)
    if faults:
        raise Rejected("\n".join(dict.fromkeys(faults)))
    premise = Premise(
        variables, tuple(statements), bool(data.complete), unobserved=tuple(unobserved)
    )
    return Transcript(
        with_hidden_causes(premise, not data.rules_out_hidden),
        data.complete,
        on_hidden,
        tuple(unobserved.values()),
        tuple(data.background),
        tuple(data.obstacles),
    )


def _faults_on_hidden_causes(data: PremiseForm) -> Iterator[str]:
    """Ruling them out turns open questions into verdicts, so not just any quotation will do."""
    if data.allows_hidden and data.rules_out_hidden:
        yield 'Only one of "allows_hidden" and "rules_out_hidden" can hold words.'
    words = data.rules_out_hidden
    if words and not (ON_HIDDEN_CAUSES.search(words) and _RULES_OUT.match(words)):
        yield (
            f'The words "{words}" do not rule out hidden causes. '
            'Leave "rules_out_hidden" empty unless the text does.'
        )


def parse_claim(reply: str, variables: Sequence[str]) -> Claim | None:
    """The hypothesis in `reply`, or None if the model finds it to be no supported relation."""
    data = HypothesisForm.found_in(reply)
    if data.kind == UNSUPPORTED:
        return None
    claim = _statement(Entry(quote="", kind=data.kind, x=data.x, y=data.y), variables)
    assert isinstance(claim, Claim)  # the schema allows no other kind
    return claim


def _statement(entry: Entry, variables: Sequence[str]) -> Statement:
    x, y, *given = names = [_known(name, variables) for name in (entry.x, entry.y, *entry.given)]
    kind, quote = entry.kind, entry.quote
    if len(set(names)) < len(names):
        raise Rejected(f"One entry uses a variable twice: {', '.join(names)}.")
    if kind in ("dependent", "independent"):
        return (Independence if kind == "independent" else Dependence)(x, y, tuple(given), quote)
    if given:
        raise Rejected(f'An entry of kind "{kind}" can have nothing in "given".')
    if kind in LINK_KINDS:
        return Link(x, y, kind.startswith("not_"), quote)
    return Claim(Relation(kind.removeprefix("not_")), x, y, kind.startswith("not_"), quote)


def _known(name: str, variables: Sequence[str]) -> str:
    if name in variables:
        return name
    alike = [known for known in variables if name_key(known) == name_key(name)]
    if len(alike) != 1:
        raise Rejected(f'"{name}" is not one of the variables: {", ".join(variables)}.')
    return alike[0]


def _quotation_faults(quotes: Iterable[str], text: str) -> Iterator[str]:
    """Each quotation must be in the text, and each sentence must be quoted from."""
    sentences = {_words(sentence): sentence for sentence in split_sentences(text)}
    unquoted = dict(sentences)
    for quote in dict.fromkeys(quotes):
        for piece in map(_words, split_sentences(quote) or [""]):
            # "A and C are independent given B" must not vouch for "... given B and D" as well.
            homes = [piece] if piece in sentences else [s for s in sentences if piece in s]
            if not piece.strip() or not homes:
                yield f'The quotation "{quote}" is not in the text. Copy the words exactly.'
            else:
                unquoted.pop(next((home for home in homes if home in unquoted), ""), None)
    for words, sentence in unquoted.items():
        if words.strip():
            yield f'This sentence is not accounted for: "{sentence}"'


def _words(text: str) -> str:
    """The words and signs alone, so that spacing, case and punctuation don't spoil a match."""
    return f" {' '.join(_WORD_OR_SIGN.findall(text.casefold()))} "
