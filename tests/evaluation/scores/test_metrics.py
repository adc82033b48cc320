"""The score functions, against scikit-learn and against plain resampling."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from sklearn import metrics

from pcsubq.causal.graphs.graph import Graph
from pcsubq.evaluation.scores.bootstrap import differences, intervals
from pcsubq.evaluation.scores.graph_scores import hamming_distance, score_graphs
from pcsubq.evaluation.scores.metrics import Confusion, share_true
from pcsubq.evaluation.scores.rules import LEAST_PREMISES

NO_ANSWER = -1  # to scikit-learn, a third class
ANSWERS = st.lists(st.tuples(st.integers(0, 1), st.sampled_from([0, 1, None])), min_size=1)


@given(ANSWERS)
@hypothesis_settings(max_examples=40)
def test_scores_agree_with_scikit_learn(answers):
    labels = [label for label, _ in answers]
    predictions = [NO_ANSWER if said is None else said for _, said in answers]
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        labels, predictions, labels=[1], average="micro", zero_division=np.nan
    )
    opposite = [1 - label if said is None else said for label, said in answers]
    counts = Confusion.of(answers)
    assert counts.accuracy == pytest.approx(metrics.accuracy_score(labels, predictions))
    assert counts.precision == (None if np.isnan(precision) else pytest.approx(precision))
    assert counts.recall == (None if np.isnan(recall) else pytest.approx(recall))
    assert counts.f1 == (pytest.approx(f1) if any(labels) else None)
    worst = pytest.approx(metrics.f1_score(labels, opposite)) if any(labels) else None
    assert counts.f1_at_worst == worst


@given(ANSWERS, st.integers(0, 1))
def test_an_unusable_answer_gains_nothing_over_the_right_one_or_a_plain_0(answers, label):
    silent = Confusion.of([*answers, (label, None)])
    for said in (0, 1):
        spoken = Confusion.of([*answers, (label, said)])
        scores = ["accuracy", "recall", "f1_at_worst"] + ["precision", "f1"] * (said in (0, label))
        for name in scores:
            assert (getattr(silent, name) or 0) <= (getattr(spoken, name) or 0)


def test_an_unreadable_negative_is_no_false_positive():
    counts = Confusion.of([(1, 1)] * 5 + [(0, None)] * 3)
    assert (counts.precision, counts.accuracy) == (1, 5 / 8)


def test_silence_earns_nothing():
    counts = Confusion.of([(0, None)] * 85 + [(1, None)] * 15)
    assert (counts.rows, counts.accuracy, counts.f1) == (100, 0, 0)


def test_null_grades_are_left_out():
    assert share_true([(True, 3), (False, 1), (None, 50)]) == 0.75
    assert share_true([(None, 5)]) is None


def random_premises(seed, count=21):
    random = np.random.default_rng(seed)
    return [Confusion(*map(int, random.integers(0, (9, 5, 5, 40)) + 1)) for _ in range(count)]


def pooled(premises, picks):
    return Confusion(*np.array(premises)[picks].sum(axis=0))


def test_intervals_match_drawing_premises_one_by_one():
    premises = random_premises(1) + [Confusion(3, 0, 0, 9)] * 6
    draws = np.random.default_rng(2).integers(0, len(premises), (4000, len(premises)))
    resamples = [pooled(premises, picks) for picks in draws]
    f1, accuracy = intervals(Counter(premises))
    assert f1 == pytest.approx(np.quantile([r.f1 for r in resamples], [0.025, 0.975]), abs=0.01)
    expected = np.quantile([r.accuracy for r in resamples], [0.025, 0.975])
    assert accuracy == pytest.approx(expected, abs=0.01)


def test_rows_that_fail_together_widen_the_interval():
    together = Counter({Confusion(0, 0, 0, 50): 10, Confusion(0, 50, 0, 0): 10})
    apart = Counter({Confusion(0, 0, 0, 1): 500, Confusion(0, 1, 0, 0): 500})
    assert np.ptp(intervals(together)[1]) > 5 * np.ptp(intervals(apart)[1])


def test_too_few_premises_give_no_interval_and_no_p_value():
    for count in (2, LEAST_PREMISES - 1, LEAST_PREMISES):
        first, second = random_premises(1, count), random_premises(2, count)
        gap, _ = differences(Counter(zip(first, second, strict=True)))
        given = [
            each is not None for each in (*intervals(Counter(first)), gap.interval, gap.p_value)
        ]
        assert given == [count == LEAST_PREMISES] * 4
        assert gap.value is not None


def test_no_interval_with_no_spread_or_no_positive():
    perfect = Counter(Confusion(n, 0, 0, 9) for n in range(1, 40))
    assert intervals(perfect) == (None, None)
    assert intervals(Counter(Confusion(0, n, 0, 9) for n in range(40)))[0] is None
    assert intervals(Counter()) == (None, None)


def test_pairing_finds_a_small_steady_gain_that_the_intervals_hide():
    worse = random_premises(3)
    better = [Confusion(tp + 1, fp, fn - 1, tn) for tp, fp, fn, tn, _ in worse]
    assert intervals(Counter(better))[1][0] < intervals(Counter(worse))[1][1]
    f1, accuracy = differences(Counter(zip(better, worse, strict=True)))
    everything = np.arange(21)
    assert f1.value == pytest.approx(pooled(better, everything).f1 - pooled(worse, everything).f1)
    assert accuracy.interval[0] > 0
    assert accuracy.p_value < 0.01


def test_a_run_does_not_differ_from_itself():
    f1, _ = differences(Counter((counts, counts) for counts in random_premises(4)))
    assert (f1.value, f1.interval, f1.p_value) == (0, None, None)


NAMES = ("A", "B", "C", "D")
PAIRS = [(a, b) for a in NAMES for b in NAMES if a < b]
MARKS = st.lists(st.sampled_from(" -<>"), min_size=6, max_size=6)


def graph_from(marks, flip=1):
    marked = list(zip(PAIRS, marks, strict=True))
    arrows = tuple(pair[:: 1 if mark == ">" else -1] for pair, mark in marked if mark in "<>")
    return Graph(NAMES, arrows, tuple(pair[::flip] for pair, mark in marked if mark == "-"))


@given(MARKS, MARKS)
def test_hamming_distance_counts_the_pairs_that_differ(one, other):
    expected = sum(a != b for a, b in zip(one, other, strict=True))
    assert hamming_distance(graph_from(one), graph_from(other, flip=-1)) == expected


def test_graph_scores_pool_edges_and_count_an_unreadable_graph_as_empty():
    truth = graph_from(">>-   ")
    scores = score_graphs([(truth, truth), (graph_from("><  - "), truth), (None, truth)])
    assert (scores.premises, scores.unreadable) == (3, 1)
    assert scores.exact_match == pytest.approx(1 / 3)
    assert scores.hamming_distance == pytest.approx((0 + 3 + 3) / 3)
    assert scores.skeleton_f1 == pytest.approx(2 * 5 / (2 * 5 + 1 + 4))
    assert scores.arrows_f1 == pytest.approx(2 * 3 / (2 * 3 + 1 + 3))


def test_an_unreadable_graph_does_not_match_an_empty_one():
    assert score_graphs([(None, Graph(NAMES))]).exact_match == 0
