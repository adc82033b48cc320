from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcsubq.errors import InputError
from pcsubq.evaluation.datasets.named import ListDataset
from pcsubq.evaluation.datasets.row import Row
from pcsubq.evaluation.datasets.sampling import sample

ROWS = [Row(i, f"premise {i * i // 9000}", f"claim {i}", int(i % 7 == 0)) for i in range(300)]
DATASET = ListDataset("rows", ROWS)


@given(st.integers(1, 299), st.integers())
def test_a_sample_has_its_size_and_each_stratum_s_share(size, seed):
    rows = list(sample(DATASET, size, seed))
    assert len(rows) == size
    assert rows == [ROWS[index] for index in sorted({row.index for row in rows})]
    for stratum in (lambda row: row.label, lambda row: (row.label, row.premise)):
        drawn = Counter(map(stratum, rows))
        for key, count in Counter(map(stratum, ROWS)).items():
            assert abs(drawn[key] - count * size / 300) < 1


def test_the_seed_picks_the_sample():
    assert list(sample(DATASET, 30, 1)) == list(sample(DATASET, "30", 1))
    assert list(sample(DATASET, 30, 1)) != list(sample(DATASET, 30, 2))
    assert list(sample(DATASET, 30, 1)) != list(sample(DATASET, 30, -1))


def test_a_seed_picks_the_same_rows_in_every_release():
    """A run folder records only the seed, so a change here would mix two samples on resuming."""
    assert [row.index for row in sample(DATASET, 5, 0)] == [27, 31, 194, 239, 273]


def test_every_row_is_as_likely_as_any_other():
    drawn = Counter(row.index for seed in range(300) for row in sample(DATASET, 100, seed))
    assert len(drawn) == 300
    assert min(drawn.values()) > 65
    assert max(drawn.values()) < 135


def test_shares_and_limits_past_the_end():
    assert len(sample(DATASET, "20%", 0)) == 60
    assert len(sample(DATASET, "0.01%", 0)) == 1
    assert sample(DATASET, 5000, 0) is DATASET


@pytest.mark.parametrize("limit", [0, -3, "0.2", "120%", "0%", "many", ""])
def test_a_limit_that_means_nothing_is_refused(limit):
    with pytest.raises(InputError, match="limit="):
        sample(DATASET, limit, 0)


def test_the_forms_of_a_story_are_drawn_together():
    forms = ("sensible", "defiant", "letters")
    rows = [
        Row(i, f"p{i}", "h", i // 3 % 2, story=f"s{i // 3}", form=forms[i % 3]) for i in range(90)
    ]
    drawn = sample(ListDataset("stories", rows), 30, 0)
    assert list(Counter(row.story for row in drawn).values()) == [3] * 10
    assert sum(row.label for row in drawn) == 15
