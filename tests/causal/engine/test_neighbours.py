from itertools import product

import pytest

from pcsubq.causal.engine.open.neighbours import Neighbours
from tests.causal.hidden_support import every_graph
from tests.causal.next_questions.support import problems


def differing_at(world, graph, a, b):
    """The graphs that are the same as this one on every pair but a and b."""
    arrows, links = (set(edges) - {(a, b), (b, a)} for edges in (graph.directed, graph.links))
    ways = product([(), [(a, b)], [(b, a)]], [(), [(a, b)]])
    return [world.only(arrows.union(arrow), links.union(link)) for arrow, link in ways]


@pytest.mark.parametrize("reading", ["hidden causes", "none hidden"])
@pytest.mark.parametrize("shape", ["open", "open with an unobserved"])
def test_the_neighbours_are_just_those_that_fit(shape, reading):
    count = 0
    for _, premise, fits, graphs in problems(f"{shape}, {reading}", 25):
        world, numbering = every_graph(premise.variables), fits.numbering
        graph = fits.member.named(numbering.names)
        around = Neighbours(numbering, numbering.statements(premise.statements)).around(fits.member)
        found = [each.named(numbering.names) for each in around]
        close = {each for pair in world.pairs for each in differing_at(world, graph, *pair)}
        close.remove(world.only(graph.directed, graph.links))
        assert sorted(world.only(each.directed, each.links) for each in found) == sorted(
            each for each in close if each & graphs
        ), premise
        count += len(found)
    assert count
