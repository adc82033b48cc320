"""Hidden causes in graphs too large to list: against the truth, a peer, and the open solver."""

import csv
from dataclasses import replace
from itertools import combinations, pairwise, permutations
from random import Random

import networkx as nx
import pytest

from benchmarks.hidden import arrowheads, both_ways, causal_learn_fci
from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.engine.latent.fits import ClassSearch
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.limits import excess
from pcsubq.causal.refusals import PastLimit, Reason
from pcsubq.causal.statements import Claim, Independence, Link, Premise, Relation, Verdict
from tests.causal.hidden_support import HIDDEN, NOT_HIDDEN, as_open, every_question, random_admg
from tests.causal.support import letters
from tests.support import brute_force
from tests.support.shared import shared_file


def names(count):
    return tuple(f"X{number}" for number in range(count))


def network(name, left_out):
    """A standard network, and its premise without some of the variables that have two children."""
    with shared_file(f"networks/{name}.csv").open(encoding="utf-8") as file:
        dag = nx.DiGraph([(row["cause"], row["effect"]) for row in csv.DictReader(file)])
    confounders = [node for node in dag if dag.out_degree(node) > 1]
    without = Random(name).sample(confounders, left_out)
    return dag, premise_of(Graph(dag, dag.edges), every_independence=False, without=without)


def projection(dag, observed):
    """The arrows and links that paths through the other variables make among the observed ones."""
    inside = [(a, b) for a, b in dag.edges if a not in observed]
    reach = {}
    for node in dag:
        through_hidden = nx.DiGraph([*inside, *dag.out_edges(node)])
        through_hidden.add_node(node)
        reach[node] = nx.descendants(through_hidden, node)
    arrows = {(a, b) for a in observed for b in reach[a] if b in observed}
    hidden = (reach[node].intersection(observed) for node in dag if node not in observed)
    return arrows, {link for effects in hidden for link in combinations(sorted(effects), 2)}


@pytest.mark.parametrize(
    ("name", "left_out"), [("asia", 1), ("sachs", 2), ("child", 3), ("alarm", 5)]
)
def test_no_verdict_goes_against_a_standard_network(name, left_out):
    dag, premise = network(name, left_out)
    arrows, links = projection(dag, premise.variables)
    truth = arrows | {(link, end) for link in links for end in link}
    fits, rng = analyse(premise), Random(0)
    pairs = list(permutations(premise.variables, 2))
    near = [edge[:2] for edge in fits.marks.edges]
    claims = [Claim(Relation.CAUSE, *pair) for pair in pairs]
    claims += [Claim(relation, *pair) for relation in Relation for pair in rng.sample(near, 5)]
    verdicts = {claim: fits.verdict(claim) for claim in claims}
    for claim, verdict in verdicts.items():
        holds = (
            nx.has_path(dag, claim.a, claim.b)
            if claim.relation is Relation.CAUSE
            else brute_force.holds(truth, claim)
        )
        assert verdict is not (Verdict.NEVER if holds else Verdict.ALWAYS), claim
    assert {Verdict.SOMETIMES, Verdict.NEVER} <= set(verdicts.values())
    assert set(fits.graph.directed) <= arrows
    assert set(map(frozenset, fits.graph.links)) <= set(map(frozenset, links))
    assert set(map(frozenset, fits.graph.links + fits.graph.possible_links)) >= set(
        map(frozenset, links)
    )


@pytest.mark.parametrize(
    ("name", "left_out"), [("asia", 1), ("asia", 2), ("sachs", 2), ("child", 1)]
)
def test_the_adjacencies_and_arrowheads_are_those_of_causal_learn(name, left_out):
    dag, premise = network(name, left_out)
    observed = premise.variables

    def test(x, y, given):
        return nx.is_d_separator(dag, observed[x], observed[y], {observed[z] for z in given})

    # Its tails are no reference: on sachs it gives edges two, as only a selected sample would.
    theirs = causal_learn_fci(observed)(test)
    assert arrowheads(both_ways(analyse(premise).marks)) == arrowheads(theirs)


@pytest.mark.parametrize("unobserved", [(), ("A",)])
def test_a_closed_premise_agrees_with_the_solver_for_open_ones(unobserved):
    rng = Random(len(unobserved))
    for _ in range(6):
        graph = random_admg(rng, letters(6))
        premise = premise_of(graph, every_independence=False, without=unobserved)
        premise = replace(
            premise, variables=graph.variables, unobserved=unobserved, assumptions=HIDDEN
        )
        closed, opened = analyse(premise), analyse(as_open(premise))
        assert (closed.marks, closed.graph) == (opened.marks, opened.graph)
        for question in rng.sample(every_question(graph.variables), 40):
            assert closed.verdict(question) is opened.verdict(question), (premise, question)


def sparse_premise(size):
    rng = Random(size)
    pairs = rng.sample(list(combinations(names(size), 2)), size * 3 // 2)
    graph = Graph(names(size), pairs[size // 5 :], links=pairs[: size // 5])
    return graph, premise_of(graph, every_independence=False)


def test_every_cause_among_sixty_variables_needs_no_solver(monkeypatch):
    monkeypatch.setattr(ClassSearch, "_solve", None)
    graph, premise = sparse_premise(60)
    causes = nx.transitive_closure_dag(nx.DiGraph(graph.directed))
    fits = analyse(premise)
    for a, b in permutations(graph.variables, 2):
        wrong = Verdict.NEVER if causes.has_edge(a, b) else Verdict.ALWAYS
        assert fits.verdict(Claim(Relation.CAUSE, a, b)) is not wrong


@pytest.mark.parametrize("relation", Relation)
def test_a_pair_inside_a_clique(relation):
    fits = analyse(Premise(names(40), (), closed=True, assumptions=HIDDEN))
    assert fits.verdict(Claim(relation, "X3", "X4")) is Verdict.SOMETIMES


def test_causes_chain_inside_a_clique():
    known = Claim(Relation.CAUSE, "X1", "X2"), Claim(Relation.CAUSE, "X2", "X3")
    fits = analyse(Premise(names(20), known, closed=True, assumptions=HIDDEN))
    evidence = fits.evidence(Claim(Relation.MEDIATED, "X1", "X3"))
    assert (evidence.verdict, evidence.derivation.knowledge) == (Verdict.ALWAYS, known)
    # X1 and X3 are inseparable, so X2 does not screen them off.
    assert fits.verdict(Claim(Relation.COMMON_CAUSE, "X2", "X3")) is Verdict.ALWAYS


def test_a_derivation_is_short_however_long_the_premise():
    chain = names(60)
    graph = Graph(("A", *chain), [("A", "X1"), *pairwise(chain)])
    fits = analyse(replace(premise_of(graph, every_independence=False), assumptions=HIDDEN))
    derivation = fits.evidence(Claim(Relation.CAUSE, "X1", "X3")).derivation
    assert derivation.paths == (("X1", "X2", "X3"),)
    assert [(step.rule, step.finding.a) for step in derivation.steps] == [
        (0, "X1"),
        (1, "X1"),
        (1, "X2"),
    ]
    said = Independence("X0", "X2", ("X1",))
    assert fits.evidence(Claim(Relation.DIRECT_CAUSE, "X0", "X2")).forced_by == (said,)


def test_a_clash_is_traced_to_a_few_of_many_variables():
    graph = Graph(names(60), pairwise(names(60)))
    premise = replace(premise_of(graph, every_independence=False), assumptions=HIDDEN)
    said = Independence("X10", "X12")
    with pytest.raises(Contradiction) as raised:
        analyse(replace(premise, statements=(*premise.statements, said)))
    clash = raised.value.clash
    assert said in clash.statements
    assert len(clash.statements) + len(clash.adjacent) <= 5


def test_knowledge_that_clashes_with_a_large_class_is_named():
    known = Claim(Relation.CAUSE, "X0", "X1"), Claim(Relation.MEDIATED, "X1", "X0")
    with pytest.raises(Contradiction) as raised:
        analyse(Premise(names(14), (Link("X2", "X3"), *known), closed=True, assumptions=HIDDEN))
    assert raised.value.clash.statements == known


def drawn(variables, arrows, links):
    said = [Claim(Relation.DIRECT_CAUSE, *p, p not in arrows) for p in permutations(variables, 2)]
    said += [Link(*pair, pair not in links) for pair in combinations(variables, 2)]
    return Premise(variables, tuple(said), assumptions=HIDDEN)


def test_a_graph_that_is_drawn_in_full_is_past_no_limit():
    variables = names(60)
    fits = analyse(drawn(variables, set(pairwise(variables)), {("X1", "X2")}))
    assert fits.graph == Graph(variables, pairwise(variables), links=[("X1", "X2")])
    assert fits.verdict(Claim(Relation.COMMON_CAUSE, "X1", "X59")) is Verdict.ALWAYS
    assert ("X0", "X2") in fits.marks.directed  # by an inducing path
    assert fits.needed_links.links == (("X1", "X2"),)


def test_a_cycle_in_a_large_drawn_graph_is_the_clash():
    variables = names(60)
    with pytest.raises(Contradiction) as raised:
        analyse(drawn(variables, {*pairwise(variables), ("X12", "X10")}, set()))
    assert {claim.names for claim in raised.value.clash.statements} == {
        ("X10", "X11"),
        ("X11", "X12"),
        ("X12", "X10"),
    }


def test_a_class_past_the_limit_is_refused_only_where_it_needs_the_solver():
    said = Claim(Relation.COMMON_CHILD, "X0", "X1", negated=True)
    fits = analyse(Premise(names(110), (said,), closed=True, assumptions=HIDDEN))
    assert fits.verdict(Claim(Relation.CAUSE, "X5", "X6")) is Verdict.SOMETIMES
    with pytest.raises(PastLimit, match="too large to search") as raised:
        fits.verdict(replace(said, negated=False))
    assert raised.value.reason is Reason.CLASS_TOO_LARGE


def test_an_open_premise_past_the_limit_is_not_answered_on_the_other_reading():
    rng, variables = Random(0), names(40)
    triples = (rng.sample(variables, 3) for _ in range(170))
    premise = Premise(variables, tuple(Independence(x, y, (z,)) for x, y, z in triples))
    assert excess(replace(premise, assumptions=NOT_HIDDEN)) is None
    with pytest.raises(PastLimit, match="too large for an open one"):
        analyse(replace(premise, assumptions=HIDDEN))


def test_the_examples_of_a_dense_class_are_found_without_pruning_them(monkeypatch):
    def no_pruning(*_):
        raise AssertionError("Pruning a clique takes a check of the whole graph for each edge.")

    monkeypatch.setattr("pcsubq.causal.engine.searching.shrink", no_pruning)
    names = tuple(f"X{number}" for number in range(60))
    premise = Premise(names, (Independence("X0", "X1"),), True, Assumptions(hidden_causes=True))
    evidence = analyse(premise).evidence(Claim(Relation.CAUSE, "X0", "X5"))
    assert ("X0", "X5") in evidence.holds_in.directed
    assert ("X0", "X5") in evidence.fails_in.links
