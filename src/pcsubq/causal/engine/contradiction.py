"""The error for a premise that no DAG fits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from pcsubq.causal.graphs.graph import Pair
from pcsubq.causal.statements import Claim, Relation, Statement
from pcsubq.errors import InputError

_MOST_QUOTED = 30
_NOTATION = {
    Relation.DIRECT_CAUSE: "{a} → {b}",
    Relation.CAUSE: "{a} → … → {b}",
    Relation.MEDIATED: "{a} → ? → … → {b}",
    Relation.ONLY_INDIRECT: "{a} → … → {b} without {a} → {b}",
    Relation.COMMON_EFFECT: "{a} → … → ? ← … ← {b}",
    Relation.COMMON_CAUSE: "{a} ← … ← ? → … → {b}",
    Relation.COMMON_CHILD: "{a} → ? ← {b}",
    Relation.COMMON_PARENT: "{a} ← ? → {b}",
}


def notation(statement: Statement) -> str:
    if isinstance(statement, Claim):
        text = _NOTATION[statement.relation].format(a=statement.a, b=statement.b)
        return f"not ({text})" if statement.negated else text
    text = f"{statement.x} ⫫ {statement.y}"
    if statement.given:
        text += f" | {', '.join(statement.given)}"
    return text if statement.independent else f"not ({text})"


def quote(statement: Statement) -> str:
    """The statement in the user's own words, or in notation if it came with none."""
    return f'"{statement.source or notation(statement)}"'


@dataclass(frozen=True, slots=True)
class Clash:
    """Parts of a premise that can't all be true."""

    statements: tuple[Statement, ...]
    adjacent: tuple[Pair, ...] = ()  # closed premises: pairs that are adjacent as nothing is said
    minimal: bool = True  # False if some of the parts may not be needed
    with_the_rest: bool = False  # the statements clash with the graph that all the others give


class Contradiction(InputError):
    """No DAG fits the premise. The `clash` is sought when it or the message is first read."""

    def __init__(self, clash: Clash | Callable[[], Clash]) -> None:
        super().__init__()
        self._clash = clash

    @cached_property
    def clash(self) -> Clash:
        return self._clash if isinstance(self._clash, Clash) else self._clash()

    def __reduce__(self) -> tuple[type["Contradiction"], tuple[Clash]]:
        return Contradiction, (self.clash,)

    def __str__(self) -> str:
        clash = self.clash
        quotes = list(dict.fromkeys(map(quote, clash.statements)))
        if clash.with_the_rest:
            opening = "In the graph that the other statements describe, this can't hold:"
        elif len(quotes) + len(clash.adjacent) == 1:
            opening = "This can't hold among these variables:"
        else:
            opening = "These can't all hold:"
        lines = [f"No causal graph fits the premise. {opening}", *_listed(quotes)]
        if clash.adjacent:
            lines.append(
                "The premise is closed and gives no independence for these pairs, "
                "so each is directly linked:"
            )
            lines += _listed([f"{a} – {b}" for a, b in clash.adjacent])
        lines.append("This assumes no hidden common causes, no cycles, and faithfulness.")
        return "\n".join(lines)


def _listed(items: list[str]) -> list[str]:
    lines = [f"  {item}" for item in items[:_MOST_QUOTED]]
    if len(items) > _MOST_QUOTED:
        lines.append(f"  and {len(items) - _MOST_QUOTED:,} more")
    return lines
