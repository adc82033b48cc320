"""All that the exact engine has to say on one problem. Each part is built when it is first read."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from pcsubq.answers import headline
from pcsubq.answers.explanation import explain
from pcsubq.answers.hidden_causes import describe_needed
from pcsubq.answers.pairs import PairVerdicts, every_pair
from pcsubq.answers.problem import AnalysedPremise, verdict_in_time
from pcsubq.causal.engine.analysis import FittingGraphs
from pcsubq.causal.engine.evidence import Evidence, HiddenCauses
from pcsubq.causal.graphs.graph import Graph, GraphKind
from pcsubq.causal.questions import Question, has_verdict
from pcsubq.causal.statements import Claim, Link, Verdict
from pcsubq.errors import LimitError
from pcsubq.language.writer import write_assumptions, write_question, write_statement

if TYPE_CHECKING:
    from pcsubq.answers.narration import WorkedStep
    from pcsubq.answers.questions.settling import Settling

T = TypeVar("T")

MOST_PAIRED = 100  # variables; past this, JSON lists the verdicts for each pair only on request

OUT_OF_TIME = "The verdict is certain, but the search for its evidence ran out of time."

# The keys that only some kinds of question fill.
OTHER_QUESTIONS = dict.fromkeys(
    ("adjustment_sets", "adjustment", "independences", "would_settle", "settling")
)
_EDGE_LISTS = ("directed", "undirected", "possible", "links", "possible_links")


class ExactAnswer:
    """The `verdict` is exact or refused. Any other part is None if its search passes a limit.

    This answers a causal claim, or no question. `answers.questions` has the other kinds.
    """

    _question: Question | None = None

    def __init__(self, analysed: AnalysedPremise, question: Question | None) -> None:
        self.analysed = analysed
        self.as_read = analysed.reading
        self.hidden_causes = analysed.hidden_causes
        self._question = question
        self.hypothesis = question if isinstance(question, Claim) else None
        is_yes_or_no = question is not None and has_verdict(question)
        self.verdict = analysed.fits.verdict(question) if question and is_yes_or_no else None

    @property
    def question(self) -> Question | None:
        """What is asked, of any kind. `hypothesis` has it too if it is a causal claim."""
        return self.hypothesis or self._question

    @cached_property
    def verdict_without_hidden_causes(self) -> Verdict | None:
        """The verdict if hidden common causes are ruled out. None if no graph fits then."""
        if self.verdict is not Verdict.SOMETIMES:
            # These graphs are among the others, so what holds in all of those holds in them.
            return self.verdict if self._fits_without_hidden_causes else None
        return verdict_in_time(self._fits_without_hidden_causes, self.question)

    @cached_property
    def _fits_without_hidden_causes(self) -> FittingGraphs | None:
        return within_limits(lambda: self.analysed.fits_if(hidden_causes=False))

    @cached_property
    def needs_hidden_causes(self) -> bool:
        """Whether it is known that no graph fits without a hidden common cause."""
        return bool(within_limits(lambda: self.analysed.fits_if(hidden_causes=False) is None))

    @cached_property
    def needed_links(self) -> HiddenCauses | None:
        """Where the hidden causes must be, if no graph fits without one."""
        if not self.needs_hidden_causes:
            return None
        found = within_limits(lambda: self.analysed.fits.needed_links)
        return found or HiddenCauses((), complete=False)

    @cached_property
    def graph(self) -> Graph | None:
        """The arrows and links that all of the graphs have, or only some."""
        if self.question is None and not self.analysed.hidden_causes:
            return self.analysed.fits.graph  # It is the answer itself, so a limit is a refusal.
        return within_limits(lambda: self.analysed.fits.graph)

    @cached_property
    def marks(self) -> Graph | None:
        """What the graphs say of ancestry, as a partial ancestral graph."""
        if self.question is None and self.analysed.hidden_causes:
            return self.analysed.fits.marks
        return within_limits(lambda: self.analysed.fits.marks)

    @cached_property
    def evidence(self) -> Evidence | None:
        question = self.question
        if question is None or self.verdict is None:
            return None
        return within_limits(lambda: self.analysed.fits.evidence(question))

    @cached_property
    def settling(self) -> "Settling":
        """What would settle a verdict of `sometimes`. For any other there is nothing to find."""
        from pcsubq.answers.questions.settling import Settling, settle

        if self.question is None or self.verdict is not Verdict.SOMETIMES:
            return Settling(self.verdict)
        return settle(self.analysed, self.question)

    @property
    def assumptions(self) -> str:
        return write_assumptions(self.as_read.premise.assumptions)

    @cached_property
    def summary(self) -> str:
        """The claim and its answer, with the answer on the other reading if that differs."""
        drawn = self.analysed.premise.graph
        is_news = self.needs_hidden_causes and not (drawn and drawn.kind is GraphKind.ADMG)
        needs = [headline.NEEDS_A_HIDDEN_CAUSE] * is_news
        return " ".join([*self._headlines(), *needs])

    def _headlines(self) -> Iterator[str]:
        if self.question is None or self.verdict is None:
            yield headline.NO_HYPOTHESIS
            return
        yield headline.headline(self.question, self.verdict)
        other = self.verdict_without_hidden_causes
        if other and other is not self.verdict:
            yield headline.other_reading(other, self.analysed.premise)

    @cached_property
    def explanation(self) -> list[str]:
        if self.question is None:
            return []
        return explain(self.question, self.evidence) if self.evidence else [OUT_OF_TIME]

    @property
    def explanation_title(self) -> str:
        return "Why"

    @cached_property
    def steps(self) -> "list[WorkedStep]":
        """PC's steps, which apply to a closed premise only, and then the decision."""
        from pcsubq.answers.narration import WorkedStep, work_through

        premise = self.analysed.premise
        fits = self.analysed.closed_fits if premise.closed else None
        graph = within_limits(lambda: fits.graph) if fits else None
        steps = work_through(premise, graph) if graph else []
        if steps and self.analysed.hidden_causes:
            caveat = "PC's steps assume no hidden common causes, and the verdict does not."
            steps[0] = steps[0]._replace(reasoning=f"{caveat}\n{steps[0].reasoning}")
        if self.question and self.verdict:
            title = f"Decide: {write_question(self.question)}"
            steps.append(WorkedStep(title, "\n".join(self.explanation), self.verdict.value))
        return steps

    @cached_property
    def notes(self) -> list[str]:
        """What the verdict rests on, beyond the assumptions of every answer."""
        notes = [*self._on_hidden_causes(), *self.analysed.reading.caveats]
        if self.analysed.premise.closed or self.analysed.premise.graph:
            return notes
        notes.append("The premise is open: nothing is assumed about what it leaves unsaid.")
        if self.verdict is Verdict.SOMETIMES:  # Closing a premise only takes graphs away.
            closed = within_limits(lambda: self.analysed.fits_if(closed=True))
            other = verdict_in_time(closed, self.question)
            if other and other is not self.verdict:
                answer = headline.IN_PLAIN_WORDS[other]
                notes.append(f"If it lists every independence (`closed=True`), then {answer}.")
        return notes

    def _on_hidden_causes(self) -> Iterator[str]:
        if needed := self.needed_links:
            links = (each for each in self.analysed.premise.statements if isinstance(each, Link))
            stated = {frozenset(each.names) for each in links if not each.negated}
            is_news = any(frozenset(link) not in stated for link in needed.links)
            if is_news or needed.alternatives or not stated:
                yield from describe_needed(needed)
        elif self.verdict and not self.verdict_without_hidden_causes:
            yield "The search for the verdict without hidden causes passed a limit."

    def pairs(self) -> Iterator[PairVerdicts]:
        analysed = self.analysed
        without_hidden_causes = analysed.fits_if(hidden_causes=False)
        return every_pair(analysed.premise.variables, analysed.fits, without_hidden_causes)

    def reading(self) -> dict[str, Any]:
        premise = self.as_read.premise
        return {
            "variables": list(premise.variables),
            "closed": premise.closed,
            "hidden_causes": premise.assumptions.hidden_causes,
            "unobserved": list(premise.unobserved),
            "statements": [
                {
                    "read_as": write_statement(each),
                    "source": each.source or None,
                    "span": each.span and list(each.span),
                    "figures": each.figures or None,
                }
                for each in premise.statements
            ],
            "set_aside": list(self.as_read.set_aside),
            "hypothesis": write_question(self.question) if self.question else None,
        }

    def to_dict(self, *, pairs: bool = True, full: bool = False) -> dict[str, Any]:
        listed, notes = pairs and self.question is None, self.notes
        if listed and not full and len(self.as_read.premise.variables) > MOST_PAIRED:
            listed = False
            notes = [
                *notes,
                f"Past {MOST_PAIRED} variables, pairs are listed only with `full=True`.",
            ]
        evidence, needed, other = (
            self.evidence,
            self.needed_links,
            self.verdict_without_hidden_causes,
        )
        examples = (
            {"holds_in": evidence.holds_in, "fails_in": evidence.fails_in} if evidence else {}
        )
        return {
            "verdict": self.verdict and self.verdict.value,
            "verdict_without_hidden_causes": other and other.value,
            "label": self.verdict and self.verdict.label,
            "summary": self.summary,
            "graph": self.graph_to_dict(),
            "needed_hidden_causes": needed and _as_lists(asdict(needed)),
            "explanation": self.explanation,
            "evidence": {name: each and edge_lists(each) for name, each in examples.items()}
            or None,
            "pairs": [pair.to_dict() for pair in self.pairs()] if listed else None,
            "reading": self.reading(),
            "notes": notes,
            "assumptions": self.assumptions,
            **OTHER_QUESTIONS,
        }

    def graph_to_dict(self) -> dict[str, Any] | None:
        """Both graphs in one object. The keys of one that was not found hold None."""
        if not (self.graph or self.marks):
            return None
        lists = edge_lists(self.graph) if self.graph else dict.fromkeys(_EDGE_LISTS)
        return lists | (self.marks.to_dict() if self.marks else {"marks": None})


def within_limits(find: Callable[[], T]) -> T | None:
    try:
        return find()
    except LimitError:
        return None


def edge_lists(graph: Graph) -> dict[str, Any]:
    return {name: _as_lists(getattr(graph, name)) for name in _EDGE_LISTS}


def _as_lists(data: Any) -> Any:
    """The data with each tuple as a list, so that it equals its own JSON."""
    if isinstance(data, dict):
        return {key: _as_lists(value) for key, value in data.items()}
    return [_as_lists(each) for each in data] if isinstance(data, tuple) else data
