"""Packs a strategy's traces for the page, which unpacks them only when they are looked at."""

import gzip
import json
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from pcsubq.causal.graphs.graph import Graph
from pcsubq.errors import LimitError
from pcsubq.evaluation.runs.result import Trace
from pcsubq.models.store import ReplyStore
from pcsubq.views.graph.legend import edge_name
from pcsubq.views.graph.picture import to_svgs
from pcsubq.views.report.html.spelling import respelled

MOST_TRACES = 2500  # of a strategy; Corr2Cause's largest test split fits
LONGEST_TEXT = 8000  # characters of a reply, or of its thinking

GraphPair = tuple[Graph | None, Graph | None]  # the true graph, and the model's


def pack(traces: Iterable[Trace], replies: ReplyStore, *, reads_only: bool) -> str:
    """Gzipped JSON in base 64. Whatever a model wrote, the page's parser sees none of it."""
    packer = _Packer(replies, reads_only=reads_only)
    rows = [packer.row(trace) for trace in traces]
    data = {
        "rows": rows,
        "texts": list(packer.texts),
        "steps": packer.steps,
        "graphs": [_side_by_side(pair) for pair in packer.graphs],
    }
    return b64encode(gzip.compress(json.dumps(data).encode(), 4, mtime=0)).decode()


class _Packer:
    """Rows refer to their texts, steps and graphs by number, so that each is there once."""

    def __init__(self, replies: ReplyStore, *, reads_only: bool) -> None:
        self.texts: dict[str, int] = {}
        self.graphs: dict[GraphPair, int] = {}
        self.steps: list[dict[str, Any]] = []
        self._step_numbers: dict[str, int] = {}
        self._replies = replies
        self._reads_only = reads_only

    def row(self, trace: Trace) -> dict[str, Any]:
        return vars(trace.result) | {
            "wrong": trace.result.wrong,
            "premise": self._text(trace.premise),
            "hypothesis": trace.hypothesis,
            "steps": [self._step(step, trace) for step in trace.steps],
            "graphs": self.graphs.setdefault((trace.true_graph, trace.graph), len(self.graphs)),
            "error": trace.error,
            "note": trace.note,
        }

    def _step(self, step: dict[str, Any], trace: Trace) -> int:
        key = json.dumps(step)
        if key not in self._step_numbers:
            self._step_numbers[key] = len(self.steps)
            packed = step | {n: self._text(_clipped(step[n])) for n in ("reasoning", "answer")}
            if self._reads_only:
                packed |= {n: respelled(step[n], trace.premise) for n in ("missing", "extra")}
            self.steps.append(packed | self._calls(step["calls"]))
        return self._step_numbers[key]

    def _calls(self, keys: Sequence[str]) -> dict[str, Any]:
        try:
            exchanges = [self._replies.exchange(key) for key in keys]
        except KeyError:  # The run was passed on without its replies.
            exchanges = []
        calls = [
            {
                # Prompts differ only in their last paragraphs.
                "prompt": [self._text(paragraph) for paragraph in prompt.split("\n\n")],
                "thinking": self._text(_clipped(reply.thinking)),
                "reply": self._text(_clipped(reply.text)),
            }
            for prompt, reply in exchanges
        ]
        # A later call goes on from the first one's prompt, so its question is in the same place.
        return {"calls": calls, "question": _place_of_question(exchanges[0][0]) if calls else 0}

    def _text(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))


def _place_of_question(prompt: str) -> int:
    """The number of the paragraph at which a prompt's demonstrations end."""
    before, marker, _ = prompt.rpartition("\n\nQuestion:")
    # A user's own prompt may have no such word, but it too ends with its question.
    return len(before.split("\n\n")) if marker else len(prompt.split("\n\n")) - 1


@lru_cache(maxsize=MOST_TRACES)  # Strategies on one dataset have many pairs in common.
def _side_by_side(pair: GraphPair) -> list[dict[str, Any] | None]:
    graphs = [graph for graph in pair if graph]
    try:
        pictures = dict(zip(graphs, to_svgs(graphs, differences=True), strict=True))
    except LimitError:
        pictures = {}
    return [
        {"edges": [edge_name(graph, edge) for edge in graph.edges], "svg": pictures.get(graph)}
        if graph
        else None
        for graph in pair
    ]


def _clipped(text: str) -> str:
    if len(text) <= LONGEST_TEXT:
        return text
    half = LONGEST_TEXT // 2
    gap = f"[{len(text) - 2 * half:,} characters are left out here. The run folder has them.]"
    return f"{text[:half]}\n{gap}\n{text[-half:]}"
