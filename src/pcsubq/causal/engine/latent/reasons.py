"""Why no graph of a PAG's class meets a goal: the marks that it rests on, and a few sentences."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from pcsubq.causal.engine.evidence import Derivation, Evidence, Marking
from pcsubq.causal.engine.latent.fits import ClassSearch
from pcsubq.causal.engine.sentences import (
    Sentence,
    group_by_sentence,
    shrink,
    shrink_by_cores,
    statements_of,
)
from pcsubq.causal.graphs.fci import Step
from pcsubq.causal.graphs.numbering import Goal, Tie
from pcsubq.causal.graphs.pag import End, Pag
from pcsubq.causal.graphs.pdag import Arrow
from pcsubq.causal.graphs.through import Route
from pcsubq.causal.limits import MAX_QUOTED_VARIABLES, SHRINK_SECONDS, Deadline, is_small
from pcsubq.causal.refusals import PastLimit
from pcsubq.causal.statements import Independence, Relation, Shape


def with_reasons(search: ClassSearch, goal: Goal, evidence: Evidence) -> Evidence:
    """The evidence, with a derivation; and with the sentences that force it, where they are few."""
    premise = search.premise
    sentences = group_by_sentence(premise.statements)
    evidence = replace(evidence, derivation=_derive(search, goal, sentences))
    if apart := _separating_sentence(search, goal, sentences):
        return replace(evidence, forced_by=apart)
    size = len(premise.variables)
    if size <= MAX_QUOTED_VARIABLES and is_small(size, premise.statements):
        from pcsubq.causal.engine.open.cores import fewest_reasons  # it loads the solver

        adjacent = search.numbering.pairs(search.pag.edges())
        core = fewest_reasons(search.numbering, sentences, adjacent, [goal])
        if core.minimal:
            return replace(evidence, forced_by=core.statements, adjacent=core.adjacent)
    return evidence


def _separating_sentence(search: ClassSearch, goal: Goal, sentences: list[Sentence]) -> Sentence:
    """The sentence that calls the goal's pair independent, if that alone rules the goal out."""
    relation, a, b, wanted = goal
    given = search.separators.get((min(a, b), max(a, b)))
    if given is None or not wanted or len(search.numbering.names) < 3:
        return ()
    is_edge = relation is Relation.DIRECT_CAUSE or (
        relation is Tie.LINK and search.numbering.hidden_causes
    )
    is_trek = isinstance(relation, Relation) and relation.shape is not Shape.COLLIDER
    if not (is_edge or (is_trek and not given)):
        return ()
    said = _independences(search)[min(a, b), max(a, b)]
    return next(sentence for sentence in sentences if said in sentence)


def _independences(search: ClassSearch) -> dict[Arrow, Independence]:
    """For each pair that is apart, the statement that gave its separating set."""
    numbers = {name: number for number, name in enumerate(search.numbering.names)}
    found = {}
    for statement in reversed(search.premise.statements):
        if isinstance(statement, Independence):
            x, y = numbers[statement.x], numbers[statement.y]
            found[min(x, y), max(x, y)] = statement
    return found


def _derive(search: ClassSearch, goal: Goal, sentences: list[Sentence]) -> Derivation:
    relation, a, b, wanted = goal
    pag, names = search.pag, search.numbering.names
    routes: tuple[Route, ...] = ()
    knowledge: list[Sentence] = []
    minimal = True
    if relation is Relation.CAUSE and not wanted and (routes := pag.sure_routes(a, b)):
        ends = [(*step, True) for step in pairwise(routes[0])] if len(routes) == 1 else []
    elif (
        wanted
        and goal.needs_a_path
        and search.sees(a, b)
        and not pag.possible_descendants(a) >> b & 1
    ):
        ends = _blocking(search, a, b)
    else:
        ends, knowledge, minimal = _blamed(search, goal, sentences)
    return Derivation(
        tuple(search.numbering.claim(Goal(Relation.CAUSE, *end)) for end in ends),
        tuple(_markings(search, ends)),
        tuple(tuple(names[node] for node in route) for route in routes),
        statements_of(knowledge),
        minimal,
    )


def _blocking(search: ClassSearch, a: int, b: int) -> list[End]:
    """Arrowheads, with none to spare, of which one points back on every path from a to b."""
    pag = search.pag
    inside = pag.possible_descendants(a)
    exits = [
        (node, other, False)
        for pair in pag.edges()
        for node, other in (pair, pair[::-1])
        if inside >> node & 1 and not inside >> other & 1
    ]

    def block(ends: list[End]) -> bool:
        bare = Pag(pag.adjacent)
        for end in ends:
            bare.put(*end)
        return not bare.possible_descendants(a) >> b & 1

    return shrink(exits, block)[0]


def _blamed(
    search: ClassSearch, goal: Goal, sentences: list[Sentence]
) -> tuple[list[End], list[Sentence], bool]:
    """The marks and knowledge that the solver needs, and whether none is to spare."""
    from pcsubq.causal.engine.latent.solver import ClassSolver  # slow to import
    from pcsubq.causal.engine.open.solver import Core

    ends = [(step.b, step.c, step.causes) for step in search.steps]
    stated = {each: search.numbering.statements(each).goals for each in sentences}
    knowledge = [each for each, goals in stated.items() if goals]
    parts = [[Goal(Relation.CAUSE, *end)] for end in ends] + [stated[each] for each in knowledge]
    try:
        solver = ClassSolver(search.numbering, search.pag, Pag(search.pag.adjacent), [])
    except PastLimit:
        return ends, knowledge, False
    deadline = Deadline(SHRINK_SECONDS)

    def blamed(chosen: list[int]) -> set[int] | None:
        found = solver.find([goal, *(each for part in chosen for each in parts[part])], deadline)
        if not isinstance(found, Core):
            return None
        culprits = set(found.goals)
        return {part for part in chosen if not culprits.isdisjoint(parts[part])}

    kept, minimal = shrink_by_cores(range(len(parts)), blamed)
    return (
        [ends[part] for part in kept if part < len(ends)],
        [knowledge[part - len(ends)] for part in kept if part >= len(ends)],
        minimal,
    )


def _markings(search: ClassSearch, ends: list[End]) -> Iterator[Marking]:
    """The steps that gave these marks, and those that they rest on, in the order of use."""
    made_by: dict[End, Step] = {}
    needs: dict[Step, list[Step]] = {}
    for step in search.steps:
        needs[step] = [made_by[end] for end in _marks_used(step, made_by)]
        made_by[step.b, step.c, step.causes] = step
        if step.causes:
            made_by.setdefault((step.c, step.b, False), step)
    used = {made_by[end] for end in ends}
    for step in reversed(search.steps):
        if step in used:
            used.update(needs[step])
    names = search.numbering.names
    independences = _independences(search) if used else {}
    for step in search.steps:
        if step in used:
            apart = _pair_apart(step)
            yield Marking(
                step.rule,
                search.numbering.claim(Goal(Relation.CAUSE, step.b, step.c, step.causes)),
                tuple(names[node] for node in step.via),
                apart and independences[min(apart), max(apart)],
            )


def _marks_used(step: Step, known: dict[End, Step]) -> list[End]:
    """The marks in the diagram of the step's rule. `known` holds those made before it."""
    rule, b, c, _, via = step
    a = via[0]
    if rule in (1, 3):
        return [(b, end, False) for end in via]
    if rule == 2:
        if (c, a, True) in known and (b, a, False) in known:
            return [(c, a, True), (b, a, False)]
        return [(a, c, False), (a, b, True)]
    if rule == 4:
        colliders = zip(via[:-3], via[1:-2], via[2:-1], strict=True)
        return [
            end
            for before, node, after in colliders
            for end in ((node, before, False), (node, after, False), (node, via[-1], True))
        ]
    if rule == 10:
        return [(parent, c, True) for parent in via[1:3]]
    return [(b, a, True), (a, c, True)] if rule == 8 else []


def _pair_apart(step: Step) -> Arrow | None:
    """The pair whose independence the step's rule uses."""
    if step.rule in (2, 8):
        return None
    return (step.via[0], step.c) if len(step.via) == 1 else (step.via[0], step.via[-1])
