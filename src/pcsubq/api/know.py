"""Turns what a user knows, in whichever form it came, into a premise on a table's columns."""

import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from difflib import get_close_matches
from pathlib import Path

from pcsubq.answers.questions.ways_out import with_ways_out
from pcsubq.api.question import PremiseLike, text_or_data
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.engine.whole import spelt_out
from pcsubq.causal.graphs.graph import Graph, GraphKind
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.graphs.pdag import members
from pcsubq.causal.limits import MAX_OPEN_VARIABLES
from pcsubq.causal.statements import Claim, Independence, Premise, Relation, Statement
from pcsubq.errors import InputError, LimitError
from pcsubq.language.data import checked_premise, reading_from_data
from pcsubq.language.reader import Reading, read_premise
from pcsubq.language.writer import join_names, write_listing
from pcsubq.tables.search.knowledge import Background

KnowLike = PremiseLike | os.PathLike[str] | None

_NAME_FIELDS = ("x", "y", "a", "b", "third", "variable")


def column_named(name: str, columns: Sequence[str], where: str) -> str:
    """The column of that name, or else the only one that differs in capitals or underscores."""

    def plain(spelling: str) -> list[str]:
        return spelling.replace("_", " ").casefold().split()

    if name in columns:
        return name
    alike = [column for column in columns if plain(column) == plain(name)]
    if len(alike) == 1:
        return alike[0]
    close = alike or get_close_matches(name, columns)
    hint = f"Did you mean {' or '.join(close)}?" if close else f"It has {', '.join(columns)[:400]}."
    raise InputError(f"{where} names {name}, which is not a column of the table. {hint}")


def read_knowledge(know: KnowLike, columns: Sequence[str], hidden_causes: bool | None) -> Reading:
    """The knowledge, with each observed variable under its column's name."""
    # As for `ask`, a text may come as {"premise": text}. It is then never taken for a file's name.
    if isinstance(know, Mapping) and list(know) == ["premise"]:
        given = know["premise"]
    else:
        given = _from_file(know)
    if isinstance(given, Premise):
        premise = checked_premise(given)
        reading = Reading(premise, stated_hidden_causes=premise.assumptions.hidden_causes)
    elif isinstance(given := text_or_data(given, "knowledge"), Mapping):
        reading = reading_from_data(given)
    else:
        reading = _read_text(given, columns, hidden_causes)
    return _on_columns(reading, columns).overridden(closed=None, hidden_causes=hidden_causes)


def _from_file(know: KnowLike) -> PremiseLike | None:
    if not isinstance(know, str | os.PathLike):
        return know
    if isinstance(know, str) and not os.path.isfile(know):  # noqa: PTH113 (Path fails on long text)
        if len(know.split()) == 1 and Path(know).suffix[1:].isalpha():
            raise InputError(f"There is no file {know}.")
        return know
    try:
        return Path(know).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{know} is not UTF-8 text. Save it as UTF-8.") from error


def _read_text(text: str, columns: Sequence[str], hidden_causes: bool | None) -> Reading:
    try:
        return _on_columns(read_premise(text, hidden_causes=hidden_causes), columns)
    except InputError:
        # Some names can be told from the words around them only once they have been listed.
        with suppress(InputError):
            listed = f"{text}\n\n{write_listing(columns)}"
            reading = read_premise(listed, hidden_causes=hidden_causes)
            if not is_whole(reading.premise):  # The list would add its names to a whole graph.
                return _on_columns(reading, columns)
        raise


def _on_columns(reading: Reading, columns: Sequence[str]) -> Reading:
    premise = reading.premise
    names = {
        name: name if name in premise.unobserved else column_named(name, columns, "`know=`")
        for name in premise.variables
    }

    def renamed(statement: Statement) -> Statement:
        values = {field.name: getattr(statement, field.name) for field in fields(statement)}
        values |= {key: names[values[key]] for key in _NAME_FIELDS if values.get(key)}
        if "given" in values:
            values["given"] = tuple(map(names.__getitem__, values["given"]))
        return type(statement)(**values)

    if all(name == column for name, column in names.items()):
        return reading
    statements = tuple(map(renamed, premise.statements))
    variables, graph = tuple(names.values()), premise.graph
    if graph:
        edges = [edge._replace(a=names[edge.a], b=names[edge.b]) for edge in graph.edges]
        graph = Graph(variables, edges=edges, ancestral=graph.ancestral)
    premise = replace(premise, variables=variables, statements=statements, graph=graph)
    return replace(reading, premise=premise)


def is_whole(premise: Premise) -> bool:
    """Whether the premise is a whole graph, or a whole class of them, and so can be checked."""
    return premise.closed or premise.graph is not None


def implied_independences(premise: Premise, measured: Iterable[str]) -> list[Independence]:
    """For each measured pair that a whole graph lets some measured set separate, one such set."""
    unmeasured = set(premise.variables).difference(measured)
    if graph := premise.graph:
        # The names are sorted, so that the order in which they were written picks no set.
        premise = replace(premise, variables=tuple(sorted(premise.variables)), statements=())
        if graph.kind in (GraphKind.DAG, GraphKind.ADMG):
            graph = Graph(premise.variables, edges=graph.edges)
            premise = premise_of(graph, every_independence=False, without=unmeasured)
        else:
            premise = spelt_out(premise, graph)
    stated = (each for each in premise.statements if isinstance(each, Independence))
    return [each for each in stated if unmeasured.isdisjoint(each.names)]


def background_on(names: tuple[str, ...], reading: Reading) -> tuple[Background, Reading]:
    """The knowledge of the columns that are searched. It is refused if it contradicts itself."""
    premise = reading.premise
    mentioned = {name for statement in premise.statements for name in statement.names}
    others = tuple(sorted(mentioned.union(premise.unobserved).difference(names)))
    whole = replace(premise, variables=names + others)
    if premise.statements and len(whole.variables) <= MAX_OPEN_VARIABLES:
        try:
            with suppress(LimitError):
                analyse(whole)
        except Contradiction as clash:
            raise with_ways_out(clash, None) from None
    ancestors = Background(whole).ancestors
    if cyclic := [name for node, name in enumerate(whole.variables) if ancestors[node] >> node & 1]:
        raise InputError(f"By `know=`, {cyclic[0]} causes itself, and cycles are not allowed.")
    if not others:
        return Background(whole), reading
    if not premise.assumptions.hidden_causes:
        raise InputError(
            f"`know=` names {join_names(others)}, which is not among the columns that are used. "
            "That needs `hidden_causes=True`."
        )

    # What is known of a column that is not searched still counts, where it is a step on a path.
    kept = [each for each in premise.statements if set(each.names).isdisjoint(others)]
    through = [
        Claim(Relation.CAUSE, names[a], name)
        for b, name in enumerate(names)
        if ancestors[b] >> len(names)
        for a in members(ancestors[b] & (1 << len(names)) - 1)
    ]
    on_names = Premise(names, (*kept, *through), assumptions=premise.assumptions)
    caveat = f"Knowledge of {join_names(others)} is used only for the causes that run through it."
    return Background(on_names), replace(reading, caveats=(*reading.caveats, caveat))
