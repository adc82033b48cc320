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
from pcsubq.evaluation.generate.hidden_systems import HiddenCauseGenerator
from pcsubq.evaluation.generate.problem import LISTS_EVERY_INDEPENDENCE, GeneratedProblem
from pcsubq.evaluation.generate.recipe import Recipe, parse_relations, parse_sizes
from pcsubq.evaluation.generate.stories import StoryGenerator
from pcsubq.files import check_output, replacing
from pcsubq.language.reader import with_hidden_causes
from pcsubq.language.writer import write_premise
from pcsubq.views.tracking import tracked

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, slots=True)
class Written:
    """What `generate` wrote. `notes` say where it departs from what is usual.

    `flips` counts the problems whose label would be 1 but for hidden causes.
    """

    path: Path
    lines: int
    problems: int
    premises: int
    positives: int
    notes: tuple[str, ...]
    flips: int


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
    hidden_causes: bool = False,
    stories: bool = False,
    traces: str | None = None,
    shots: int | None = None,
    keep_test_graphs: bool = False,
    force: bool = False,
) -> Written:
    """Write problems that the engine has labelled, as JSON Lines.

    Args:
        out: The file to write.
        variables: How many a problem has: a number, a range such as "4-8", or a pair. From 2 to
            30, and by default 4 to 10. A story has 3 to 6.
        count: How many problems, or with `stories` how many stories. By default 1,000, or 100.
        seed: The same seed gives the same file.
        density: The chance that two variables are adjacent. By default a variable has two or three
            neighbours.
        positives: The share of rows with label 1. By default 0.15, or a third with `stories` or
            `hidden_causes`.
        per_premise: The most rows on one premise. By default up to 20, and fewer in a small file.
        relations: The kinds of hypothesis, such as "cause,common_cause", or "all". By default
            Corr2Cause's four, and "cause" too in stories.
        denials: Whether to deny the relations as well as state them.
        names: Of the variables: "letters" (A, B), "reversed" (Z, Y) or "invented" words.
        wording: Of the hypotheses: Corr2Cause's "v1" or "v2", "plain", or "mixed".
        hidden_causes: Whether the problems allow for unmeasured common causes. Their text says so,
            and a column gives each one's verdict without them. Many rows then flip: PC, which
            assumes none, finds them certain, and they are not.
        stories: Write stories over real-world names, each as three rows: with names that agree with
            common sense, with names that defy it, and with letters.
        traces: A strategy's name. The lines are then its prompts and flawless replies, as chats to
            train on. It can't go with `hidden_causes`, since those replies assume none.
        shots: With `traces`, the most demonstrations in a prompt.
        keep_test_graphs: With `traces`, keep the graphs of Corr2Cause's test splits.
        force: Whether to overwrite a file that is at `out`.

    Returns:
        The file's path and counts, and notes on where it departs from what is usual.

    Example:
        >>> import pcsubq, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     written = pcsubq.generate(f"{folder}/hard.jsonl", count=30, hidden_causes=True)
        ...     checked = pcsubq.audit(written.path)
        >>> written.problems, written.positives, written.flips > 0, checked.right
        (30, 10, True, 30)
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
        hidden_causes=bool(hidden_causes),
    )
    if traces is None and (shots is not None or keep_test_graphs):
        raise InputError("`shots=` and `keep_test_graphs=True` go with `traces=`.")
    if traces is not None and hidden_causes:
        raise InputError(
            "`traces=` can't go with `hidden_causes=True`. A strategy's flawless replies follow "
            "PC, which assumes no hidden causes, so on the rows that flip they would teach the "
            "wrong answer. To train on such problems, write them alone and reward their label."
        )
    if path.suffix.lower() in (".csv", ".tsv", ".parquet", ".xlsx"):
        raise InputError(f"generate writes JSON Lines. Name the file {path.stem}.jsonl.")
    check_output(path, force=force)
    leave_out = is_test_graph if traces and not keep_test_graphs else None
    templated = HiddenCauseGenerator if hidden_causes else Generator
    source = (StoryGenerator if stories else templated)(recipe, leave_out)
    premises: set[int] = set()
    labels, flips = [0, 0], 0

    def problems() -> Iterable[GeneratedProblem]:
        nonlocal flips
        for problem in tracked(source, "Generating", source.rows):
            premises.add(hash(problem.premise_text))
            labels[problem.verdict.label] += 1
            flips += problem.flips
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
    return Written(path, written, sum(labels), len(premises), labels[1], tuple(notes), flips)


def premise_from_dag(
    dag: "Graph | nx.DiGraph[Any]",
    *,
    every_independence: bool | None = None,
    hidden_causes: bool | None = None,
) -> str:
    """The closed premise that a graph's independences make, in Corr2Cause's sentences.

    It settles which variables can be made independent, and by what, and no more. So it fits every
    graph that has the same independences.

    Args:
        dag: A DAG, as a `Graph` or a networkx graph. It may have links (hidden common causes).
        every_independence: Whether to list every independence, or one separating set a pair. By
            default it lists every one for up to six variables.
        hidden_causes: Whether the premise says that there may be hidden common causes, or is of a
            closed system. By default it allows them only if the graph has a link.

    Example:
        >>> import pcsubq
        >>> linked = pcsubq.Graph("ABCD", [("A", "B"), ("D", "C")], links=[("B", "C")])
        >>> premise = pcsubq.premise_from_dag(linked)
        >>> pcsubq.ask(premise, "B and C have a common cause.").verdict.value
        'always'
    """
    if not isinstance(dag, Graph):
        from pcsubq.views.graph.exports import from_networkx

        dag = from_networkx(dag)
    if dag.ancestral:
        raise InputError("A PAG stands for many graphs. Give one DAG, with any links.")
    if dag.links and hidden_causes is False:
        raise InputError(
            "{} <-> {} is a hidden cause, which `hidden_causes=False` rules out.".format(
                *dag.links[0]
            )
        )
    if dag.possible_links:
        raise InputError(
            "The link between {} and {} is only possible.".format(*dag.possible_links[0])
        )
    if edges := dag.undirected or dag.possible:
        raise InputError("The edge between {} and {} has no one direction.".format(*edges[0]))
    if len(dag.variables) < 2:
        raise InputError("A premise needs at least two variables.")
    for name in dag.variables:
        if not (isinstance(name, str) and name.strip() and name.isprintable()):
            raise InputError(f"A variable's name must be a line of text, not {name!r}.")
    if every_independence is None:
        every_independence = len(dag.variables) <= LISTS_EVERY_INDEPENDENCE
    premise = premise_of(dag, every_independence=every_independence)
    return write_premise(with_hidden_causes(premise, bool(hidden_causes or dag.links)))
