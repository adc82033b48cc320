"""The second call: when it is made, what it says, and how its reply is read."""

import asyncio
import json

import jsonschema
import pytest

from pcsubq import Chain, InputError, Step, ask
from pcsubq.answers.problem import Problem
from pcsubq.chains.result import Status, first_slip
from pcsubq.models.protocol import Reply
from pcsubq.models.schemas import longest_json
from tests.strategies.helpers import grades, premise_text, run, run_all, saying
from tests.support.flawless import Flawless, last_question
from tests.support.scripted import Scripted
from tests.support.server import LoopbackServer

PREMISE = premise_text("AC BC CD")
ASKED = "A directly affects C."
LOOP = "(A, B) goes.\n" + "(A, C) is never called independent, so it stays.\n" * 40


def is_second(prompt):
    return "Now give the answer alone" in prompt


def first_says(words, reply):
    def alter(prompt, own):
        return reply if words in last_question(prompt) and not is_second(prompt) else own

    return Flawless(alter)


def in_json(answer):
    """The double's plain answer, as a server with structured output would give it."""
    if ": " in answer:
        return json.dumps({"answer": dict(line.split(": ") for line in answer.splitlines())})
    if answer in ("0", "1"):
        return json.dumps({"answer": answer})
    items = answer.replace("), ", ")|").replace(", (", "|(").split("|") if answer != "None" else []
    split = [each for item in items for each in ([item] if "(" in item else item.split(", "))]
    return json.dumps({"answer": split})


@pytest.mark.parametrize("strategy", ["pc-subq", "pc-subq-plus", "zero-shot"])
def test_a_chain_of_nothing_but_second_calls_reaches_the_right_end(strategy):
    model = Flawless(lambda prompt, own: in_json(own) if is_second(prompt) else "Hard to say.")
    outcome = run(strategy, PREMISE, ASKED, model)
    assert outcome.label == 1
    assert all(step.correct and step.asked_again == "form" for step in outcome.steps)
    for step in outcome.steps:
        first, second = step.exchanges
        assert first.request.schema is None
        jsonschema.validate(json.loads(second.reply.text), second.request.schema)
        assert len(second.reply.text) <= longest_json(second.request.schema)


def test_ask_says_that_a_step_was_asked_again():
    with LoopbackServer(lambda prompt: "1" if is_second(prompt) else "Hard to say.") as server:
        answer = ask(PREMISE, ASKED, "server/m", strategy="zero-shot", base_url=server.url)
    assert "Asked again, since the reply could not be read in full." in str(answer)
    assert server.requests[1].body["response_format"]["json_schema"]["strict"]


def test_a_wrong_answer_in_good_form_is_not_asked_again():
    step = run("pc-subq", PREMISE, ASKED, first_says("edges stay", "Answer: (A, B)")).steps[1]
    assert (step.follows, step.asked_again, len(step.exchanges)) == (False, None, 1)


def test_the_second_call_is_the_same_whatever_the_right_answer_is():
    seconds = []
    for arrows in ("AC BC CD", "AB D C"):
        model = first_says("edges stay", "Answer: most of them")
        run("pc-subq", premise_text(arrows), ASKED, model)
        first, second = model.requests[1:3]
        seconds.append(
            (second.prompt.removeprefix(first.prompt), second.schema, second.expected_length)
        )
    assert seconds[0] == seconds[1]


@pytest.mark.parametrize("cause", ["loop", "default_limit"])
def test_a_reply_that_ran_away_gets_the_second_call(cause):
    model = first_says("edges stay", Reply(LOOP, cut_off=True, ran_away=cause))
    outcome = run("pc-subq", PREMISE, ASKED, model)
    assert (outcome.label, outcome.steps[1].asked_again) == (1, cause)
    assert last_question(model.requests[2].prompt).count("so it stays") == 1


def test_an_answer_that_ran_away_is_not_read_in_part():
    reply = Reply("Answer: (A, B), (A, B), (A, B)", cut_off=True, ran_away="loop")
    assert run("pc-subq", PREMISE, ASKED, first_says("edges stay", reply)).steps[1].correct


def test_a_reply_at_the_users_or_the_servers_limit_stays_cut_off():
    model = first_says("edges stay", Reply(LOOP, cut_off=True))
    assert run("pc-subq", PREMISE, ASKED, model).status is Status.CUT_OFF
    assert len(model.requests) == 2


@pytest.mark.parametrize(
    "second",
    ['{"answer": ["(A, C)", "(A, Q)"]}', '{"answer": ["(A, C)"], "more": ["(B, C)"]}', "{}"],
)
def test_a_server_that_ignores_the_schema_is_read_as_strictly(second):
    outcome = run("pc-subq", PREMISE, ASKED, saying("edges stay", second))
    assert outcome.steps[1].status is Status.UNREADABLE
    assert (grades(outcome)[1], first_slip(outcome.steps)) == ((None, None), None)


def test_a_shared_reply_is_read_over_each_problems_own_names():
    problems = [Problem.read(premise_text(dag), ASKED) for dag in ("AC BC", "AC BC D")]
    outcomes = run_all("pc-subq", problems, first_says("paths of two", "Answer: (A, C, D)"))
    assert [outcome.steps[2].asked_again for outcome in outcomes] == ["form", None]


class Double(Step):
    name, title, question = "twice", "Double it", "What is twice {{number}}?"

    def solve(self, number):
        return 2 * number

    def narrate(self, number):
        return ""


def test_a_step_with_no_form_is_asked_again_with_no_schema():
    class Own(Double):
        def read(self, answer, known):
            return int(answer) if answer.isdecimal() else None

    model = Scripted("Answer: four", "4")
    (step,) = asyncio.run(Chain("own", [Own()]).run({"number": 2}, model))
    assert (step.correct, step.asked_again, model.requests[1].schema) == (True, "form", None)


def test_a_step_needs_a_form_or_a_reader():
    with pytest.raises(InputError, match="no form or read"):
        Chain("own", [Double()])
