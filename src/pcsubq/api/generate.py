"""`generate`: fresh problems, stories or training chats. Also the premise of a user's own DAG."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.errors import InputError
from pcsubq.evaluation.generate.closed_systems import Generator
from pcsubq.evaluation.generate.held_out import is_test_graph
from pcsubq.evaluation.generate.problem import LISTS_EVERY_INDEPENDENCE, GeneratedProblem
from pcsubq.evaluation.generate.recipe import Recipe, parse_relations, parse_sizes
from pcsubq.evaluation.generate.stories import StoryGenerator
from pcsubq.files import check_output, replacing
from pcsubq.language.writer import write_premise
from pcsubq.views.tracking import tracked

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, slots=True)
class Written:
    """What `generate` wrote. `notes` say where it departs from what is usual."""

    path: Path
    lines: int
    problems: int
    premises: int
    positives: int
    notes: tuple[str, ...]


def generate(
    out: str | Path,
    *,
    variables: int | str | tuple[int, int] | None = None,
    count: int | None = None,
    seed: int = 0,
    density: float | None = None,
    positives: float | None = None,
    per_premise: int | None = None,
    relations: str | Iterable[str] | None = None,
    denials: bool = False,
    names: str = "letters",
    wording: str = "v2",
    stories: bool = False,
    traces: str | None = None,
    shots: int | None = None,
    keep_test_graphs: bool = False,
    force: bool = False,
) -> Written:
    """Write problems that the engine has labelled to `out`, as JSON Lines.

    The arguments are the options of `pcsubq generate`. With `stories`, `count` counts stories,
    each of three rows. With `traces`, a strategy's name, the lines are chats to train on.
    """
    path = Path(out).expanduser()
    recipe = Recipe(
        variables=parse_sizes(variables),
        count=count,
        seed=seed,
        density=density,
        positives=positives,
        per_premise=per_premise,
        relations=parse_relations(relations),
        denials=denials,
        names=names,
        wording=wording,
    )
    if traces is None and (shots is not None or keep_test_graphs):
        raise InputError("`shots=` and `keep_test_graphs=True` go with `traces=`.")
    if path.suffix.lower() in (".csv", ".tsv", ".parquet", ".xlsx"):
        raise InputError(f"generate writes JSON Lines. Name the file {path.stem}.jsonl.")
    check_output(path, force=force)
    leave_out = is_test_graph if traces and not keep_test_graphs else None
    source = (StoryGenerator if stories else Generator)(recipe, leave_out)
    premises: set[int] = set()
    labels = [0, 0]

    def problems() -> Iterable[GeneratedProblem]:
        for problem in tracked(source, "Generating", source.rows):
            premises.add(hash(problem.premise_text))
            labels[problem.verdict.label] += 1
            yield problem

    notes = source.notes
    lines: Iterable[dict[str, Any]] = (problem.to_dict() for problem in problems())
    if traces is not None:
        from pcsubq.evaluation.training.chats import chats

        lines = chats(problems(), traces, shots, notes)
    written = 0
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        encode = json.JSONEncoder(ensure_ascii=False).encode
        for line in lines:
            file.write(encode(line) + "\n")
            written += 1
    return Written(path, written, sum(labels), len(premises), labels[1], tuple(notes))


def premise_from_dag(
    dag: "Graph | nx.DiGraph[Any]", *, every_independence: bool | None = None
) -> str:
    """The closed premise that a DAG's independences make, in Corr2Cause's template.

    By default it lists every independence for up to six variables, and beyond that one separating
    set a pair. Either way it settles the DAG's skeleton and v-structures, and no more.
    """
    if not isinstance(dag, Graph):
        from pcsubq.views.graph.exports import from_networkx

        dag = from_networkx(dag)
    if edges := dag.undirected or dag.possible:
        raise InputError("The edge between {} and {} has no one direction.".format(*edges[0]))
    if len(dag.variables) < 2:
        raise InputError("A premise needs at least two variables.")
    for name in dag.variables:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise InputError(f"A variable's name must be a line of text, not {name!r}.")
    if every_independence is None:
        every_independence = len(dag.variables) <= LISTS_EVERY_INDEPENDENCE
    return write_premise(premise_of(dag, every_independence=every_independence))
