"""All that the exact engine has to say on one problem. Each part is built when it is first read."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any

from pcsubq.answers.explanation import explain
from pcsubq.answers.problem import AnalysedPremise, verdict_in_time
from pcsubq.causal.engine.evidence import Evidence
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.errors import LimitError
from pcsubq.language.writer import write_assumptions, write_claim, write_statement

if TYPE_CHECKING:
    from pcsubq.answers.narration import WorkedStep

MOST_PAIRED = 100  # variables; past this, JSON lists the verdicts for each pair only on request

_OPENINGS = {
    Verdict.ALWAYS: "Always true: among these variables, it holds in every",
    Verdict.SOMETIMES: "Sometimes true: among these variables, it holds in some but not every",
    Verdict.NEVER: "Never true: among these variables, it holds in no",
}


@dataclass(frozen=True)
class PairVerdicts:
    """What follows for two variables, as a verdict on each of six claims."""

    a: str
    b: str
    verdicts: dict[Claim, Verdict]

    def __str__(self) -> str:
        said = [self._cause(self.a, self.b), self._cause(self.b, self.a)]
        points = [point for point in said if point] or ["neither causes the other"]
        for relation in (Relation.COMMON_CAUSE, Relation.COMMON_EFFECT):
            verdict = self.verdicts[Claim(relation, self.a, self.b)]
            if verdict is not Verdict.NEVER:
                have = "have" if verdict is Verdict.ALWAYS else "may have"
                points.append(f"they {have} a {relation.replace('_', ' ')}")
        return f"{self.a} and {self.b}: {'; '.join(points)}."

    def _cause(self, a: str, b: str) -> str:
        cause = self.verdicts[Claim(Relation.CAUSE, a, b)]
        direct = self.verdicts[Claim(Relation.DIRECT_CAUSE, a, b)]
        if cause is Verdict.NEVER:
            return ""
        how = {Verdict.ALWAYS: " directly", Verdict.NEVER: " indirectly"}.get(direct, "")
        return f"{a} {'causes' if cause is Verdict.ALWAYS else 'may cause'} {b}{how}"

    def to_dict(self) -> dict[str, Any]:
        claims = [
            {"relation": claim.relation.value, "a": claim.a, "b": claim.b, "verdict": verdict.value}
            for claim, verdict in self.verdicts.items()
        ]
        return {"a": self.a, "b": self.b, "summary": str(self), "relations": claims}


class ExactAnswer:
    def __init__(self, analysed: AnalysedPremise, hypothesis: Claim | None) -> None:
        self.analysed = analysed
        self.hypothesis = hypothesis
        self.verdict = analysed.fits.verdict(hypothesis) if hypothesis else None

    @cached_property
    def graph(self) -> Graph | None:
        """None if there is a verdict, but the search for the whole graph ran out of time."""
        try:
            return self.analysed.fits.graph
        except LimitError:
            if self.hypothesis is None:
                raise
            return None

    @cached_property
    def evidence(self) -> Evidence | None:
        """None if there is no hypothesis, or if the search for its evidence ran out of time."""
        try:
            return self.analysed.fits.evidence(self.hypothesis) if self.hypothesis else None
        except LimitError:
            return None

    @property
    def assumptions(self) -> str:
        return write_assumptions(self.analysed.premise.assumptions)

    @cached_property
    def summary(self) -> str:
        """The verdict in one sentence."""
        if self.hypothesis is None or self.verdict is None:
            return "Among these variables, this is what every causal graph that fits agrees on."
        sentence = f"{_OPENINGS[self.verdict]} causal graph that fits"
        a, b = self.hypothesis.a, self.hypothesis.b
        if self._may_be_adjacent(a, b):
            sentence += f" (an unmeasured cause of both could instead be what links {a} and {b})"
        return f"{sentence}."

    @cached_property
    def explanation(self) -> list[str]:
        if self.hypothesis is None:
            return []
        if self.evidence is None:
            return ["The verdict is certain, but the search for its evidence ran out of time."]
        return explain(self.hypothesis, self.evidence)

    @cached_property
    def steps(self) -> "list[WorkedStep]":
        """PC's steps, which apply to a closed premise only, and then the decision."""
        from pcsubq.answers.narration import WorkedStep, work_through

        premise = self.analysed.premise
        steps = work_through(premise, self.graph) if premise.closed and self.graph else []
        if self.hypothesis and self.verdict:
            title = f"Decide: {write_claim(self.hypothesis)}"
            steps.append(WorkedStep(title, "\n".join(self.explanation), self.verdict.value))
        return steps

    @cached_property
    def notes(self) -> list[str]:
        """What the verdict rests on, beyond the assumptions of every answer."""
        notes = list(self.analysed.reading.caveats)
        if self.analysed.premise.closed:
            return notes
        notes.append("The premise is open: nothing is assumed about what it leaves unsaid.")
        other = self.hypothesis and verdict_in_time(self.analysed.closed_fits, self.hypothesis)
        if other and other is not self.verdict:
            notes.append(f"If it lists every independence (`closed=True`), the verdict is {other}.")
        return notes

    def pairs(self) -> Iterator[PairVerdicts]:
        for a, b in combinations(self.analysed.premise.variables, 2):
            causes = (Relation.DIRECT_CAUSE, Relation.CAUSE)
            claims = [Claim(relation, *way) for way in ((a, b), (b, a)) for relation in causes]
            claims += [Claim(Relation.COMMON_CAUSE, a, b), Claim(Relation.COMMON_EFFECT, a, b)]
            yield PairVerdicts(a, b, {claim: self.analysed.fits.verdict(claim) for claim in claims})

    def reading(self) -> dict[str, Any]:
        premise = self.analysed.premise
        return {
            "variables": list(premise.variables),
            "closed": premise.closed,
            "statements": [
                {
                    "read_as": write_statement(each),
                    "source": each.source or None,
                    "span": each.span and list(each.span),
                    "figures": each.figures or None,
                }
                for each in premise.statements
            ],
            "set_aside": list(self.analysed.reading.set_aside),
            "hypothesis": write_claim(self.hypothesis) if self.hypothesis else None,
        }

    def to_dict(self, *, pairs: bool = True, full: bool = False) -> dict[str, Any]:
        listed, notes = pairs and self.hypothesis is None, self.notes
        if listed and not full and len(self.analysed.premise.variables) > MOST_PAIRED:
            listed = False
            notes = [
                *notes,
                f"Past {MOST_PAIRED} variables, pairs are listed only with `full=True`.",
            ]
        evidence = self.evidence
        examples = (
            {"holds_in": evidence.holds_in, "fails_in": evidence.fails_in} if evidence else {}
        )
        return {
            "verdict": self.verdict and self.verdict.value,
            "label": self.verdict and self.verdict.label,
            "summary": self.summary,
            "graph": self.graph and self.graph.to_dict(),
            "explanation": self.explanation,
            "evidence": {name: dag and dag.to_dict() for name, dag in examples.items()} or None,
            "pairs": [pair.to_dict() for pair in self.pairs()] if listed else None,
            "reading": self.reading(),
            "notes": notes,
            "assumptions": self.assumptions,
        }

    def _may_be_adjacent(self, a: str, b: str) -> bool:
        edge = Claim(Relation.DIRECT_CAUSE, a, b)
        try:
            verdicts = map(self.analysed.fits.verdict, (edge, replace(edge, a=b, b=a)))
            return any(verdict is not Verdict.NEVER for verdict in verdicts)
        except LimitError:
            return True
