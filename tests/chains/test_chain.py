import asyncio

import pytest

from pcsubq import Chain, InputError, ModelError, Options
from pcsubq.answers.problem import Problem
from pcsubq.chains.result import Status, first_slip
from pcsubq.models.protocol import Reply, default_temperature
from pcsubq.strategies.pc_subq import PC_SUBQ, SubQ3
from pcsubq.strategies.registry import get_strategy
from tests.strategies.helpers import grades, premise_text, run, run_all, saying
from tests.support.flawless import Flawless, last_question
from tests.support.scripted import Scripted

COLLIDER = premise_text("AC BC")
ASKED = "A directly affects C."
WRONG_SKELETON = "Answer: (A, B), (A, C)"


def test_a_slip_is_blamed_on_its_own_step_alone():
    outcome = run("pc-subq", COLLIDER, ASKED, saying("Which edges stay", WRONG_SKELETON))
    assert grades(outcome) == [(True, True), (False, False), *[(True, False)] * 6]
    assert first_slip(outcome.steps) == 2
    assert (outcome.steps[1].missing, outcome.steps[1].extra) == (("(B, C)",), ("(A, B)",))


def test_an_unreadable_answer_is_passed_on_as_text():
    model = saying("Which edges stay", "Answer: the usual ones")
    outcome = run("pc-subq", COLLIDER, ASKED, model)
    assert outcome.steps[1].status is Status.UNREADABLE
    assert grades(outcome)[1:3] == [(None, None), (None, False)]
    assert "the usual ones" in last_question(model.requests[3].prompt)


def test_a_second_call_is_made_where_the_marker_is_missing():
    def forgetful(prompt, reply):
        return "They all stay." if prompt.endswith("edges stay?\nReasoning:") else reply

    model = Flawless(forgetful)
    outcome = run("pc-subq", COLLIDER, ASKED, model)
    assert [len(step.exchanges) for step in outcome.steps] == [1, 2, 1, 1, 1, 1, 1, 1]
    assert "They all stay." in model.requests[2].prompt
    assert outcome.label == 1


def test_two_calls_makes_the_papers_sixteen():
    model = Flawless()
    assert run("pc-subq", COLLIDER, ASKED, model, two_calls=True).label == 1
    assert len(model.requests) == 16
    assert "Answer: " not in last_question(model.requests[1].prompt)


def test_a_cut_off_reply_is_never_an_answer():
    model = saying("Which edges stay", Reply("Answer: (A, C), (B, C)", cut_off=True))
    outcome = run("pc-subq", COLLIDER, ASKED, model)
    assert (outcome.status, outcome.label) == (Status.CUT_OFF, None)
    assert grades(outcome) == [(True, True), (None, None)]


def test_an_answer_is_whole_if_the_cut_falls_in_an_invented_question():
    reply = Reply("Answer: 1\n\nQuestion: Premise: Suppose", cut_off=True)
    assert run("zero-shot-cot", COLLIDER, ASKED, Scripted(reply)).label == 1


@pytest.mark.parametrize(
    ("so_far", "complete"),
    [
        ("(A, B) stays.\n\n", False),
        ("Answer: (A, B),\n", False),
        ("Answer: (A, B)\n\n", True),
        ("Answer:\nDirected: A -> B\n\n", False),
        ("Answer: Directed: A -> B\n\n", False),
        ("Answer: let me see\n\n", False),
        ("Answer: who knows\nQuestion: next\n", True),
    ],
)
def test_a_model_in_process_may_stop_at_the_end_of_the_answer(so_far, complete):
    model = Flawless()
    run("pc-subq", COLLIDER, ASKED, model)
    assert model.requests[0].is_complete(so_far) is complete


def test_teacher_forcing_hands_each_step_the_truth():
    model = saying("Which edges stay", WRONG_SKELETON)
    outcome = run("pc-subq", COLLIDER, ASKED, model, teacher_forcing=True)
    assert grades(outcome) == [(True, True), (False, False), *[(True, True)] * 6]


def test_samples_vote_on_the_parsed_answer():
    model = Scripted("Answer: 0", "Answer: **True**", "Answer: dunno", "hm", "Answer: 1")
    outcome = run("zero-shot-cot", COLLIDER, ASKED, model, samples=4)
    assert outcome.label == 1
    assert [request.sample for request in model.requests] == [0, 1, 2, 2, 3]
    assert len(outcome.steps[0].exchanges) == 5
    assert (default_temperature(None, 5), default_temperature(None, 1)) == (0.7, None)


def test_shots_limits_the_demonstrations():
    templates = get_strategy("pc-subq", Options(shots=2)).templates.values()
    assert [template.count("Question: ") - 1 for template in templates] == [1, 1, 2, 2, 2, 2, 2, 2]


def test_problems_share_their_premises_steps():
    model = Flawless()
    problems = [Problem.read(COLLIDER, f"{cause} directly affects C.") for cause in "AB"]
    assert [outcome.label for outcome in run_all("pc-subq", problems, model)] == [1, 1]
    assert len(model.requests) == 7 + 2


def test_a_shared_failure_is_asked_once_and_tried_again_later():
    class Failing(Flawless):
        async def complete(self, request):
            reply = await super().complete(request)
            await asyncio.sleep(0)
            if len(self.requests) == 1:
                raise ModelError("down")
            return reply

    async def twice(strategy, problem, model):
        first = [strategy.run(problem, model) for _ in range(3)]
        failures = await asyncio.gather(*first, return_exceptions=True)
        return list(map(str, failures)), len(model.requests), await strategy.run(problem, model)

    failures, calls, later = asyncio.run(
        twice(get_strategy("pc-subq"), Problem.read(COLLIDER, ASKED), Failing())
    )
    assert (failures, calls, later.label) == (["down"] * 3, 1, 1)


def test_what_the_engine_cannot_read_is_not_graded():
    replies = ["(x, y)", "(x, y)", "none", "none", "none", "(x, y)", "(x, y)", "0"]
    model = Scripted(*(f"Answer: {reply}" for reply in replies))
    outcome = run("pc-subq", "Wo x ist, da ist oft auch y.", "x causes y.", model)
    assert (outcome.label, set(grades(outcome))) == (0, {(None, None)})


def test_step_eight_has_no_procedure_for_other_relations():
    problem = Problem.read(COLLIDER, "A causes C.")
    replies = [call.reply.text for call in get_strategy("pc-subq").rehearse(problem)]
    model = Scripted(*replies)
    assert grades(run("pc-subq", COLLIDER, "A causes C.", model))[-1] == (None, True)


@pytest.mark.parametrize("strategy", ["pc-subq", "pc-subq-plus", "few-shot", "tool"])
@pytest.mark.parametrize("options", [{}, {"two_calls": True}, {"samples": 3}])
def test_a_rehearsal_has_the_prompts_that_are_sent(strategy, options):
    calls = get_strategy(strategy, Options(**options)).rehearse(Problem.read(COLLIDER, ASKED))
    replies = {(call.request.prompt, call.request.sample): call.reply for call in calls}

    class Rehearsed:
        async def complete(self, request):
            return replies.pop((request.prompt, request.sample))

    assert run(strategy, COLLIDER, ASKED, Rehearsed(), **options).label == 1
    assert not replies


def test_a_step_can_be_replaced():
    class Terse(SubQ3):
        examples = ()

    chain = PC_SUBQ.replacing(Terse(), name="terse")
    assert chain.templates["terse/3-paths.txt"].count("Question: ") == 1
    voting = Chain("voting", PC_SUBQ.steps, Options(samples=5))
    assert voting.replacing(Terse(), name="terse").options.samples == 5
    with pytest.raises(InputError, match="each its own name"):
        Chain("twice", [Terse(), SubQ3()])


def test_partial_credit_counts_items():
    wrong, later = run(
        "pc-subq", COLLIDER, ASKED, saying("Which edges stay", WRONG_SKELETON)
    ).steps[1:3]
    assert wrong.follows_items == wrong.correct_items == (1, 2, 2)
    assert (later.follows_items, later.correct_items) == ((1, 1, 1), (0, 1, 1))
