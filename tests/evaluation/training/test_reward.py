import json

import pytest

from pcsubq import InputError, partial_reward, reward
from tests.strategies.helpers import premise_text

TASK = {"strategy": "pc-subq", "step": 2, "premise": premise_text("AC BC"), "hypothesis": None}


@pytest.mark.parametrize(
    ("reply", "whole", "partial"),
    [
        ("Answer: C - B, C - A", 1.0, 1.0),
        ("Answer: (A, B), (A, C)", 0.0, 0.5),
        ("Answer: none", 0.0, 0.0),
        ("Answer: (A, C), (B, C) and so on", 0.0, 0.0),
        ("<think>Answer: (A, C), (B, C)</think>", 0.0, 0.0),
        ("(A, C), (B, C)", 0.0, 0.0),
        ("", 0.0, 0.0),
    ],
)
def test_rewards_of_text_and_of_messages(reply, whole, partial):
    messages = [{"role": "assistant", "content": reply}]
    assert reward(reply, **TASK) == reward(messages, **TASK) == whole
    columns = {name: [value] * 2 for name, value in TASK.items()}
    rewards = partial_reward(prompts=["", ""], completions=[reply, messages], **columns)
    assert rewards == [partial] * 2


def test_a_rightly_empty_answer_gets_the_whole_reward():
    columns = {"strategy": ["pc-subq"], "step": [3], "hypothesis": [None]}
    assert partial_reward(["Answer: none"], premise=[premise_text("AB")], **columns) == [1.0]


def test_a_step_that_is_not_there_is_refused():
    with pytest.raises(InputError, match="steps 1 to 3"):
        reward("Answer: 1", **TASK | {"strategy": "pc-subq-plus", "step": 5})


def test_a_story_that_is_silent_on_hidden_causes_is_rewarded_as_release_0_1_0_wrote_it():
    premise = "Consider P and Q.\nP is correlated with Q."
    said = {"quote": "P is correlated with Q.", "kind": "dependent", "x": "P", "y": "Q"}
    reply = {"variables": ["P", "Q"], "statements": [said], "background": ["Consider P and Q."]}
    assert reward(json.dumps(reply), strategy="tool", step=1, premise=premise) == 1

    collider = "A correlates with C. B correlates with C. A is independent of B."
    task = {"strategy": "few-shot", "step": 1, "premise": collider, "hypothesis": "A causes C."}
    assert reward("Answer: 1", **task) == 1
