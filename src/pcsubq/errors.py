"""The two ways that a call can fail. Each message names the cause and, where it can, the fix.

A message names an option as its Python keyword, in backticks and with the equals sign: `shots=`,
`force=True`. The command line shows its own flags in their place.
"""

from collections.abc import Iterable
from typing import Any, ClassVar

Span = tuple[int, int]  # where some words start and end in a text, as for a slice


class _Failure(Exception):
    category: ClassVar[str]

    def to_dict(self) -> dict[str, Any]:
        """The error as JSON data: its `kind`, its `message`, and the `sentences` at fault."""
        sentences = [{"text": text, "span": span and list(span)} for text, span in self.sentences()]
        return {"kind": self.category, "message": str(self), "sentences": sentences}

    def sentences(self) -> Iterable[tuple[str, Span | None]]:
        """The user's sentences that are at fault, each with its place in the text if it has one."""
        return ()


class InputError(_Failure, ValueError):
    """The text, file or option that the user gave can't be used. Exit status 2.

    >>> InputError("The premise is empty.").to_dict()
    {'kind': 'input', 'message': 'The premise is empty.', 'sentences': []}
    """

    category = "input"


class LimitError(InputError):
    """The input is past a stated limit on size or search time, so there is no verdict.

    >>> import pcsubq
    >>> try:
    ...     pcsubq.ask({"variables": [f"X{number}" for number in range(501)]})
    ... except LimitError as error:
    ...     print(error)
    There are 501 variables; the limit is 500.
    """

    category = "limit"


class ModelError(_Failure, RuntimeError):
    """A model or its server failed. This is never taken for the model's answer. Exit status 3.

    >>> ModelError("The server refused the key.").to_dict()["kind"]
    'model'
    """

    category = "model"


def missing_extra(extra: str, purpose: str) -> InputError:
    """The error for a feature whose optional packages are not installed."""
    return InputError(
        f"{purpose} needs the `{extra}` extra. "
        f'Add it from your clone of pcsubq with: pip install ".[{extra}]"'
    )
