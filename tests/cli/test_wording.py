import ast
import re
from pathlib import Path

import pytest

import pcsubq
from pcsubq.cli.wording import with_flags

SOURCE = Path(pcsubq.__file__).parent


def texts_outside_the_command_line():
    for path in SOURCE.rglob("*.py"):
        if path.parent.name not in ("cli", "open"):  # The open engine has clingo's own options.
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Constant) and isinstance(node.value, str):
                    yield path.name, node.value


@pytest.mark.parametrize(
    ("message", "worded"),
    [
        ("Raise `max_reply_tokens=`.", "Raise --max-reply-tokens."),
        ("Add `force=True`, or `closed=False`.", "Add --force, or --open."),
        ('Write `out="my run"`.', "Write --out 'my run'."),
        ("Check `model_args=`.", "Check --model-arg."),
        ("Its `closed` is `x=`.", "Its `closed` is `x=`."),
    ],
)
def test_keywords_become_flags(message, worded):
    assert with_flags(message) == worded


def test_only_the_command_line_names_flags():
    flag = re.compile(r"(?:^|[\s(`])--[a-z]{3}")
    assert {name for name, text in texts_outside_the_command_line() if flag.search(text)} == set()


def test_every_keyword_in_a_message_has_a_flag():
    for name, text in texts_outside_the_command_line():
        assert not re.search(r"`\w+=(?:True|False)?`", with_flags(text)), name
