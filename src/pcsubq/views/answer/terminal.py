"""Prints an answer's sections: wrapped, in colour on a terminal, and plain in a pipe."""

import re
import shutil
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import replace

import click

from pcsubq.strategies.answer import AnswerData
from pcsubq.views.answer.sections import CUT, Section, Sections
from pcsubq.views.text import printable

SCREEN_LINES = 24
WIDEST = 100
_SIGN = re.compile(r" ([<o]?[-.]{1,2}[>o]?) ")


Block = tuple[Section, list[str], list[str]]  # a section, with its wrapped title and body

_WAS_CUT = Section(f"{CUT} marks a cut. `full=True` shows everything, and `steps=True` PC's steps.")


def as_text(answer: AnswerData, sections: Sections, width: int = 80) -> str:
    fit = sections.fits_a_screen and not (answer.outcome or answer.common_sense)
    blocks = _laid_out(sections.whole(answer), width, str, fit=fit)
    return "\n\n".join("\n".join(title + body) for _, title, body in blocks)


def show(
    sections: Iterable[Section],
    reword: Callable[[str], str],
    *,
    fit: bool = False,
    err: bool = False,
) -> None:
    """Print the sections, on one screen if `fit`, and to standard error if `err`.

    `reword` puts the front end's own names for options into each line.
    """
    width = min(shutil.get_terminal_size().columns, WIDEST)
    for section, title, body in _laid_out(sections, width, reword, fit=fit):
        click.secho("\n".join(title), bold=True, fg=section.tone or None, err=err)
        click.echo("\n".join([*body, ""]), err=err)


def _laid_out(
    sections: Iterable[Section], width: int, reword: Callable[[str], str], *, fit: bool
) -> list[Block]:
    def block(section: Section) -> Block:
        texts = (printable(reword(text)) for text in section.lines)
        body = [
            row
            for text in texts
            for line in text.split("\n")
            for row in _wrapped(line, width, "  ")
        ]
        return section, _wrapped(printable(reword(section.title)), width, ""), body

    blocks = [block(section) for section in sections]
    if not fit or _height(blocks) <= SCREEN_LINES:
        return blocks
    # First run lists together, the longest first. Only if that is not enough is anything cut.
    for place in sorted(range(len(blocks)), key=lambda place: -len(blocks[place][2])):
        section = blocks[place][0]
        if section.joint and _height(blocks) > SCREEN_LINES:
            blocks[place] = block(replace(section, lines=[section.joint.join(section.lines)]))
    return blocks if _height(blocks) <= SCREEN_LINES else _cut([*blocks, block(_WAS_CUT)], width)


def _height(blocks: list[Block]) -> int:
    return sum(len(title) + len(body) + 1 for _, title, body in blocks)


def _cut(blocks: list[Block], width: int) -> list[Block]:
    """Take lines from the longest list until all fits. The verdict and its notes stay whole."""
    while _height(blocks) > SCREEN_LINES:
        lists = [(section, body) for section, _, body in blocks if section.joint and len(body) > 1]
        if not lists:
            break
        _, longest = max(lists, key=lambda each: len(each[1]) / each[0].share)
        longest.pop()
        last = longest[-1]
        if len(last) + len(CUT) >= width:
            last = last[: max(width, 40) - len(CUT)].rpartition(" ")[0]
        longest[-1] = f"{last} {CUT}"
    return blocks


def _wrapped(line: str, width: int, indent: str) -> list[str]:
    """Later lines hang under the first, and an edge stays with its two ends if it can."""
    hanging = (
        "| " if line.startswith("| ") else " " * (len(line) - len(line.lstrip()) + len(indent))
    )
    wrapped = textwrap.fill(
        _SIGN.sub("\0\\1\0", line),
        max(width, 40),
        initial_indent=indent,
        subsequent_indent=indent + hanging,
        break_on_hyphens=False,
    )
    return wrapped.replace("\0", " ").split("\n")
