"""Every text in `texts/` gets the reading, or the refusal, that it stands under."""

import pytest

from pcsubq.errors import InputError
from pcsubq.language.reader import read_hypothesis, read_premise
from tests.language.corpus import TEXTS, expected_facts, facts_of, facts_of_reading, groups

GROUPS = [
    pytest.param(path.stem, heading, texts, id=f"{path.stem}: {heading}")
    for path in sorted(TEXTS.glob("*.txt"))
    for heading, texts in groups(path)
]


def outcome(file, text):
    try:
        if file == "hypotheses":
            reading = read_premise("Variables: screen time, sleep quality, stress, mood.")
            return facts_of(read_hypothesis(text, reading))
        return facts_of_reading(read_premise(text))
    except InputError as error:
        return str(error)


@pytest.mark.parametrize(("file", "heading", "texts"), GROUPS)
def test_texts(file, heading, texts):
    outcomes = {text: outcome(file, text) for text in texts}
    if heading.startswith("="):
        assert outcomes == dict.fromkeys(texts, expected_facts(heading))
    else:
        reason = heading.removeprefix("! ")
        assert not {t: o for t, o in outcomes.items() if not (isinstance(o, str) and reason in o)}
