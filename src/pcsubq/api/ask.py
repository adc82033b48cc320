"""One causal question, answered exactly and, if there is a model, by that model too."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from pcsubq.answers.exact import ExactAnswer
from pcsubq.answers.problem import AnalysedPremise
from pcsubq.api.options import Setup, SharedOptions, needs_model, set_up
from pcsubq.api.question import HypothesisLike, PremiseLike, problem_of
from pcsubq.chains.options import OnStep
from pcsubq.errors import InputError
from pcsubq.language.doubts.errors import Unreadable
from pcsubq.strategies.answer import AnswerData, CommonSense
from pcsubq.strategies.registry import default_strategy, get_strategy

if TYPE_CHECKING:
    from pcsubq.models.protocol import Model


class Answer(AnswerData):
    """What `ask` returns. `print` shows it as the command does, and a notebook draws it."""

    def save_graph(self, path: str | Path, *, force: bool = False) -> None:
        """Write the exact graph as .svg, .png, .dot, .mmd or .dagitty."""
        from pcsubq.files import check_output
        from pcsubq.views.graph.exports import save_graph

        if self.graph is None:
            raise InputError("There is no exact graph to save.")
        check_output(Path(path), force=force)
        save_graph(self.graph, Path(path))

    def __str__(self) -> str:
        from pcsubq.views.answer.terminal import as_text

        return as_text(self)

    def _repr_html_(self) -> str:
        from pcsubq.views.answer.html import as_html

        return as_html(self)


def ask(
    premise: PremiseLike,
    hypothesis: HypothesisLike = None,
    model: str | None = None,
    *,
    strategy: str | None = None,
    closed: bool | None = None,
    common_sense: bool = False,
    on_verdict: Callable[[Answer], None] | None = None,
    on_step: OnStep | None = None,
    **options: Unpack[SharedOptions],
) -> Answer:
    """Say whether the hypothesis holds in all, some or none of the graphs that fit the premise.

    With no hypothesis, find the graph and what follows for each pair. With a `model`, named as
    PROVIDER/NAME, that model also works through `strategy`, and each of its steps is graded.
    `on_verdict` gets the exact answer before any call is made, and `on_step` each step as it ends.

    Raises `InputError` for a question that can't be answered, and `ModelError` if a call fails.
    """
    problem = problem_of(premise, hypothesis, closed)
    setup = set_up(model, options)
    chosen = get_strategy(strategy or default_strategy(has_model=bool(model)), setup.prompting)
    model_may_read = model and chosen.needs_model and isinstance(problem.error, Unreadable)
    if problem.error and not model_may_read:
        raise problem.error
    analysed = None if problem.error else problem.analysed
    exact = ExactAnswer(analysed, problem.hypothesis) if analysed else None
    answer = Answer(problem, exact, chosen, model, setup.prompting.teacher_forcing)
    _check_request(answer, setup, common_sense=common_sense)
    if on_verdict:
        on_verdict(answer)
    if chosen.is_engine and not common_sense:
        return answer

    # An exact answer never waits for these imports.
    from pcsubq.models.blocking import run_blocking
    from pcsubq.models.connect import connect

    async def consult() -> Answer:
        if not setup.model:
            return await _consult(answer, None, on_step, common_sense=False)
        async with connect(
            setup.model, concurrency=setup.concurrency, cache=setup.cache
        ) as session:
            return await _consult(answer, session, on_step, common_sense=common_sense)

    return run_blocking(consult())


def _check_request(answer: Answer, setup: Setup, *, common_sense: bool) -> None:
    problem, chosen = answer.problem, answer.strategy
    if chosen.needs_model and not setup.model:
        raise needs_model(f"The strategy {chosen.name}")
    if common_sense and not setup.model:
        raise needs_model("`common_sense=True`")
    if problem.hypothesis_text is None and not (chosen.is_engine or chosen.rehearse(problem)):
        raise InputError(f"The strategy {chosen.name} needs a hypothesis.")
    if common_sense and problem.error and not chosen.reads_only:
        raise InputError(
            f'`common_sense=True` needs a graph; try `strategy="tool"`. {problem.error}'
        )
    if setup.model:
        from pcsubq.models.connect import check_settings

        check_settings(setup.model)


async def _consult(
    answer: Answer,
    model: "Model | None",
    on_step: OnStep | None,
    *,
    common_sense: bool,
) -> Answer:
    from pcsubq.language.reader import Reading
    from pcsubq.strategies.common_sense import assuming, guess_directions

    if not answer.strategy.is_engine:
        answer = replace(answer, outcome=await answer.strategy.run(answer.problem, model, on_step))
    basis = answer.exact or answer.on_model_reading
    if not (common_sense and model and basis):
        return answer
    guesses = await guess_directions(basis.analysed, model)
    assumed = AnalysedPremise(Reading(assuming(basis.analysed.premise, guesses)))
    return replace(
        answer, common_sense=CommonSense(guesses, ExactAnswer(assumed, basis.hypothesis))
    )
