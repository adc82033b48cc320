"""The plain part of a Mermaid flowchart: nodes, with or without labels, and solid edges."""

import re

from pcsubq.language.doubts.doubt import quote
from pcsubq.language.grammar.clauses import Clause, Complete
from pcsubq.language.grammar.printouts.format import Format, chain, end_of, unclear, whole

_OPENING = r"^(?:```mermaid\s+)?(?:graph|flowchart) (?:LR|RL|TD|TB|BT)\b;?"
# The chart goes on while its lines are indented, or have an edge or a label.
_CHART = rf"(?m){_OPENING}.*(?:[\r\n]+(?:[ \t]+\S.*|.*(?:--|-\.|==|\[).*))*(?:\s*```)?"
_LABEL = r'"[^"#<]+"|[\w ]+'  # Mermaid gives "#" and "<" in a label meanings of their own.
_NODE = re.compile(rf"(\w+)(?:\[({_LABEL})\]|\(({_LABEL})\))?")


def _read(text: str) -> tuple[Clause, ...]:
    labels: dict[str, str] = {}
    edges: list[tuple[str, str, str]] = []
    for line in filter(str.strip, re.split(r"[;\r\n]", re.sub(_OPENING, "", text).rstrip("`"))):
        parts = re.split(r"\s*(-->|---)\s*", line.strip())
        ids = []
        for part in parts[::2]:
            if not (node := _NODE.fullmatch(part)):
                raise unclear(f"Its line {quote(line)} is not made of nodes and solid edges.")
            ids.append(node[1])
            labels[node[1]] = (node[2] or node[3] or labels.get(node[1], node[1])).strip('" ')
        edges += zip(ids, parts[1::2], ids[1:], strict=False)
    if len(set(labels.values())) < len(labels):
        raise unclear("Two of its nodes have the same label.")
    kind = Complete.CPDAG if any(sign == "---" for _, sign, _ in edges) else Complete.DAG
    chains = [chain([labels[a]], sign, [labels[b]]) for a, sign, b in edges]
    return whole(kind, dict.fromkeys(labels.values(), False), chains)


GRAPH = Format(_OPENING, end_of(_CHART), _read)
