"""Why a verdict is what it is, as data. Putting it into words is left to higher layers."""

from dataclasses import dataclass

from pcsubq.causal.graphs.graph import Graph, Pair, Path
from pcsubq.causal.statements import Claim, Independence, Knowledge, Statement, Verdict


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
    ruled_out_by: Knowledge | None = None


@dataclass(frozen=True, slots=True)
class Marking:
    """One use of an FCI rule, whose `finding` is that b causes its neighbour c, or does not.

    A finding that b causes c is a tail at b's end of their edge, and so an arrowhead at c's. Its
    denial is an arrowhead at b's end. In the diagrams, * is any mark.

    rule  via           b causes c  because
    0     (a,)          no          a – b – c, and b is not in the set that separates a and c
    1     (a,)          yes         a *→ b – c, and b is in the set that separates a and c
    2     (a,)          no          c → a *→ b, or c *→ a → b
    3     (a, d)        no          a *→ b ←* d, and c is in the set that separates a and d
    4     (d, …, y, z)  either      the path discriminates y, which causes z if it is in the set
                                    that separates d and z. If not, its two edges on it are ↔
    8     (a,)          yes         b → a → c
    9     (a,)          yes         b causes a or c, which are apart; and if a, then c too
    10    (a, p, q, d)  yes         b causes a or d, which are apart; so it causes p → c or q → c
    """

    rule: int
    finding: Claim
    via: tuple[str, ...]
    independence: Independence | None  # the statement that gives the set; None in rules 2 and 8


@dataclass(frozen=True, slots=True)
class Derivation:
    """What forces a verdict on a closed premise where something may be unmeasured.

    It takes for granted what the premise says of its skeleton: which pairs are inseparable, and
    that the middle of a – k – b causes an end wherever it is in the set that separates them.
    """

    marks: tuple[Claim, ...]  # the tails and arrowheads that, with `knowledge`, force the verdict
    steps: tuple[Marking, ...]  # the rules that give them, each after those that it rests on
    # For a cause that the marks alone show: one path of tails, or else two paths of which one is
    # directed in each graph, since the cause has to cause one of their second nodes.
    paths: tuple[Path, ...] = ()
    knowledge: tuple[Statement, ...] = ()
    minimal: bool = True  # False if some of the marks or knowledge may not be needed


@dataclass(frozen=True, slots=True)
class Evidence:
    """The support for one verdict on one claim, as it was asked: with its denial, if it has one.

    An open premise gives `forced_by`, which is empty where the claim needs no sentence: with no
    hidden causes, two variables alone can never have a common cause. A closed premise in which all
    is observed gives `cases`, unless it states the very path that is asked about; then `forced_by`
    holds that statement. Any other closed premise gives a `derivation` for `always` and `never`,
    and also `forced_by` and `adjacent` if it is small or one sentence is enough.
    """

    verdict: Verdict
    holds_in: Graph | None = None  # a graph that fits, where the claim holds; None for `never`
    fails_in: Graph | None = None  # a graph that fits, where it fails; None for `always`
    cases: Case | None = None  # the analysis that gave the verdict
    forced_by: tuple[Statement, ...] = ()  # for `always` and `never`: sentences that force it
    minimal: bool = True  # False if `forced_by` may have sentences to spare
    adjacent: tuple[Pair, ...] = ()  # along with `forced_by`: pairs never called independent
    derivation: Derivation | None = None


@dataclass(frozen=True, slots=True)
class HiddenCauses:
    """The finding that no graph without a link fits a premise.

    Each graph that fits has all the `links`, and where those are not enough, all of some further
    set. `alternatives` lists such sets, smallest first. None has a link to spare.
    """

    links: tuple[Pair, ...]
    confounded: tuple[Pair, ...] = ()  # pairs of the alternatives that always have a common cause
    alternatives: tuple[tuple[Pair, ...], ...] = ()
    complete: bool = True  # False if there may be more alternatives than are listed
