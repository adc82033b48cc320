"""The forms that the answers of causal steps take."""

from collections.abc import Hashable, Iterator
from itertools import islice, permutations
from math import perm

from pcsubq.causal.pc import Edges, Triples
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.chains.form import Form, Schema, T, Values, answer_of, list_of, object_of, one_of
from pcsubq.chains.replies.choices import read_label, read_verdict
from pcsubq.chains.replies.lists import ARROW_WORDS, read_edges, read_triples
from pcsubq.chains.replies.tables import Table, read_table
from pcsubq.strategies.inputs import AskedPair

_MOST_SPELLED_OUT = 2000  # items; more than any schema can list
_UNDIRECTED, _DIRECTED, _PATH = "({}, {})", "{} -> {}", "({}, {}, {})"


class _OverVariables(Form[T]):
    def names(self, known: Values) -> Hashable:
        return tuple(known["variables"])


class _ListForm(_OverVariables[T]):
    """A list of items that are spelled in the given ways. The letters in a layout are no names."""

    def __init__(self, called: str, *spellings: str) -> None:
        self._spellings = spellings
        # Without these samples, small models give an empty list even after listing the items.
        shown = ", ".join(f'"{each.format(*"pqr")}"' for each in (spellings[0], spellings[-1]))
        self.layout = (
            f'Give the answer on one line: all the {called}, with commas between, or "none".'
        )
        self.json_layout = f'{{"answer": [{shown}, ...]}}'

    def schema(self, known: Values) -> Schema:
        variables, length = known["variables"], self._spellings[0].count("{}")
        # Both ends may come first, or a model that began with the other would be forced off course.
        items = (
            spelling.format(*names)
            for names in permutations(variables, length)
            for spelling in self._spellings
        )
        orders = perm(len(variables), length)
        most = orders if _DIRECTED in self._spellings else orders // 2
        spelled = one_of(list(islice(items, _MOST_SPELLED_OUT)))
        return answer_of(list_of(spelled, most if variables else None))


class EdgeForm(_ListForm[Edges]):
    def read(self, answer: str, known: Values) -> Edges | None:
        return read_edges(answer, known["variables"])


class ArrowForm(_ListForm[Edges]):
    def read(self, answer: str, known: Values) -> Edges | None:
        # Where only arrows are asked for, (A, B) may well be meant as one.
        arrows = read_edges(answer, known["variables"], ARROW_WORDS)
        return arrows if all(edge.directed for edge in arrows or ()) else None


class PathForm(_ListForm[Triples]):
    def read(self, answer: str, known: Values) -> Triples | None:
        return read_triples(answer, known["variables"])


GRAPH = EdgeForm("edges", _UNDIRECTED, _DIRECTED)
SKELETON = EdgeForm("edges", _UNDIRECTED)
ARROWS = ArrowForm("arrows", _DIRECTED)
PATHS = PathForm("paths", _PATH)


class LabelForm(Form[int]):
    """It needs no layout, since each instruction says what 1 and 0 stand for."""

    json_layout = '{"answer": "..."}, with the one digit'

    def read(self, answer: str, known: Values) -> int | None:
        return read_label(answer)

    def schema(self, known: Values) -> Schema:
        return answer_of(one_of(["0", "1"]))


class VerdictForm(Form[Verdict]):
    layout = "Answer with one word: always, sometimes or never."
    json_layout = '{"answer": "..."}, with the one word'

    def read(self, answer: str, known: Values) -> Verdict | None:
        return read_verdict(answer)

    def schema(self, known: Values) -> Schema:
        return answer_of(one_of([verdict.value for verdict in Verdict]))


# What paraphrased demonstrations call the relations. Other relations keep their own names.
OTHER_NAMES = {
    Relation.DIRECT_CAUSE: "direct influence",
    Relation.CAUSE: "influence",
    Relation.MEDIATED: "influence through a mediator",
    Relation.ONLY_INDIRECT: "only indirect influence",
    Relation.COMMON_EFFECT: "collider",
    Relation.COMMON_CAUSE: "confounder",
    Relation.COMMON_CHILD: "shared child",
    Relation.COMMON_PARENT: "shared parent",
}
_RELATIONS = {relation.replace("_", " "): relation for relation in Relation} | {
    name: relation for relation, name in OTHER_NAMES.items()
}


def claims_about(pair: AskedPair) -> Iterator[Claim]:
    for relation in Relation:
        yield Claim(relation, pair.a, pair.b)
        if not relation.symmetric:
            yield Claim(relation, pair.b, pair.a)


def heading(claim: Claim, *, paraphrased: bool = False) -> str:
    """What a claim's line in a table begins with."""
    name = claim.relation.replace("_", " ")
    if paraphrased:
        name = OTHER_NAMES.get(claim.relation, name)
    return name if claim.relation.symmetric else f"{name} {claim.a} -> {claim.b}"


class TableForm(_OverVariables[Table]):
    """A verdict on each relation of the problem's pair, in each direction."""

    layout = "As the answer, copy the lines to fill in, each with always, sometimes or never."
    json_layout = '{"answer": {...}}, with a key for each line to fill in, and its one word'

    def lines(self, known: Values) -> str:
        return "\n".join(f"{heading(claim)}:" for claim in claims_about(known["pair"]))

    def read(self, answer: str, known: Values) -> Table | None:
        return read_table(answer, list(claims_about(known["pair"])), known["variables"], _RELATIONS)

    def schema(self, known: Values) -> Schema:
        word = one_of([verdict.value for verdict in Verdict])
        return answer_of(object_of({heading(claim): word for claim in claims_about(known["pair"])}))
