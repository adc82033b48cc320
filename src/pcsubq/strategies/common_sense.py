"""Asks a model which way an edge plausibly points, where the facts leave that open."""

import asyncio
import re
from dataclasses import dataclass, replace
from enum import StrEnum

from pcsubq.answers.problem import AnalysedPremise
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.graphs.graph import Pair
from pcsubq.causal.statements import Claim, Premise, Relation, Verdict
from pcsubq.chains.chain import Chain
from pcsubq.chains.form import Form, Schema, Values, answer_of, one_of
from pcsubq.chains.replies.choices import read_choice
from pcsubq.chains.replies.decoration import undecorated
from pcsubq.chains.step import Step
from pcsubq.errors import LimitError
from pcsubq.models.protocol import Model

MAX_OPEN_EDGES = 200


class Fate(StrEnum):
    KEPT = "kept"
    UNSURE = "the model gave no direction"
    INCONSISTENT = "the model's answer changed with the order"
    CLASHES = "it does not fit the facts and the other answers"


@dataclass(frozen=True)
class Guess:
    """What became of one open edge. Where the two answers agree, `pair` is (cause, effect)."""

    pair: Pair
    fate: Fate

    @property
    def assumption(self) -> Claim:
        """A direction and no more: where the edge may be absent, this doesn't put it in."""
        cause, effect = self.pair
        return Claim(Relation.DIRECT_CAUSE, effect, cause, negated=True)


class ChoiceForm(Form[int]):
    json_layout = '{"answer": "..."}, with the one digit'

    def read(self, answer: str, known: Values) -> int | None:
        first, second = (re.escape(undecorated(known[n]).lower()) for n in ("first", "second"))
        wordings = {
            0: "0",
            1: f"(?:statement |option )?1|{first} causes {second}",
            2: f"(?:statement |option )?2|{second} causes {first}",
        }
        return read_choice(answer, wordings, r"\b(?:first|second|both|neither)\b")

    def schema(self, known: Values) -> Schema:
        return answer_of(one_of(["0", "1", "2"]))


class PlausibleDirection(Step[int]):
    form = ChoiceForm()
    name = "choice"
    title = "Choose the plausible direction"
    instruction = (
        "Use everyday knowledge of the two things named. Answer 1 or 2 for the more plausible "
        "statement, or 0 if their names don't tell."
    )
    question = (
        "Which is more plausible?\n1. {{first}} causes {{second}}.\n2. {{second}} causes {{first}}."
    )

    def solve(self, first: str, second: str) -> None:
        """Plausibility has no exact solution, and so no narration."""

    def narrate(self, first: str, second: str) -> str:
        return ""


def open_edges(analysed: AnalysedPremise) -> list[Pair]:
    """The pairs that can have an edge in either direction."""
    graph = analysed.fits.graph
    edges = [*graph.undirected] + [
        (a, b)
        for a, b in graph.possible
        if all(
            analysed.fits.verdict(Claim(Relation.DIRECT_CAUSE, *way)) is not Verdict.NEVER
            for way in ((a, b), (b, a))
        )
    ]
    if len(edges) > MAX_OPEN_EDGES:
        raise LimitError(
            f"{len(edges)} edges have an open direction, "
            f"and `common_sense=True` takes {MAX_OPEN_EDGES}."
        )
    return edges


async def guess_directions(analysed: AnalysedPremise, model: Model) -> list[Guess]:
    """Ask about each open edge in both orders, and keep the answers that agree and that fit."""
    chain = Chain("common-sense", [PlausibleDirection()])

    async def cause_of(first: str, second: str) -> str | None:
        (step,) = await chain.run({"first": first, "second": second}, model)
        return {1: first, 2: second}.get(step.value)

    async def guess(a: str, b: str) -> Guess:
        causes = set(await asyncio.gather(cause_of(a, b), cause_of(b, a)))
        if None in causes:
            return Guess((a, b), Fate.UNSURE)
        if len(causes) > 1:
            return Guess((a, b), Fate.INCONSISTENT)
        return Guess((a, b) if a in causes else (b, a), Fate.KEPT)

    guesses = await asyncio.gather(*(guess(*pair) for pair in open_edges(analysed)))
    return _without_clashes(analysed.premise, guesses)


def assuming(premise: Premise, guesses: list[Guess]) -> Premise:
    kept = [guess.assumption for guess in guesses if guess.fate is Fate.KEPT]
    return replace(premise, statements=(*premise.statements, *kept))


def _without_clashes(premise: Premise, guesses: list[Guess]) -> list[Guess]:
    """Drop every answer in a clash, since nothing says which of them is the wrong one."""
    while True:
        try:
            analyse(assuming(premise, guesses))
        except Contradiction as contradiction:
            kept = [guess for guess in guesses if guess.fate is Fate.KEPT]
            blamed = [guess for guess in kept if guess.assumption in contradiction.clash.statements]
            guesses = [
                replace(guess, fate=Fate.CLASHES) if guess in (blamed or kept) else guess
                for guess in guesses
            ]
        else:
            return guesses
