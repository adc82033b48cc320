"""From text to verdict, on problems with known answers."""

import csv
import json
from functools import cache

import pytest

from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.language.reader import read_hypothesis, read_premise, split_problem
from tests.support.shared import shared_cases, shared_file


def test_problems_that_other_implementations_get_wrong():
    for case in shared_cases("logic"):
        reading = read_premise(case["premise"], hidden_causes=False)
        try:
            fits = analyse(reading.premise)
        except Contradiction as error:
            assert all(s.source in case["premise"] for s in error.clash.statements)
            verdict = None
        else:
            verdict = fits.verdict(read_hypothesis(case["hypothesis"], reading))
        assert verdict == case["verdict"], case["fault"]


@pytest.mark.parametrize("name", ["v1_test.csv", "v2_test.csv"])
def test_corr2cause_is_contradicted_on_exactly_its_wrong_rows(name):
    wrong = json.loads(shared_file("corr2cause/wrong_labels.json").read_text(encoding="utf-8"))
    fits_of = cache(analyse)
    differing = []
    with shared_file(f"corr2cause/{name}").open(encoding="utf-8", newline="") as file:
        for index, row in enumerate(csv.DictReader(file)):
            premise, hypothesis = split_problem(row["input"])
            reading = read_premise(premise)
            claim = read_hypothesis(hypothesis, reading, benchmark=True)
            if fits_of(reading.premise).verdict(claim).label != int(row["label"]):
                differing.append(index)
    assert differing == wrong[name]
