"""The sentences that are marked for a verdict must force it by themselves."""

from dataclasses import replace
from itertools import combinations

from pcsubq import Independence, Mark, PagEdge, ask
from pcsubq.api.forcing import grounds_of_verdict
from tests.support.runs import generated_rows


def test_in_a_closed_premise_they_force_it_with_the_pairs_that_are_never_independent():
    settled = shortened = 0
    for row in generated_rows(24):
        answer = ask(row["premise"], row["hypothesis"])
        grounds, premise = grounds_of_verdict(answer), answer.exact.as_read.premise
        if answer.verdict == "sometimes":
            assert grounds == ([], False)
            continue
        kept = [each for each in premise.statements if each.span in grounds.spans]
        apart = {frozenset(s.names[:2]) for s in premise.statements if isinstance(s, Independence)}
        pairs = [
            pair for pair in combinations(premise.variables, 2) if frozenset(pair) not in apart
        ]
        edges = [PagEdge(*pair, Mark.CIRCLE, Mark.CIRCLE) for pair in pairs] * grounds.completeness
        alone = replace(premise, statements=(*kept, *edges), closed=False)
        assert ask(alone, answer.exact.hypothesis).verdict == answer.verdict
        settled += 1
        shortened += len(kept) < len(premise.statements)
    assert shortened == settled > 10
