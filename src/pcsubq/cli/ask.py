import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from pcsubq.cli import common
from pcsubq.cli.common import MODEL, STRATEGY, flag, value
from pcsubq.errors import InputError, ModelError


def command(
    premise: Annotated[
        str | None,
        Argument(help="What is known, as text or JSON. With - or nothing: standard input."),
    ] = None,
    hypothesis: Annotated[
        str | None, Argument(help="A causal claim or question. With none: all that follows.")
    ] = None,
    file: Annotated[
        Path | None, value("FILE", "Read the premise from this file.", None, "--file", "-f")
    ] = None,
    closed: Annotated[
        bool | None,
        flag(
            "--closed/--open", "Whether the premise lists every independence. Default: as it says."
        ),
    ] = None,
    as_json: common.AsJson = False,
    full: Annotated[bool, flag("--full", "Cut no long list or reasoning short.")] = False,
    graph: Annotated[
        list[Path] | None, value("FILE", "Save the graph: .svg, .png, .dot, .mmd or .dagitty.")
    ] = None,
    force: common.Force = False,
    model: common.ModelName = None,
    base_url: common.BaseUrl = None,
    temperature: common.Temperature = None,
    max_reply_tokens: common.MaxReplyTokens = None,
    reasoning_effort: common.ReasoningEffort = None,
    seed: common.Seed = 0,
    cache: common.Cache = True,
    concurrency: Annotated[int, value("N", "Calls at once.", MODEL)] = 8,
    strategy: Annotated[
        str | None,
        value(
            "NAME",
            f"Default: exact, or pc-subq with a model. {common.STRATEGIES}",
            STRATEGY,
            "--strategy",
            "-s",
        ),
    ] = None,
    common_sense: Annotated[
        bool, flag("--common-sense", "Also ask the model which way open edges point.", STRATEGY)
    ] = False,
    samples: common.Samples = 1,
    shots: common.Shots = None,
    two_calls: common.TwoCalls = False,
    teacher_forcing: common.TeacherForcing = False,
    rename: common.Rename = False,
    paraphrase: common.Paraphrase = False,
    prompts: common.Prompts = None,
) -> None:
    """Answer a causal question exactly and, with --model, have a model work through it too."""
    from pcsubq.api.ask import ask
    from pcsubq.views.answer import Sections
    from pcsubq.views.answer_terminal import show

    if file and hypothesis is not None:
        raise InputError("With --file, give at most one argument: the hypothesis.")
    if file:
        premise, hypothesis = None, premise
    if premise is None or premise == "-":
        premise = _read(file)
    if graph:
        _check_graph_files(graph, force=force, source=file)

    sections = Sections(full=full)
    answer = ask(
        premise,
        hypothesis,
        model,
        strategy=strategy,
        closed=closed,
        common_sense=common_sense,
        base_url=base_url,
        temperature=temperature,
        max_reply_tokens=max_reply_tokens,
        reasoning_effort=reasoning_effort,
        seed=seed,
        cache=cache,
        concurrency=concurrency,
        samples=samples,
        shots=shots,
        two_calls=two_calls,
        teacher_forcing=teacher_forcing,
        rename=rename,
        paraphrase=paraphrase,
        prompts=prompts,
        on_verdict=None if as_json else lambda exact: show(sections.opening(exact)),
        on_step=None if as_json else lambda step: show([sections.step(step)]),
    )
    if as_json:
        print(json.dumps(answer.to_dict()))
    else:
        show(sections.closing(answer))
    for path in graph or ():
        answer.save_graph(path, force=force)
        print(f"Saved the graph to {path}", file=sys.stderr)
    if answer.exact is None and answer.outcome and answer.outcome.status != "answered":
        raise ModelError("The engine can't read this question, and the model gave no answer to it.")


def _read(file: Path | None) -> str:
    from pcsubq.language.reader import LONGEST_TEXT

    if file is None and sys.stdin.isatty():
        raise InputError('Give a premise, as in: pcsubq ask "A correlates with B." "A causes B."')
    try:
        with open(file or sys.stdin.fileno(), encoding="utf-8-sig", closefd=bool(file)) as source:
            return source.read(LONGEST_TEXT + 1)  # enough for the reader to refuse it
    except UnicodeDecodeError as error:
        raise InputError(f"{file or 'The input'} is not UTF-8 text. Save it as UTF-8.") from error


def _check_graph_files(paths: list[Path], *, force: bool, source: Path | None) -> None:
    from pcsubq.files import check_output
    from pcsubq.views.exports import check_suffix

    for path in paths:
        check_suffix(path)
        check_output(path, force=force, inputs=[source] if source else [])
