"""Why a verdict is what it is, as data. Putting it into words is left to higher layers."""

from dataclasses import dataclass

from pcsubq.causal.graphs.graph import Graph, Pair, Path
from pcsubq.causal.statements import Claim, Statement, Verdict


@dataclass(frozen=True, slots=True)
class Orientation:
    """One use of a Meek rule, which directs a – b as the `arrow` a → b.

    rule  via     because
    1     (c,)    c → a, and c and b are not adjacent
    2     (c,)    a → c → b
    3     (c, d)  a – c → b and a – d → b, and c and d are not adjacent
    4     (c, d)  a – c → d → b, a and d are adjacent, and c and b are not
    """

    rule: int
    arrow: Pair
    via: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Case:
    """A node of a case analysis over the undirected edges of `FittingGraphs.graph`.

    The root assumes nothing. Every other node has `assumed` one more arrow, and `forced` lists the
    arrows that Meek's rules then add. For `always` and `never`, a node's two `branches` direct one
    edge in its two ways, so the leaves cover every DAG. For `sometimes` the tree has just two
    leaves, first one where the relation holds and then one where it fails: a node may have a single
    branch, and two branches need not be about the same edge.

    A leaf speaks of the relation, never of its denial:

    - `holds` is True: the case's arrows form `paths`, each given cause first.
        direct cause                  (a, b)
        cause, only indirect          (a, …, b)
        mediated                      (a, k, …, b)
        common effect, common child   (a, …, k) and (b, …, k)
        common cause, common parent   (k, …, a) and (k, …, b)
    - `holds` is False, with no `paths`: the undirected edges can't complete such paths, at least
      not without a cycle or a new v-structure.
    - `holds` is False, with the path (a, b): that arrow is why "only indirect" fails.
    - `holds` is None, with no `branches`: no DAG of the case fits the premise, because each breaks
      the piece of knowledge in `ruled_out_by`.
    """

    assumed: Pair | None = None
    forced: tuple[Pair, ...] = ()
    holds: bool | None = None
    paths: tuple[Path, ...] = ()
    branches: tuple["Case", ...] = ()
    ruled_out_by: Claim | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """The support for one verdict on one claim, as it was asked: with its denial, if it has one.

    An open premise gives `forced_by`, which is empty where the claim needs no sentence: two
    variables alone, for one, can never have a common cause. A closed premise gives `cases`, unless
    it states the very path that is asked about; then `forced_by` holds that statement.
    """

    verdict: Verdict
    holds_in: Graph | None = None  # a DAG that fits, where the claim holds; None for `never`
    fails_in: Graph | None = None  # a DAG that fits, where it fails; None for `always`
    cases: Case | None = None  # the analysis that gave the verdict
    forced_by: tuple[Statement, ...] = ()  # for `always` and `never`: sentences that force it
    minimal: bool = True  # False if time ran out while `forced_by` was being shrunk
