"""A chain outside causality: the shortest route in a road map, as two graded subquestions.

python examples/shortest_paths.py hf/HuggingFaceTB/SmolLM2-360M-Instruct
python examples/shortest_paths.py server/NAME http://localhost:8000/v1
"""

import asyncio
import re
import sys

import networkx as nx

from pcsubq import Chain, Given, ModelSettings, Step, connect


def trip(roads, start, goal):
    """A problem. Its roads are written "A-B 3, B-C 1", and the steps get them as a graph."""
    graph = nx.Graph()
    for a, b, length in re.findall(r"(\w+)-(\w+) (\d+)", roads):
        graph.add_edge(a, b, weight=int(length))
    return {"roads": Given(roads, graph), "start": start, "goal": goal}


EXAMPLES = [trip("A-B 4, A-C 1, B-C 2", "A", "B"), trip("A-B 2, B-C 2, C-D 3, A-D 9", "B", "D")]


class Distances(Step):
    """It doesn't depend on the goal, so all trips from one start share its call."""

    name = "distances"
    title = "Find the distance to each town"
    instruction = "Settle the nearest town, again and again. Write each distance as A=0."
    question = "Roads: {{roads}}\nHow far is each town from {{start}}?"
    examples = EXAMPLES

    def solve(self, roads, start):
        return frozenset(nx.single_source_dijkstra_path_length(roads, start).items())

    def narrate(self, roads, start):
        lengths, routes = nx.single_source_dijkstra(roads, start)
        return "\n".join(f"Settle {t} at {lengths[t]}, by {'-'.join(routes[t])}." for t in lengths)

    def read(self, answer, known):
        # All of the answer or none of it: where this gives None, the model is asked again.
        found = [re.fullmatch(r"(\w+) ?= ?(\d+)\.?", part.strip()) for part in answer.split(",")]
        return frozenset((each[1], int(each[2])) for each in found) if all(found) else None

    def write(self, answer):
        return ", ".join(f"{town}={length}" for town, length in sorted(answer))


class Route(Step):
    name = "route"
    title = "Walk back from the goal"
    instruction = (
        "From the goal, step back to the first neighbour, by name, whose distance plus the road "
        "gives this town's distance. Write the route from its start, as A-B-C."
    )
    question = "Roads: {{roads}}\nDistances: {{distances}}\nWhich route leads to {{goal}}?"
    examples = EXAMPLES

    def solve(self, roads, distances, goal):
        far, route = dict(distances), [goal]
        while here := far.get(route[0]):
            roads_in = roads.adj[route[0]].items()
            before = [town for town, road in roads_in if far.get(town) == here - road["weight"]]
            if not before:
                return None  # the model's distances lead nowhere
            route.insert(0, min(before))
        return "-".join(route)

    def narrate(self, roads, distances, goal):
        towns = (self.solve(roads, distances, goal) or "").split("-")[::-1]
        return " ".join(f"Before {a} comes {b}." for a, b in nx.utils.pairwise(towns))

    def read(self, answer, known):
        route = re.fullmatch(r"(\w+(?:-\w+)+)\.?", answer)
        return route and route[1]


SHORTEST_PATH = Chain("shortest-path", [Distances(), Route()])
ROADS = "A-B 5, A-C 2, B-C 1, B-D 3, C-E 8, D-E 1"


async def main(model, base_url=None):
    async with connect(ModelSettings(model, base_url)) as session:
        for goal in "BDE":
            for step in await SHORTEST_PATH.run(trip(ROADS, "A", goal), session):
                print(f"To {goal}. {step.title}: {step.answer!r}")
                print(f"  follows: {step.follows}, correct: {step.correct}")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
