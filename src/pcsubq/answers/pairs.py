"""What follows for each pair of variables, for a question that has no hypothesis."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from pcsubq.causal.engine.analysis import FittingGraphs
from pcsubq.causal.statements import Claim, Relation, Verdict

Verdicts = Mapping[Claim, Verdict]

_SHARED = (Relation.COMMON_CAUSE, Relation.COMMON_EFFECT)
_HAVE = {Verdict.ALWAYS: "have a", Verdict.SOMETIMES: "may have a", Verdict.NEVER: "have no"}


@dataclass(frozen=True)
class PairVerdicts:
    """What follows for two variables, as a verdict on each of six claims."""

    a: str
    b: str
    verdicts: Verdicts
    without_hidden_causes: Verdicts | None  # None if no graph fits that reading

    def __str__(self) -> str:
        own = self._points(self.verdicts)
        told = [point for point in own if not point.startswith("they have no ")]
        changes = [
            p for p in self._points(self.without_hidden_causes or self.verdicts) if p not in own
        ]
        other = f" Without hidden causes, {'; '.join(changes)}." if changes else ""
        return f"{self.a} and {self.b}: {'; '.join(told)}.{other}"

    def _points(self, verdicts: Verdicts) -> list[str]:
        a, b = self.a, self.b
        causes = [point for way in ((a, b), (b, a)) if (point := _cause(*way, verdicts))]
        shared = [
            f"they {_HAVE[verdicts[Claim(relation, a, b)]]} {relation.replace('_', ' ')}"
            for relation in _SHARED
        ]
        return [*(causes or ["neither causes the other"]), *shared]

    def to_dict(self) -> dict[str, Any]:
        other = self.without_hidden_causes
        claims = [
            {
                "relation": claim.relation.value,
                "a": claim.a,
                "b": claim.b,
                "verdict": verdict.value,
                "verdict_without_hidden_causes": other and other[claim].value,
            }
            for claim, verdict in self.verdicts.items()
        ]
        return {"a": self.a, "b": self.b, "summary": str(self), "relations": claims}


def every_pair(
    variables: tuple[str, ...], fits: FittingGraphs, without_hidden_causes: FittingGraphs | None
) -> Iterator[PairVerdicts]:
    """Each pair in turn. Raises `LimitError` where a search runs out of time."""
    for a, b in combinations(variables, 2):
        claims = claims_on(a, b)
        verdicts = {claim: fits.verdict(claim) for claim in claims}
        other = verdicts if without_hidden_causes is fits else None
        if without_hidden_causes and not other:
            other = {claim: without_hidden_causes.verdict(claim) for claim in claims}
        yield PairVerdicts(a, b, verdicts, other)


def claims_on(a: str, b: str) -> list[Claim]:
    causes = (Relation.DIRECT_CAUSE, Relation.CAUSE)
    claims = [Claim(relation, *way) for way in ((a, b), (b, a)) for relation in causes]
    return claims + [Claim(relation, a, b) for relation in _SHARED]


def _cause(a: str, b: str, verdicts: Verdicts) -> str:
    cause = verdicts[Claim(Relation.CAUSE, a, b)]
    direct = verdicts[Claim(Relation.DIRECT_CAUSE, a, b)]
    if cause is Verdict.NEVER:
        return ""
    how = {Verdict.ALWAYS: " directly", Verdict.NEVER: " indirectly"}.get(direct, "")
    return f"{a} {'causes' if cause is Verdict.ALWAYS else 'may cause'} {b}{how}"
