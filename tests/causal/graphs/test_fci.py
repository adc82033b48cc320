"""One graph for each of FCI's rules, whose marks are checked against every graph of its class."""

from dataclasses import replace
from random import Random

import pytest

from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.statements import Claim, Independence, Link, Relation, Verdict
from tests.causal.hidden_support import HIDDEN, admg, as_open, check_everything, check_evidence
from tests.support.every_graph import EveryGraph, silent_pairs


def closed(text):
    return replace(premise_of(admg(text), every_independence=False), assumptions=HIDDEN)


@pytest.mark.parametrize(
    ("rule", "graph", "b", "c", "causes"),
    [
        (0, "A>B C>B", "B", "C", False),
        (1, "A>B D>B B>C", "B", "C", True),
        (2, "X>A Y>A A>B Y>B", "B", "Y", False),
        (3, "C>A C>D A>B D>B C>B", "B", "C", False),
        (4, "D>A B>A A>C B>C", "B", "C", True),
        (4, "D>A A=B B=C A>C", "B", "C", False),
        (4, "D>E E=A B>A E>C A>C B>C", "B", "C", True),
        (4, "D>E E=A A=B B=C E>C A>C", "B", "C", False),
        (9, "B>A A>D D>C B>C", "B", "C", True),
        (10, "E>C B>A B>E B>D D>C A>C E>D E>A", "E", "C", True),
    ],
)
def test_a_rule(rule, graph, b, c, causes):
    premise = closed(graph)
    world = EveryGraph(premise.variables, silent_pairs(premise))
    fits = analyse(premise)
    assert fits.marks == world.marks(world.fitting(premise))
    claim = Claim(Relation.CAUSE, b, c, negated=not causes)
    evidence = fits.evidence(claim)
    assert evidence.verdict is Verdict.ALWAYS
    check_evidence(world, premise, claim, evidence)
    assert rule in [step.rule for step in evidence.derivation.steps]


def test_rule_8():
    # Its smallest graphs are too dense to list, so the solver for open premises is the reference.
    premise = closed("F>E F>D D>B D>A B>E C>E C>B F>C A>C A>E")
    fits = analyse(premise)
    assert fits.marks == analyse(as_open(premise)).marks
    steps = fits.evidence(Claim(Relation.CAUSE, "A", "E")).derivation.steps
    assert (steps[-1].rule, steps[-1].finding) == (8, Claim(Relation.CAUSE, "A", "E"))


def test_a_cause_with_no_directed_path():
    premise = closed("X>A X>B A>Y B>Y")
    evidence = analyse(premise).evidence(Claim(Relation.CAUSE, "X", "Y"))
    assert evidence.verdict is Verdict.ALWAYS
    assert evidence.derivation.paths == (("X", "A", "Y"), ("X", "B", "Y"))


def test_an_instrument_is_inseparable_from_an_outcome_that_it_has_no_edge_to():
    premise = closed("Z>X X>Y X=Y")
    assert not any(isinstance(statement, Independence) for statement in premise.statements)
    known = Claim(Relation.DIRECT_CAUSE, "Z", "Y", negated=True), Claim(Relation.CAUSE, "Z", "Y")
    premise = replace(premise, statements=(*premise.statements, *known, Link("Z", "Y", True)))
    assert analyse(premise).verdict(Link("X", "Y")) is Verdict.ALWAYS


@pytest.mark.parametrize(
    "graph",
    [
        "X=A A=B B=Y A>Y B>X",
        "X=A A=B B=Y A>Y B>X W>X",
        "W>Z V>Z Z>X X>Y X=Y",
    ],
)
def test_inducing_paths(graph):
    premise = closed(graph)
    check_everything(Random(0), EveryGraph(premise.variables, silent_pairs(premise)), premise)


def test_two_edges_that_could_each_be_confounded_cannot_both_be():
    premise = closed("B>A B>C")
    assert analyse(premise).graph.possible_links == (("A", "B"), ("B", "C"))
    premise = replace(premise, statements=(*premise.statements, Link("A", "B")))
    assert analyse(premise).verdict(Link("B", "C")) is Verdict.NEVER
