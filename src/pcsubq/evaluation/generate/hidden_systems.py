"""Problems that allow for hidden common causes, drawn so that only reasoning gives the label.

Allowing hidden causes adds graphs, so it can only unsettle a verdict: a row that flips has label 1
without them and label 0 with them. So that the flips don't give themselves away, a relation is
asked of a premise only if it is certain for some pair there. Rows of both labels then come from
the same premises and relations, and what PC finds certain is about as often wrong as right.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from math import ceil

from pcsubq.causal.statements import Verdict
from pcsubq.evaluation.generate.closed_systems import LETTERS, Generator, Question, System
from pcsubq.evaluation.generate.problem import random_edges

WITH_LINK = 0.4  # the share of graphs in which one edge is a hidden cause
WITHOUT_FLIP = 0.15  # how often a relation is asked of a premise on which it has no flip


class HiddenCauseGenerator(Generator):
    """By default a third of the rows have label 1, and nearly half of the others flip."""

    usual_positives = 1 / 3

    def _draw_class(self, size: int) -> tuple[int, Callable[[tuple[str, ...]], System]]:
        edges = random_edges(size, self._recipe.density_at(size), self._random)
        has_link = edges and self._random.random() < WITH_LINK
        links = (self._random.choice(edges),) if has_link else ()
        with_names = partial(System, edges, links=links, hidden_causes=True)
        # Graphs have the same independences exactly when they have the same PAG.
        return hash(with_names(LETTERS[:size]).fits.marks), with_names

    def _draw_questions(self, system: System) -> Iterator[Question]:
        """For each kind in a random order, a certain hypothesis and its share of the others."""
        by_kind = defaultdict(list)
        for question in super()._draw_questions(system):
            by_kind[question.kind].append(question)
        share = self._share
        negatives = ceil(round((1 - share) / share, 6)) if share else self._recipe.rows_per_premise
        for kind in self._random.sample(sorted(by_kind), len(by_kind)):
            certain, flips, others = self._sort(system, by_kind[kind])
            if share and not certain:
                continue
            if system.dags and not flips and self._random.random() > WITHOUT_FLIP:
                continue
            yield from certain[:1]
            # Flips take every other place, and the first place half of the time.
            flipping = flips[: (negatives + self._random.randrange(2)) // 2]
            drawn = list(islice(chain(flipping, others, flips[len(flipping) :]), negatives))
            yield from self._random.sample(drawn, len(drawn))

    def _sort(
        self, system: System, questions: list[Question]
    ) -> tuple[list[Question], list[Question], list[Question]]:
        """The questions that are certain, those that flip, and the rest."""
        certain, flips, others = [], [], []
        for question in questions:
            claim = self._claim(system, question)
            without = system.without_hidden_causes(claim)
            # The DAGs are among the graphs that fit, and are far quicker to ask.
            if without in (None, Verdict.ALWAYS) and system.verdict(claim) is Verdict.ALWAYS:
                certain.append(question)
            elif without is Verdict.ALWAYS:
                flips.append(question)
            else:
                others.append(question)
        return certain, flips, others
