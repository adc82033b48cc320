"""How a whole graph that the user drew stands up to a table."""

from dataclasses import dataclass
from typing import Any

from pcsubq.answers.from_data.wording import describe_pair, figures, figures_to_dict
from pcsubq.tables.data import Data
from pcsubq.tables.limits import LEVEL
from pcsubq.tables.verdicts.objections import ImpliedIndependence


@dataclass(frozen=True)
class GraphCheck:
    """The independences that the graph implies, worst first."""

    data: Data
    implied: list[ImpliedIndependence]

    @property
    def rejected(self) -> list[ImpliedIndependence]:
        return [each for each in self.implied if each.is_rejected]

    @property
    def summary(self) -> str:
        count = len(self.implied)
        if not count:
            return "Your graph implies no independence among these columns, so no data can test it."
        if count == 1:
            reject = "reject" if self.rejected else "do not reject"
            return f"The data {reject} the one independence that your graph implies."
        rejected = f"{len(self.rejected):,}" if self.rejected else "none"
        return f"The data reject {rejected} of the {count:,} independences that your graph implies."

    def lines(self) -> list[str]:
        lines = [
            f"{describe_pair(each.test, self.data, 'dependent')} "
            f"({figures(each.test, self.data, each.adjusted_p_value)})."
            for each in self.rejected
        ]
        if lines:
            return [f"Worst first, at {LEVEL:g}; p allows for the number of tests (Holm).", *lines]
        if vague := sum(not each.test.is_precise for each in self.implied):
            lines.append(f"For {vague:,} of them, the rows are too few to show independence.")
        return [*lines, "Other graphs may imply the same ones, so this does not prove yours."]

    def to_dict(self) -> dict[str, Any]:
        tests = [
            figures_to_dict(each.test, self.data)
            | {"adjusted_p_value": float(f"{each.adjusted_p_value:.6g}")}
            for each in self.implied
        ]
        rejected = len(self.rejected)
        return {"summary": self.summary, "rejected": tests[:rejected], "kept": tests[rejected:]}
