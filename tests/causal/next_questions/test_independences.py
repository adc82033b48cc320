from itertools import combinations

from pcsubq import Dependence, Independence
from pcsubq.causal.next_questions.implied import implied_independences
from tests.causal.hidden_support import check_forcing, every_graph
from tests.causal.next_questions.support import every_kind, minimal, observed, problems
from tests.support.every_graph import share, subsets


@every_kind
def test_every_test_and_the_list_on_four_variables(kind):
    listed = 0
    for rng, premise, fits, graphs in problems(kind, 20):
        world = every_graph(premise.variables)
        implied = {(each.x, each.y): each.given for each in implied_independences(fits)}
        listed += len(implied)
        for x, y in combinations(observed(premise), 2):
            always = []
            for given in subsets(observed(premise, x, y)):
                question = rng.choice([Independence, Dependence])(*rng.sample((x, y), 2), given)
                assert fits.verdict(question) is share(graphs, world.where(question)), premise
                always += [given] * (not graphs & ~world.separated(x, y, given))
            assert implied.pop((x, y), None) in (minimal(always) or [None]), premise
        assert not implied
    assert listed


def test_an_open_premise_quotes_the_sentences_that_force_an_independence():
    forced = 0
    for _, premise, fits, _ in problems("open, hidden causes", 30):
        world = every_graph(premise.variables)
        for question in implied_independences(fits):
            forced += 1
            check_forcing(
                world, premise, fits.evidence(question).forced_by, (), ~world.where(question)
            )
    assert forced
