"""`pcsubq ask`"""

import json
import os
import re
import sys
from pathlib import Path
from typing import Any

from click import Argument

from pcsubq.cli import common
from pcsubq.cli.common import PATH, Option, section, subcommand
from pcsubq.cli.saving import save_graphs
from pcsubq.cli.wording import print_error_as_json, with_flags
from pcsubq.errors import InputError, LimitError, ModelError


@subcommand(
    "ask",
    Argument(["premise"], required=False),
    Argument(["hypothesis"], required=False),
    Option("--file -f", "FILE", "Read the premise from this file.", type=PATH),
    Option(
        "--closed/--open",
        None,
        "Whether the premise lists every independence. Default: as it says.",
        default=None,
    ),
    common.HIDDEN_CAUSES,
    common.JSON,
    common.SETTLE,
    Option("--steps", None, "Also show PC's steps, and take more than a screen."),
    Option("--full", None, "Show the steps, and cut no list or reasoning short."),
    Option(
        "--graph",
        "FILE",
        "Save the arrows and links: .svg, .png, .pdf, .tex, .dot, .mmd, .dagitty.",
        type=PATH,
        multiple=True,
    ),
    Option("--marks", "FILE", "Save the marks, a PAG, in the same way.", type=PATH, multiple=True),
    common.FORCE,
    *common.MODEL,
    *section("Model", common.concurrency()),
    *section(
        "Strategy",
        Option(
            "--strategy -s", "NAME", f"{common.STRATEGIES} Default: exact, or pc-subq with a model."
        ),
        Option("--common-sense", None, "Also ask the model which way open edges point."),
    ),
    *common.STRATEGY,
)
def command(
    premise: str | None,
    hypothesis: str | None,
    file: Path | None,
    as_json: bool,
    settle: bool,
    steps: bool,
    full: bool,
    graph: tuple[Path, ...],
    marks: tuple[Path, ...],
    force: bool,
    **options: Any,
) -> None:
    """Answer a causal question, exactly and by a model.

    PREMISE is what is known, as text or JSON; with - or nothing, it is read from standard input.
    HYPOTHESIS is a causal claim or question; with none, you get all that follows. It may also ask
    what to adjust for, whether two variables are independent, or what independences follow.

    \b
      pcsubq ask "A causes B. B causes C." "Does A cause C?"
      pcsubq ask "dag { C -> A -> B <- C }" "What should I adjust for to get the effect of A on B?"
    """
    from pcsubq.api.ask import Answer, ask
    from pcsubq.api.question import Asked, HypothesisLike, PremiseLike
    from pcsubq.language.doubts.doubt import Unreadable
    from pcsubq.strategies.rewriting.rewrite import NotRewritten
    from pcsubq.views.answer.doubts import doubt_sections
    from pcsubq.views.answer.sections import Sections
    from pcsubq.views.answer.terminal import show

    premise, hypothesis = _as_typed(premise), _as_typed(hypothesis)
    if file and hypothesis is not None:
        raise InputError("With --file, give at most one argument: the hypothesis.")
    if file:
        premise, hypothesis = None, premise
    is_from_stdin = premise in (None, "-") and not file
    if premise is None or premise == "-":
        premise = _read(file)
    elif os.path.isfile(premise):  # noqa: PTH113 (Path.is_file raises on a long text)
        raise InputError(f"{premise} is a file. To read the premise from it, put -f before it.")
    if graph or marks:
        check_graph_files(graph + marks, force=force, source=file)

    sections = Sections(full=full, steps=steps, settle=settle)
    being_rewritten: Unreadable | None = None

    def on_verdict(exact: Answer) -> None:
        nonlocal being_rewritten
        error = exact.problem.error
        being_rewritten = error if exact.needs_rewriting and isinstance(error, Unreadable) else None
        if being_rewritten and (graph or marks):
            note = "The model was not asked for rewrites, since only an exact graph can be saved."
            raise NotRewritten(being_rewritten.doubts, note)
        try:
            if not as_json:
                show(sections.opening(exact), with_flags, fit=sections.fits_a_screen)
        finally:  # The files are written even if the reader of a pipe has gone.
            save_graphs(exact, graph, marks, force=force)

    on_step = None if as_json else lambda step: show([sections.step(step)], with_flags)

    def answer_to(facts: PremiseLike, claim: HypothesisLike) -> Answer:
        return ask(facts, claim, **options, on_verdict=on_verdict, on_step=on_step)

    def settled_answer(text: str) -> Answer:
        try:
            return answer_to(text, hypothesis)
        except Unreadable as error:
            if as_json or is_from_stdin or not _has_terminal():
                raise
            from pcsubq.cli import dialogue

            settings = {name: options[name] for name in ("closed", "hidden_causes")}
            asked = dialogue.settle(Asked.of(text, hypothesis), error, **settings)
        return answer_to({"premise": asked.facts}, asked.hypothesis)

    try:
        answer = settled_answer(premise)
    except (Unreadable, ModelError) as error:
        if as_json:
            print_error_as_json(error)
        if doubts := error if isinstance(error, Unreadable) else being_rewritten:
            show(doubt_sections(doubts), with_flags, err=True)
        if isinstance(error, ModelError):
            raise
        sys.exit(2)
    unanswered = answer.exact is None and answer.outcome and answer.outcome.status != "answered"
    if unanswered and answer.outcome and answer.outcome.note and answer.strategy.reads_only:
        raise InputError(answer.outcome.note)  # The model did its part, and the text is at fault.
    if as_json:
        data = answer.to_dict(full=full, settle=settle)
        print(json.dumps(data | {"notes": [*map(with_flags, data["notes"])]}))
    else:
        show(sections.closing(answer), with_flags)
    if unanswered:
        raise ModelError("The engine can't read this question, and the model gave no answer to it.")


def _has_terminal() -> bool:
    """Whether someone is there to see a question and to answer it."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _as_typed(argument: str | None) -> str | None:
    """Without the space that `main` puts before a bullet, which would move every span."""
    return argument if argument is None or argument in sys.orig_argv else argument.removeprefix(" ")


def _read(file: Path | None) -> str:
    from pcsubq.language.reader import LONGEST_TEXT

    if file is None and sys.stdin.isatty():
        raise InputError('Give a premise, as in: pcsubq ask "A correlates with B." "A causes B."')
    try:
        with open(
            file or sys.stdin.fileno(), encoding="utf-8-sig", newline="", closefd=bool(file)
        ) as source:
            text = source.read(LONGEST_TEXT + 1)
    except UnicodeDecodeError as error:
        raise InputError(f"{file or 'The input'} is not UTF-8 text. Save it as UTF-8.") from error
    if len(text) > LONGEST_TEXT:
        raise LimitError(f"{file or 'The input'} is past the limit of {LONGEST_TEXT:,} characters.")
    return re.sub(r"\r(?!\n)", "\n", text)  # CRLF stays as it is, since spans count both.


def check_graph_files(paths: tuple[Path, ...], *, force: bool, source: Path | None) -> None:
    from pcsubq.files import check_output
    from pcsubq.views.graph.saving import check_suffix

    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("One file is named twice. Give each --graph and --marks its own.")
    for path in paths:
        check_suffix(path)
        check_output(path, force=force, inputs=[source] if source else [])
