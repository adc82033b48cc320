"""The two ways that a call can fail. Each message names the cause and, where it can, the fix.

A message names an option as its Python keyword, in backticks and with the equals sign: `shots=`,
`force=True`. The command line shows its own flags in their place.
"""


class InputError(ValueError):
    """The text, file or option that the user gave can't be used. Exit status 2."""


class LimitError(InputError):
    """The input is past a stated limit on size or search time, so there is no verdict."""


class ModelError(RuntimeError):
    """A model or its server failed. This is never taken for the model's answer. Exit status 3."""


def missing_extra(extra: str, purpose: str) -> InputError:
    """The error for a feature whose optional packages are not installed."""
    return InputError(
        f"{purpose} needs the `{extra}` extra. "
        f'Add it from your clone of pcsubq with: pip install ".[{extra}]"'
    )
