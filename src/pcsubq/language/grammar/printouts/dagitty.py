"""dagitty's text, and the plain part of Graphviz's DOT, which it is modelled on."""

import re
from dataclasses import dataclass, field

from pcsubq.language.doubts.doubt import quote
from pcsubq.language.grammar.clauses import Chain, Clause, Complete
from pcsubq.language.grammar.printouts.format import Format, chain, unclear, whole

_QUOTED = r'"(?:\\"|[^"])*"'
_PIECE = rf'{_QUOTED}|\[(?:{_QUOTED}|[^]["])*\]|[<@]?--?[>@]?|[\w.]+|[^\s,]'
_KINDS = {"dag": Complete.DAG, "digraph": Complete.DAG, "pdag": Complete.CPDAG, "pag": Complete.PAG}

_LATENT = {"latent", "unobserved", "u", "l"}
# These place or mark a node for the user, and say nothing of the graph.
_LAYOUT = {"pos", "exposure", "e", "outcome", "o", "adjusted", "a"}


@dataclass
class _Braces:
    """What has been read inside one pair of braces."""

    nodes: list[str] = field(default_factory=list)
    last: list[str] = field(default_factory=list)  # the last node, or group of them
    sign: str = ""  # an edge that awaits its other end
    ends_an_edge: bool = False


def _end(text: str, start: int) -> int:
    depth = 0
    for piece in re.compile(rf"{_QUOTED}|[{{}}]").finditer(text, start):
        depth += {"{": 1, "}": -1}.get(piece[0], 0)
        if not depth:
            return piece.end()
    return len(text)


def _read(text: str) -> tuple[Clause, ...]:
    kind, _, body = text.partition("{")
    if (kind := kind.split()[0]) not in _KINDS:
        raise unclear("A MAG is not read. Give its PAG, or a DAG with links.")
    nodes: dict[str, bool] = {}
    chains: list[Chain] = []
    open_braces = [_Braces()]
    for piece in re.findall(_PIECE, re.sub(r'\b(?:bb|rankdir)\s*=\s*(?:"[^"]*"|\w+)', "", body)):
        inside = open_braces[-1]
        is_name = (piece[0] == '"' and len(piece) > 1) or re.fullmatch(r"[\w.]+", piece)
        if piece == "{":
            open_braces.append(_Braces())
        elif piece == ";" and not inside.sign:
            inside.last = []
        elif piece[0] == "[" and len(piece) > 1:
            if _is_latent(piece) and not inside.ends_an_edge:
                nodes |= dict.fromkeys(inside.last, True)
        elif "-" in piece and not is_name and inside.last and not inside.sign:
            inside.sign = piece
        elif is_name or (piece == "}" and not inside.sign):
            name = piece[1:-1].replace('\\"', '"') if piece[0] == '"' else piece
            found = [name] if is_name else open_braces.pop().nodes
            if not open_braces:
                return whole(_KINDS[kind], nodes, chains)
            nodes |= {each: nodes.get(each, False) for each in found}
            inside = open_braces[-1]
            if inside.sign:
                chains.append(chain(inside.last, inside.sign, found))
            inside.nodes += found
            inside.last, inside.sign, inside.ends_an_edge = found, "", bool(inside.sign)
        else:
            raise unclear(f"Its {quote(piece)} is not a node or an edge.")
    raise unclear("A brace in it is never closed.")


def _is_latent(attributes: str) -> bool:
    names = set(re.findall(r"\w+", re.sub(rf"=\s*(?:{_QUOTED}|[^,\]]*)", "", attributes)))
    if "possible" in names:
        raise unclear("It has an edge that may be absent, so it is no one graph or class.")
    if unknown := sorted(names - _LATENT - _LAYOUT):
        raise unclear(f"The attribute {quote(unknown[0])} may change what the graph means.")
    return bool(names & _LATENT)


GRAPH = Format(r"\b(?:dag|pdag|pag|mag|digraph(?: \w+)?)\s*\{", _end, _read)
