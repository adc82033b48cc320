"""Packs a strategy's traces for the page, which unpacks them only when they are looked at."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable
from typing import Any

from pcsubq.causal.graphs.graph import Graph
from pcsubq.errors import LimitError
from pcsubq.evaluation.runs.result import Trace
from pcsubq.models.store import ReplyStore
from pcsubq.views.graph.legend import edge_name
from pcsubq.views.graph.picture import to_svg

MOST_TRACES = 2500  # of a strategy; Corr2Cause's largest test split fits
LONGEST_TEXT = 8000  # characters of a reply, or of its thinking


def pack(traces: Iterable[Trace], replies: ReplyStore) -> str:
    """Gzipped JSON in base 64. Whatever a model wrote, the page's parser sees none of it."""
    packer = _Packer(replies)
    rows = [packer.row(trace) for trace in traces]
    data = {
        "rows": rows,
        "texts": list(packer.texts),
        "steps": packer.steps,
        "graphs": [_drawing(graph) for graph in packer.graphs],
    }
    return b64encode(gzip.compress(json.dumps(data).encode(), 4, mtime=0)).decode()


class _Packer:
    """Rows refer to their texts, steps and graphs by number, so that each is there once."""

    def __init__(self, replies: ReplyStore) -> None:
        self.texts: dict[str, int] = {}
        self.graphs: dict[Graph, int] = {}
        self.steps: list[dict[str, Any]] = []
        self._step_numbers: dict[str, int] = {}
        self._replies = replies

    def row(self, trace: Trace) -> dict[str, Any]:
        return vars(trace.result) | {
            "wrong": trace.result.wrong,
            "premise": self._text(trace.premise),
            "hypothesis": trace.hypothesis,
            "steps": [self._step(step) for step in trace.steps],
            "graph": self._graph(trace.graph),
            "true_graph": self._graph(trace.true_graph),
            "error": trace.error,
            "note": trace.note,
        }

    def _step(self, step: dict[str, Any]) -> int:
        key = json.dumps(step)
        if key not in self._step_numbers:
            self._step_numbers[key] = len(self.steps)
            texts = {name: self._text(_clipped(step[name])) for name in ("reasoning", "answer")}
            calls = [call for call in map(self._call, step["calls"]) if call]
            self.steps.append(step | texts | {"calls": calls})
        return self._step_numbers[key]

    def _call(self, key: str) -> dict[str, Any] | None:
        try:
            prompt, reply = self._replies.exchange(key)
        except KeyError:  # The run was passed on without its replies.
            return None
        return {
            # Prompts differ only in their last paragraphs.
            "prompt": [self._text(paragraph) for paragraph in prompt.split("\n\n")],
            "thinking": self._text(_clipped(reply.thinking)),
            "reply": self._text(_clipped(reply.text)),
        }

    def _text(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def _graph(self, graph: Graph | None) -> int | None:
        return None if graph is None else self.graphs.setdefault(graph, len(self.graphs))


def _drawing(graph: Graph) -> dict[str, Any]:
    edges = [edge_name(graph, edge) for edge in graph.edges]
    try:
        return {"edges": edges, "svg": to_svg(graph)}
    except LimitError:
        return {"edges": edges, "svg": None}


def _clipped(text: str) -> str:
    if len(text) <= LONGEST_TEXT:
        return text
    half = LONGEST_TEXT // 2
    gap = f"[{len(text) - 2 * half:,} characters are left out here. The run folder has them.]"
    return f"{text[:half]}\n{gap}\n{text[-half:]}"
