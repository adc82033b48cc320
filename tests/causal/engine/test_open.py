"""Open premises, against brute force."""

import _thread
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, pairwise, permutations
from random import Random

import pytest

from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.open import solver
from pcsubq.causal.engine.sentences import group_by_sentence, statements_of
from pcsubq.causal.graphs.admg import Admg
from pcsubq.causal.graphs.numbering import Numbering
from pcsubq.causal.graphs.oracle import d_separated
from pcsubq.causal.limits import Deadline
from pcsubq.causal.statements import Claim, Dependence, Independence, Relation, Verdict
from pcsubq.errors import LimitError
from tests.causal import support
from tests.causal.support import letters, sufficient
from tests.support import brute_force

COLLIDER = sufficient(
    letters(4),
    (Dependence("A", "C"), Dependence("B", "C"), Independence("A", "B"), Dependence("C", "D")),
)
LONER = sufficient(letters(4), tuple(Independence("A", other) for other in "BCD"))


def true_premise(rng, variables, count):
    dag = support.random_dag(rng, variables, most_edges=2 * len(variables) - 3)
    statements = (support.random_statement(rng, variables) for _ in range(count))
    return sufficient(
        variables,
        tuple(
            replace(support.true_in(dag, statement), source=rng.choice(["", "", "", "one", "two"]))
            for statement in statements
        ),
    )


@pytest.mark.parametrize(("size", "premises"), [(2, 10), (3, 40), (4, 40), (5, 5)])
def test_verdicts_graph_and_examples(size, premises):
    rng, variables = Random(size), letters(size)
    for _ in range(premises):
        premise = true_premise(rng, variables, rng.randint(8 if size == 5 else 0, 3 * size))
        dags = brute_force.fitting_dags(premise)
        fits = analyse(premise)
        for claim in rng.sample(brute_force.every_claim(variables), 8 * size):
            assert fits.verdict(claim) == brute_force.verdict(dags, claim), (premise, claim)
        assert fits.graph == brute_force.agreement(variables, dags)
        claim = support.random_claim(rng, variables)
        support.check_examples(fits.evidence(claim), claim, dags)


def test_what_forces_a_verdict_is_a_minimal_set_of_whole_sentences():
    rng, variables = Random(0), letters(4)
    sizes = []
    while len(sizes) < 40:
        premise, claim = true_premise(rng, variables, 9), support.random_claim(rng, variables)
        evidence = analyse(premise).evidence(claim)
        if evidence.verdict is Verdict.SOMETIMES:
            assert evidence.forced_by == ()
            continue
        sentences = group_by_sentence(evidence.forced_by)
        assert evidence.minimal
        assert set(sentences) <= set(group_by_sentence(premise.statements))
        for dropped in (None, *sentences):
            rest = sufficient(variables, statements_of(s for s in sentences if s is not dropped))
            verdict = brute_force.verdict(brute_force.fitting_dags(rest), claim)
            assert verdict is (Verdict.SOMETIMES if dropped else evidence.verdict)
        sizes.append(len(sentences))
    assert max(sizes) >= 3


@pytest.mark.parametrize("size", [6, 7])
def test_the_solver_agrees_with_the_search_when_everything_is_stated(size):
    rng, variables = Random(size), letters(size)
    for _ in range(4):
        closed = support.closed_premise(variables, support.random_dag(rng, variables))
        linked = [
            Dependence(x, y, given)
            for x, y in brute_force.silent_pairs(closed)
            for count in range(size - 1)
            for given in combinations(sorted(set(variables) - {x, y}), count)
        ]
        expected = analyse(closed)
        fits = analyse(sufficient(variables, (*closed.statements, *linked)))
        assert fits.graph == expected.graph
        for claim in rng.sample(brute_force.every_claim(variables), 20):
            assert fits.verdict(claim) is expected.verdict(claim)


def test_the_program_means_what_the_definitions_say():
    # The solver is asked directly, since a verdict is often reached by a DAG found earlier.
    rng, variables = Random(0), letters(6)
    numbering, deadline = Numbering(variables), Deadline(60)
    for _ in range(25):
        dag = support.random_dag(rng, variables)
        arrows = [Claim(Relation.DIRECT_CAUSE, *pair) for pair in permutations(variables, 2)]
        others = [support.random_statement(rng, variables) for _ in range(30)]
        true = [support.true_in(dag, statement) for statement in arrows + others]
        pinned = solver.Solver(numbering, [numbering.statements(tuple(true))])
        for claim in (support.random_claim(rng, variables) for _ in range(60)):
            found = pinned.find([numbering.goal(claim)], deadline)
            assert isinstance(found, Admg) == brute_force.holds(dag, claim), (dag, claim)
        false = support.denial(true.pop())
        broken = solver.Solver(numbering, [numbering.statements((*true, false))])
        assert isinstance(broken.find([], deadline), solver.Core)


def test_a_chain_of_colliders_is_not_its_own_support():
    # Given C and D, which have a common cause, nothing else could connect A to B.
    apart = [Independence("A", other) for other in "BCDE"]
    fits = analyse(sufficient(letters(5), (*apart[1:], Dependence("A", "B", ("C", "D")))))
    assert fits.verdict(Claim(Relation.DIRECT_CAUSE, "B", "A")) is Verdict.SOMETIMES
    with pytest.raises(ValueError, match="No causal graph fits"):
        analyse(sufficient(letters(5), (*apart, Dependence("A", "B", ("C", "D")))))


def test_a_shared_ancestor_is_not_a_common_cause():
    chain = Claim(Relation.DIRECT_CAUSE, "A", "B"), Claim(Relation.DIRECT_CAUSE, "B", "C")
    fits = analyse(sufficient(letters(3), (*chain, Independence("A", "C", ("B",)))))
    assert fits.verdict(Claim(Relation.COMMON_CAUSE, "B", "C")) is Verdict.NEVER


def test_examples_have_no_needless_arrows():
    evidence = analyse(sufficient(letters(8), (Dependence("A", "B"),))).evidence(
        Claim(Relation.DIRECT_CAUSE, "A", "B")
    )
    assert evidence.holds_in.directed == (("A", "B"),)


def test_thirty_variables_with_simple_statements():
    names = tuple(f"X{number}" for number in range(30))
    statements = (*(Dependence(a, b) for a, b in pairwise(names)), Independence("X0", "X2"))
    fits = analyse(sufficient(names, statements))
    assert fits.verdict(Claim(Relation.CAUSE, "X1", "X0")) is Verdict.NEVER
    example = fits.evidence(Claim(Relation.CAUSE, "X7", "X20")).holds_in
    assert all(d_separated(example, s.x, s.y) == s.independent for s in statements)


@pytest.mark.parametrize("relation", Relation)
def test_an_easy_never_does_not_stall_among_many_variables(relation):
    names = tuple(f"X{number}" for number in range(25))
    premise = sufficient(names, (Independence("X0", "X1"), Dependence("X0", "X1", ("X2",))))
    evidence = analyse(premise).evidence(Claim(relation, "X0", "X1"))
    can_hold = relation in (Relation.COMMON_EFFECT, Relation.COMMON_CHILD)
    assert evidence.verdict is (Verdict.SOMETIMES if can_hold else Verdict.NEVER)
    assert evidence.minimal


def test_the_whole_graph_of_thirty_variables_that_are_mostly_arrows():
    names = tuple(f"X{number}" for number in range(30))
    arrows = tuple(pairwise(names))
    known = (Claim(Relation.DIRECT_CAUSE, *arrow) for arrow in arrows)
    graph = analyse(sufficient(names, (*known, Independence("X0", "X29", ("X15",))))).graph
    # Any other arrow must go forward, and must not leap over X15.
    sides = {*combinations(names[:16], 2), *combinations(names[15:], 2)}
    assert (graph.directed, set(graph.possible)) == (arrows, sides - set(arrows))


def test_evidence_that_could_not_be_shrunk_in_time_still_suffices(monkeypatch):
    monkeypatch.setattr(solver, "SHRINK_SECONDS", 0)
    evidence = analyse(COLLIDER).evidence(Claim(Relation.CAUSE, "C", "A"))
    assert (evidence.verdict, evidence.minimal) == (Verdict.NEVER, False)
    assert evidence.forced_by == COLLIDER.statements


def test_threads_share_one_premise():
    claims = brute_force.every_claim(COLLIDER.variables)
    dags = brute_force.fitting_dags(COLLIDER)
    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(analyse(COLLIDER).verdict, claims))
    assert verdicts == [brute_force.verdict(dags, claim) for claim in claims]


@pytest.fixture
def endless_question(monkeypatch):
    """A question on LONER whose `never` now waits on a pigeonhole problem, too hard to finish."""
    pigeons = """
        #program common_child(a, b).
        { holds(common_child, a, b) }.
        { in(1..16, 1..15) }.
        :- holds(common_child, a, b), P = 1..16, not in(P, _).
        :- in(P, H), in(Q, H), P < Q.
    """
    program = solver.program
    monkeypatch.setattr(solver, "program", lambda name: program(name) + pigeons)
    return Claim(Relation.COMMON_CHILD, "A", "D")


def test_a_search_that_runs_out_of_time_gives_no_verdict(endless_question):
    fits = analyse(LONER, seconds=1.5)
    with pytest.raises(LimitError, match=r"1\.5 seconds"):
        fits.verdict(endless_question)
    assert fits.verdict(Claim(Relation.CAUSE, "A", "B")) is Verdict.NEVER


def test_ctrl_c_stops_a_search(endless_question):
    fits = analyse(LONER)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        fits.verdict(endless_question)
    assert fits.verdict(Claim(Relation.CAUSE, "A", "B")) is Verdict.NEVER


def test_a_closed_premise_does_not_load_the_solver():
    code = """
import sys
from pcsubq.causal.engine.analysis import analyse
from pcsubq import Assumptions, Claim, Premise, Relation
premise = Premise(("A", "B"), (), True, Assumptions(hidden_causes=False))
analyse(premise).evidence(Claim(Relation.CAUSE, "A", "B"))
sys.exit("clingo" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
