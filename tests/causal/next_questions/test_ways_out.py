from dataclasses import replace

import pytest

from pcsubq import Dependence, Independence, LimitError, Premise
from pcsubq.causal.engine.sentences import group_by_sentence, statements_of
from pcsubq.causal.next_questions import ways_out as module
from pcsubq.causal.next_questions.ways_out import ways_out
from tests.causal.hidden_support import every_graph, random_knowledge
from tests.causal.next_questions.support import every_kind, minimal, observed, problems
from tests.causal.support import random_claim
from tests.support.every_graph import share, subsets


def with_errors(rng, premise):
    """A few random statements more, and some of them all from one study."""
    said = list(premise.statements[:7])
    for _ in range(rng.randint(1, 3)):
        x, y, *others = rng.sample(observed(premise), rng.randint(2, 3))
        said.append(rng.choice([Independence, Dependence])(x, y, tuple(others)))
    said.append(random_knowledge(rng, premise.variables, premise.unobserved))
    studies = (replace(each, source=f"Study {rng.randrange(12)}") for each in said)
    return replace(premise, statements=tuple(studies))


@every_kind
def test_the_ways_out_and_their_verdicts_on_four_variables(kind, monkeypatch):
    monkeypatch.setattr(module, "MAX_WAYS_OUT", 1000)
    clashes = 0
    for rng, premise, _, whole in problems(kind, 25):
        world, premise = every_graph(premise.variables), with_errors(rng, premise)
        sentences = dict(enumerate(group_by_sentence(premise.statements)))
        left = {}
        for dropped in subsets(list(sentences)):
            rest = statements_of(
                each for number, each in sentences.items() if number not in dropped
            )
            graphs = world.fitting(replace(premise, statements=rest))
            if graphs := graphs & whole if premise.graph else graphs:
                left[dropped] = graphs
        if () in left:
            continue
        clashes += 1
        question = random_claim(rng, premise.variables)
        found = ways_out(premise, question, seconds=60)
        assert found.complete
        assert [len(way.drop) for way in found.items] == sorted(map(len, minimal(left))), premise
        assert {
            (tuple(each[0].source for each in way.drop), way.verdict) for way in found.items
        } == {
            (
                tuple(sentences[n][0].source for n in dropped),
                share(left[dropped], world.where(question)),
            )
            for dropped in minimal(left)
        }
    assert clashes > 5


def test_two_studies_that_agree_must_both_go():
    said = [Dependence("A", "B", source=name) for name in ("One", "Two")]
    found = ways_out(Premise(("A", "B"), (*said, Independence("A", "B", source="Three"))))
    assert [[each[0].source for each in way.drop] for way in found.items] == [
        ["Three"],
        ["One", "Two"],
    ]


def test_a_search_that_is_cut_short_says_so():
    said = [kind("A", name) for name in "BCDEF" for kind in (Dependence, Independence)]
    premise = Premise(tuple("ABCDEF"), tuple(said))
    found = ways_out(premise)
    assert (len(found.items), found.complete, found.limit) == (module.MAX_WAYS_OUT, False, None)
    with pytest.raises(LimitError):
        ways_out(premise, seconds=0).known()
