"""The kinds of step that causal chains are made of, by the form of their answer."""

from collections.abc import Sequence

from pcsubq.answers.narration import show
from pcsubq.answers.narration import show_all as show_all  # The manual has users import it here.
from pcsubq.answers.problem import label_in_time
from pcsubq.causal.engine.analysis import FittingGraphs
from pcsubq.causal.pc import Edges, Triples, edges_of
from pcsubq.chains.form import Form, Values
from pcsubq.chains.options import Options
from pcsubq.chains.step import Step, T
from pcsubq.errors import LimitError
from pcsubq.strategies import forms
from pcsubq.strategies.examples import Example

NOTATION = "A pair in round brackets is an undirected edge, and -> is a directed edge."


def closed_fits(problem: Values) -> FittingGraphs | None:
    """PC's steps assume a closed premise with no hidden causes, and are graded on that reading."""
    fits: FittingGraphs | None = problem["analysed"] and problem["analysed"].closed_fits
    return fits


class CausalStep(Step[T]):
    examples: Sequence[Example] = ()

    def demonstrations(self, options: Options) -> Sequence[Values]:
        return [example.inputs(options) for example in self.examples]

    def truth(self, problem: Values, solution: T | None) -> T | None:
        return solution if closed_fits(problem) else None


class EdgeStep(CausalStep[Edges]):
    form: Form[Edges] = forms.GRAPH

    def write(self, answer: Edges) -> str:
        return show_all(answer)

    def parts(self, answer: Edges) -> list[str]:
        return [show(edge) for edge in sorted(answer)]


class GraphStep(EdgeStep):
    """A chain's last word on the graph. Its truth is the CPDAG, whatever the procedure reaches."""

    def truth(self, problem: Values, solution: Edges | None) -> Edges | None:
        fits = closed_fits(problem)
        try:
            return edges_of(fits.graph) if fits else None
        except LimitError:
            return None


class PathStep(CausalStep[Triples]):
    form = forms.PATHS

    def write(self, answer: Triples) -> str:
        return show_all(answer)

    def parts(self, answer: Triples) -> list[str]:
        return [show(path) for path in sorted(answer)]


class LabelStep(CausalStep[int]):
    """Concludes 1 if the hypothesis must hold, and else 0."""

    form = forms.LabelForm()

    def truth(self, problem: Values, solution: int | None) -> int | None:
        return label_in_time(closed_fits(problem), problem["hypothesis"])
