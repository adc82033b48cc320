"""A table's answers to the questions that ask for a list: what to adjust for, and independences."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations
from typing import Any

from pcsubq.answers.from_data.findings import BASES, TableFindings
from pcsubq.answers.from_data.wording import describe_pair, figures, of_the_data
from pcsubq.answers.problem import AnalysedPremise
from pcsubq.answers.questions.adjustment import AdjustmentAnswer
from pcsubq.causal.graphs.numbering import Goal, Held, Purpose
from pcsubq.causal.questions import Adjustment, Implications, Question
from pcsubq.causal.statements import Independence, Verdict
from pcsubq.errors import InputError
from pcsubq.language.reader import Reading
from pcsubq.language.writer import join_names, write_statement
from pcsubq.tables.search.fitting import least_separator
from pcsubq.tables.verdicts.objections import Objection
from pcsubq.tables.verdicts.pools import for_adjusting
from pcsubq.tables.verdicts.vote import Basis, Discovery, Finding


def findings_on(
    discovery: Discovery, question: Question | None, known: Reading, objections: Sequence[Objection]
) -> TableFindings:
    """The table's answer to a question of any kind."""
    if isinstance(question, Adjustment):
        return AdjustmentFindings(discovery, question, known, objections)
    kind = ImpliedFindings if isinstance(question, Implications) else TableFindings
    return kind(discovery, question, known, objections)


class AdjustmentFindings(TableFindings):
    """A set is listed only if the verdict on it, as a set to check, would be `always`."""

    _question: Adjustment

    def __init__(
        self,
        discovery: Discovery,
        question: Adjustment,
        known: Reading,
        objections: Sequence[Objection],
    ) -> None:
        super().__init__(discovery, question, known, objections)
        request, other = replace(question, candidate=None), self._without_hidden_causes
        if not (fits := for_adjusting(self.discovery, request)):
            raise InputError(f"{BASES[Basis.KNOWLEDGE_CLASHES]}, so no set can be named.")
        analysed = AnalysedPremise.of_graphs(
            self.as_read, fits, lambda: for_adjusting(other, request) if other else None
        )
        self.adjustment = AdjustmentAnswer(analysed, request)

    @cached_property
    def supports(self) -> list[float]:
        """For each set, the share of resamples in which it is valid."""
        checks = (replace(self._question, candidate=each) for each in self.adjustment.sets or ())
        return [self.discovery.exact_finding(check).support for check in checks]

    @cached_property
    def summary(self) -> str:
        return super().summary if self.finding else self.adjustment.summary

    @property
    def explanation_title(self) -> str:
        is_list = self.adjustment.sets and not self.finding
        return "Sets that work, with their support" if is_list else "Why"

    @cached_property
    def explanation(self) -> list[str]:
        sets = [join_names(each) or "nothing" for each in self.adjustment.sets or ()]
        if self.finding:
            instead = [] if self.verdict is Verdict.ALWAYS else sets[:1]
            advice = [f"Adjusting for {each} works, and survives resampling." for each in instead]
            return [*super().explanation, *self._on_the_best_fit(), *advice]
        if sets:
            return [
                f"{share:4.0%}  {each}" for each, share in zip(sets, self.supports, strict=True)
            ]
        lines = self._on_the_best_fit()
        return [f"{BASES[Basis.TOO_FEW_ROWS]}."] * self._best_fit_has_a_set + lines

    @cached_property
    def _best_fit(self) -> AdjustmentAnswer | None:
        if not (fits := next(filter(None, (each.fits for each in self.discovery.best)), None)):
            return None
        analysed = AnalysedPremise.of_graphs(self.as_read, fits, lambda: None)
        return AdjustmentAnswer(analysed, self._question)

    @property
    def _best_fit_has_a_set(self) -> bool:
        return bool(self._best_fit and self._best_fit.sets)

    def _on_the_best_fit(self) -> list[str]:
        if not (best := self._best_fit):
            return []
        if best.sets and not self.finding:
            return [f"The best fit alone would adjust for {join_names(best.sets[0]) or 'nothing'}."]
        return ["In the best fit:", *(f"  {line}" for line in of_the_data(best.explanation))]

    def to_dict(self, *, pairs: bool = True, full: bool = False) -> dict[str, Any]:
        listed, candidate = self.adjustment.to_dict(pairs=False), self._question.candidate
        adjustment = listed["adjustment"] | {"supports": self.supports}
        if candidate is not None:
            flaws = self._best_fit.to_dict()["adjustment"]["flaws"] if self._best_fit else []
            adjustment |= {"candidate": list(candidate), "flaws": flaws}
        keys = {"adjustment_sets": listed["adjustment_sets"], "adjustment": adjustment}
        return super().to_dict(pairs=pairs, full=full) | keys


class ImpliedFindings(TableFindings):
    """For each pair that the best fit separates, one independence, if it wins the vote."""

    @cached_property
    def _settled(self) -> dict[tuple[int, int, int], Finding]:
        found, dag = self.discovery.fits.best.found, self.discovery.found.graph.dag
        apart = ((x, y) for x, y in combinations(found.order, 2) if not dag.adjacent[x] >> y & 1)
        tests = ((min(x, y), max(x, y), least_separator(dag, x, y)) for x, y in apart)
        findings = {
            (x, y, given): self.discovery.finding(Goal(Held(Purpose.SEPARATES, given), x, y))
            for x, y, given in sorted(tests, key=lambda test: (test[2].bit_count(), test))
        }
        return {test: each for test, each in findings.items() if each.verdict is Verdict.ALWAYS}

    @property
    def independences(self) -> list[Independence]:
        names = self.discovery.knowledge.numbering
        return [
            Independence(*names.pair((x, y)), names.named(given)) for x, y, given in self._settled
        ]

    @cached_property
    def summary(self) -> str:
        count = len(self._settled)
        pairs = {0: "no pair", 1: "one pair"}.get(count, f"{count:,} pairs")
        return f"The data show an independence for {pairs}."

    @property
    def explanation_title(self) -> str:
        return "Independences, with their support"

    @cached_property
    def explanation(self) -> list[str]:
        tests = ((self.discovery.tester.two_sided(*t), each) for t, each in self._settled.items())
        return [
            f"{finding.support:4.0%}  {describe_pair(test, self._data, 'independent')} "
            f"({figures(test, self._data)})."
            for test, finding in tests
        ]

    def to_dict(self, *, pairs: bool = True, full: bool = False) -> dict[str, Any]:
        listed = [
            {"x": each.x, "y": each.y, "given": list(each.given)}
            | {"sentence": write_statement(each), "support": finding.support}
            for each, finding in zip(self.independences, self._settled.values(), strict=True)
        ]
        return super().to_dict(pairs=pairs, full=full) | {"independences": listed}
