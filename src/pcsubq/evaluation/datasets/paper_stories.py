"""The two natural stories on which the paper shows PC-SubQ (its Tables 14 and 15).

The problems are those of Jin et al. (2024). The first is set in Corr2Cause's template, and the
second is retold here, open as the original is.
"""

from typing import NamedTuple


class Story(NamedTuple):
    premise: str
    hypothesis: str
    closed: bool
    label: int


PAPER_STORIES = (
    Story(
        "Suppose there is a closed system of 2 variables, ice cream sales and swimming pool "
        "attendance. All the statistical relations among these 2 variables are as follows: "
        "ice cream sales correlate with swimming pool attendance.",
        "Ice cream sales directly affect swimming pool attendance.",
        closed=True,
        label=0,
    ),
    Story(
        "There are three factors: eating junk food, obesity and watching television. Obesity "
        "correlates with eating junk food and with watching television, but eating junk food is "
        "independent of watching television.",
        "Eating junk food directly affects obesity.",
        closed=False,
        label=1,
    ),
)
