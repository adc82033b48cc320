from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from pcsubq.language.doubts.doubt import Cause, Doubt, amended
from pcsubq.strategies.rewriting.rewrite import origin


@given(st.lists(st.tuples(st.integers(1, 4), st.none() | st.integers(0, 6)), max_size=6))
def test_each_character_of_a_rewritten_text_is_traced_to_where_it_came_from(lengths):
    starts = [0, *accumulate(old for old, _ in lengths)]
    text = "".join(chr(ord("a") + place) for place in range(starts[-1]))
    changes = {
        Doubt("", (start, start + old), Cause.NO_WORDING, ""): str(number) * new
        for number, (start, (old, new)) in enumerate(zip(starts, lengths, strict=False))
        if new is not None
    }
    for place, character in enumerate(amended(text, changes)):
        found = origin((place, place + 1), "premise", changes)
        assert character == (changes[found][0] if character.isdigit() else text[slice(*found)])
