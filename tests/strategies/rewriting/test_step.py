import re

import pytest

from pcsubq.language.reader import read_hypothesis, read_premise
from pcsubq.strategies.rewriting.step import RewriteSentences

WORDINGS = re.findall(
    r"\b(?:A|Does A|Do A|Mites) (?!strict|hypo)[\w ]+[.?]", RewriteSentences.instruction
)


@pytest.mark.parametrize("wording", WORDINGS)
def test_the_grammar_reads_each_wording_that_a_model_is_shown(wording):
    if wording.endswith("?"):
        assert read_hypothesis(wording, read_premise("A correlates with B.")).names == ("A", "B")
    else:
        assert read_premise(wording).premise.statements
