"""From a table of data to verdicts that survive resampling."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pcsubq.answers.exact import ExactAnswer
from pcsubq.answers.from_data.findings import TableFindings
from pcsubq.answers.from_data.graph_check import GraphCheck
from pcsubq.answers.from_data.lists import AdjustmentFindings, ImpliedFindings, findings_on
from pcsubq.answers.from_data.wording import table_notes, table_to_dict
from pcsubq.answers.problem import AnalysedPremise, Problem
from pcsubq.answers.questions import answer_to
from pcsubq.answers.questions.adjustment import AdjustmentAnswer
from pcsubq.api.ask import Answer
from pcsubq.api.know import (
    KnowLike,
    background_on,
    column_named,
    implied_independences,
    is_whole,
    read_knowledge,
)
from pcsubq.api.question import HypothesisLike, checked_hypothesis
from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.limits import MAX_OPEN_VARIABLES
from pcsubq.causal.questions import Question
from pcsubq.causal.statements import Independence, Premise
from pcsubq.errors import InputError, LimitError
from pcsubq.language.data import question_from_data
from pcsubq.language.meaning.settings import BEST_FIT
from pcsubq.language.reader import Reading, read_question
from pcsubq.language.writer import join_names, write_premise
from pcsubq.tables.data import Data, summarise
from pcsubq.tables.independence import IndependenceTester
from pcsubq.tables.input.columns import Column, KindLike
from pcsubq.tables.input.sources import open_table
from pcsubq.tables.progress import Report, Track, reporting_to, untracked
from pcsubq.tables.search.knowledge import Background
from pcsubq.tables.verdicts.objections import check_independences, objections
from pcsubq.tables.verdicts.premises import best_fit_premise
from pcsubq.tables.verdicts.vote import Discovery
from pcsubq.views.tracking import tracked

if TYPE_CHECKING:
    from pcsubq.views.answer.sections import Sections

Names = str | Sequence[str]  # a list, or one text with commas


@dataclass(frozen=True, repr=False)
class TableAnswer(Answer):
    """What `discover` returns: an `Answer`, with what a table adds to it.

    Attributes:
        support: The share of resamples that give the verdict. None if there is no verdict, or if
            it comes from a whole graph that was given.
        graph_check: For a whole graph, how its independences stand up to the data.

    >>> answer = discover("sample", "Does blood pressure cause artery damage?")
    >>> answer, answer.support > 0.75
    (Answer(verdict='always', label=1), True)
    """

    data: Data = field(kw_only=True)
    graph_check: GraphCheck | None = None
    names: tuple[str, ...] = field(kw_only=True)  # all that a question may mention

    def ask(self, hypothesis: HypothesisLike) -> "TableAnswer":
        """The answer to another question about the same table and knowledge, with no new search.

        Args:
            hypothesis: As for `discover`.

        >>> print(discover("sample").ask("Does blood pressure cause artery damage?").verdict)
        always
        """
        question, found = _question(hypothesis, self.names), self.exact
        assert found is not None
        exact: ExactAnswer
        if isinstance(found, TableFindings):
            _check_searched(question, self.data)
            exact = findings_on(found.discovery, question, found.as_read, found.objections)
        else:
            exact = answer_to(found.analysed, question)
        problem = Problem(self.problem.as_given, None)
        return replace(self, problem=problem.asking(question) if question else problem, exact=exact)

    @property
    def support(self) -> float | None:
        finding = self.exact.finding if isinstance(self.exact, TableFindings) else None
        return finding.support if finding else None

    @property
    def adjustment(self) -> AdjustmentAnswer | None:
        """For a question about adjusting, the sets that survive resampling.

        >>> from pcsubq import Adjustment
        >>> discover("sample", Adjustment("blood_pressure", "artery_damage")).adjustment_sets
        [()]
        """
        exact = self.exact
        return exact.adjustment if isinstance(exact, AdjustmentFindings) else super().adjustment

    @property
    def independences(self) -> list[Independence] | None:
        """For a question about independences, those that survive resampling.

        >>> discover("sample", "What independences does this graph imply?").independences[0]
        Independence(x='blood_pressure', y='sleep', given=())
        """
        exact = self.exact
        return exact.independences if isinstance(exact, ImpliedFindings) else super().independences

    def premise(self, *, best_fit: bool = False) -> str:
        """The findings as a premise that `ask` reads. It is always consistent.

        Args:
            best_fit: Give the closed premise of the single best fit, which PC's steps need. It
                settles more than the data do, and says so. By default the premise is open, and
                settles nothing that the data left open.

        >>> from pcsubq import ask
        >>> print(ask(discover("sample").premise(), "Does artery damage cause salt?").verdict)
        never
        """
        if not isinstance(self.exact, TableFindings):
            raise InputError("A whole graph was checked, so no search was made for a premise.")
        if best_fit:
            return f"{BEST_FIT}\n{write_premise(best_fit_premise(self.exact.discovery))}"
        if len(self.data.names) > MAX_OPEN_VARIABLES:
            raise LimitError(
                f"An open premise may have {MAX_OPEN_VARIABLES} variables, and the table has "
                f"{len(self.data.names)}. Choose some with `columns=`, or add `best_fit=True`."
            )
        return write_premise(self.exact.premise)

    def to_dict(self, *, full: bool = False, settle: bool = False) -> dict[str, Any]:
        """The answer as JSON data. With `full`, it lists the pairs of however many columns."""
        answer = super().to_dict(full=full, settle=settle)
        return {"support": None, **answer} | {
            "notes": [*answer["notes"], *table_notes(self.data)],
            "table": table_to_dict(self.data),
            "graph_check": self.graph_check and self.graph_check.to_dict(),
        }

    def _sections(
        self, *, full: bool = False, steps: bool = False, settle: bool = False
    ) -> "Sections":
        from pcsubq.views.answer.from_data import TableSections

        return TableSections(self.data, self.graph_check, full=full, settle=settle)


def discover(
    table: object,
    hypothesis: HypothesisLike = None,
    know: KnowLike = None,
    hidden_causes: bool | None = None,
    seed: int = 0,
    *,
    columns: Names | None = None,
    without: Names = (),
    kinds: Mapping[str, KindLike] | Names = (),
    rows: int | None = None,
    sheet: str | None = None,
    progress: bool | Report = True,
) -> TableAnswer:
    """Say what a table of data shows of a causal claim, or of each pair of its columns.

    A verdict is `always` or `never` only if it survives resampling of the rows.

    Args:
        table: The path of a CSV, TSV, Parquet or Excel file, or a `BytesIO` with such a `name`; a
            data frame; a mapping from names to columns; or a correlation matrix, as a file or a
            data frame. "sample" is a small simulated table.
        hypothesis: Any question that `ask` takes: a causal claim, an independence, or what to
            adjust for.
        know: What is known already: anything that `ask` reads, or the path of a file with it. It
            is kept. A whole graph is tested against the data instead.
        hidden_causes: Whether an unmeasured variable may cause two columns. By default it may,
            unless `know` rules that out.
        seed: Another seed draws other resamples.
        columns: The columns to use. By default, all.
        without: Columns to leave out.
        kinds: How to take some columns, by name: "number", "yes/no", "ordered", "category", or a
            scale's levels from lowest to highest. Text such as "origin=category" will do too.
        rows: The sample size of a correlation matrix.
        sheet: The sheet to read, of a workbook that has several.
        progress: Whether to show a bar, if standard error is a terminal. Or a function, which is
            called with a stage's name, its steps that are done, and all its steps.

    Raises `InputError` for a table, a hypothesis or knowledge that can't be used.

    >>> print(discover("sample", "Does smoker cause sleep?").verdict)
    sometimes
    >>> print(discover("sample", "Does smoker cause sleep?", "sleep comes before smoker.").verdict)
    never
    """
    if not isinstance(seed, int) or seed < 0:
        raise InputError("`seed=` must be a whole number, 0 or more.")
    opened = open_table(_SAMPLE if _is_sample(table) else table, rows=rows, sheet=sheet)
    names = _chosen(opened.names, columns, without)
    if know is None:
        allowed = Assumptions(hidden_causes=hidden_causes is not False)
        known = Reading(Premise((), (), assumptions=allowed))
    else:
        known = read_knowledge(know, opened.names, hidden_causes)
    names -= set(known.premise.unobserved)
    every_name = tuple(dict.fromkeys([*sorted(opened.names), *known.premise.variables]))
    question = _question(hypothesis, every_name)
    wishes = _kinds(kinds, opened.names)
    track = _tracker(progress)

    exact: ExactAnswer
    if is_whole(known.premise):
        exact = answer_to(AnalysedPremise(known), question)
        data = summarise(opened, names.intersection(known.premise.variables), wishes, seed, track)
        implied = implied_independences(known.premise, data.names)
        check = GraphCheck(data, check_independences(IndependenceTester(data), data.names, implied))
    else:
        data = summarise(opened, names, wishes, seed, track)
        exact, check = _search(data, question, known, seed, track), None
    problem = Problem(known.premise, None)
    return TableAnswer(
        problem.asking(question) if question else problem,
        exact,
        data=data,
        graph_check=check,
        names=every_name,
    )


def preview(
    table: object,
    *,
    columns: Names | None = None,
    without: Names = (),
    kinds: Mapping[str, KindLike] | Names = (),
    rows: int | None = None,
    sheet: str | None = None,
) -> dict[str, Any]:
    """How `discover` would take a table's columns, with no search. The arguments are its own.

    Returns the `table` part of an answer's JSON data, with its `notes` and an `error`. If the
    table opens, but can't be searched as it is, `error` says why, and the columns have only names.

    >>> preview("sample")["columns"][3]
    {'name': 'region', 'kind': 'category', 'remark': '1, 2, 3'}
    """
    opened = open_table(_SAMPLE if _is_sample(table) else table, rows=rows, sheet=sheet)
    names = _chosen(opened.names, columns, without)
    try:
        data = summarise(opened, names, _kinds(kinds, opened.names), seed=0)
    except InputError as error:
        named = [Column(name, None).to_dict() for name in sorted(names)]
        return {"rows": None, "rows_used": None, "columns": named, "notes": [], "error": str(error)}
    return table_to_dict(data) | {"notes": table_notes(data), "error": None}


def _tracker(progress: bool | Report) -> Track:
    if callable(progress):
        return reporting_to(progress)
    return tracked if progress else untracked


_SAMPLE = Path(__file__).parents[1] / "tables" / "sample.csv"


def _is_sample(table: object) -> bool:
    return isinstance(table, str) and table == "sample" and not Path(table).is_file()


def _check_searched(question: Question | None, data: Data) -> None:
    reasons = {column.name: column.remark for column in data.columns}
    for name in question.names if question else ():
        if name not in data.names:
            why = reasons.get(name, "it is not among the columns that were chosen")
            raise InputError(f"The hypothesis names {name}, which is left out: {why}.")


def _search(
    data: Data, question: Question | None, known: Reading, seed: int, track: Track
) -> TableFindings:
    _check_searched(question, data)
    knowledge, known = background_on(data.names, known)
    tester = IndependenceTester(data)
    discovery = Discovery.search(data, tester, knowledge, seed, track)
    if not knowledge.premise.statements:
        return findings_on(discovery, question, known, ())
    nothing = Background(replace(knowledge.premise, statements=()))
    free = Discovery.search(data, tester, nothing, seed, track)
    return findings_on(discovery, question, known, objections(free, knowledge))


def _listed(names: Names, columns: Sequence[str]) -> list[str]:
    """Each text is split at its commas, unless it is the name of a column."""
    texts = [names] if isinstance(names, str) else map(str, names)
    parts = (part for text in texts for part in ([text] if text in columns else text.split(",")))
    return [part.strip() for part in parts if part.strip()]


def _chosen(columns: Sequence[str], wanted: Names | None, without: Names) -> set[str]:
    def named(names: Names, where: str) -> set[str]:
        return {column_named(name, columns, where) for name in _listed(names, columns)}

    chosen = set(columns) if wanted is None else named(wanted, "`columns=`")
    return chosen - named(without, "`without=`")


def _kinds(kinds: Mapping[str, KindLike] | Names, columns: Sequence[str]) -> dict[str, KindLike]:
    if not isinstance(kinds, Mapping):
        parts = [text.rpartition("=") for text in _listed(kinds, columns)]
        if faulty := [kind for name, _, kind in parts if not name]:
            raise InputError(f"Write `kinds=` as NAME=KIND, not as {join_names(faulty)}.")
        kinds = {name.strip(): kind for name, _, kind in parts}
    return {column_named(str(name), columns, "`kinds=`"): kind for name, kind in kinds.items()}


def _question(hypothesis: HypothesisLike, names: tuple[str, ...]) -> Question | None:
    asked = checked_hypothesis(hypothesis)
    if asked is None:
        return None
    premise = Premise(names, ())
    if isinstance(asked, str):
        return read_question(asked, Reading(premise))
    return question_from_data(asked, premise)
