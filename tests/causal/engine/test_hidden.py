"""Hidden common causes, against the definitions applied to every graph."""

from dataclasses import replace
from random import Random

import pytest

from pcsubq.causal.engine.analysis import analyse, fits_of_graph
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.engine.evidence import HiddenCauses
from pcsubq.causal.graphs.graph import Graph, Mark
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.refusals import Reason, Refusal
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Link,
    PagEdge,
    Premise,
    Randomised,
    Relation,
    Verdict,
)
from pcsubq.language.reader import read_hypothesis, read_premise
from tests.causal.hidden_support import (
    HIDDEN,
    NOT_HIDDEN,
    admg,
    check_everything,
    check_verdicts,
    every_graph,
    every_question,
    random_admg,
    random_knowledge,
    random_premise,
)
from tests.causal.support import letters, random_statement
from tests.support import brute_force
from tests.support.every_graph import EveryGraph, share, silent_pairs
from tests.support.shared import shared_cases

FOUR = letters(4)


def causes(a, b, negated=False):
    return Claim(Relation.CAUSE, a, b, negated)


def test_the_reference_counts_what_is_known():
    world = every_graph(FOUR)
    assert (world.dags.bit_count(), world.acyclic.bit_count()) == (543, 34_752)
    assert len(world.classes()) == 248


def test_the_reference_agrees_with_a_node_for_each_link():
    rng, world = Random(0), every_graph(FOUR)
    for _ in range(2000):
        graph, statement = random_admg(rng, FOUR), random_statement(rng, FOUR)
        dag = {*graph.directed, *((link, end) for link in graph.links for end in link)}
        holds = world.where(statement) & world.only(graph.directed, graph.links)
        assert bool(holds) == brute_force.holds(dag, statement)


@pytest.mark.parametrize("quarter", range(4))
def test_every_class_of_four_variables(quarter):
    rng, world = Random(quarter), every_graph(FOUR)
    for graphs, independences in world.classes()[quarter::4]:
        premise = Premise(FOUR, independences, closed=True, assumptions=HIDDEN)
        assert world.fitting(premise) == graphs
        check_everything(rng, world, premise, explained=1)
        knowledge = (random_knowledge(rng, FOUR), random_knowledge(rng, FOUR))
        check_verdicts(world, replace(premise, statements=independences + knowledge))


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("hidden_causes", [False, True])
@pytest.mark.parametrize("unobserved", ["", "D", "AC"])
def test_random_premises_of_four_variables(closed, hidden_causes, unobserved):
    rng, world = Random(f"{closed}{hidden_causes}{unobserved}"), every_graph(FOUR)
    for _ in range(8 if unobserved else 25):
        premise = random_premise(
            rng, world, closed=closed, hidden_causes=hidden_causes, unobserved=tuple(unobserved)
        )
        check_everything(rng, world, premise)


@pytest.mark.parametrize("size", [5, 6])
def test_sampled_closed_premises_of_more_variables(size):
    rng, checked = Random(size), 0
    while checked < 12:
        graph = random_admg(rng, letters(size), most_pairs=7)
        premise = replace(premise_of(graph, every_independence=False), assumptions=HIDDEN)
        # No graph that fits has an edge between a pair that is called independent.
        if 5 <= len(pairs := silent_pairs(premise)) <= 7:
            knowledge = [random_knowledge(rng, graph.variables) for _ in range(checked % 2)]
            premise = replace(premise, statements=(*premise.statements, *knowledge))
            world = EveryGraph(graph.variables, pairs)
            if world.fitting(premise):
                check_everything(rng, world, premise)
                checked += 1


def test_sampled_open_premises_of_five_variables():
    rng, variables = Random(5), letters(5)
    for _ in range(10):
        graph = random_admg(rng, variables, most_pairs=5)
        true = premise_of(graph, every_independence=True).statements
        said = tuple(rng.sample(true, min(len(true), 9)))
        premise = Premise(variables, said, assumptions=HIDDEN)
        if len(pairs := silent_pairs(premise)) <= 7:
            check_verdicts(EveryGraph(variables, pairs), premise)


def test_the_shared_cases():
    *cases, _ = shared_cases("hidden")  # the last is the case of `test_the_marks_of_a_pag_edge`
    for case in cases:
        reading = read_premise(case["premise"])
        claim = read_hypothesis(case["hypothesis"], reading)
        for key, assumptions in ("verdict", HIDDEN), ("verdict_without_hidden_causes", NOT_HIDDEN):
            try:
                verdict = analyse(replace(reading.premise, assumptions=assumptions)).verdict(claim)
            except Contradiction:
                verdict = None
            assert verdict == case[key], case


def both_readings(variables, statements, question, **fields):
    premises = (
        Premise(tuple(variables), statements, assumptions=a, **fields) for a in (HIDDEN, NOT_HIDDEN)
    )
    return tuple(analyse(premise).verdict(question) for premise in premises)


def test_a_correlation_and_an_order_prove_no_cause():
    said = Dependence("I", "D"), causes("D", "I", negated=True)
    assert both_readings("ID", said, causes("I", "D")) == ("sometimes", "always")


def test_random_assignment_does():
    said = Dependence("T", "Y"), Randomised("T")
    assert both_readings("TY", said, causes("T", "Y")) == ("always", "always")


def test_the_marks_of_a_pag_edge():
    said = tuple(PagEdge("C", other, Mark.ARROW, Mark.CIRCLE) for other in "SP")
    assert both_readings("CSP", said, causes("S", "C")) == ("sometimes", "always")


@pytest.mark.parametrize("closed", [False, True])
def test_a_link_clashes_with_no_hidden_causes(closed):
    names = tuple(f"X{number}" for number in range(30))
    link = Link("X1", "X2")
    with pytest.raises(Contradiction) as raised:
        analyse(Premise(names, (Dependence("X0", "X1"), link), closed, NOT_HIDDEN))
    assert (raised.value.clash.statements, raised.value.clash.with_the_rest) == ((link,), False)


def test_an_unobserved_variable_can_be_the_common_cause():
    said = causes("A", "B", negated=True), causes("B", "A", negated=True)
    question = Claim(Relation.DIRECT_CAUSE, "U", "A")
    verdicts = both_readings("ABU", said, question, closed=True, unobserved=("U",))
    assert verdicts == ("sometimes", "always")


@pytest.mark.parametrize(
    "said", [Independence("A", "B", ("U",)), Dependence("U", "A"), PagEdge("A", "U")]
)
def test_an_unobserved_variable_is_in_no_statistical_statement(said):
    with pytest.raises(Refusal, match='"U"') as raised:
        analyse(Premise(tuple("ABU"), (said,), assumptions=HIDDEN, unobserved=("U",)))
    assert raised.value.reason is Reason.UNOBSERVED_MEASURED


def test_facts_that_only_a_hidden_cause_explains():
    said = (
        Dependence("G", "M"),
        Dependence("M", "D"),
        Independence("G", "D"),
        causes("D", "M", negated=True),
    )
    fits = analyse(Premise(tuple("GMD"), said, assumptions=HIDDEN))
    assert fits.needed_links == HiddenCauses(links=(("M", "D"),))
    # With one more variable, the hidden cause may reach either of the two through it.
    said += (causes("K", "G", negated=True), Claim(Relation.COMMON_PARENT, "M", "D", negated=True))
    said += (causes("K", "M", negated=True),)
    needed = analyse(Premise(tuple("GMDK"), said, assumptions=HIDDEN)).needed_links
    assert needed.links == (("M", "K"),)


def test_the_alternatives_where_no_one_link_is_needed():
    said = tuple(
        each
        for a, b in ("AB", "AC", "BC")
        for each in (causes(b, a, negated=True), *[causes(a, b, negated=True)] * (a == "A"))
    )
    premise = Premise(tuple("ABC"), (*said, Dependence("A", "C")), assumptions=HIDDEN)
    assert analyse(premise).needed_links == HiddenCauses(
        links=(), confounded=(("A", "C"),), alternatives=((("A", "B"),), (("A", "C"),))
    )


def test_a_whole_graph_is_exactly_what_is_drawn():
    rng, world = Random(0), every_graph(FOUR)
    for _ in range(30):
        graph = random_admg(rng, FOUR)
        fits, truth = fits_of_graph(graph), world.only(graph.directed, graph.links)
        assert fits.graph == world.agreement(truth)
        assert fits.marks == world.marks(truth)
        for question in every_question(FOUR):
            assert fits.verdict(question) is share(truth, world.where(question))


def test_a_pag_is_its_whole_class():
    world = every_graph(FOUR)
    for graphs, _ in world.classes():
        assert world.fitting(premise_of(world.marks(graphs), every_independence=False)) == graphs


def test_a_pag_with_more_marks_is_that_part_of_its_class():
    fits = fits_of_graph(Graph("ABC", [("A", "B"), ("B", "C")], ancestral=True))
    assert fits.verdict(causes("A", "C")) is Verdict.ALWAYS
    assert fits.graph.possible_links == (("A", "B"),)


def test_marks_that_are_no_pag_are_refused():
    not_maximal = admg("X=A A=B B=Y A>Y B>X")
    with pytest.raises(Refusal) as raised:
        fits_of_graph(Graph("ABXY", edges=not_maximal.edges, ancestral=True))
    assert raised.value.reason is Reason.NOT_A_PAG


def test_evidence_does_not_depend_on_earlier_questions():
    rng, world = Random(1), every_graph(FOUR)
    for closed in (False, True) * 5:
        premise = random_premise(rng, world, closed=closed)
        if world.fitting(premise):
            used, _ = check_verdicts(world, premise)
            question = rng.choice(every_question(FOUR))
            assert used.evidence(question) == analyse(premise).evidence(question)
            assert used.needed_links == analyse(premise).needed_links
