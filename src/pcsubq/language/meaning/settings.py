"""What a text says of itself as a whole. It holds for every sentence, wherever it stands."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pcsubq.language.doubts.doubt import Cause, Unclear
from pcsubq.language.grammar.clauses import (
    Clause,
    Closure,
    Complete,
    Drawing,
    Edge,
    Effect,
    Kind,
    Listing,
    Role,
    Setting,
)
from pcsubq.language.names.variables import Variables
from pcsubq.language.text.figures import USUAL_LEVEL

BEST_FIT = "This is the single best fit to a table of data, so it settles more than the data do."

_GRAPHS = (Complete.DAG, Complete.CPDAG, Complete.PAG)


@dataclass
class Settings:
    hidden_causes: bool | None = None  # whether it allows them; None if it does not say
    named_level: float | None = None
    graphs: set[Complete] = field(default_factory=set)
    has_circles: bool = False
    speaks_of_a_graph: bool = False
    is_best_fit: bool = False
    unobserved: dict[str, None] = field(default_factory=dict)

    @property
    def level(self) -> float:
        return self.named_level or USUAL_LEVEL

    @property
    def whole_graph(self) -> Complete | None:
        """The kind of graph that the text gives in full, if it says that it gives one."""
        if Complete.CPDAG in self.graphs:
            return Complete.CPDAG
        if Complete.PAG in self.graphs or (self.graphs and self.has_circles):
            return Complete.PAG
        return Complete.DAG if self.graphs else None

    def read(self, clauses: Iterable[Clause], variables: Variables) -> None:
        for clause in clauses:
            match clause:
                case Setting():
                    self._allow_hidden_causes(clause.hidden_causes, clause.sufficient)
                    self._set_level(clause.level)
                    self.is_best_fit |= clause.best_fit
                case Listing():
                    self._allow_hidden_causes(allowed=False, ruled_out=clause.sufficient)
                    self.speaks_of_a_graph |= clause.of_a_graph
                    self._hide(variables.of(name) for name in clause.names if name.unobserved)
                case Closure() if clause.of in _GRAPHS:
                    self.graphs.add(clause.of)
                case Drawing() if not clause.ancestral:
                    edges = {step.edge for chain in clause.chains for step in chain.steps}
                    self.has_circles |= bool(edges & {Edge.CIRCLES, Edge.CIRCLE_ARROW})
                case Role(kind=Kind.UNOBSERVED, x=x) if x:
                    self._hide(map(variables.of, x.names))
                case Effect(hidden=True, third=third, negated=False) if third:
                    self._hide(map(variables.of, third.names))

    def _hide(self, names: Iterable[str]) -> None:
        self.unobserved |= dict.fromkeys(names)

    def _allow_hidden_causes(self, allowed: bool, ruled_out: bool) -> None:
        if allowed or ruled_out:
            if self.hidden_causes not in (None, allowed):
                reason = "The text both allows hidden common causes and rules them out."
                raise Unclear(Cause.UNCLEAR_DENIAL, reason)
            self.hidden_causes = allowed

    def _set_level(self, level: float | None) -> None:
        if level is not None:
            if not 0 < level < 1 or self.named_level not in (None, level):
                raise Unclear(Cause.FIGURES, "A text has one significance level, between 0 and 1.")
            self.named_level = level
