"""The paper's five baseline prompts (its Figure 3 and Appendix B), each a chain of one step."""

from copy import copy

from pcsubq.answers.narration import show_all
from pcsubq.answers.problem import label_in_time
from pcsubq.causal import pc
from pcsubq.causal.statements import Claim, Premise, Relation
from pcsubq.chains.chain import Chain
from pcsubq.chains.form import Values
from pcsubq.language.writer import HIDDEN_CAUSES
from pcsubq.strategies.causal_steps import LabelStep
from pcsubq.strategies.definitions import DEFINITIONS
from pcsubq.strategies.examples import Example
from pcsubq.strategies.pc_subq import PC_SUBQ

# As in the paper: three and four variables, and one true hypothesis in six.
SIX_SHOTS = (
    Example("AB AC BC", Relation.DIRECT_CAUSE, "CA"),
    Example("A BC", Relation.MEDIATED, "BC"),
    Example("AB BC", Relation.COMMON_CAUSE, "AC"),
    Example("BA BC BD AC DC", Relation.COMMON_EFFECT, "BC"),
    Example("BA BC BD AC DC", Relation.COMMON_EFFECT, "AD"),
    Example("BA BC BD AC DC", Relation.DIRECT_CAUSE, "BD"),
)


class ZeroShot(LabelStep):
    name = "label"
    title = "Judge the hypothesis"
    instruction = "Answer 1 if the hypothesis must be true, given the premise, and 0 if not."
    question = "Premise: {{premise}}\nHypothesis: {{hypothesis}}\nMust the hypothesis be true?"
    reasons = False

    def solve(self, premise: Premise, hypothesis: Claim) -> None:
        """A baseline sets no procedure, so there is nothing for it to follow."""

    def truth(self, problem: Values, solution: int | None) -> int | None:
        """The premise as it stands: with no PC steps, nothing calls for the closed reading."""
        return label_in_time(
            problem["analysed"] and problem["analysed"].fits, problem["hypothesis"]
        )

    def narrate(self, premise: Premise, hypothesis: Claim) -> str:
        """PC-SubQ's reasoning in brief, all in one reply."""
        problem = {"premise": premise, "hypothesis": hypothesis, "analysed": None}
        complete, skeleton, _, _, arrows, _, graph, label = PC_SUBQ.work(problem)
        return "\n".join(
            [
                f"Joining every pair gives {show_all(complete.solution)}.",
                f"Pairs called independent: {show_all(pc.separators(premise))}.",
                f"Without them the edges are {show_all(skeleton.solution)}.",
                arrows.reasoning,
                f"The graph is {show_all(graph.solution)}. Now the hypothesis.",
                label.reasoning,
            ]
        )


class ZeroShotCot(ZeroShot):
    reasons = True


class ZeroShotCotPc(ZeroShotCot):
    instruction = f"{ZeroShot.instruction} Use the PC algorithm to find the causal graph."


class FewShot(ZeroShot):
    examples = SIX_SHOTS


class FewShotCot(FewShot):
    reasons = True


_DEFINED = f"""\
The premise is about an unknown causal graph, whose arrows form no cycle. Two variables are \
independent just where the graph d-separates them. Where there may be hidden common causes, each \
is one more node with arrows to two variables, and counts as their common cause and parent. The \
hypothesis must be true if it holds in every graph that fits the premise. It is about one of \
these relations.
{DEFINITIONS}
A collider is a common effect, and a confounder is a common cause. A cause that works through \
something else is mediated."""


def _on_hidden_causes(known: Values) -> str:
    premise: Premise | None = known["premise"]
    if premise is None:
        return "There may be hidden common causes, unless the premise rules them out."
    return HIDDEN_CAUSES[premise.assumptions.hidden_causes]


def _with_definitions(step: ZeroShot) -> ZeroShot:
    """The same step, told what pc-subq-plus is told, so that a comparison with it is fair."""
    told = copy(step)
    told.instruction = f"{_DEFINED}\n{step.instruction}"
    told.question = step.question.replace("\nHypothesis:", "\n{{hidden_causes}}\nHypothesis:")
    told.aids = {"hidden_causes": _on_hidden_causes}
    return told


_STEPS = {
    "zero-shot": ZeroShot(),
    "zero-shot-cot": ZeroShotCot(),
    "zero-shot-cot-pc": ZeroShotCotPc(),
    "few-shot": FewShot(),
    "few-shot-cot": FewShotCot(),
}
BASELINES = (
    *(Chain(name, [step]) for name, step in _STEPS.items()),
    *(Chain(f"{name}-defined", [_with_definitions(step)]) for name, step in _STEPS.items()),
)
