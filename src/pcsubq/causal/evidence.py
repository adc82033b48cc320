"""Why a verdict is what it is, as data. Putting it into words is left to higher layers."""

from dataclasses import dataclass

from pcsubq.causal.graph import Graph, Pair, Path
from pcsubq.causal.statements import Statement, Verdict


@dataclass(frozen=True, slots=True)
class Orientation:
    """One use of a Meek rule. `via` names the rule's other variables, as in its diagram."""

    rule: int
    arrow: Pair
    via: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Case:
    """A node of a case analysis over undirected edges. The root assumes nothing.

    A leaf says whether the relation (never its denial) `holds` in all the case's DAGs or in none;
    `paths` are the directed paths that settle it, if any do. Other nodes split into `branches`.
    """

    assumed: Pair | None = None
    forced: tuple[Pair, ...] = ()
    holds: bool | None = None
    paths: tuple[Path, ...] = ()
    branches: tuple["Case", ...] = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    """The support for one verdict on one claim."""

    verdict: Verdict
    holds_in: Graph | None = None  # a DAG that fits, where the claim holds; None for `never`
    fails_in: Graph | None = None  # a DAG that fits, where it fails; None for `always`
    cases: Case | None = None  # closed premises: the analysis that gave the verdict
    forced_by: tuple[Statement, ...] = ()  # open premises: whole sentences that force it
    minimal: bool = True  # False if time ran out while `forced_by` was being shrunk
