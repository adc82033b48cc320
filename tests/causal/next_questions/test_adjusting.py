import json
from dataclasses import replace
from itertools import combinations, islice, pairwise, permutations
from random import Random

import numpy as np
import pytest

from benchmarks.graphs import random_claim, random_dag
from benchmarks.hidden import random_admg
from pcsubq import Adjustment, Graph, Independence, Premise, to_dagitty
from pcsubq.causal.engine.analysis import analyse, fits_of_graph
from pcsubq.causal.engine.open import fits as open_fits
from pcsubq.causal.engine.open import probing
from pcsubq.causal.engine.pooled import pooled
from pcsubq.causal.graphs.meek import cpdag
from pcsubq.causal.graphs.oracle import admg_of, premise_of
from pcsubq.causal.next_questions.adjusting import defeats, minimal_sets, most_precise_set
from pcsubq.causal.next_questions.flaws import Fault, flaw_in
from tests.causal.hidden_support import HIDDEN, as_open, every_graph
from tests.causal.next_questions.support import every_kind, minimal, observed, problems
from tests.support.every_graph import share, subsets
from tests.views.graph.test_exports import program, run, script_named_by

FOUR = ("A", "B", "C", "D")


def check(world, premise, fits, graphs, a, b):
    where = {held: world.valid(a, b, held) for held in subsets(observed(premise, a, b))}
    for held, valid in where.items():
        assert fits.verdict(Adjustment(a, b, held)) is share(graphs, valid), (premise, a, b, held)
    expected = minimal(held for held, valid in where.items() if not graphs & ~valid)
    found = list(minimal_sets(fits, Adjustment(a, b)))
    assert sorted(found) == sorted(expected), (premise, a, b)
    assert found == sorted(found, key=len)
    return where, found


@every_kind
def test_verdicts_sets_and_defeats_on_four_variables(kind):
    world, served = every_graph(FOUR), 0
    for rng, premise, fits, graphs in problems(kind, 20):
        for a, b in rng.sample(list(permutations(observed(premise), 2)), 4):
            where, found = check(world, premise, fits, graphs, a, b)
            served += bool(found)
            flaws = defeats(fits, Adjustment(a, b))
            assert bool(flaws) != bool(found)
            shown = [world.only(flaw.graph.directed, flaw.graph.links) for flaw in flaws]
            assert all(each & graphs for each in shown)
            for flaw in flaws:
                check_flaw(flaw, a, b)
            for size, defeated in (len(shown), True), (len(shown) - 1, False):
                for some in combinations(shown, size) if flaws else ():
                    assert all(sum(some) & ~valid for valid in where.values()) is defeated
    assert served


def check_flaw(flaw, a, b):
    """The path is in the graph, and is what its fault says."""
    graph, path = flaw.graph, flaw.path
    assert path[0] == a and len(set(filter(None, path))) == len(list(filter(None, path)))
    assert path[-1] == (flaw.must_not_hold[0] if flaw.fault is Fault.EFFECT else b)
    for place, (step, forward) in enumerate(zip(pairwise(path), flaw.forward, strict=True)):
        if None not in step:
            assert (step if forward else step[::-1]) in graph.directed
        elif step[1] is None:
            assert tuple(sorted((step[0], path[place + 2]))) in graph.links
    assert all(flaw.forward) == (flaw.fault in (Fault.MEDIATOR, Fault.EFFECT))
    assert set(flaw.must_not_hold) <= set(flaw.held)
    assert bool(flaw.must_not_hold) == (flaw.fault is not Fault.OPEN_PATH)
    turns = zip(path[1:], flaw.forward, flaw.forward[1:], strict=False)
    passed = {name for name, into, onward in turns if not into or onward}
    assert all(flaw.forward) or passed.isdisjoint(flaw.held)


@every_kind
def test_a_set_that_fails_has_a_flaw_in_a_graph_that_fits(kind):
    world = every_graph(FOUR)
    for rng, premise, fits, graphs in problems(kind, 15):
        a, b, *others = rng.sample(observed(premise), rng.randint(2, len(observed(premise))))
        question = Adjustment(a, b, tuple(others))
        evidence, valid = fits.evidence(question), world.where(question)
        for example, wanted in (evidence.holds_in, valid), (evidence.fails_in, ~valid):
            assert (example is None) == (not graphs & wanted)
            assert not example or world.only(example.directed, example.links) & graphs & wanted
        if evidence.fails_in:
            graph = admg_of(fits.numbering, evidence.fails_in)
            check_flaw(flaw_in(fits.numbering, graph, fits.numbering.goal(question)), a, b)


def test_every_class_on_four_variables():
    world = every_graph(FOUR)
    for graphs, independences in world.classes():
        premise = Premise(FOUR, independences, True, HIDDEN)
        check(world, premise, analyse(premise), graphs, "A", "B")
        if dags := graphs & world.dags:
            premise = replace(premise, assumptions=replace(HIDDEN, hidden_causes=False))
            check(world, premise, analyse(premise), dags, "A", "B")


def test_pooled_graphs_must_all_agree():
    world = every_graph(FOUR)
    classes = problems("class, none hidden", 40)
    for (rng, premise, one, graphs), (_, _, other, more) in zip(classes, classes, strict=True):
        both = pooled([one, other])
        check(world, premise, both, graphs | more, *rng.sample(FOUR, 2))
        assert both.graph == world.agreement(graphs | more)


def test_sets_are_listed_smallest_first_where_they_are_too_many():
    """Each of 30 back-door paths can be cut at one node, or at two."""
    arrows = [("A", "B")]
    for n in range(30):
        arrows += [
            (f"C{n}", "A"),
            (f"C{n}", f"D{n}"),
            (f"C{n}", f"E{n}"),
            (f"D{n}", "B"),
            (f"E{n}", "B"),
        ]
    fits = fits_of_graph(Graph(sorted({name for arrow in arrows for name in arrow}), arrows))
    sets = list(islice(minimal_sets(fits, Adjustment("A", "B")), 20))
    assert [len(each) for each in sets] == [30] + [31] * 19
    assert len(set(sets)) == 20


def test_the_most_precise_set_has_the_least_variance_of_all_valid_ones():
    rng, compared = Random(0), 0
    for _ in range(40):
        dag = random_dag(rng, 7, 3)
        names, (a, b) = dag.variables, rng.choice(dag.directed)
        weights = np.zeros((7, 7))
        for tail, head in dag.directed:
            weights[names.index(head), names.index(tail)] = rng.uniform(0.3, 1.5)
        mixing = np.linalg.inv(np.eye(7) - weights)

        def residual(name, held, names=names, covariance=mixing @ mixing.T):
            places = [names.index(each) for each in (name, *held)]
            return 1 / np.linalg.inv(covariance[np.ix_(places, places)])[0, 0]

        fits = analyse(Premise(names, (), graph=cpdag(dag) if rng.random() < 0.5 else dag))
        others = [name for name in names if name not in (a, b)]
        valid = [
            held for held in subsets(others) if fits.verdict(Adjustment(a, b, held)) == "always"
        ]
        variances = {held: residual(b, (a, *held)) / residual(a, held) for held in valid}
        best = most_precise_set(fits, Adjustment(a, b))
        assert (best is None) == (not valid)
        if len(valid) > 1:
            compared += 1
            assert variances[best] == pytest.approx(min(variances.values()))
    assert compared > 15


def test_no_set_is_called_most_precise_where_that_depends_on_the_distribution():
    graph = Graph("ABCD", ["AB", "CA"], links=["DB", "CD"])
    assert most_precise_set(fits_of_graph(graph), Adjustment("A", "B")) is None


DAGITTY = """
    const fs = require("fs");
    require("vm").runInThisContext(fs.readFileSync(process.argv[1], "utf8"));
    const asked = JSON.parse(fs.readFileSync(0, "utf8"));
    console.log(JSON.stringify(asked.map(([text, a, b, latent]) => {
        const graph = DAGitty.GraphParser.parseGuess(text);
        graph.addSource(a);
        graph.addTarget(b);
        latent.forEach(name => graph.addLatentNode(name));
        return DAGitty.GraphAnalyzer.listMsasTotalEffect(graph).map(set => set.map(v => v.id));
    })));
"""


def test_whole_graphs_against_dagitty():
    rng, asked, ours = Random(1), [], []
    for number in range(240):
        size = rng.randint(6, 16)
        graph = (
            random_admg(rng, size, degree=3.5)
            if number % 4 in (1, 3)
            else random_dag(rng, size, 3.5)
        )
        a, b = rng.choice(graph.directed)
        b = rng.choice([b, *(head for tail, head in graph.directed if tail == b)])
        latent = [name for name in rng.sample(graph.variables, 2) if name not in (a, b)]
        if number % 4 > 1:
            closed = analyse(premise_of(graph, every_independence=False))
            graph, latent = closed.marks if graph.links else cpdag(graph), []
        fits = analyse(Premise(graph.variables, (), unobserved=tuple(latent), graph=graph))
        asked.append((to_dagitty(graph), a, b, latent))
        ours.append(sorted(map(sorted, minimal_sets(fits, Adjustment(a, b)))))
    command = [program("node"), "-e", DAGITTY, script_named_by("DAGITTY_JS")]
    theirs = json.loads(run(command, json.dumps(asked)))
    for question, found, expected in zip(asked, ours, theirs, strict=True):
        assert found == sorted(map(sorted, expected)), question
    for kind in range(4):
        assert any(len(sets) > 1 for sets in ours[kind::4])
        assert [] in ours[kind::4]


@pytest.mark.parametrize("hidden_causes", [True, False])
def test_the_short_cuts_for_a_class_agree_with_the_solver_on_six_variables(hidden_causes):
    rng, served = Random(6), 0
    for _ in range(8):
        graph = random_admg(rng, 6) if hidden_causes else random_dag(rng, 6)
        closed, truth = premise_of(graph, every_independence=False), fits_of_graph(graph)
        claims = [random_claim(rng, graph) for _ in range(rng.randint(0, 3))]
        known = [replace(each, negated=truth.verdict(each) == "never") for each in claims]
        closed = replace(closed, statements=(*closed.statements, *known))
        ours, solver = analyse(closed), analyse(as_open(closed))
        for a, b in rng.sample(list(permutations(graph.variables, 2)), 5):
            sets = sorted(minimal_sets(ours, Adjustment(a, b)))
            assert sets == sorted(minimal_sets(solver, Adjustment(a, b))), (closed, a, b)
            served += bool(sets)
            question = Adjustment(a, b, tuple(rng.sample(observed(closed, a, b), 2)))
            assert ours.verdict(question) is solver.verdict(question), (closed, question)
    assert served


def test_an_open_premise_that_is_too_large_for_a_probe(monkeypatch):
    for module in open_fits, probing:
        monkeypatch.setattr(module, "MAX_PROBED_VARIABLES", 0)
    world = every_graph(FOUR)
    for rng, premise, fits, graphs in problems("open, hidden causes", 20):
        a, b, *given = rng.sample(FOUR, rng.randint(2, 4))
        check(world, premise, fits, graphs, a, b)
        test = Independence(a, b, tuple(given))
        assert fits.evidence(test).verdict is share(graphs, world.where(test))
