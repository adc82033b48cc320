"""Tetrad's graph text, which causal-learn prints too, and its knowledge file."""

import re
from itertools import permutations

from pcsubq.language.doubts.doubt import quote
from pcsubq.language.grammar.clauses import Clause, Complete, Drawing, Timeline
from pcsubq.language.grammar.printouts.format import Format, chain, end_of, group, unclear, whole

_GRAPH = (
    r"Graph Nodes:\s*(.*)\s*Graph Edges:((?:\s*\d+\. .*)*)"
    r"(?:\s*Graph Attributes:(?:\s*\w+: [-\d.eE]+)*)?"
)
_EDGE = r"\d+\. (\S.*?) ([<o-]-[>o-]) (\S.*?)(?: (?:dd|nl|pd|pl))*"
_KNOWLEDGE = (
    r"/knowledge(?:\s*addtemporal(?:\s*[\r\n]\d+[*-]?(?:[ \t].*)?)*)?"
    r"(?:\s*(?:forbiddirect|requiredirect)(?:\s*[\r\n]\S+[ \t]+\S+(?=[ \t]*(?:[\r\n]|$)))*)*"
)


def _graph(text: str) -> tuple[Clause, ...]:
    if not (found := re.match(_GRAPH, text)):
        raise unclear('Its line of nodes is not followed by "Graph Edges:".')
    # Tetrad puts a latent node in brackets.
    listed = [name.strip() for name in re.split(r"[;,]", found[1])]
    nodes = {re.sub(r"^\((.+)\)$", r"\1", name): name.startswith("(") for name in listed}
    edges = []
    for line in filter(None, map(str.strip, found[2].splitlines())):
        if not (edge := re.fullmatch(_EDGE, line)):
            raise unclear(f"{quote(line)} is not an edge.")
        edges.append(edge.groups())
    signs = {sign for _, sign, _ in edges}
    kind = Complete.CPDAG if "---" in signs else Complete.DAG
    if any("o" in sign for sign in signs):
        kind = Complete.PAG
    elif "<->" in signs:
        lines = [f'"{a}" {sign.replace("--", "-")} "{b}"' for a, sign, b in edges]
        body = "; ".join([*(f'"{name}"' for name in nodes), *lines])
        reason = "It may be a DAG with hidden common causes, or a PAG."
        raise unclear(reason, f"dag {{ {body} }}", f"pag {{ {body} }}")
    return whole(kind, nodes, [chain([a], sign, [b]) for a, sign, b in edges])


def _knowledge(text: str) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    section = ""
    for first, *names in filter(None, map(str.split, text.splitlines())):
        if not (names or first[0].isdigit()):
            section = first
        elif section == "addtemporal" and re.fullmatch(r"\d{1,4}\*?", first):
            clauses.append(Timeline(stages=(group(names),), tier=int(first.rstrip("*"))))
            if first.endswith("*"):  # No edge may join two variables of a starred tier.
                within = tuple(chain([a], "->", [b]) for a, b in permutations(names, 2))
                clauses.append(Drawing(chains=within, denied=True, labelled=True))
        elif section in ("forbiddirect", "requiredirect"):
            edge, denied = chain([first], "->", names), section == "forbiddirect"
            clauses.append(Drawing(chains=(edge,), denied=denied, labelled=True))
        else:
            raise unclear(f"Its line {quote(' '.join([first, *names]))} is not read.")
    return tuple(clauses)


GRAPH = Format(r"Graph Nodes:", end_of(_GRAPH), _graph)
KNOWLEDGE = Format(r"/knowledge\b", end_of(_KNOWLEDGE), _knowledge)
