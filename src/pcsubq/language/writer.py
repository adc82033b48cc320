"""Statements and questions as English. What the engine decides, the reader reads back the same."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from pcsubq.causal.assumptions import Assumption, Assumptions
from pcsubq.causal.graphs.graph import (
    DIRECTED,
    LINK,
    NONDIRECTED,
    PARTLY_DIRECTED,
    Graph,
    GraphKind,
    Mark,
)
from pcsubq.causal.questions import Adjustment, Implications, Question
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Link,
    Premise,
    Randomised,
    Statement,
)
from pcsubq.language.grammar import lexicon
from pcsubq.language.relations import BENCHMARK_WORDINGS, RELATIONS

Wording = Literal["v1", "v2", "plain"]

_EDGE_ENDS = {Mark.TAIL: "--", Mark.CIRCLE: "oo", Mark.ARROW: "<>"}  # on the left, and the right

HIDDEN_CAUSES = {
    True: "There may be hidden common causes.",
    False: "There are no hidden common causes.",
}
ASSUMPTION_WORDS = {
    Assumption.NO_HIDDEN_CAUSES: "no hidden common causes",
    Assumption.NO_CYCLES: "no cycles",
    Assumption.FAITHFULNESS: "faithfulness",
    Assumption.NO_SELECTION: "no selection",
}

_ALWAYS_QUOTED = lexicon.RESERVED | lexicon.REPORTING | lexicon.TRENDS | {"cannot", "o-o"}
_BARE_NAME = re.compile(r"[^\W_]+(?:(?:[-_/& ]|'(?=s\b)|(?<=\d)\.(?=\d))[^\W_]+)*")


def write_premise(premise: Premise) -> str:
    """Corr2Cause's template for a closed premise, and plain sentences for an open one.

    Either way it says whether there may be hidden common causes, as "closed system" does.
    """
    names = join_names(map(write_name, premise.variables))
    sentences = [write_statement(statement) for statement in premise.statements]
    sentences += map(write_unobserved, premise.unobserved)
    hidden_causes = premise.assumptions.hidden_causes
    if premise.graph:
        allowed = [] if hidden_causes else [HIDDEN_CAUSES[False]]
        return " ".join([write_graph(premise.graph, premise.variables), *allowed, *sentences])
    if not premise.closed:
        return " ".join(
            [write_listing(premise.variables), HIDDEN_CAUSES[hidden_causes], *sentences]
        )
    for index, statement in enumerate(premise.statements):
        if isinstance(statement, Independence):
            if index:
                sentences[index] = f"However, {sentences[index]}"
            break
    count = len(premise.variables)
    suppose = (
        f"{HIDDEN_CAUSES[True]} Suppose there is a"
        if hidden_causes
        else "Suppose there is a closed"
    )
    opening = (
        f"{suppose} system of {count} variables, {names}. "
        f"All the statistical relations among these {count} variables are as follows:"
    )
    return " ".join([opening, *sentences])


def write_listing(names: Sequence[str]) -> str:
    """The count shows a reader that "health and safety" is two of them."""
    return f"The {len(names)} variables are {join_names(map(write_name, names))}."


def write_graph(graph: Graph, variables: Iterable[str]) -> str:
    """A whole graph on one line, in dagitty's text."""
    kind = {GraphKind.CPDAG: "pdag", GraphKind.PAG: "pag"}.get(graph.kind, "dag")
    nodes = {name: '"' + name.replace('"', '\\"') + '"' for name in (*variables, *graph.variables)}
    signs = {DIRECTED: "->", LINK: "<->", PARTLY_DIRECTED: "@->", NONDIRECTED: "@-@"}
    edges = [f"{nodes[a]} {signs.get(marks, '--')} {nodes[b]}" for a, b, marks in graph.edges]
    return f"{kind} {{ {'; '.join([*nodes.values(), *edges])} }}"


def write_unobserved(name: str) -> str:
    return f"{write_name(name)} is unobserved."


def write_order(earlier: str, later: str) -> str:
    return f"{write_name(earlier)} comes before {write_name(later)}."


def write_statement(statement: Statement) -> str:
    """One sentence."""
    if isinstance(statement, (Independence, Dependence)):
        return _write_finding(statement)
    if isinstance(statement, Claim):
        claim = write_claim(statement)
        return f"We know that {claim.replace('It is not', 'it is not', claim.startswith('It is'))}"
    if isinstance(statement, Randomised):
        return f"{write_name(statement.variable)} was randomly assigned."
    if isinstance(statement, Link):
        link = f"{write_name(statement.a)} <-> {write_name(statement.b)}."
        return f"It is not the case that {link}" if statement.negated else link
    edge = f"{_EDGE_ENDS[statement.at_a][0]}-{_EDGE_ENDS[statement.at_b][1]}"
    return f"In the PAG, {write_name(statement.a)} {edge} {write_name(statement.b)}."


def _write_finding(statement: Independence | Dependence) -> str:
    x, y = write_name(statement.x), write_name(statement.y)
    dependent = isinstance(statement, Dependence)
    if not statement.given:
        return f"{x} correlates with {y}." if dependent else f"{x} is independent of {y}."
    given = join_names(map(write_name, statement.given))
    return f"{x} and {y} are {'dependent' if dependent else 'independent'} given {given}."


def write_claim(claim: Claim, wording: Wording = "plain") -> str:
    """One sentence. What Corr2Cause has no wording for is written plainly."""
    words = RELATIONS[claim.relation]
    a, b = write_name(claim.a), write_name(claim.b)
    if claim.third is not None:
        role = (words.role or "part of how {a} causes {b}").format(a=a, b=b)
        return f"{write_name(claim.third)} is {'not ' * claim.negated}{role}."
    pattern = words.denied if claim.negated else words.stated
    if wording != "plain" and not claim.negated:
        pattern = BENCHMARK_WORDINGS[wording].get(claim.relation, pattern)
    return pattern.format(a=a, b=b)


def write_effect(claim: Claim) -> str:
    """The claim with "affects" for "causes", which suits an effect of either sign."""
    return re.sub(r"(?<!common) cause(s?) ", r" affect\1 ", write_claim(claim), count=1)


def write_question(question: Question) -> str:
    """One sentence."""
    if isinstance(question, Claim):
        return write_claim(question)
    if isinstance(question, Implications):
        return "What independences does this imply?"
    if not isinstance(question, Adjustment):
        return write_statement(question)
    effect = f"to estimate the effect of {write_name(question.a)} on {write_name(question.b)}"
    if question.candidate is None:
        return f"What should I adjust for {effect}?"
    candidate = join_names(map(write_name, question.candidate)) or "nothing"
    return f"Is it enough to adjust for {candidate} {effect}?"


def write_assumptions(assumptions: Assumptions) -> str:
    """What every answer and every clash says of its assumptions."""
    allowed = "Allows hidden causes. " * assumptions.hidden_causes
    return f"{allowed}Assumes {join_names(ASSUMPTION_WORDS[each] for each in assumptions.made)}."


def quotations(said: Iterable[Question | Statement]) -> list[str]:
    """The user's own sentences, each once, or ours for what came with none."""
    return list(dict.fromkeys(each.source or _in_our_words(each) for each in said))


def _in_our_words(said: Question | Statement) -> str:
    return (
        write_question(said)
        if isinstance(said, Adjustment | Implications)
        else write_statement(said)
    )


def join_names(names: Iterable[str]) -> str:
    """A list as in a sentence: "A, B and C"."""
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last


@lru_cache(maxsize=4096)
def write_name(name: str) -> str:
    """The name, in quotation marks if it could be taken for part of the sentence around it."""
    words = name.lower().split(" ")
    if (
        _BARE_NAME.fullmatch(name)
        and _ALWAYS_QUOTED.isdisjoint(words)
        and not any(map(lexicon.is_adverb, words))
        and not (words[-1] in (*lexicon.ABBREVIATIONS, *lexicon.VAGUE) or name.isdigit())
        and name.lower() not in lexicon.STUDY_WORDS | lexicon.CHANCE
        and lexicon.PREPOSITIONS.isdisjoint(set(words) - {"of"} | {words[0], words[-1]})
        and (lexicon.ARTICLES.isdisjoint(words) or words == ["a"])
    ):
        return name
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
