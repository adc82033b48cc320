"""At a terminal, settles each doubtful sentence with the person who asked."""

import re
import sys
from contextlib import suppress

import click

from pcsubq.api.question import Asked
from pcsubq.cli.wording import with_flags
from pcsubq.errors import InputError
from pcsubq.language.doubts.doubt import Doubt, Unreadable, quote
from pcsubq.views.answer.doubts import HELP_WITH_WORDING, MOST_SHOWN, headline, model_note
from pcsubq.views.answer.sections import Section
from pcsubq.views.answer.terminal import show
from pcsubq.views.text import printable

RETYPE, LEAVE_OUT, QUIT = "r", "l", "q"


def settle(
    asked: Asked, error: Unreadable, *, closed: bool | None, hidden_causes: bool | None
) -> Asked:
    """Ask about each doubt until the question reads, and print the words that it then has."""
    original = asked
    changes: dict[Doubt, str] = {}
    doubts: InputError | None = error
    try:
        while isinstance(doubts, Unreadable):
            _say(*model_note(doubts), _overview(doubts))
            for number, doubt in enumerate(doubts.doubts, start=1):
                changes[doubt] = _settled(doubt, f"{number} of {len(doubts.doubts)}")
            asked, changes = asked.amended(changes), {}
            doubts = asked.problem(closed=closed, hidden_causes=hidden_causes).error
    except (EOFError, KeyboardInterrupt) as stop:
        click.echo(err=True)
        _print_changed(original, asked.amended(changes), "so far", err=True)
        if isinstance(stop, KeyboardInterrupt):
            raise click.Abort from None
        raise InputError("Stopped with sentences still in doubt, so there is no answer.") from None
    _print_changed(original, asked, "that was used", err=False)
    return asked


def _overview(error: Unreadable) -> Section:
    listed = enumerate(error.doubts[:MOST_SHOWN] if len(error.doubts) > 1 else (), start=1)
    lines = [f"{number}. {quote(doubt.sentence)}" for number, doubt in listed]
    return Section(headline(error), lines, "yellow")


def _settled(doubt: Doubt, place: str) -> str:
    """The words to put in the sentence's place. A default choice would be a guess."""
    texts = {str(number): text for number, text in enumerate(doubt.rewrites, start=1)}
    menu = texts | {RETYPE: "Retype it"}
    if doubt.may_leave_out:
        texts[LEAVE_OUT], menu[LEAVE_OUT] = "", "Leave it out"
    menu[QUIT] = "Quit"
    lines = [doubt.reason, *(f"  [{key}] {label}" for key, label in menu.items())]
    _say(Section(f"{place}: {quote(doubt.sentence)}", lines))
    while True:
        choice = _typed(f"Choose {', '.join(menu)}: ").lower()
        if choice == QUIT:
            raise EOFError
        if choice == RETYPE and (text := _retyped(doubt)):
            return text
        if choice in texts:
            click.echo(err=True)
            return texts[choice]


def _retyped(doubt: Doubt) -> str:
    """Empty if the person thinks better of it."""
    examples = HELP_WITH_WORDING if doubt.part == "premise" else 'Such as: "Does A cause B?"'
    _say(Section("Type it anew, or nothing to go back. The up arrow recalls it.", [examples]))
    text = _typed("> ", recall=printable(doubt.sentence))
    click.echo(err=True)
    # Without a full stop, it would run into the next sentence.
    is_open = text and doubt.part == "premise" and not text.endswith((".", "!", "?", "}"))
    return f"{text}." if is_open else text


def _typed(prompt: str, recall: str = "") -> str:
    """One line. The up arrow brings back `recall`, wherever lines can be edited."""
    if not sys.stdout.isatty():  # `input` would write its prompt into the pipe.
        click.echo(prompt, nl=False, err=True)
        return input().strip()
    with suppress(ImportError):  # Windows has no readline, and its console edits lines itself.
        import readline

        if recall:
            readline.add_history(recall)
    return input(prompt).strip()


def _say(*sections: Section) -> None:
    show(sections, with_flags, err=True)


def _print_changed(original: Asked, asked: Asked, state: str, *, err: bool) -> None:
    """Unwrapped, so that it can be copied into the next question."""
    parts = {
        "premise": (original.facts, asked.facts),
        "hypothesis": (original.hypothesis, asked.hypothesis),
    }
    for name, (old, new) in parts.items():
        if isinstance(new, str) and new != old:
            click.secho(f"The {name} {state}", bold=True, err=err)
            tidy = re.sub(r"(?<=[.!?]) {2,}", " ", new.strip())  # where a sentence was left out
            click.echo(f"{printable(tidy)}\n", err=err)
