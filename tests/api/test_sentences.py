"""A premise sentence by sentence, which must be the very reading that `ask` goes by."""

import json
from collections import Counter
from pathlib import Path

import pytest

from pcsubq import Unreadable, ask
from pcsubq.api.sentences import Taken, outline
from pcsubq.language.reader import read_premise

ORDINARY = Path(__file__).parents[2] / "benchmarks" / "texts" / "ordinary.jsonl"


def rows(text, **options):
    return [(text[slice(*s.span)], s.taken, s.read_as) for s in outline(text, **options).sentences]


def test_the_other_sentences_are_read_while_one_is_in_doubt():
    text = "Thanks! Rain may be linked to mud. Both are linked to fog. Sun is unrelated to wind."
    assert rows(text) == [
        ("Thanks!", Taken.SET_ASIDE, []),
        ("Rain may be linked to mud.", Taken.IN_DOUBT, []),
        ("Both are linked to fog.", Taken.WAITING, []),
        ("Sun is unrelated to wind.", Taken.READ, ["sun is independent of wind."]),
    ]
    with pytest.raises(Unreadable) as raised:
        ask(text)
    assert outline(text).sentences[1].doubt == raised.value.doubts[0]
    assert rows(text, doubts=False) == rows(text)


@pytest.mark.parametrize(
    ("sentence", "read_as"),
    [
        ("We measured three things: A, B and U.", ["Variables: A, B and U."]),
        ("U is unobserved.", ["U is unobserved."]),
        ("There are no hidden confounders.", ["There are no hidden common causes."]),
        ("There may be hidden confounders.", ["There may be hidden common causes."]),
        ("These are the only edges.", ["The graph has these edges and no others."]),
        ("No other independence holds.", ["The premise is closed: it lists every independence."]),
        ("The significance level was 0.01.", ["Figures are judged at the level 0.01."]),
    ],
)
def test_a_sentence_with_no_statement_says_what_it_does(sentence, read_as):
    assert rows(f"A -> B. {sentence}")[1] == (sentence, Taken.READ, read_as)


def test_a_question_in_the_same_text_keeps_its_place():
    text = "  Premise: A causes B.\nHypothesis: B causes A."
    assert rows(text) == [
        ("A causes B.", Taken.READ, ["We know that A causes B."]),
        ("B causes A.", Taken.QUESTION, []),
    ]


def test_knowledge_is_read_in_the_names_of_the_columns():
    [(_, _, read_as)] = rows("Blood pressure causes salt.", columns=["blood_pressure", "salt"])
    assert read_as == ["We know that blood_pressure causes salt."]


def test_data_is_one_sentence():
    text = '{"statements": [{"x": "A", "y": "B", "independent": true}]}'
    assert rows(text) == [(text, Taken.READ, ["A is independent of B."])]


def test_every_statement_and_doubt_of_the_corpus_has_its_sentence():
    texts = [json.loads(line)["premise"] for line in ORDINARY.read_text("utf-8").splitlines()]
    for text in texts:
        sentences = outline(text).sentences
        try:
            statements = read_premise(text).premise.statements
        except Unreadable as error:
            assert [s.doubt.reason for s in sentences if s.doubt] == [
                d.reason for d in error.doubts
            ]
        else:
            assert Counter(x for s in sentences for x in s.statements) == Counter(statements)
