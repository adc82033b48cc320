"""An answer as titled sections of plain lines, which the terminal and the notebook both show."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from pcsubq.answers.exact import MOST_PAIRED, ExactAnswer
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Link, Shape, Statement, Verdict
from pcsubq.chains.result import Lapse, Status, StepResult
from pcsubq.language.relations import MEANINGS, MEANINGS_WITH_A_THIRD
from pcsubq.language.writer import join_names, write_statement, write_unobserved
from pcsubq.strategies.answer import AnswerData, CommonSense
from pcsubq.views.graph.legend import edge_lines

CUT = "..."
MOST_NAME_CHARACTERS = 140
MOST_LINES = 40
MOST_REASONING_LINES = 8
MOST_CHARACTERS = 600
MOST_SETTLING = 4  # of each kind
MOST_SEARCHED = 8  # variables; with hidden causes, the arrows of more take seconds to find
MARKS_TITLE = "Marks: what causes what, directly or not"
ON_REWRITES = ", on the model's rewrites"

IsQuoted = Callable[[Statement], bool]  # whether a statement is shown with its source

TONES = {Verdict.ALWAYS: "green", Verdict.SOMETIMES: "yellow", Verdict.NEVER: "red"}


@dataclass(frozen=True)
class Section:
    title: str
    lines: Iterable[str] = ()
    tone: str = ""  # green, yellow or red
    joint: str | None = None  # for a list that may be squeezed to fit: what parts its items then
    share: int = 1  # of the screen, beside the other such lists, if they must be cut


class Sections:
    """Long lists are cut short, and say so, unless `full`.

    The engine's `steps` are optional, and so is what would `settle` the question.
    """

    def __init__(self, *, full: bool = False, steps: bool = False, settle: bool = False) -> None:
        self.full = full
        self.steps = steps or full
        self.settle = settle

    @property
    def fits_a_screen(self) -> bool:
        return not (self.steps or self.settle)

    def whole(self, answer: AnswerData) -> Iterator[Section]:
        yield from self.opening(answer)
        if answer.outcome:
            yield from map(self.step, answer.steps)
        yield from self.closing(answer)

    def opening(self, answer: AnswerData) -> Iterator[Section]:
        """All that is known before a model is called."""
        exact = answer.exact
        if answer.needs_rewriting:
            yield Section(f"There is no exact verdict. {answer.model} rewrites what is in doubt.")
            return
        if exact is None:
            yield Section(
                "There is no exact verdict.", [str(answer.problem.error), answer.assumptions]
            )
        else:
            tone = TONES[exact.verdict] if exact.verdict else ""
            lines = [*as_read(exact), *exact.notes, answer.assumptions, *self.how_to_settle(exact)]
            yield Section(exact.summary, lines, tone)
            yield from self._findings(exact)
        if answer.strategy.is_engine:
            yield from self._engine_steps(answer) if self.steps else ()
        elif answer.model:
            yield Section(f"Now {answer.model} works through {answer.strategy.name}.")

    def _engine_steps(self, answer: AnswerData) -> Iterator[Section]:
        steps = answer.steps[:-1] if answer.verdict else answer.steps  # the last is "Why"
        yield from (self._step(step, f"Step {step.number}. {step.title}") for step in steps)
        if not steps:
            yield Section(
                "PC's steps apply only to a closed premise that fits with nothing hidden."
            )

    def step(self, step: StepResult) -> Section:
        mark, tone = _mark(step)
        return self._step(step, f"Step {step.number}. {step.title}: {mark}", tone)

    def closing(self, answer: AnswerData) -> Iterator[Section]:
        read = answer.on_model_reading
        if read and answer.rewrites:
            yield from self._on_rewrites(answer, read)
        elif read:
            lines = [*as_read(read), *read.notes, read.assumptions]
            yield Section(f"If the model read it right: {read.summary}", lines)
            yield from self._findings(read, ", on the model's reading", quoted=lambda _: True)
        if answer.outcome and not answer.rewrites:
            yield _conclusion(answer)
        if answer.common_sense:
            yield self._common_sense(answer.common_sense, ON_REWRITES * bool(answer.rewrites))

    def _on_rewrites(self, answer: AnswerData, read: ExactAnswer) -> Iterator[Section]:
        """The rewrites are never cut: the user must be able to check each word of them."""
        for each in answer.rewrites:
            new = f"Rewritten as: {each.text}" if each.text else "Left out, as stating no finding."
            yield Section(f'"{each.doubt.sentence}"', [new])
        yield Section(answer.summary, [*as_read(read), *read.notes, read.assumptions])
        spans = {each.doubt.span for each in answer.rewrites if each.doubt.part == "premise"}
        yield from self._findings(read, ON_REWRITES, quoted=lambda each: each.span in spans)

    def _findings(
        self, findings: ExactAnswer, whose: str = "", *, quoted: IsQuoted = lambda _: False
    ) -> Iterator[Section]:
        premise = findings.analysed.premise
        is_about_edges = findings.question is findings.hypothesis and not self.settle
        # A CPDAG's or a PAG's edges are not among the statements, so only this shows its reading.
        if is_about_edges or self.full or (premise.graph and not premise.statements):
            for title, edges in self._graphs(findings).items():
                yield Section(f"{title}{whose}", edges, joint=", ")
        if findings.question:
            yield from self.of_settling(findings)
            yield from self.of_question(findings, whose)
        else:
            # In a large graph, one pair can take a good part of a second.
            is_large = len(findings.analysed.premise.variables) > MOST_PAIRED
            pairs = self._cut(map(str, findings.pairs()), 3 if is_large else MOST_LINES)
            yield Section(f"What follows for each pair{whose}", pairs, joint="\n")
        kind = "a whole graph" if premise.graph else "closed" if premise.closed else "open"
        title = f"Premise, as read ({kind}){whose}"
        lines = self._cut(_statements(findings, quoted))
        variables = self._short(
            f"Variables: {join_names(premise.variables)}.", MOST_NAME_CHARACTERS
        )
        yield Section(title, [variables, *lines], joint=" ")
        if set_aside := findings.analysed.reading.set_aside:
            yield Section(
                "Set aside, as having no bearing",
                self._cut(f'"{said}"' for said in set_aside),
                joint=" ",
            )

    def of_question(self, findings: ExactAnswer, whose: str = "") -> Iterator[Section]:
        """The evidence for the verdict, or the list that was asked for."""
        if lines := self._cut(findings.explanation):
            yield Section(f"{findings.explanation_title}{whose}", lines, joint="\n", share=3)

    def of_settling(self, findings: ExactAnswer) -> Iterator[Section]:
        if not self.settle:
            return
        lines = []
        for title, listed in findings.settling.lines().items():
            lines += [title, *(f"  {line}" for line in self._cut(listed, MOST_SETTLING))]
        yield Section(findings.settling.summary, lines)

    def how_to_settle(self, findings: ExactAnswer) -> list[str]:
        is_open = findings.verdict is Verdict.SOMETIMES and not self.settle
        return ["`settle=True` shows what would settle it."] * is_open

    def _graphs(self, findings: ExactAnswer) -> dict[str, list[str]]:
        """Each graph that is shown, by its title.

        With hidden causes nearly every arrow and link is merely possible, so the marks say more.
        """
        if not findings.analysed.hidden_causes:
            return {"Graph": self._graph(findings.graph)}
        graphs, is_small = {}, len(findings.analysed.premise.variables) <= MOST_SEARCHED
        if self.full:
            graphs["Graph"] = self._graph(findings.graph)
        elif is_small and not findings.question and findings.graph:
            graph = findings.graph
            if certain := [edge for edge in graph.edges if edge.marks.certain]:
                graphs["In every graph"] = self._graph(Graph(graph.variables, edges=certain))
        return graphs | {MARKS_TITLE: self._graph(findings.marks)}

    def _graph(self, graph: Graph | None) -> list[str]:
        if graph is None:
            return ["Not found: the search for the whole graph passed a limit."]
        return self._cut(edge_lines(graph)) or ["No edges."]

    def _step(self, step: StepResult, title: str, tone: str = "") -> Section:
        said = [line for line in step.reasoning.splitlines() if line.strip()]
        lines = [f"| {line}" for line in self._cut(said, MOST_REASONING_LINES)]
        if step.asked_again:
            lines.append(f"Asked again, since the reply {_LAPSES[step.asked_again]}.")
        if step.status is not Status.CUT_OFF:
            first, *more = self._short(step.answer).splitlines() or [""]
            lines += (
                ["Answer:", *(f"  {x}" for x in (first, *more))] if more else [f"Answer: {first}"]
            )
        lines += map(self._short, _differences(step))
        return Section(title, lines, tone)

    def _common_sense(self, common_sense: CommonSense, whose: str) -> Section:
        title = f"With common sense{whose} (the model's guesses; the verdict above does not change)"
        if not common_sense.guesses:
            return Section(title, ["The facts leave no edge's direction open."])
        lines = [
            f"Assumed: any edge between {guess.pair[0]} and {guess.pair[1]} points to the latter."
            if guess.fate == "kept"
            else f"Left open: {' and '.join(guess.pair)}, as {guess.fate}."
            for guess in common_sense.guesses
        ]
        findings = common_sense.findings
        if findings.verdict:
            lines += ["On these assumptions:", f"  {findings.summary}"]
        for name, edges in self._graphs(findings).items():
            lines += [name, *(f"  {edge}" for edge in edges)]
        return Section(title, lines)

    def _cut(self, lines: Iterable[str], most: int = MOST_LINES) -> list[str]:
        shown = list(islice(map(self._short, lines), None if self.full else most + 1))
        if not self.full and len(shown) > most:
            shown[-1] = f"{CUT} (`full=True` shows the rest)"
        return shown

    def _short(self, text: str, most: int = MOST_CHARACTERS) -> str:
        if self.full or len(text) <= most:
            return text
        return f"{text[:most]}{CUT} (`full=True` shows the rest)"


def as_read(findings: ExactAnswer) -> list[str]:
    question, claim = findings.question, findings.hypothesis
    if isinstance(question, Link):
        meaning = f"a variable that is not named has arrows to both {question.a} and {question.b}"
        return [f"Hypothesis, as read: {'it is false that ' * question.negated}{meaning}."]
    if claim is None:  # The headline of any other question repeats it in full.
        return []
    meanings = MEANINGS_WITH_A_THIRD if claim.third else MEANINGS
    meaning = meanings[claim.relation].format(a=claim.a, b=claim.b, k=claim.third)
    if findings.hidden_causes and not claim.third and claim.relation.shape is Shape.FORK:
        meaning += " (it may be a hidden one)"
    return [f"Hypothesis, as read: {'it is false that ' * claim.negated}{meaning}."]


def _statements(findings: ExactAnswer, quoted: IsQuoted) -> Iterator[str]:
    for statement in findings.analysed.premise.statements:
        figures = f" ({statement.figures})" if statement.figures else ""
        source = f'  From: "{statement.source}"' if quoted(statement) else ""
        yield f"{write_statement(statement).removesuffix('.')}{figures}.{source}"
    yield from map(write_unobserved, findings.analysed.premise.unobserved)


def _differences(step: StepResult) -> list[str]:
    against = " (going by its input)" if step.follows is False and step.number > 1 else ""
    if len(step.missing) == 1 and step.extra == (step.answer,):
        return [f"Should be{against}: {step.missing[0]}"]
    lists = {"Missing": step.missing, "Extra": step.extra}
    return [f"{name}{against}: {', '.join(parts)}" for name, parts in lists.items() if parts]


_LAPSES = {
    Lapse.FORM: "could not be read in full",
    Lapse.LOOP: "went round a loop",
    Lapse.DEFAULT_LIMIT: "ran on too long",
}


def _mark(step: StepResult) -> tuple[str, str]:
    if step.status is not Status.ANSWERED:
        return ("CUT OFF" if step.status is Status.CUT_OFF else "UNREADABLE"), "red"
    if step.correct:
        return ("right, by luck" if step.follows is False else "right"), "green"
    if step.correct is False:
        if step.follows:
            return "wrong, but follows from its input", "yellow"
        return "WRONG", "red"
    if step.follows is None:
        return "not graded", ""
    return ("follows from its input", "green") if step.follows else ("DOES NOT FOLLOW", "red")


def _conclusion(answer: AnswerData) -> Section:
    label, exact = answer.model_label, answer.verdict
    who = "The model" if answer.model else f"The {answer.strategy.name} strategy"
    if answer.problem.hypothesis_text is None:
        return Section("There was no hypothesis to conclude on.", answer.model_notes)
    beside = f"The exact verdict is {f'{exact} ({exact.label})' if exact else 'missing'}."
    other = answer.verdict_without_hidden_causes
    if answer.works_through_pc and other and other is not exact:
        beside += f" Without hidden causes, as PC assumes, it is {other} ({other.label})."
        exact = other
    if label is None:
        return Section(f"{who} reached no conclusion. {beside}", answer.model_notes, "red")
    said = answer.model_verdict or ("must be true" if label else "need not be true")
    agrees = (
        answer.model_verdict is exact if answer.model_verdict else label == (exact and exact.label)
    )
    tone = "" if exact is None else "green" if agrees else "red"
    return Section(f"{who} concludes: {said} ({label}). {beside}", answer.model_notes, tone)
