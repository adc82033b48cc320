"""The answer to one question: the exact findings and, kept apart from them, any model's."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pcsubq.answers.exact import OTHER_QUESTIONS, ExactAnswer
from pcsubq.answers.problem import Problem
from pcsubq.answers.questions import answer_to
from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Verdict
from pcsubq.chains.result import Status, StepResult, first_slip
from pcsubq.language.writer import write_assumptions
from pcsubq.strategies.protocol import Outcome, Strategy
from pcsubq.strategies.rewriting.rewrite import Rewrite
from pcsubq.strategies.without_model import EXACT

if TYPE_CHECKING:
    from pcsubq.strategies.common_sense import Guess

_EXACT_KEYS = (
    "verdict",
    "verdict_without_hidden_causes",
    "label",
    "graph",
    "needed_hidden_causes",
    "explanation",
    "evidence",
    "pairs",
    "reading",
    *OTHER_QUESTIONS,
)


@dataclass(frozen=True)
class CommonSense:
    """A model's guesses at open directions, and what follows if those that were kept are right."""

    guesses: "list[Guess]"
    findings: ExactAnswer

    def to_dict(self) -> dict[str, Any]:
        verdict, other = self.findings.verdict, self.findings.verdict_without_hidden_causes
        return {
            "edges": [{"pair": list(each.pair), "fate": each.fate.value} for each in self.guesses],
            "verdict": verdict and verdict.value,
            "verdict_without_hidden_causes": other and other.value,
            "graph": self.findings.graph_to_dict(),
        }


@dataclass(frozen=True, repr=False)
class AnswerData:
    problem: Problem
    exact: ExactAnswer | None  # None where only a model can read the premise
    strategy: Strategy = EXACT
    model: str | None = None
    teacher_forcing: bool = False
    outcome: Outcome | None = None
    common_sense: CommonSense | None = None
    rewrites: tuple[Rewrite, ...] = ()  # a model's, of the sentences that were in doubt

    @property
    def needs_rewriting(self) -> bool:
        """Whether the engine can answer only on a model's rewrites."""
        return self.exact is None and self.strategy.is_engine

    @property
    def verdict(self) -> Verdict | None:
        """The exact engine's verdict, with or without a model."""
        return self.exact.verdict if self.exact else None

    @property
    def verdict_without_hidden_causes(self) -> Verdict | None:
        return self.exact.verdict_without_hidden_causes if self.exact else None

    @property
    def label(self) -> int | None:
        return self.verdict.label if self.verdict else None

    @property
    def graph(self) -> Graph | None:
        return self.exact.graph if self.exact else None

    @property
    def marks(self) -> Graph | None:
        return self.exact.marks if self.exact else None

    @property
    def summary(self) -> str:
        if self.rewrites and self.on_model_reading:
            return f"If the model's rewrites are right: {self.on_model_reading.summary}"
        if self.exact is None:
            return f"There is no exact verdict. {self.problem.error}"
        return self.exact.summary

    @property
    def explanation(self) -> list[str]:
        return self.exact.explanation if self.exact else []

    @cached_property
    def steps(self) -> tuple[StepResult, ...]:
        """The model's steps, graded; with no model, the engine's own."""
        if self.outcome or self.exact is None:
            return self.outcome.steps if self.outcome else ()
        steps = enumerate(self.exact.steps, start=1)
        return tuple(StepResult(n, *step, follows=True, correct=True) for n, step in steps)

    @property
    def assumptions(self) -> str:
        if exact := self.exact or self.on_model_reading:
            return exact.assumptions
        if analysed := self.problem.analysed:
            return write_assumptions(analysed.premise.assumptions)
        return write_assumptions(Assumptions(self.problem.hidden_causes is not False))

    @property
    def works_through_pc(self) -> bool:
        """Whether the model took PC's steps, which assume a closed premise and nothing hidden."""
        return bool(self.outcome and len(self.outcome.steps) > 1 and not self.strategy.reads_only)

    @property
    def model_label(self) -> int | None:
        return self.outcome.label if self.outcome else None

    @property
    def model_verdict(self) -> Verdict | None:
        return self.outcome.verdict if self.outcome else None

    @cached_property
    def on_model_reading(self) -> ExactAnswer | None:
        """What the engine finds if the model's rewrites, or its reading for `tool`, are right."""
        read = self.outcome.reading if self.outcome else None
        return answer_to(read.analysed, read.question) if read and read.analysed else None

    @property
    def model_notes(self) -> list[str]:
        """What a reader needs to know to weigh the model's conclusion."""
        if self.outcome is None:
            return []
        notes = [self.outcome.note] if self.outcome.note else []
        if self.teacher_forcing:
            notes.append("Teacher-forced: each step was handed the true input, not the model's.")
        steps, analysed = self.outcome.steps, self.problem.analysed
        if self.outcome.status is Status.CUT_OFF:
            notes.append("A reply was cut off, which is no answer. Raise `max_reply_tokens=`.")
        if slip := first_slip(steps):
            notes.append(f"The model's first slip is at step {slip}.")
        elif steps and all(step.follows for step in steps) and steps[-1].correct is False:
            notes.append("Every step follows: the wrong result is the procedure's own limit.")
        if self.rewrites:
            notes.append("There is no exact verdict: what follows rests on the model's rewrites.")
        elif self.on_model_reading:
            notes.append("The model's conclusion rests on its reading; the engine did the rest.")
        elif analysed and self.works_through_pc:
            as_if = ["were closed"] * (not analysed.premise.closed)
            as_if += ["ruled out hidden causes"] * (not analysed.premise.all_observed)
            lacking = " No graph fits that, so none is marked correct." * (not analysed.closed_fits)
            if as_if:
                notes.append(
                    f"PC's steps are graded as if the premise {' and '.join(as_if)}.{lacking}"
                )
        return notes

    def to_dict(self, *, full: bool = False) -> dict[str, Any]:
        """The answer as JSON data. With `full`, it lists the pairs of however many variables."""
        exact = self.exact.to_dict(full=full) if self.exact else dict.fromkeys(_EXACT_KEYS)
        return exact | {
            "summary": self.summary,
            "notes": [*(exact.get("notes") or []), *self.model_notes],
            "assumptions": self.assumptions,
            "strategy": self.strategy.name,
            "model": self.model,
            "teacher_forcing": self.teacher_forcing,
            "steps": [step.to_dict() for step in self.steps],
            "model_label": self.model_label,
            "model_verdict": self.model_verdict and self.model_verdict.value,
            "model_status": self.outcome and self.outcome.status.value,
            "model_reading": self.on_model_reading and self.on_model_reading.to_dict(full=full),
            "rewrites": [each.to_dict() for each in self.rewrites],
            "common_sense": self.common_sense and self.common_sense.to_dict(),
        }

    def __repr__(self) -> str:
        model = f", model_label={self.model_label}" if self.outcome else ""
        return f"Answer(verdict={self.verdict and self.verdict.value!r}, label={self.label}{model})"
