"""Each way in which a verdict is withheld, on graphs that are put in by hand or on a table."""

from dataclasses import replace

import numpy as np
import pytest

from pcsubq import Relation, discover
from pcsubq.causal.graphs.numbering import Goal
from pcsubq.tables.independence import IndependenceTester
from pcsubq.tables.search.boss import OrderedDag
from pcsubq.tables.search.fitting import Fit, Fits
from pcsubq.tables.verdicts.premises import firm_premise
from pcsubq.tables.verdicts.vote import Discovery
from tests.tables.support import background, data_of, linear

DATA = data_of(linear("AC BC CD"))
Y = OrderedDag((0, 1, 2, 3), (0, 0, 0b011, 0b100))
SHIELDED = OrderedDag((0, 1, 2, 3), (0, 0b001, 0b011, 0b100))  # It leaves every direction open.
C_CAUSES_D, C_CAUSES_A, A_CAUSES_B = (
    Goal(Relation.CAUSE, *ends) for ends in ((2, 3), (2, 0), (0, 1))
)
BEST = Fit(Y, Y, (), ())


def finding(goal, agreeing, rivals=0, best=BEST):
    resampled = [Y] * agreeing + [SHIELDED] * (40 - agreeing)
    fits = Fits(best, [], resampled, [Y] * (200 - rivals) + [SHIELDED] * rivals, rare=0)
    return Discovery(DATA, IndependenceTester(DATA), background("ABCD"), fits).finding(goal)


@pytest.mark.parametrize(
    ("goal", "agreeing", "rivals", "verdict", "obstacle"),
    [
        (C_CAUSES_D, 32, 3, "always", None),
        (C_CAUSES_D, 31, 0, "sometimes", "resamples_waver"),
        (C_CAUSES_D, 38, 4, "sometimes", "rivals"),
        (C_CAUSES_D, 39, 20, "always", None),
        (C_CAUSES_A, 31, 0, "sometimes", "resamples_waver"),
        (A_CAUSES_B, 24, 0, "never", None),
        (A_CAUSES_B.denial(), 24, 0, "always", None),
        (A_CAUSES_B, 23, 0, "sometimes", "resamples_waver"),
        (A_CAUSES_B, 24, 4, "sometimes", "rivals"),
    ],
)
def test_what_it_takes_to_settle(goal, agreeing, rivals, verdict, obstacle):
    found = finding(goal, agreeing, rivals)
    assert (found.verdict, found.obstacle) == (verdict, obstacle)


def test_a_failed_check_outweighs_every_resample():
    assert finding(C_CAUSES_D, 40, best=replace(BEST, checked=SHIELDED)).basis == "failed_check"


def test_a_model_that_is_plainly_wrong_needs_more_agreement():
    misfit = replace(BEST, rejected=(IndependenceTester(DATA).test(2, 3, 0),))
    assert [finding(C_CAUSES_D, n, best=misfit).verdict for n in (35, 36)] == [
        "sometimes",
        "always",
    ]


def test_a_rare_cause_is_never_ruled_out_but_spoils_no_other_verdict():
    table = linear("AC BC CD", seed=1) | {"R": np.random.default_rng(0).random(1000) < 0.02}
    answer = discover(table, "Does R cause A?")
    assert (answer.verdict, "could go unseen" in str(answer)) == ("sometimes", True)
    assert discover(table, "Does A cause R?").verdict == "never"
    assert discover(table, "Does C cause D?").verdict == "always"
    assert "R " not in answer.premise().split(".", 1)[1]


@pytest.mark.parametrize(
    ("rows", "share", "verdict"),
    [(500, 0.1, "sometimes"), (500, 0.5, "never"), (5000, 0.1, "never")],
)
def test_a_category_with_no_edge_needs_enough_rows_of_its_levels(rows, share, verdict):
    table = linear("AB BC", rows, seed=1) | {"R": np.random.default_rng(0).random(rows) < share}
    answer = discover(table, "Does R cause A?")
    assert answer.verdict == verdict
    assert ("No effect of R was found" in str(answer)) == (verdict == "sometimes")


@pytest.mark.parametrize(("excess", "verdict"), [(0, "never"), (17, "sometimes")])
def test_two_categories_are_unrelated_only_if_they_pass_their_own_test(excess, verdict):
    cells = np.repeat(range(4), [250 + excess, 250 - excess, 250 - excess, 250 + excess])
    data = data_of(linear("CD") | {"A": cells // 2, "B": cells % 2})
    apart = OrderedDag((0, 1, 2, 3), (0, 0, 0, 0b100))
    fits = Fits(Fit(apart, apart, (), ()), [], [apart] * 40, [apart] * 200, rare=0)
    discovery = Discovery(data, IndependenceTester(data), background("ABCD"), fits)
    assert discovery.verdict(A_CAUSES_B) == verdict
    named = {name for each in firm_premise(discovery).statements for name in (each.x, each.y)}
    assert ("A" in named) == (verdict == "never")
