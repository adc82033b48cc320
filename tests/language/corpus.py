"""The texts in `texts/`, each under the reading that it must get. Model-written and model-labelled.

A line "= ..." gives a reading, and "! ..." gives words that a refusal must hold. Every line below
it is a text, with "⏎" for a line break. A reading lists, with "; " between them:

    a ~ b | c, d       a and b are dependent given c and d
    a ⊥ b              a and b are independent
    not cause(a, b)    a claim, by the name of its relation
    variable c         a variable that no statement has
    closed             the text says that it is complete
    not link(a, b)     a <-> b, here denied
    circle-arrow(a, b) an edge of a PAG, by its marks
    randomised c       c was assigned at random; likewise "unobserved c"
    hidden causes      the text allows them; likewise "no hidden causes"
"""

import re
from pathlib import Path

from pcsubq.causal.statements import Claim, Link, PagEdge, Randomised, Relation
from pcsubq.language.names.spelling import name_key

TEXTS = Path(__file__).with_name("texts")
NAMES = (TEXTS / "variables.list").read_text(encoding="utf-8").splitlines()


def groups(path):
    """Each heading of the file, with its texts."""
    found = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith(("= ", "! ")):
            found.append((line, []))
        elif line and not line.startswith("// "):
            found[-1][1].append(line.replace("⏎", "\n"))
    return found


def expected_facts(heading):
    facts = set()
    for item in heading[2:].split("; "):
        if claim := re.fullmatch(r"(not )?([\w-]+)\((.+), (.+)\)", item):
            facts |= _facts(claim[2], claim[3], claim[4], negated=bool(claim[1]))
        elif pair := re.fullmatch(r"(.+) ([~⊥]) (.+?)(?: \| (.+))?", item):
            facts |= _facts(pair[2], pair[1], pair[3], pair[4].split(", ") if pair[4] else ())
        elif role := re.fullmatch(r"(variable|randomised|unobserved) (.+)", item):
            facts |= _role(*role.groups())
        else:
            facts.add(item)
    return facts


def facts_of_premise(premise):
    facts = {"closed"} if premise.closed else set()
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
    if isinstance(statement, Claim):
        return _facts(statement.relation, statement.a, statement.b, negated=statement.negated)
    return _facts("⊥" if statement.independent else "~", statement.x, statement.y, statement.given)


def _facts(kind, a, b, given=(), negated=False):
    ends = [name_key(a), name_key(b)]
    if kind in ("~", "⊥", "link") or (kind in list(Relation) and Relation(kind).symmetric):
        ends.sort()
    condition = "".join(f" |{key}" for key in sorted(map(name_key, given)))
    fact = f"{'not ' * negated}{ends[0]} {kind} {ends[1]}{condition}"
    return {fact, *map(_variable, (a, b, *given))}


def _role(role, name):
    return {f"{role} {name_key(name)}", _variable(name)}


def _variable(name):
    return f"variable {name_key(name)}"
