"""Fresh problems in Corr2Cause's form: a random DAG, its closed premise, and claims about it.

Hypotheses are drawn at random and labelled by the engine, and each premise gives as many of each
label as keep the share of positives on course. So the share holds in any stretch of the file.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from functools import cache, cached_property, partial
from itertools import combinations, permutations
from random import Random
from string import ascii_uppercase
from typing import NamedTuple, cast

from pcsubq.causal.engine.analysis import FittingGraphs, analyse, fits_of_graph
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import cpdag
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.statements import Claim, Premise, Verdict
from pcsubq.errors import InputError
from pcsubq.evaluation.generate.problem import (
    LISTS_EVERY_INDEPENDENCE,
    Edges,
    GeneratedProblem,
    fitting_dags,
    hidden_columns,
    named_graph,
    random_edges,
)
from pcsubq.evaluation.generate.recipe import BENCHMARK_RELATIONS, USUAL_COUNT, Recipe
from pcsubq.language.reader import with_hidden_causes
from pcsubq.language.writer import Wording, write_claim, write_premise

USUAL_SIZES = (4, 10)
NEAR = 0.75  # the share of hypotheses on variables within two edges; the rest are mostly easy
REDRAWS = 50  # draws without a new premise, after which premises are used again
TRIES = 300  # hypotheses tried on one premise beyond those wanted
KEPT = 256  # premises kept ready; four variables have 185 in all

LETTERS = (*ascii_uppercase, "AA", "AB", "AC", "AD")
_REVERSED = (*reversed(ascii_uppercase), "ZZ", "ZY", "ZX", "ZW")


class Question(NamedTuple):
    """A hypothesis by number: its kind (a relation, stated or denied) and its variables' places."""

    kind: int
    a: int
    b: int


class System:
    """One class of graphs: its premise, and the verdicts found so far.

    Those of the `edges` that are in `links` are hidden causes, and the rest are arrows.
    """

    def __init__(
        self,
        edges: Edges,
        names: tuple[str, ...],
        links: Edges = (),
        hidden_causes: bool = False,
    ) -> None:
        self.names = names
        self.hidden_causes = hidden_causes
        self.graph = named_graph(edges, names, links)
        self._edges = edges
        self.verdict = cache(lambda claim: self.fits.verdict(claim))

    @cached_property
    def _premise(self) -> Premise:
        every = len(self.names) <= LISTS_EVERY_INDEPENDENCE
        premise = premise_of(self.graph, every_independence=every)
        return with_hidden_causes(premise, self.hidden_causes)

    @cached_property
    def text(self) -> str:
        return write_premise(self._premise)

    @cached_property
    def fits(self) -> FittingGraphs:
        return analyse(self._premise) if self.hidden_causes else fits_of_graph(cpdag(self.graph))

    @cached_property
    def dags(self) -> FittingGraphs | None:
        return fitting_dags(self._premise)

    def without_hidden_causes(self, claim: Claim) -> Verdict | None:
        """The verdict under the other reading; None if no DAG fits."""
        return self.dags.verdict(claim) if self.dags else None

    @cached_property
    def near_and_far(self) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
        """The ordered pairs of places that are within two edges, and the rest."""
        around = [{place} for place in range(len(self.names))]
        for cause, effect in self._edges:
            around[cause].add(effect)
            around[effect].add(cause)
        near: list[tuple[int, int]] = []
        far: list[tuple[int, int]] = []
        for a, b in permutations(range(len(self.names)), 2):
            (far if around[a].isdisjoint(around[b]) else near).append((a, b))
        return near, far


class Generator:
    """Iterate once for the problems. `notes` then says where they depart from what is usual.

    No problem comes twice until the new ones have run out. `leave_out` refuses a class by its
    CPDAG.
    """

    usual_positives = 0.15  # as in Corr2Cause's test splits

    def __init__(self, recipe: Recipe, leave_out: Callable[[Graph], bool] | None = None) -> None:
        self.rows = recipe.count or USUAL_COUNT  # fewer, if none is asked for and they run out
        self.notes: list[str] = []
        self._recipe = recipe
        self._leave_out = leave_out
        self._random = Random(str(recipe.seed))  # as numbers, 1 and -1 are the same seed
        self._sizes = recipe.variables or USUAL_SIZES
        self._share = self.usual_positives if recipe.positives is None else recipe.positives
        self._kinds = [
            (relation, negated)
            for relation in recipe.relations or BENCHMARK_RELATIONS
            for negated in (False, True)[: 1 + recipe.denials]
        ]
        self._systems: OrderedDict[int, System | None] = OrderedDict()
        self._asked: dict[int, int] = {}  # for each class, a bit for each hypothesis written
        self._redraws = REDRAWS
        self._repeating = [False, False]  # by label

    def __iter__(self) -> Iterator[GeneratedProblem]:
        recipe, count = self._recipe, self.rows
        patience = max(100, 40_000 // self._sizes[1] ** 2)
        written, barren = [0, 0], 0
        while sum(written) < count:
            goal = min(sum(written) + recipe.rows_per_premise, count)
            rows = goal - sum(written)
            positives = min(rows, round(self._share * goal) - written[1])
            wanted = [rows - positives, positives]
            problems = self._from_one_premise(list(wanted))
            for problem in problems:
                written[problem.verdict.label] += 1
                yield problem
            barren = 0 if problems else barren + 1
            if barren < patience:
                continue
            barren, label = 0, int(positives > 0 or (self._share > 0 and not any(written)))
            if written[label] and recipe.count is None:
                self.notes.append(f"These settings give few problems, so there are {sum(written)}.")
                return
            if written[label] and not self._repeating[label]:
                self._repeating[label] = True
                self.notes.append(
                    f"New problems with label {label} ran out after {written[label]:,}, so some "
                    "come more than once. More variables give more."
                )
            elif not written[label] and label and recipe.positives is None:
                self._share = 0
                self.notes.append("No hypothesis was certain, so every label is 0.")
            elif not written[label]:
                raise InputError(self._explain_lack(label, patience))

    def _explain_lack(self, label: int, tried: int) -> str:
        if not any(self._systems.values()):
            return (
                "Every graph drawn is in Corr2Cause's test splits, which are left out. "
                "Ask for more variables, or add `keep_test_graphs=True`."
            )
        if label and self._sizes[1] == 2:
            return (
                "No hypothesis about 2 variables is certain, so no row can have label 1. "
                "Ask for more variables, or leave out `positives=`."
            )
        return (
            f"None of {tried:,} random premises gave a row with label {label}. "
            "Change `positives=`, `density=` or `relations=`, or ask for more variables."
        )

    def _from_one_premise(self, wanted: list[int]) -> list[GeneratedProblem]:
        """Up to the wanted number of problems with each label."""
        key, system = self._draw_system()
        asked = self._asked.setdefault(key, 0)
        if system is None:
            return []
        size, problems, now, tries = len(system.names), [], 0, TRIES + sum(wanted)
        for question in self._draw_questions(system):
            tries -= 1
            claim, (kind, a, b) = self._claim(system, question), question
            first, second = (b, a) if claim.relation.symmetric and b < a else (a, b)
            bit = 1 << ((kind * size + first) * size + second)
            label = system.verdict(claim).label
            if wanted[label] and not bit & (now if self._repeating[label] else now | asked):
                wanted[label] -= 1
                now |= bit
                problems.append(self._problem(system, claim))
            if not tries or not any(wanted):
                break
        self._asked[key] |= now
        self._random.shuffle(problems)  # or the scarcer label would come last
        return problems

    def _claim(self, system: System, question: Question) -> Claim:
        relation, negated = self._kinds[question.kind]
        return Claim(relation, system.names[question.a], system.names[question.b], negated)

    def _problem(self, system: System, claim: Claim) -> GeneratedProblem:
        more = hidden_columns(system.without_hidden_causes(claim)) if system.hidden_causes else {}
        texts = system.text, self._word(claim)
        return GeneratedProblem(*texts, claim, system.verdict(claim), len(system.names), more)

    def _draw_questions(self, system: System) -> Iterator[Question]:
        """Every kind of hypothesis on every pair, in a random order that favours near pairs."""
        kinds, random = len(self._kinds), self._random.random
        pairs = system.near_and_far
        pools = [list(range(len(group) * kinds)) for group in pairs]
        while pools[0] or pools[1]:
            side = int(not pools[0] or (bool(pools[1]) and random() > NEAR))
            pool = pools[side]
            place = int(random() * len(pool))
            pool[place], pool[-1] = pool[-1], pool[place]
            pair, kind = divmod(pool.pop(), kinds)
            yield Question(kind, *pairs[side][pair])

    def _draw_system(self) -> tuple[int, System | None]:
        """A class that is new, if one turns up. None stands for one that is left out."""
        for _ in range(self._redraws):
            size = self._random.randint(*self._sizes)
            key, with_names = self._draw_class(size)
            if key not in self._asked:
                break
        else:
            self._redraws = 1
        if key not in self._systems:
            system = with_names(self._names(size))
            left_out = self._leave_out and self._leave_out(cpdag(system.graph))
            self._systems[key] = None if left_out else system
            if len(self._systems) > KEPT:
                self._systems.popitem(last=False)
        return key, self._systems[key]

    def _draw_class(self, size: int) -> tuple[int, Callable[[tuple[str, ...]], System]]:
        """A number for a random graph's class, and a way to make its system from names."""
        edges = random_edges(size, self._recipe.density_at(size), self._random)
        return _class_key(size, edges), partial(System, edges)

    def _names(self, size: int) -> tuple[str, ...]:
        if self._recipe.names != "invented":
            return (LETTERS if self._recipe.names == "letters" else _REVERSED)[:size]
        # Each word has its own first syllable, and an ending that makes it no English word.
        syllables = [start + vowel for start in "bdfgklmnprtvz" for vowel in "aeiou"]
        return tuple(
            first + self._random.choice(syllables) + self._random.choice(("q", "zk", "vz"))
            for first in self._random.sample(syllables, size)
        )

    def _word(self, claim: Claim) -> str:
        wording = self._recipe.wording
        if wording == "mixed":
            wording = self._random.choice(("v1", "v2", "plain"))
        return write_claim(claim, cast(Wording, wording))


def _class_key(size: int, edges: Edges) -> int:
    """A number that DAGs share when they have one skeleton and the same v-structures."""
    skeleton = {(min(edge), max(edge)) for edge in edges}
    parents: list[list[int]] = [[] for _ in range(size)]
    for cause, effect in sorted(edges):
        parents[effect].append(cause)
    colliders = [
        (*pair, effect)
        for effect, causes in enumerate(parents)
        for pair in combinations(causes, 2)
        if pair not in skeleton
    ]
    return hash((size, tuple(sorted(skeleton)), tuple(colliders)))
