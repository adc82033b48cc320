"""One causal question, answered exactly and, if there is a model, by that model too."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pcsubq.answers.exact import ExactAnswer
from pcsubq.answers.problem import AnalysedPremise, Problem
from pcsubq.api.question import HypothesisLike, PremiseLike, problem_of
from pcsubq.chains.options import OnStep, Options
from pcsubq.errors import InputError
from pcsubq.language.doubts.errors import Unreadable
from pcsubq.models.protocol import ModelSettings
from pcsubq.strategies.answer import AnswerData, CommonSense
from pcsubq.strategies.protocol import Strategy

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
    base_url: str | None = None,
    temperature: float | None = None,
    max_reply_tokens: int | None = None,
    reasoning_effort: str | None = None,
    seed: int = 0,
    cache: bool = True,
    concurrency: int = 8,
    samples: int = 1,
    shots: int | None = None,
    two_calls: bool = False,
    teacher_forcing: bool = False,
    rename: bool = False,
    paraphrase: bool = False,
    prompts: str | Path | None = None,
    on_verdict: Callable[[Answer], None] | None = None,
    on_step: OnStep | None = None,
) -> Answer:
    """Say whether the hypothesis holds in all, some or none of the graphs that fit the premise.

    With no hypothesis, find the graph and what follows for each pair. With a `model`, named as
    PROVIDER/NAME, that model also works through `strategy`, and each of its steps is graded.
    `on_verdict` gets the exact answer before any call is made, and `on_step` each step as it ends.

    Raises `InputError` for a question that can't be answered, and `ModelError` if a call fails.
    """
    problem = problem_of(premise, hypothesis, closed)
    name = strategy or ("pc-subq" if model else "exact")
    if problem.error and not (model and name != "exact" and isinstance(problem.error, Unreadable)):
        raise problem.error
    exact = (
        ExactAnswer(problem.analysed, problem.hypothesis)
        if problem.analysed and not problem.error
        else None
    )
    answer = Answer(problem, exact)
    if name == "exact" and not (model or common_sense or base_url):
        if on_verdict:
            on_verdict(answer)
        return answer

    # An exact answer never waits for these imports.
    from pcsubq.models.blocking import run_blocking
    from pcsubq.models.connect import check_settings, connect
    from pcsubq.strategies.registry import default_temperature, get_strategy

    folder = Path(prompts) if prompts else None
    options = Options(samples, shots, two_calls, teacher_forcing, rename, paraphrase, folder)
    chosen = get_strategy(name, options)
    _check_request(problem, chosen, model, common_sense=common_sense, base_url=base_url)
    answer = replace(answer, strategy=chosen.name, model=model, teacher_forcing=teacher_forcing)
    temperature = default_temperature(temperature, samples)
    settings = model and ModelSettings(
        model, base_url, temperature, max_reply_tokens, reasoning_effort, seed
    )
    if settings:
        check_settings(settings)
    if on_verdict:
        on_verdict(answer)

    async def consult() -> Answer:
        if not settings:
            return await _consult(answer, chosen, None, on_step, common_sense=False)
        async with connect(settings, concurrency=concurrency, cache=cache) as session:
            return await _consult(answer, chosen, session, on_step, common_sense=common_sense)

    return run_blocking(consult())


def _check_request(
    problem: Problem,
    chosen: Strategy,
    model: str | None,
    *,
    common_sense: bool,
    base_url: str | None,
) -> None:
    needs = {
        f"The strategy {chosen.name}": chosen.needs_model,
        "--common-sense": common_sense,
        "--base-url": base_url,
    }
    for what, wanted in needs.items():
        if wanted and not model:
            raise InputError(f"{what} needs a model. Name one with --model PROVIDER/NAME.")
    if problem.hypothesis_text is None and chosen.name != "exact" and not chosen.rehearse(problem):
        raise InputError(f"The strategy {chosen.name} needs a hypothesis.")
    if common_sense and problem.error and chosen.name != "tool":
        raise InputError(f"--common-sense needs a graph; try --strategy tool. {problem.error}")


async def _consult(
    answer: Answer,
    strategy: Strategy,
    model: "Model | None",
    on_step: OnStep | None,
    *,
    common_sense: bool,
) -> Answer:
    from pcsubq.language.reader import Reading
    from pcsubq.strategies.common_sense import assuming, guess_directions

    if strategy.name != "exact":
        answer = replace(answer, outcome=await strategy.run(answer.problem, model, on_step))
    basis = answer.exact or answer.on_model_reading
    if not (common_sense and model and basis):
        return answer
    guesses = await guess_directions(basis.analysed, model)
    assumed = AnalysedPremise(Reading(assuming(basis.analysed.premise, guesses)))
    return replace(
        answer, common_sense=CommonSense(guesses, ExactAnswer(assumed, basis.hypothesis))
    )
