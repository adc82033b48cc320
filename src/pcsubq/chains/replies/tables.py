"""Reads a table of verdicts on one pair of variables. It must have every line, once.

Each line is cut into relations (R), directions (D) and verdicts (V), and is read by their order:

    cause A -> B: never             R D V       an entry; a heading may lend it the R or the D
    | cause | never | always |      R V V       a row, under a header D D
    Never: cause A -> B, ...        V R D ...   a group, which may go on over the next lines
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.chains.replies.choices import VERDICT_WORDS
from pcsubq.chains.replies.decoration import SLOT, NotRead, names_in, raises_doubt

Table = frozenset[tuple[Claim, Verdict]]
Direction = tuple[str, str]

_DIRECTION = rf"{SLOT} ?[→←] ?{SLOT}|\({SLOT}, ?{SLOT}\)|from {SLOT} to {SLOT}"
_FILLER = re.compile(
    rf"(?:of |between |for )?{SLOT} ?(?:and|&|,|—) ?{SLOT}|[\s,;:.=|&()\[\]{{}}\"'—→]"
    r"|\b(?:relations?|relationship|direction|verdicts?|holds?|answer|result|status|pair|and)\b"
)
# A reason for a verdict: in brackets, or from a dash or "since" to the end of the line.
_REASON = re.compile(
    rf"({VERDICT_WORDS}) ?(\((?:[^()]|\([^()]*\))*\)|(?:—|,? ?since|,? ?because).*)"
)


def read_table(
    answer: str, claims: Collection[Claim], variables: Sequence[str], names: Mapping[str, Relation]
) -> Table | None:
    """A verdict on each of the `claims`, whose relations go by any of their `names`."""
    reader = _TableReader(tuple(variables), names)
    try:
        entries = set(reader.entries(answer, next(iter(claims))))
    except NotRead:
        return None
    whole = len(entries) == len(claims) and {claim for claim, _ in entries} == set(claims)
    return frozenset(entries) if whole else None


class _TableReader:
    def __init__(self, variables: tuple[str, ...], names: Mapping[str, Relation]) -> None:
        self._names = names_in(variables, tuple(names))
        self._relations = names
        spelled = (name.replace(" ", "[ _-]") for name in sorted(names, key=len, reverse=True))
        self._token = re.compile(
            rf"(?P<R>\b(?:{'|'.join(spelled)})\b)|(?P<D>{_DIRECTION})|(?P<V>{VERDICT_WORDS})"
        )
        # What the headings so far lend to the lines below them.
        self._relation: Relation | None = None
        self._directions: list[Direction] = []
        self._group: Verdict | None = None

    def entries(self, answer: str, first: Claim) -> Iterator[tuple[Claim, Verdict]]:
        pair = first.a, first.b
        for line in self._names.hide(answer).lower().splitlines():
            for relation, direction, verdict in self._line(line, pair):
                if relation is None or not (direction or relation.symmetric):
                    raise NotRead
                a, b = direction if direction and not relation.symmetric else pair
                yield Claim(relation, a, b), verdict

    def _line(
        self, line: str, pair: Direction
    ) -> Iterator[tuple[Relation | None, Direction | None, Verdict]]:
        line = _REASON.sub(_without_reason, line)
        shape = "".join(str(token.lastgroup) for token in self._token.finditer(line))
        rest = _FILLER.sub("", self._token.sub(" ", line))
        if rest and not (shape == "V" and rest == "none"):
            if "V" in shape or raises_doubt(line):
                raise NotRead
            # Prose with no verdict in it. It may be a heading of its own, so it ends the others.
            self._relation, self._directions, self._group = None, [], None
            return
        if not set(self._names.reveal(line)) <= set(pair):
            raise NotRead
        values: list[Any] = [self._value(token) for token in self._token.finditer(line)]
        if re.fullmatch("V(RD*)*", shape):
            self._group, shape, values = values[0], shape[1:], values[1:]
        if "V" in shape:
            self._group = None
            yield from self._with_own_verdicts(shape, values)
        elif self._group:
            yield from self._in_group(shape, values, self._group)
        elif shape == "R":
            self._relation = values[0]
        elif shape in ("D", "DD"):
            self._directions = values
        elif shape:
            raise NotRead

    def _with_own_verdicts(
        self, shape: str, values: list[Any]
    ) -> Iterator[tuple[Relation | None, Direction | None, Verdict]]:
        if shape == "RVV" and len(self._directions) == 2:
            for column, verdict in zip(self._directions, values[1:], strict=True):
                yield values[0], column, verdict
            return
        if not re.fullmatch("((R|D|RD|DR)V)+", shape):
            raise NotRead
        above = self._directions[0] if len(self._directions) == 1 else None
        direction = above
        for kind, value in zip(shape, values, strict=True):
            if kind == "R":
                self._relation = value
            elif kind == "D":
                direction = value
            else:
                yield self._relation, direction, value
                direction = above

    def _in_group(
        self, shape: str, values: list[Any], verdict: Verdict
    ) -> Iterator[tuple[Relation, Direction | None, Verdict]]:
        if not re.fullmatch("(RD*)*", shape):
            raise NotRead
        for entry in re.finditer("RD*", shape):
            relation, *directions = values[entry.start() : entry.end()]
            for direction in directions or [None]:
                yield relation, direction, verdict

    def _value(self, token: re.Match[str]) -> Relation | Direction | Verdict:
        if token["R"]:
            return self._relations[re.sub("[_-]", " ", token[0])]
        if token["V"]:
            return Verdict(token[0])
        a, b = self._names.reveal(token[0])
        return (b, a) if "←" in token[0] else (a, b)


def _without_reason(found: re.Match[str]) -> str:
    verdict, reason = found.groups()
    is_only_a_reason = not (raises_doubt(reason) or re.search(VERDICT_WORDS, reason))
    return verdict if is_only_a_reason else found[0]
