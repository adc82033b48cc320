"""All that a table has to say on one problem. Each part is built when it is first read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations
from typing import Any

from pcsubq.answers.exact import ExactAnswer
from pcsubq.answers.explanation import explain
from pcsubq.answers.from_data.wording import describe_pair, figures, figures_to_dict, of_the_data
from pcsubq.answers.headline import IN_PLAIN_WORDS, headline, other_reading
from pcsubq.answers.pairs import PairVerdicts, claims_on
from pcsubq.answers.problem import AnalysedPremise
from pcsubq.answers.questions.settling import Settling, settle
from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.numbering import Goal
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.questions import Adjustment, Question, has_verdict
from pcsubq.causal.statements import Claim, Link, Premise, Relation, Verdict
from pcsubq.errors import LimitError
from pcsubq.language.reader import Reading
from pcsubq.language.writer import join_names, write_statement
from pcsubq.tables.limits import DRAWS, LEVEL, MOST_RIVALS
from pcsubq.tables.verdicts.consensus import consensus_graph, consensus_marks
from pcsubq.tables.verdicts.objections import Objection
from pcsubq.tables.verdicts.pools import for_settling
from pcsubq.tables.verdicts.premises import firm_premise
from pcsubq.tables.verdicts.reasons import Carrier, carrying_tests
from pcsubq.tables.verdicts.vote import Basis, Discovery, Finding, Obstacle

_MOST_DOUBTS = 3
BASES = {
    Basis.KNOWLEDGE: "That follows from what you know, with no data",
    Basis.GRAPHS_DISAGREE: "The graphs that fit the data disagree",
    Basis.TOO_FEW_ROWS: "The data are too few to say",
    Basis.FAILED_CHECK: "The graphs that would settle it fail a test on the rows",
    Basis.KNOWLEDGE_CLASHES: "The graphs that fit the data clash with what you know",
}
_OBSTACLES = {
    Obstacle.RESAMPLES_WAVER: "It takes {needed:.0%}, and the best fit to all the rows.",
    Obstacle.RIVALS: (
        f"But rival graphs fit almost as well: over {MOST_RIVALS / DRAWS:.1%} of those drawn by "
        "their fit do not settle it that way."
    ),
    Obstacle.WIDE_INTERVALS: "But the rows are too few to show the independences that it needs.",
    Obstacle.RARE_COLUMN: "But a column varies in so few rows that its effects could go unseen.",
}


@dataclass(frozen=True)
class PairFindings(PairVerdicts):
    """What follows for two columns, with each verdict's support."""

    findings: dict[Claim, Finding]

    def to_dict(self) -> dict[str, Any]:
        pair = super().to_dict()
        for relation, finding in zip(pair["relations"], self.findings.values(), strict=True):
            relation |= {"support": finding.support, "basis": finding.basis.value}
        return pair


class TableFindings(ExactAnswer):
    """The verdicts that survive resampling. `known` is the user's knowledge, as it was read."""

    def __init__(
        self,
        discovery: Discovery,
        question: Question | None,
        known: Reading,
        objections: Sequence[Objection] = (),
    ) -> None:
        self.discovery = discovery
        self._question = question
        self.hypothesis = question if isinstance(question, Claim) else None
        self.as_read = replace(known, premise=discovery.knowledge.premise)
        self.objections = objections
        self._voted_on = question if question and has_verdict(question) else None
        self.finding = discovery.exact_finding(self._voted_on) if self._voted_on else None
        self.verdict = self.finding.verdict if self.finding else None
        self.hidden_causes = discovery.knowledge.hidden_causes
        self._data = discovery.data

    @cached_property
    def premise(self) -> Premise:
        return firm_premise(self.discovery)

    @cached_property
    def analysed(self) -> AnalysedPremise:  # type: ignore[override]
        """The engine on the firm findings, for any question that has no vote of its own."""
        return AnalysedPremise(Reading(self.premise))

    @cached_property
    def verdict_without_hidden_causes(self) -> Verdict | None:
        if not (self._voted_on and self._without_hidden_causes):
            return None
        if self.verdict is not Verdict.SOMETIMES:
            return self.verdict
        return self._without_hidden_causes.exact_finding(self._voted_on).verdict

    @cached_property
    def _without_hidden_causes(self) -> Discovery | None:
        other = self.discovery.without_hidden_causes() if self.hidden_causes else self.discovery
        return other if other.best else None

    @cached_property
    def needs_hidden_causes(self) -> bool:
        """False: the search allows for hidden causes, but looks for none."""
        return False

    @cached_property
    def graph(self) -> Graph:
        return consensus_graph(self.discovery)

    @cached_property
    def marks(self) -> Graph:
        return consensus_marks(self.discovery)

    def edge_support(self, a: str, b: str) -> float:
        """The share of resamples in which two columns are joined."""
        nodes = self.discovery.knowledge.numbering.edge((a, b))
        return self.discovery.edge(*nodes).shares[Verdict.ALWAYS]

    @cached_property
    def summary(self) -> str:
        if self._voted_on is None or self.finding is None:
            return "This is what the data show, as far as it survives resampling of the rows."
        finding, other = self.finding, self.verdict_without_hidden_causes
        why = BASES.get(finding.basis) or f"{finding.support:.0%} of resamples agree"
        sentences = [headline(self._voted_on, finding.verdict), f"{why}."]
        if other and other is not finding.verdict and not isinstance(self._voted_on, Link):
            sentences.append(other_reading(other, self.as_read.premise))
        return " ".join(sentences)

    @cached_property
    def evidence(self) -> Evidence | None:
        """A graph each way, where the graphs that fit disagree."""
        classes = self.discovery.best
        if not (self._voted_on and self._basis is Basis.GRAPHS_DISAGREE and classes):
            return None
        try:
            found = classes[0].fits and classes[0].fits.evidence(self._voted_on)
        except LimitError:
            return None
        return found if found and found.verdict is Verdict.SOMETIMES else None

    @cached_property
    def settling(self) -> Settling:
        """What would tell apart the graphs that the data leave in play."""
        question, other = self._voted_on, self._without_hidden_causes
        if question is None or self.verdict is not Verdict.SOMETIMES:
            return Settling(self.verdict)
        if not (fits := for_settling(self.discovery, question)):
            return super().settling
        # What is said of the other reading must be what the vote on it gives.
        is_settled = self.verdict_without_hidden_causes not in (None, Verdict.SOMETIMES)
        plain = other.best[0].fits if other and is_settled else None
        return settle(AnalysedPremise.of_graphs(self.as_read, fits, lambda: plain), question)

    @cached_property
    def tests(self) -> list[Carrier]:
        """The few that carry the verdict, or that keep it from being settled."""
        if self._voted_on is None or self._basis is Basis.KNOWLEDGE:
            return []
        return carrying_tests(self.discovery, self._voted_on)

    @cached_property
    def explanation(self) -> list[str]:
        if self._voted_on is None or self.finding is None:
            return []
        if self._basis is Basis.KNOWLEDGE:
            return ["Knowledge is kept, whatever the data say."]
        lines = []
        if self._basis not in (Basis.DATA, Basis.GRAPHS_DISAGREE):
            shares = self.finding.shares
            votes = join_names(
                f"{shares[v]:.0%} say {IN_PLAIN_WORDS[v]}" for v in Verdict if shares[v]
            )
            lines.append(f"Of the resamples, {votes}.")
        if self.finding.obstacle:
            lines[0] += " " + _OBSTACLES[self.finding.obstacle].format(needed=self.finding.needed)
        for test, independent in self.tests:
            state = "dependent" if not independent else "independent"
            if independent and not self.discovery.tester.shows_independence(test):
                state = "not shown to be independent"
            elif independent == (test.p_value < LEVEL):
                state = f"taken as {state}"
            lines.append(f"{describe_pair(test, self._data, state)} ({figures(test, self._data)}).")
        if self._basis is Basis.FAILED_CHECK:
            worst = sorted(self.discovery.fits.best.rejected, key=lambda test: -test.strength)
            lines += [
                f"Against the best fit, {describe_pair(test, self._data, 'dependent')} "
                f"({figures(test, self._data)})."
                for test in worst[:_MOST_DOUBTS]
            ]
        if isinstance(self._voted_on, Adjustment) or not self.evidence:
            return lines
        return lines + of_the_data(explain(self._voted_on, self.evidence))

    @cached_property
    def steps(self) -> list[Any]:
        """None: PC's steps apply to the best fit's premise, which `ask` walks through."""
        return []

    @cached_property
    def notes(self) -> list[str]:
        notes = list(self.as_read.caveats)
        if left_out := sum(column.kind is None for column in self._data.columns):
            them = "1 column is" if left_out == 1 else f"{left_out} columns are"
            notes.append(f"{them} left out, and so taken as unmeasured.")
        if alone := self.discovery.fits.rare & ~self._data.rare:
            names = join_names(self._data.names[node] for node in members(alone))
            notes.append(
                f"No effect of {names} was found, but the rows are too few to rule one out."
            )
        for objection in self.objections:
            quoted = " ".join(f'"{said}"' for said in self._quoted(objection))
            what = "this" if len(objection.statements) == 1 else "these together"
            notes.append(
                f"The data strongly reject {what} ({objection.share:.0%} of resamples), but your "
                f"knowledge is kept: {quoted}"
            )
        return notes

    @cached_property
    def causes(self) -> list[tuple[Claim, float]]:
        """The causes that are settled, each with its support, firmest first."""
        numbering = self.discovery.knowledge.numbering
        goals = (
            Goal(Relation.CAUSE, *ends) for ends in permutations(range(len(numbering.names)), 2)
        )
        findings = ((numbering.claim(goal), self.discovery.finding(goal)) for goal in goals)
        settled = [
            (claim, each.support) for claim, each in findings if each.verdict is Verdict.ALWAYS
        ]
        return sorted(settled, key=lambda cause: -cause[1])

    @property
    def why_no_causes(self) -> str:
        """What keeps every cause open, and what might help."""
        size, best = len(self._data.names), self.discovery.fits.best
        pairs, joined = size * (size - 1) // 2, best.checked.edges
        if len(best.unshown) > joined / 2:
            return "The rows are too few to show the independences that give directions."
        if not joined:
            return "The search finds no dependence between any two columns."
        advice = (
            "What you know may settle some: give `know=` an order in time, or a randomised column."
        )
        if joined <= pairs / 2:
            return advice
        return (
            f"Directions come from independences, and {joined} of the {pairs} pairs show none. "
            f"{advice}"
        )

    def pairs(self) -> Iterator[PairFindings]:
        goal = self.discovery.knowledge.numbering.goal
        for a, b in combinations(self._data.names, 2):
            findings = {claim: self.discovery.finding(goal(claim)) for claim in claims_on(a, b)}
            verdicts = {claim: finding.verdict for claim, finding in findings.items()}
            other = None
            if without := self._without_hidden_causes:
                other = {
                    claim: without.verdict(goal(claim)) if verdict is Verdict.SOMETIMES else verdict
                    for claim, verdict in verdicts.items()
                }
            yield PairFindings(a, b, verdicts, other, findings)

    def to_dict(self, *, pairs: bool = True, full: bool = False) -> dict[str, Any]:
        answer = super().to_dict(pairs=pairs, full=full)
        for edge in answer["graph"]["marks"]:
            edge["support"] = self.edge_support(edge["a"], edge["b"])
        return answer | {
            "support": self.finding and self.finding.support,
            "basis": self._basis and self._basis.value,
            "tests": [
                figures_to_dict(test, self._data) | {"independent": independent}
                for test, independent in self.tests
            ],
            "rejected_knowledge": [
                {"sentences": self._quoted(each), "support": each.share} for each in self.objections
            ],
        }

    def _quoted(self, objection: Objection) -> list[str]:
        """The user's own sentences, or ours for a part of one, such as one pair out of tiers."""
        sources = Counter(each.source for each in self.as_read.premise.statements)
        return [
            each.source if each.source and sources[each.source] == 1 else write_statement(each)
            for each in objection.statements
        ]

    @property
    def _basis(self) -> Basis | None:
        return self.finding.basis if self.finding else None
