import textwrap

import pytest

from pcsubq.language.reader import read_premise

ABSTRACT = (
    "Screen time was positively associated with eye strain (β = 0.21, p < 0.001) and inversely "
    "associated with sleep quality (β = −0.18, p < 0.001). After adjustment for screen time, the "
    "association between eye strain and sleep quality was no longer significant (p = 0.41). Screen "
    "time comes before sleep quality."
)


@pytest.mark.parametrize("margin", range(45, 125, 4))
def test_a_margin_changes_nothing(margin):
    wrapped = textwrap.fill(ABSTRACT, margin)
    assert read_premise(wrapped).premise == read_premise(ABSTRACT).premise
