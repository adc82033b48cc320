"""Every text in `texts/` gets the reading, or the question back, that it stands under."""

import pytest

from tests.language.corpus import TEXTS, expected_facts, groups, outcome

GROUPS = [
    pytest.param(path.stem, heading, texts, id=f"{path.stem}: {heading}")
    for path in sorted(TEXTS.glob("*.txt"))
    for heading, texts in groups(path)
]


@pytest.mark.parametrize(("file", "heading", "texts"), GROUPS)
def test_texts(file, heading, texts):
    expected = expected_facts(heading) if heading.startswith("=") else heading.removeprefix("! ")
    outcomes = {text: outcome(file, text) for text in texts if not text.startswith("? ")}
    assert outcomes == dict.fromkeys(outcomes, expected)
    asked = [text.removeprefix("? ") for text in texts if text.startswith("? ")]
    assert [text for text in asked if not isinstance(outcome(file, text), str)] == []
