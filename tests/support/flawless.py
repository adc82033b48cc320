"""A test double that does each step flawlessly, from the prompt's text alone.

It shares no code with pcsubq: it has its own patterns for Corr2Cause's sentences, and it decides
a pair by listing DAGs. Its scores prove the wiring of a chain. They are no model's scores.
"""

import json
import re
from functools import lru_cache
from itertools import combinations, permutations

import networkx as nx

from pcsubq.models.protocol import Reply

HYPOTHESES = {
    "direct cause": r"(\w+) directly (?:affects|causes) (\w+)",
    "mediated": r"(\w+) (?:influences|causes something else which causes|is a cause for) (\w+)",
    "common effect": r"(\w+) and (\w+) together cause|effect\) of (\w+) and (\w+)",
    "common cause": r"(?:both|cause\) of) (\w+) and (\w+)",
}


class Flawless:
    """The double as a `Model`. `alter(prompt, reply)` lets a test put in a slip."""

    def __init__(self, alter=lambda prompt, reply: reply):
        self.alter = alter
        self.requests = []

    async def complete(self, request):
        self.requests.append(request)
        reply = self.alter(request.prompt, flawless_reply(request.prompt))
        return reply if isinstance(reply, Reply) else Reply(reply)


def last_question(prompt):
    return prompt.rpartition("Question: ")[2]


def flawless_reply(prompt):
    question = last_question(prompt)
    answer = next(solve(question) for words, solve in STEPS.items() if words in question)
    if prompt.endswith(("Answer:", "JSON:")):
        return answer
    return f"I worked through it.\nAnswer: {answer}"


def line(question, label):
    return re.search(rf"{label}: (.*)", question)[1]


def variables(question):
    return re.split(", | and ", re.search(r"variables, (.*?)\. All", question)[1])


def independences(question):
    outright = re.findall(r"(\w+) is independent of (\w+)\.", question)
    given = re.findall(r"(\w+) and (\w+) are independent given (.*?)\.", question)
    return [(a, b, []) for a, b in outright] + [
        (a, b, re.split(", | and ", names)) for a, b, names in given
    ]


def links(text):
    return {frozenset(pair) for pair in re.findall(r"\((\w+), (\w+)\)", text)}


def arrows(text):
    return set(re.findall(r"(\w+) -> (\w+)", text))


def paths(text):
    return re.findall(r"\((\w+), (\w+), (\w+)\)", text)


def written(undirected=(), directed=()):
    items = [f"({', '.join(sorted(item))})" for item in undirected]
    return ", ".join(sorted(items + [f"{a} -> {b}" for a, b in directed])) or "None"


def written_paths(found):
    return ", ".join(f"({', '.join(path)})" for path in sorted(found)) or "None"


def with_arrows(undirected, directed):
    return written(undirected - set(map(frozenset, directed)), directed)


def complete(question):
    return {frozenset(pair) for pair in combinations(variables(question), 2)}


def unseparated(edges, question):
    return edges - {frozenset((a, b)) for a, b, _ in independences(question)}


def two_edge_paths(edges):
    graph = nx.Graph(list(map(tuple, edges)))
    return [(a, middle, b) for middle in graph for a, b in combinations(sorted(graph[middle]), 2)]


def open_paths(found, edges):
    return [path for path in found if frozenset(path[::2]) not in edges]


def v_structures(found, question):
    stated = independences(question)
    return {
        (end, middle)
        for a, middle, b in found
        if not any({x, y} == {a, b} and middle in given for x, y, given in stated)
        for end in (a, b)
    }


def rule_one_once(question):
    undirected, directed = links(line(question, "Graph")), arrows(line(question, "Graph"))
    adjacent = undirected | set(map(frozenset, directed))
    new = {
        (middle, b)
        for path in open_paths(paths(line(question, "Paths")), adjacent)
        for a, middle, b in (path, path[::-1])
        if (a, middle) in directed and frozenset((middle, b)) in undirected
    }
    return with_arrows(undirected, directed | new)


def hypothesis(question):
    for relation, pattern in HYPOTHESES.items():
        if found := re.search(pattern, line(question, "Hypothesis")):
            return relation, *filter(None, found.groups())
    raise AssertionError(question)


def drawn(question):
    graph = nx.DiGraph(list(arrows(line(question, "Graph"))))
    relation, a, b = hypothesis(question)
    graph.add_nodes_from((a, b))
    shown = {
        "direct cause": graph.has_edge(a, b),
        "mediated": set(graph.succ[a]) & set(graph.pred[b]),
        "common effect": set(graph.succ[a]) & set(graph.succ[b]),
        "common cause": set(graph.pred[a]) & set(graph.pred[b]),
    }
    return str(int(bool(shown[relation])))


def pattern(question, edges):
    known = set(re.findall(r"know that (\w+) directly causes (\w+)", question))
    colliders = v_structures(open_paths(two_edge_paths(edges), edges), question)
    return with_arrows(edges, colliders | known)


@lru_cache(maxsize=256)
def dags(text):
    """Every way to direct the undirected edges with no cycle and no new v-structure."""
    adjacent = links(text) | set(map(frozenset, arrows(text)))
    start = nx.DiGraph(list(arrows(text)))
    start.add_nodes_from(name for edge in adjacent for name in edge)
    found = [start]
    for edge in sorted(map(sorted, links(text))):
        found = [
            nx.compose(dag, nx.DiGraph([(a, b)]))
            for dag in found
            for a, b in permutations(edge)
            if not nx.has_path(dag, b, a)
            and all(frozenset((a, other)) in adjacent for other in dag.pred[b])
        ]
    return found


def agreed(text):
    return with_arrows(links(text), set.intersection(*(set(dag.edges) for dag in dags(text))))


def fork(dag, a, b):
    """Whether some third variable has paths to a and to b that share only their start."""
    to_a, to_b = (
        nx.ancestors(nx.restricted_view(dag, [other], []), end) for end, other in ((a, b), (b, a))
    )
    return bool(to_a & to_b)


def relations(dag, a, b):
    dag = nx.compose(dag, nx.empty_graph([a, b], nx.DiGraph))
    found = {
        "common effect": fork(dag.reverse(), a, b),
        "common cause": fork(dag, a, b),
        "common child": bool(set(dag.succ[a]) & set(dag.succ[b])),
        "common parent": bool(set(dag.pred[a]) & set(dag.pred[b])),
    }
    for x, y in ((a, b), (b, a)):
        longer = any(step != y and nx.has_path(dag, step, y) for step in dag.succ[x])
        found[f"direct cause {x} -> {y}"] = dag.has_edge(x, y)
        found[f"cause {x} -> {y}"] = nx.has_path(dag, x, y)
        found[f"mediated {x} -> {y}"] = longer
        found[f"only indirect {x} -> {y}"] = longer and not dag.has_edge(x, y)
    return found


@lru_cache(maxsize=4096)
def verdicts(text, a, b):
    each = [relations(dag, a, b) for dag in dags(text)]
    words = {(True,): "always", (False,): "never", (False, True): "sometimes"}
    return {name: words[tuple(sorted({found[name] for found in each}))] for name in each[0]}


def table(question):
    found = verdicts(line(question, "Graph"), *line(question, "Pair").split(" and "))
    return "\n".join(f"{name}: {verdict}" for name, verdict in found.items())


def all_in_one(question):
    relation, a, b = hypothesis(question)
    found = verdicts(pattern(question, unseparated(complete(question), question)), a, b)
    return str(int(found.get(relation, found.get(f"{relation} {a} -> {b}")) == "always"))


def transcript(question):
    text = line(question, "Text")
    opening, closing, rest = re.match(r"(.*?\.) (All .*?:) ?(.*)", text).groups()
    statements = []
    for sentence in re.findall(r"\S.*?\.", rest):
        pair = re.search(r"(\w+) correlates with (\w+)", sentence)
        x, y, given = (*pair.groups(), []) if pair else independences(sentence)[0]
        kind = "dependent" if pair else "independent"
        statements.append({"quote": sentence, "kind": kind, "x": x, "y": y, "given": given})
    reading = {"variables": variables(text), "statements": statements, "complete": closing}
    on_hidden = "rules_out_hidden" if "closed system" in opening else "allows_hidden"
    return json.dumps(reading | {on_hidden: opening, "background": [], "obstacles": []})


def asked(question):
    relation, x, y = hypothesis(question)
    return json.dumps({"kind": relation.replace(" ", "_"), "x": x, "y": y})


def skeleton(question):
    return links(line(question, "Undirected edges"))


STEPS = {
    "join every pair": lambda q: written(complete(q)),
    "Which edges stay": lambda q: written(unseparated(links(line(q, "Edges so far")), q)),
    "Which paths of two edges": lambda q: written_paths(two_edge_paths(skeleton(q))),
    "can be v-structures": lambda q: written_paths(
        open_paths(paths(line(q, "Paths")), skeleton(q))
    ),
    "Which arrows": lambda q: written(directed=v_structures(paths(line(q, "v-structures")), q)),
    "whole graph now": lambda q: with_arrows(skeleton(q), arrows(line(q, "Arrows"))),
    "after this pass": rule_one_once,
    "Do the arrows show it": drawn,
    "Which undirected edges are there": lambda q: written(unseparated(complete(q), q)),
    "with these arrows": lambda q: pattern(q, skeleton(q)),
    "no rule applies": lambda q: agreed(line(q, "Graph")),
    "Which relations hold": table,
    "Must the hypothesis be true": all_in_one,
    "What does the text state": transcript,
    "What does the hypothesis claim": asked,
}
