"""The texts in `texts/`, each under the reading that it must get. Model-written and model-labelled.

A line "= ..." gives a reading, and "! ..." the cause of a question back. Every line below it is a
text, with "⏎" for a line break. A text after "? " has that reading to a person, but the reader must
ask. A reading lists, with "; " between them:

    a ~ b | c, d       a and b are dependent given c and d
    a ⊥ b              a and b are independent
    not cause(a, b)    a claim, by the name of its relation
    variable c         a variable that no statement has
    dag: a -> b, c     a whole graph; likewise "cpdag" and "pag"
    closed             the text says that it is complete
    mediated(a, b, c)  the same, with a named third variable
    not link(a, b)     a <-> b, here denied
    circle-arrow(a, b) an edge of a PAG, by its marks
    randomised c       c was assigned at random; likewise "unobserved c"
    hidden causes      the text allows them; likewise "no hidden causes"
"""

import re
from dataclasses import replace
from pathlib import Path
from unittest import mock

from pcsubq.causal.graphs.graph import DIRECTED, LINK, NONDIRECTED, PARTLY_DIRECTED, UNDIRECTED
from pcsubq.causal.questions import Adjustment, Implications
from pcsubq.causal.statements import Claim, Link, PagEdge, Randomised, Relation
from pcsubq.errors import InputError
from pcsubq.language.doubts.doubt import Unreadable
from pcsubq.language.grammar.lexicon import RESERVED
from pcsubq.language.grammar.parser import rules
from pcsubq.language.names.spelling import name_key
from pcsubq.language.reader import read_premise, read_question

_SIGNS = {DIRECTED: "->", LINK: "<->", UNDIRECTED: "--", PARTLY_DIRECTED: "o->", NONDIRECTED: "o-o"}

TEXTS = Path(__file__).with_name("texts")
NAMES = (TEXTS / "variables.list").read_text(encoding="utf-8").splitlines()


GRAMMAR_WORDS = sorted(
    RESERVED.union(
        re.findall(r"(?<![\w@+=])[a-z][a-z-]*(?![\w:=])", " ".join(map(" ".join, rules().values())))
    )
)


def groups(path):
    """Each heading of the file, with its texts."""
    found = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith(("= ", "! ")):
            found.append((line, []))
        elif line and not line.startswith("// "):
            found[-1][1].append(line.replace("⏎", "\n"))
    return found


def readable(*files):
    """Each text that has a reading, with its file's name and its heading."""
    return [
        (path.stem, heading, text)
        for path in sorted(TEXTS.glob("*.txt"))
        if not files or path.stem in files
        for heading, texts in groups(path)
        for text in texts
        if heading.startswith("=") and not text.startswith("? ")
    ]


@mock.patch("pcsubq.language.doubts.asking.MOST_REWRITTEN", 0)
def outcome(file, text):
    """The text's facts, or the cause of its first doubt. It saves the time that rewrites take."""
    try:
        if file == "hypotheses":
            reading = read_premise("Variables: screen time, sleep quality, stress, mood.")
            return facts_of(read_question(text, reading))
        return facts_of_reading(read_premise(text))
    except Unreadable as error:
        return error.doubts[0].cause.value
    except InputError as error:
        return str(error)


def expected_facts(heading):
    facts = set()
    for item in heading[2:].split("; "):
        if claim := re.fullmatch(r"(not )?([\w-]+)\((.+, .+)\)", item):
            a, b, *third = claim[3].split(", ")
            facts |= _facts(claim[2], a, b, third, negated=bool(claim[1]))
        elif graph := re.fullmatch(r"(dag|cpdag|pag): (.+)", item):
            for part in graph[2].split(", "):
                a, *rest = re.split(r" (->|<->|--|o->|o-o) ", part)
                facts |= {graph[1], *(_edge(a, *rest) if rest else [_variable(a)])}
        elif pair := re.fullmatch(r"(.+) ([~⊥]) (.+?)(?: \| (.+))?", item):
            facts |= _facts(pair[2], pair[1], pair[3], pair[4].split(", ") if pair[4] else ())
        elif role := re.fullmatch(r"(variable|randomised|unobserved) (.+)", item):
            facts |= _role(*role.groups())
        else:
            facts.add(item)
    return facts


def facts_of_premise(premise):
    facts = {"closed"} if premise.closed else set()
    if graph := premise.graph:
        facts.add(graph.kind.value.replace("admg", "dag"))
        facts.update(*(_edge(a, _SIGNS[marks], b) for a, b, marks in graph.edges))
        arrows = {Claim(Relation.DIRECT_CAUSE, *pair) for pair in graph.directed}
        drawn = arrows | {Link(*pair) for pair in graph.links}
        premise = replace(premise, statements=[s for s in premise.statements if s not in drawn])
    facts.update(*(_role("unobserved", name) for name in premise.unobserved))
    return facts.union(map(_variable, premise.variables), *map(facts_of, premise.statements))


def facts_of_reading(reading):
    said = {None: [], True: ["hidden causes"], False: ["no hidden causes"]}
    return facts_of_premise(reading.premise).union(said[reading.stated_hidden_causes])


def facts_of(statement):
    if isinstance(statement, Randomised):
        return _role("randomised", statement.variable)
    if isinstance(statement, Link):
        return _facts("link", statement.a, statement.b, negated=statement.negated)
    if isinstance(statement, PagEdge):
        return _facts(f"{statement.at_a}-{statement.at_b}", statement.a, statement.b)
    if isinstance(statement, Implications):
        return {"implications"}
    if isinstance(statement, Adjustment):
        kind = "adjust" if statement.candidate is None else "enough"
        return _facts(kind, statement.a, statement.b, statement.candidate or ())
    if isinstance(statement, Claim):
        third = statement.names[2:]
        return _facts(statement.relation, statement.a, statement.b, third, statement.negated)
    return _facts("⊥" if statement.independent else "~", statement.x, statement.y, statement.given)


def _facts(kind, a, b, given=(), negated=False):
    ends = [name_key(a), name_key(b)]
    if kind in ("~", "⊥", "link") or (kind in list(Relation) and Relation(kind).symmetric):
        ends.sort()
    condition = "".join(f" |{key}" for key in sorted(map(name_key, given)))
    fact = f"{'not ' * negated}{ends[0]} {kind} {ends[1]}{condition}"
    return {fact, *map(_variable, (a, b, *given))}


def _edge(a, sign, b):
    ends = [name_key(a), name_key(b)]
    one, other = ends if sign in ("->", "o->") else sorted(ends)
    return {f"{one} {sign} {other}", _variable(a), _variable(b)}


def _role(role, name):
    return {f"{role} {name_key(name)}", _variable(name)}


def _variable(name):
    return f"variable {name_key(name)}"
