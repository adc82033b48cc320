import random
from itertools import combinations

import pytest

from pcsubq.answers.problem import Problem
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.statements import Claim, Relation, Verdict
from pcsubq.chains.result import Status
from pcsubq.language.writer import write_claim, write_premise
from pcsubq.strategies.forms import claims_about, heading
from pcsubq.strategies.inputs import AskedPair
from pcsubq.strategies.registry import get_strategy
from tests.strategies.helpers import grades, premise_text, run, run_all, saying
from tests.support.flawless import Flawless
from tests.support.scripted import Scripted

ALL_NEVER = "\n".join(f"{heading(claim)}: never" for claim in claims_about(AskedPair("A", "C")))


def random_problems(size, seed, count):
    chance = random.Random(seed)
    names = tuple("ABCDEFGHIJKLMNO"[:size])
    order = chance.sample(names, size)
    arrows = [pair for pair in combinations(order, 2) if chance.random() < 2.6 / size]
    premise = write_premise(premise_of(Graph(names, tuple(arrows)), every_independence=False))
    claims = [
        Claim(chance.choice(list(Relation)), *chance.sample(names, 2), chance.random() < 0.3)
        for _ in range(count)
    ]
    return [Problem.read(premise, write_claim(claim)) for claim in claims]


@pytest.mark.parametrize("size", range(3, 11))
def test_the_double_gives_every_verdict_on_random_problems(size):
    problems = [each for seed in range(5) for each in random_problems(size, seed, 8)]
    outcomes = run_all("pc-subq-plus", problems, Flawless())
    assert [outcome.verdict for outcome in outcomes] == [problem.verdict for problem in problems]
    assert {grade for outcome in outcomes for grade in grades(outcome)} == {(True, True)}


def test_fifteen_variables_fit_a_context_of_8k_tokens():
    for seed in range(5):
        for call in get_strategy("pc-subq-plus").rehearse(random_problems(15, seed, 1)[0]):
            assert len(call.request.prompt + call.reply.text) < 8192 * 2


def test_all_hypotheses_about_a_pair_share_one_prompt():
    hypotheses = ["A directly causes C.", "C causes A.", "C and A have no common cause."]
    model = Flawless()
    problems = [Problem.read(premise_text("AC BC"), hypothesis) for hypothesis in hypotheses]
    outcomes = run_all("pc-subq-plus", problems, model)
    assert [outcome.verdict for outcome in outcomes] == ["always", "never", "always"]
    assert len(model.requests) == 4


def test_known_arrows_are_used():
    premise = premise_text("AB BC") + " We know that A directly causes B."
    assert run("pc-subq-plus", premise, "B directly causes C.").verdict is Verdict.ALWAYS


def test_a_table_with_a_line_missing_is_no_answer():
    model = saying("Which relations hold", "Answer: common child: never")
    outcome = run("pc-subq-plus", premise_text("AC BC"), "A directly causes C.", model)
    assert (outcome.status, outcome.label) == (Status.UNREADABLE, None)
    assert (outcome.steps[-1].follows, outcome.steps[-1].asked_again) == (None, "form")


def test_nothing_follows_from_a_graph_with_a_cycle():
    replies = ["(A, C), (B, C)", "A -> C, B -> C", "A -> B, B -> C, C -> A", ALL_NEVER]
    model = Scripted(*(f"Answer: {reply}" for reply in replies))
    outcome = run("pc-subq-plus", premise_text("AC BC"), "A directly causes C.", model)
    assert grades(outcome)[2:] == [(False, False), (None, False)]


def test_the_last_step_names_every_variable_and_gives_the_lines_to_fill_in():
    model = Flawless()
    run("pc-subq-plus", premise_text("AC B D"), "A directly causes B.", model)
    question = model.requests[-1].prompt.rpartition("Question: ")[2]
    assert question.startswith("Variables: A, B, C and D\nGraph: (A, C)\n")
    assert "\nonly indirect B -> A:\ncommon effect:\n" in question


def test_an_edited_prompt_may_do_without_the_aids(tmp_path):
    (tmp_path / "pc-subq-plus").mkdir()
    mine = "Question: Graph: {{graph}}\nPair: {{pair}}\nWhich relations hold?\nReasoning:"
    (tmp_path / "pc-subq-plus/4-verdicts.txt").write_text(mine)
    outcome = run("pc-subq-plus", premise_text("AC BC"), "A causes C.", prompts=tmp_path)
    assert outcome.verdict == "always"
