"""Stories that tell reasoning from recall: one problem under three sets of names.

`sensible` names put each arrow the way common sense has it. `defiant` names are the same ones in
reverse causal order, so that the facts say what common sense denies. `letters` say nothing. The
statements, the wording and the label are the same in all three.

With hidden causes, a story may leave out a common cause that its field has. A story with label 0
then has the size and the relation of the last with label 1, so that neither hints at the label.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from graphlib import TopologicalSorter
from itertools import combinations, permutations
from random import Random
from typing import Any, NamedTuple, TypeVar

from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.engine.analysis import analyse, fits_of_graph
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.meek import cpdag
from pcsubq.causal.graphs.oracle import d_separated, premise_of
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Premise,
    Relation,
    Statement,
    Statistical,
    Verdict,
)
from pcsubq.errors import InputError
from pcsubq.evaluation.generate.problem import GeneratedProblem, fitting_dags, hidden_columns
from pcsubq.evaluation.generate.recipe import BENCHMARK_RELATIONS, Recipe
from pcsubq.evaluation.generate.story_fields import FIELDS
from pcsubq.evaluation.generate.story_wording import tell_hypothesis, tell_premise
from pcsubq.language.data import claim_to_data, premise_to_data

SIZES = (3, 6)
USUAL_SIZES = (3, 5)
USUAL_HIDDEN_SIZES = (4, 6)  # with hidden causes, little is certain of three variables
USUAL_STORIES = 100
USUAL_RELATIONS = (Relation.CAUSE, *BENCHMARK_RELATIONS)
WITH_KNOWLEDGE = 0.3  # the share of stories that state a piece of causal knowledge
PATIENCE = 400  # premises tried for one story

S = TypeVar("S", bound=Statement)


class _Wanted(NamedTuple):
    """What a story's hypothesis is to be."""

    verdicts: set[Verdict]
    relation: Relation | None = None
    size: int | None = None
    flips: bool = False  # whether it must be certain without hidden causes


class StoryGenerator:
    """Iterate for each story's three rows. Open and closed stories alternate."""

    def __init__(self, recipe: Recipe, leave_out: Callable[[Graph], bool] | None = None) -> None:
        self.rows = 3 * (recipe.count or USUAL_STORIES)
        self.notes: list[str] = []
        self._recipe = recipe
        self._leave_out = leave_out
        self._random = Random(str(recipe.seed))
        self._sizes = recipe.variables or (
            USUAL_HIDDEN_SIZES if recipe.hidden_causes else USUAL_SIZES
        )
        self._relations = recipe.relations or USUAL_RELATIONS
        self._last_certain = _Wanted(set())
        if not SIZES[0] <= self._sizes[0] <= self._sizes[1] <= SIZES[1]:
            raise InputError(f"A story has {SIZES[0]} to {SIZES[1]} variables.")
        usual = Recipe()
        for option in ("density", "per_premise", "names", "wording"):
            if getattr(recipe, option) != getattr(usual, option):
                raise InputError(f"`{option}=` doesn't apply to `stories=True`.")

    def __iter__(self) -> Iterator[GeneratedProblem]:
        share = 1 / 3 if self._recipe.positives is None else self._recipe.positives
        negatives = 0
        for number in range(self.rows // 3):
            positive = round(share * (number + 1)) > round(share * number)
            negatives += not positive
            wanted = _Wanted({Verdict.ALWAYS}) if positive else self._negative(negatives)
            yield from self._story(f"{self._recipe.seed}-{number}", wanted, number % 2 == 1)

    def _negative(self, number: int) -> _Wanted:
        """With hidden causes, every other story with label 0 is to flip."""
        if self._recipe.hidden_causes and number % 2:
            return self._last_certain._replace(verdicts={Verdict.SOMETIMES}, flips=True)
        verdict = self._random.choice((Verdict.SOMETIMES, Verdict.NEVER))
        return self._last_certain._replace(verdicts={verdict})

    def _story(self, name: str, wanted: _Wanted, closed: bool) -> Iterator[GeneratedProblem]:
        random, hidden_causes = self._random, self._recipe.hidden_causes
        positive = Verdict.ALWAYS in wanted.verdicts
        for attempt in range(PATIENCE):
            if attempt == PATIENCE // 4 and not positive:
                wanted = _Wanted({Verdict.SOMETIMES, Verdict.NEVER})
            field = random.choice(list(FIELDS))
            size = wanted.size or random.randint(*self._sizes)
            dag = random.choice(_parts(field, size, hidden_causes))
            if self._leave_out and self._leave_out(cpdag(dag)):
                continue
            premise = _tell_facts(dag, closed, hidden_causes, random)
            order = dag.variables
            defiant = dict(zip(order, reversed(order), strict=True))
            if all(_is_true(_rename(each, defiant), dag) for each in premise.statements):
                continue  # as with a chain, whose reverse has the same independences
            if found := self._find_claim(premise, wanted, dag, defiant):
                break
        else:
            raise InputError(
                f"None of {PATIENCE} stories gave a hypothesis with label {int(positive)}. "
                "Change `positives=` or `relations=`, or ask for more variables."
            )
        more: dict[str, Any] = {}
        if hidden_causes:
            dags = fitting_dags(premise)
            more = hidden_columns(dags.verdict(found[0]) if dags else None)
            if positive:
                self._last_certain = _Wanted(set(), found[0].relation, len(order))
        forms = {
            "sensible": {variable: variable for variable in order},
            "defiant": defiant,
            "letters": dict(zip(premise.variables, "PQRSTU", strict=False)),
        }
        seed = random.random()
        for form, names in forms.items():
            told, claim = _rename_premise(premise, names), _rename(found[0], names)
            meaning = premise_to_data(told) | claim_to_data(claim)
            columns = {"story": name, "form": form, "field": field} | meaning | more
            wording = Random(seed)
            texts = tell_premise(told, wording), tell_hypothesis(claim, wording)
            yield GeneratedProblem(*texts, claim, found[1], len(order), columns)

    def _find_claim(
        self, premise: Premise, wanted: _Wanted, dag: Graph, defiant: Mapping[str, str]
    ) -> tuple[Claim, Verdict] | None:
        """A hypothesis with a wanted verdict, which common sense believes in just one form.

        Only one relation is tried, so that the easiest to find doesn't crowd out the others.
        """
        relation = wanted.relation or self._random.choice(self._relations)
        negated = self._recipe.denials and self._random.random() < 0.5
        known = [{each.a, each.b} for each in premise.statements if isinstance(each, Claim)]
        pairs = [pair for pair in permutations(premise.variables, 2) if set(pair) not in known]
        self._random.shuffle(pairs)
        fits = cache(partial(analyse, premise))
        # What is certain with hidden causes is certain without, which is quicker to find.
        must_be_certain = wanted.flips or Verdict.ALWAYS in wanted.verdicts
        dags = fitting_dags(premise) if self._recipe.hidden_causes and must_be_certain else None
        if wanted.flips and dags is None:
            return None
        for a, b in pairs:
            claim = Claim(relation, a, b, negated)
            at_stake = _is_true(claim, dag) != _is_true(_rename(claim, defiant), dag)
            if not at_stake or (dags and dags.verdict(claim) is not Verdict.ALWAYS):
                continue
            if (verdict := fits().verdict(claim)) in wanted.verdicts:
                return claim, verdict
        return None


@cache
def _parts(field: str, size: int, hidden_causes: bool) -> list[Graph]:
    """The connected systems of this size in a field, with their variables in causal order.

    A path through variables that are left out becomes an arrow. A common cause that is left out
    becomes a link, and without `hidden_causes` such a part is not used.
    """
    whole = FIELDS[field]
    parents = {name: [a for a, b in whole.directed if b == name] for name in whole.variables}

    def above(name: str, kept: tuple[str, ...]) -> set[str]:
        """The name's ancestors, up to the first that is kept on each path."""
        return {
            ancestor
            for parent in parents[name]
            for ancestor in {parent} | (set() if parent in kept else above(parent, kept))
        }

    parts = []
    for kept in combinations(TopologicalSorter(parents).static_order(), size):
        sources = {name: above(name, kept) for name in kept}
        links = [(a, b) for a, b in combinations(kept, 2) if (sources[a] & sources[b]) - {*kept}]
        if links and not hidden_causes:
            continue
        arrows = tuple((a, b) for a, b in combinations(kept, 2) if a in sources[b])
        reached = {kept[0]}
        for _ in kept:
            reached.update(*(arrow for arrow in arrows if reached.intersection(arrow)))
        if len(reached) == size:
            parts.append(Graph(kept, arrows, links=links))
    return parts


def _tell_facts(dag: Graph, closed: bool, hidden_causes: bool, random: Random) -> Premise:
    """True statements: all that settle the class if `closed`, else most of them and a few more."""
    listed = replace(dag, variables=tuple(random.sample(dag.variables, len(dag.variables))))
    statements = list(premise_of(listed, every_independence=False).statements)
    if not closed:
        statements = [statement for statement in statements if random.random() < 0.75]
        for _ in range(random.randint(1, 2)):
            x, y, z = random.sample(dag.variables, 3)
            kind = Independence if d_separated(dag, x, y, (z,)) else Dependence
            if {kind(x, y, (z,)), kind(y, x, (z,))}.isdisjoint(statements):
                statements.append(kind(x, y, (z,)))
    if random.random() < WITH_KNOWLEDGE:
        cause, effect = random.choice(dag.directed)
        knowledge = (
            Claim(Relation.DIRECT_CAUSE, cause, effect),
            Claim(Relation.CAUSE, cause, effect),
            Claim(Relation.CAUSE, effect, cause, negated=True),
        )
        statements.append(random.choice(knowledge))
    return Premise(listed.variables, tuple(statements), closed, Assumptions(hidden_causes))


def _is_true(statement: Statement, dag: Graph) -> bool:
    if isinstance(statement, Claim):
        return fits_of_graph(dag).verdict(statement) is Verdict.ALWAYS
    assert isinstance(statement, Statistical), "stories tell no other kind of statement"
    return d_separated(dag, statement.x, statement.y, statement.given) == statement.independent


def _rename_premise(premise: Premise, names: Mapping[str, str]) -> Premise:
    variables = tuple(names[variable] for variable in premise.variables)
    statements = tuple(_rename(statement, names) for statement in premise.statements)
    return replace(premise, variables=variables, statements=statements)


def _rename(statement: S, names: Mapping[str, str]) -> S:
    changes: dict[str, Any]
    if isinstance(statement, Claim):
        changes = {"a": names[statement.a], "b": names[statement.b]}
    else:
        assert isinstance(statement, Statistical)
        given = tuple(names[name] for name in statement.given)
        changes = {"x": names[statement.x], "y": names[statement.y], "given": given}
    return replace(statement, **changes)
