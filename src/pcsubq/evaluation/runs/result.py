"""What is kept of one strategy's answer to one row."""

from dataclasses import dataclass
from typing import Any

from pcsubq.causal.graphs.graph import Graph

# The status of a regraded row whose chain now calls for a reply that the run lacks. Its steps are
# graded, but it has no conclusion to score.
NEEDS_CALLS = "needs_calls"


@dataclass
class Result:
    """A line of results.jsonl, but for the fields that the whole run shares."""

    strategy: str
    index: int
    status: str  # answered, unreadable, cut_off or needs_calls
    prediction: int | None
    label: int | None  # as published
    corrected_label: int | None  # from the exact verdict
    model_verdict: str | None
    published_verdict: str | None
    verdict: str | None  # the exact one
    no_verdict: str | None  # why there is none: unreadable, contradictory or limit
    relation: str | None
    variables: int | None
    story: str | None
    form: str | None
    first_slip: int | None
    hidden_causes: bool  # whether the exact verdict allows for them; if not, the next two are None
    verdict_without_hidden_causes: str | None
    flip: str | None  # flips, stays_1, stays_0 or no_dag

    @property
    def reference(self) -> int | None:
        """The best label that the row has."""
        return self.label if self.corrected_label is None else self.corrected_label

    @property
    def wrong(self) -> bool:
        if self.status == NEEDS_CALLS:
            return False
        return self.prediction is None or self.reference not in (None, self.prediction)


@dataclass(frozen=True, slots=True)
class Trace:
    """A result with all that led to it."""

    result: Result
    premise: str
    hypothesis: str
    steps: tuple[dict[str, Any], ...]  # `StepResult.to_dict`, and the reply keys of its `calls`
    graph: Graph | None
    true_graph: Graph | None
    error: str | None  # why the row has no exact verdict
    note: str | None  # why the strategy gave no answer, where its steps don't show it
