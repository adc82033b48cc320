"""One causal question, answered exactly and, if there is a model, by that model too."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from pcsubq.answers.exact import ExactAnswer
from pcsubq.answers.problem import AnalysedPremise, Problem
from pcsubq.answers.questions import answer_to
from pcsubq.api.options import Setup, SharedOptions, needs_model, set_up
from pcsubq.api.question import Asked, HypothesisLike, PremiseLike
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.questions import decidable
from pcsubq.causal.statements import Independence
from pcsubq.chains.options import OnStep
from pcsubq.errors import InputError
from pcsubq.language.doubts.doubt import Doubt, Unreadable
from pcsubq.strategies.answer import AnswerData, CommonSense
from pcsubq.strategies.protocol import Strategy
from pcsubq.strategies.registry import default_strategy, get_strategy
from pcsubq.strategies.without_model import EXACT

if TYPE_CHECKING:
    from pcsubq.answers.questions.adjustment import AdjustmentAnswer
    from pcsubq.answers.questions.settling import Settling
    from pcsubq.causal.next_questions.settling import SettlingTest
    from pcsubq.models.protocol import Model
    from pcsubq.strategies.rewriting.rounds import Reread
    from pcsubq.views.answer.sections import Sections


class Answer(AnswerData):
    """What `ask` returns. `print` shows it as the command does, and a notebook draws it.

    Attributes:
        verdict: The exact engine's, with or without a model. None if there is no hypothesis.
        verdict_without_hidden_causes: The verdict if hidden common causes are ruled out. None if
            no graph fits then.
        label: 1 if the verdict is `always`, and else 0.
        graph: The arrows and links that all the graphs that fit the premise have, or only some.
        marks: What those graphs say of ancestry, as a partial ancestral graph (PAG).
        summary: The claim and its answer in plain words, on both readings where they differ.
        explanation: Its evidence, as lines.
        assumptions: What it takes for granted, in one sentence.
        steps: The model's steps with their grades or, with no model, the engine's own.
        model_label: The model's conclusion as 0 or 1, or None.
        model_verdict: The same in three values, from strategies that give them.
        rewrites: What a model made of each doubtful sentence: the `doubt`, and its new `text`.
        on_model_reading: What the engine finds if those rewrites, or `tool`'s reading, are right.
            It has a `verdict`, a `graph` and so on. The answer's own are then None.

    >>> answer = ask("A causes B. B causes C.", "Does C cause A?")
    >>> answer
    Answer(verdict='never', label=0)
    >>> answer.to_dict()["reading"]["statements"][1]["span"]
    [12, 23]
    """

    @property
    def would_settle(self) -> "list[SettlingTest]":
        """For a verdict of `sometimes`, the tests of independence that would decide it.

        Those that do so whatever their outcome come first. They are sought when first read. An
        empty list means that no single test would do, or that nothing is left to settle.

        Raises:
            LimitError: The search passed a limit before it found any.

        >>> facts = "A correlates with B. B correlates with C. B comes before C."
        >>> test = ask(facts, "Does A cause C?").would_settle[0]
        >>> print(test.x, test.y, test.given, test.if_independent, test.if_dependent)
        A C () never sometimes
        """
        return self.settling.tests

    @property
    def settling(self) -> "Settling":
        """Those tests, and the `experiments` and `knowledge` that would settle the question.

        >>> ask("A correlates with B.", "Does A cause B?").settling.summary
        'No single test can settle it. An experiment would settle it, whatever its outcome.'
        """
        from pcsubq.answers.questions.settling import Settling

        return self.exact.settling if self.exact else Settling(None)

    @property
    def adjustment(self) -> "AdjustmentAnswer | None":
        """For a question about adjusting: the `smallest` set, the `most_precise`, and any `flaws`.

        >>> from pcsubq import Adjustment
        >>> ask("dag { C -> A -> B <- C; D -> B }", Adjustment("A", "B")).adjustment.most_precise
        ('C', 'D')
        """
        from pcsubq.answers.questions.adjustment import AdjustmentAnswer

        return self.exact if isinstance(self.exact, AdjustmentAnswer) else None

    @property
    def adjustment_sets(self) -> list[tuple[str, ...]] | None:
        """The minimal sets that are valid in every graph that fits, smallest first.

        `[()]` means that nothing is needed, and `[]` that no set serves.

        >>> question = "What should I adjust for to estimate the effect of A on B?"
        >>> ask("dag { C -> A -> B <- C }", question).adjustment_sets
        [('C',)]
        """
        return self.adjustment.sets if self.adjustment else None

    @property
    def independences(self) -> list[Independence] | None:
        """For a question about what a premise implies: one for each pair that has any.

        >>> ask("dag { A -> C <- B }", "What independences does this graph imply?").independences
        [Independence(x='A', y='B', given=())]
        """
        from pcsubq.answers.questions.independence import ImpliedAnswer

        return self.exact.independences if isinstance(self.exact, ImpliedAnswer) else None

    def to_dict(self, *, full: bool = False, settle: bool = False) -> dict[str, Any]:
        """The answer as JSON data.

        Args:
            full: List the pairs of however many variables.
            settle: Also search for what would settle the question.

        >>> ask("A correlates with B.", "Does A cause B?").to_dict(settle=True)["would_settle"]
        []
        """
        return super().to_dict(full=full) | (
            self.settling.to_dict() if settle and self.exact else {}
        )

    def save_graph(self, path: str | Path, *, force: bool = False) -> None:
        """Write `graph`, with its arrows and links, to a file.

        Args:
            path: Its suffix names the format: .svg, .png, .pdf, .tex, .dot, .mmd or .dagitty.
            force: Whether to overwrite a file that is there.

        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     ask("A directly causes B.").save_graph(Path(folder, "graph.dot"))
        ...     '"A" -> "B"' in Path(folder, "graph.dot").read_text()
        True
        """
        _save(self.graph, self.exact, Path(path), force=force)

    def save_marks(self, path: str | Path, *, force: bool = False) -> None:
        """Write `marks`, the partial ancestral graph, to a file.

        Args:
            path: Its suffix names the format: .svg, .png, .pdf, .tex, .dot, .mmd or .dagitty.
            force: Whether to overwrite a file that is there.

        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     ask("A correlates with B.").save_marks(Path(folder, "marks.dagitty"))
        ...     '"A" @-@ "B"' in Path(folder, "marks.dagitty").read_text()
        True
        """
        _save(self.marks, self.exact, Path(path), force=force)

    def to_text(self, *, steps: bool = False, full: bool = False, settle: bool = False) -> str:
        """The answer as the command prints it. An exact one fits on a screen by default.

        Args:
            steps: Also show PC's steps, and take more than a screen.
            full: Show the steps, and cut no list short.
            settle: Also show what would settle the question.

        >>> "Step 1. Find the edges" in ask("A correlates with B.", closed=True).to_text(steps=True)
        True
        """
        from pcsubq.views.answer.terminal import as_text

        return as_text(self, self._sections(full=full, steps=steps, settle=settle))

    def _sections(
        self, *, full: bool = False, steps: bool = False, settle: bool = False
    ) -> "Sections":
        from pcsubq.views.answer.sections import Sections

        return Sections(full=full, steps=steps, settle=settle)

    def __str__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        from pcsubq.views.answer.html import as_html

        return as_html(self, self._sections())


def ask(
    premise: PremiseLike,
    hypothesis: HypothesisLike = None,
    model: str | None = None,
    *,
    strategy: str | None = None,
    closed: bool | None = None,
    hidden_causes: bool | None = None,
    common_sense: bool = False,
    on_verdict: Callable[[Answer], None] | None = None,
    on_step: OnStep | None = None,
    **options: Unpack[SharedOptions],
) -> Answer:
    """Say whether the hypothesis holds in all, some or none of the graphs that fit the premise.

    Args:
        premise: What is known: text, JSON text, a mapping or a `Premise`.
        hypothesis: A causal claim or question: text, a mapping or a `Claim`. It may also ask about
            an `Independence`, a `Link`, an `Adjustment` or the premise's `Implications`. With
            none, the answer has the graph and what follows for each pair.
        model: A language model, as PROVIDER/NAME, that works through the question too. Each of its
            steps is graded. Where sentences are in doubt, it rewrites them instead, unless you
            name a strategy other than "exact".
        strategy: How the model is asked. By default "pc-subq", or "exact" with no model.
        closed: Whether the premise lists every independence. By default, as it says.
        hidden_causes: Whether an unmeasured variable may cause two of the named ones. By default
            it may, unless the premise rules that out.
        common_sense: Also ask the model which way the open edges point.
        on_verdict: Gets the exact answer before any model is called.
        on_step: Gets each of the model's steps as it ends.
        **options: How the model is called and prompted: see `SharedOptions`.

    Raises:
        Unreadable: Some sentences are in doubt. See `amend` for how to go on.
        InputError: The question can't be used or answered for another reason. If that is because
            statements clash, the error has `ways_out`.
        ModelError: A call to the model failed.

    >>> facts = "A is independent of B. A correlates with C. B correlates with C."
    >>> answer = ask(facts, "Does A cause C?")
    >>> print(answer.verdict, answer.verdict_without_hidden_causes)
    sometimes always
    """
    asked = Asked.of(premise, hypothesis)
    problem = asked.problem(closed=closed, hidden_causes=hidden_causes)
    setup = set_up(model, options)
    is_for_engine = problem.error or problem.other_question
    usual = EXACT.name if is_for_engine else default_strategy(has_model=bool(model))
    chosen = get_strategy(strategy or usual, setup.prompting)
    if isinstance(problem.error, Contradiction):
        raise asked.with_ways_out(problem.error, closed=closed)
    if problem.error and not (model and _model_may_read(asked, problem.error, chosen)):
        raise problem.error
    analysed = None if problem.error else problem.analysed
    exact = answer_to(analysed, problem.question) if analysed else None
    answer = Answer(problem, exact, chosen, model, setup.prompting.teacher_forcing)
    _check_request(answer, setup, common_sense=common_sense)
    if on_verdict:
        on_verdict(answer)
    if chosen.is_engine and exact and not common_sense:
        return answer

    # An exact answer never waits for these imports.
    from pcsubq.models.blocking import run_blocking
    from pcsubq.models.connect import connect

    def reread(changes: Mapping[Doubt, str]) -> Problem:
        return asked.amended(changes).problem(closed=closed, hidden_causes=hidden_causes)

    async def consult() -> Answer:
        if not setup.model:
            return await _consult(answer, None, on_step, common_sense=False)
        async with connect(
            setup.model, concurrency=setup.concurrency, cache=setup.cache
        ) as session:
            read = answer
            if answer.needs_rewriting:
                read = await _rewritten(answer, reread, session, setup)
            return await _consult(read, session, on_step, common_sense=common_sense)

    return run_blocking(consult())


def _save(graph: Graph | None, exact: ExactAnswer | None, path: Path, *, force: bool) -> None:
    from pcsubq.files import check_output
    from pcsubq.views.graph.emphasis import emphasis_of
    from pcsubq.views.graph.saving import save_graph

    if graph is None or exact is None:
        raise InputError("There is no exact graph to save.")
    check_output(path, force=force)
    save_graph(graph, path, **emphasis_of(exact))


def _model_may_read(asked: Asked, error: InputError, strategy: Strategy) -> bool:
    """The engine needs the model's rewrites. Any other strategy hands it the words as they are."""
    if not isinstance(error, Unreadable):
        return False
    if strategy.is_engine:
        return error.model_may_help
    return strategy.needs_model and not asked.hypothesis_is_data


def _check_request(answer: Answer, setup: Setup, *, common_sense: bool) -> None:
    problem, chosen = answer.problem, answer.strategy
    if problem.other_question and not chosen.is_engine:
        decidable(problem.other_question)
    if chosen.needs_model and not setup.model:
        raise needs_model(f"The strategy {chosen.name}")
    if common_sense and not setup.model:
        raise needs_model("`common_sense=True`")
    if problem.hypothesis_text is None and not (chosen.is_engine or chosen.rehearse(problem)):
        raise InputError(f"The strategy {chosen.name} needs a hypothesis.")
    if common_sense and problem.error and not (chosen.reads_only or chosen.is_engine):
        raise InputError(
            f'`common_sense=True` needs a graph; try `strategy="tool"`. {problem.error}'
        )
    if setup.model:
        from pcsubq.models.connect import check_settings

        check_settings(setup.model)


async def _rewritten(answer: Answer, reread: "Reread", model: "Model", setup: Setup) -> Answer:
    from pcsubq.strategies.rewriting.rounds import rewrite

    outcome, rewrites = await rewrite(reread, model, samples=setup.prompting.samples)
    return replace(answer, outcome=outcome, rewrites=rewrites, teacher_forcing=False)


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
    return replace(answer, common_sense=CommonSense(guesses, answer_to(assumed, basis.question)))
