from itertools import combinations
from random import Random

import pytest

import pcsubq


def premise_of(size, edges):
    names = tuple(f"factor{number}" for number in range(size))
    arrows = Random(size).sample(list(combinations(names, 2)), edges)
    return pcsubq.premise_from_dag(pcsubq.Graph(names, arrows))


@pytest.mark.parametrize("hypothesis", [None, "factor0 causes factor2."])
@pytest.mark.parametrize(("size", "edges"), [(3, 2), (6, 8), (13, 20), (30, 430)])
def test_an_answer_fits_on_a_screen(size, edges, hypothesis):
    answer = pcsubq.ask(premise_of(size, edges), hypothesis)
    lines = str(answer).splitlines()
    assert len(lines) <= 24
    assert max(map(len, lines)) <= 80
    assert answer.assumptions in str(answer)
    assert "Step 1." not in str(answer)


def test_a_cut_is_never_silent_and_can_be_undone():
    answer = pcsubq.ask(premise_of(13, 20), "factor0 causes factor2.")
    assert "`full=True` shows everything" in str(answer)
    whole = answer.to_text(full=True)
    assert "..." not in whole
    assert "Step 3." in whole
    assert all(f"{a} -> {b}" in whole for a, b in answer.graph.directed)


def test_steps_too_long_to_tell_say_so():
    names = [f"X{number}" for number in range(101)]
    data = pcsubq.ask({"variables": names, "closed": True}).to_dict()
    assert "paths of two edges" in data["steps"][0]["reasoning"]
    assert data["pairs"] is None
    assert "`full=True`" in data["notes"][-1]
