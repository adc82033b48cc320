"""Prints an answer's sections: wrapped, in colour on a terminal, and plain in a pipe."""

import shutil
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import replace

import click

from pcsubq.strategies.answer import AnswerData
from pcsubq.views.answer.sections import Section, Sections
from pcsubq.views.text import printable

WIDEST = 100


def as_text(answer: AnswerData, width: int = 80) -> str:
    parts = [_laid_out(section, width) for section in Sections().whole(answer)]
    return "\n\n".join("\n".join(filter(None, part)) for part in parts)


def show(sections: Iterable[Section], reword: Callable[[str], str]) -> None:
    """`reword` puts the front end's own names for options into each line."""
    width = min(shutil.get_terminal_size().columns, WIDEST)
    for section in sections:
        worded = replace(section, title=reword(section.title), lines=[*map(reword, section.lines)])
        title, body = _laid_out(worded, width)
        click.secho(title, bold=True, fg=section.tone or None)
        click.echo(f"{body}\n" if body else "")


def _laid_out(section: Section, width: int) -> tuple[str, str]:
    lines = [line for text in section.lines for line in printable(text).split("\n")]
    body = "\n".join(_wrapped(line, width, "  ") for line in lines)
    return _wrapped(printable(section.title), width, ""), body


def _wrapped(line: str, width: int, indent: str) -> str:
    """Later lines hang under the first, and an arrow stays with its two ends if it can."""
    hanging = (
        "| " if line.startswith("| ") else " " * (len(line) - len(line.lstrip()) + len(indent))
    )
    wrapped = textwrap.fill(
        line.replace(" -> ", "\0->\0"),
        max(width, 40),
        initial_indent=indent,
        subsequent_indent=indent + hanging,
        break_on_hyphens=False,
    )
    return wrapped.replace("\0", " ")
