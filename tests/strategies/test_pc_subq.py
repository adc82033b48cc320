import csv
import re

import pytest
from sklearn.metrics import f1_score

from pcsubq.answers.problem import Problem
from pcsubq.chains.options import Options
from pcsubq.language.reader import split_problem
from pcsubq.strategies.registry import built_in_chains, get_strategy
from tests.strategies.helpers import grades, premise_text, run, run_all
from tests.support.flawless import Flawless, flawless_reply
from tests.support.shared import shared_file


def scores(strategy, split):
    with shared_file(f"corr2cause/{split}_test.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    problems = [Problem.read(*split_problem(row["input"]), benchmark=True) for row in rows]
    model = Flawless()
    outcomes = run_all(strategy, problems, model)
    assert all(step.follows for outcome in outcomes for step in outcome.steps)
    predictions = [outcome.label for outcome in outcomes]
    return (
        round(f1_score([int(row["label"]) for row in rows], predictions), 3),
        round(f1_score([problem.verdict.label for problem in problems], predictions), 3),
        len({request.prompt for request in model.requests}),
    )


def test_a_flawless_pc_subq_reaches_the_procedures_ceiling():
    assert scores("pc-subq", "v1")[:2] == (0.847, 0.869)


def test_pc_subq_asks_its_first_seven_steps_once_a_premise():
    assert scores("pc-subq", "v2")[2] <= 1309


@pytest.mark.parametrize(("split", "published"), [("v1", 0.948), ("v2", 0.952)])
def test_a_flawless_pc_subq_plus_has_no_ceiling(split, published):
    assert scores("pc-subq-plus", split)[:2] == (published, 1.0)


def test_pc_subq_plus_asks_once_a_pair():
    assert scores("pc-subq-plus", "v2")[2] <= 3 * 21 + 194


def test_each_subquestion_gets_what_the_paper_gives_it():
    steps = built_in_chains()["pc-subq"].chain.steps
    number = {step.name: place for place, step in enumerate(steps, start=1)}
    assert [{number.get(name, name) for name in step.inputs} for step in steps] == [
        {"premise"},
        {"premise", 1},
        {2},
        {2, 3},
        {"premise", 4},
        {2, 5},
        {3, 6},
        {7, "hypothesis"},
    ]


@pytest.mark.parametrize(
    ("strategy", "shots"),
    [
        ("pc-subq", [1, 1, 3, 4, 3, 2, 3, 11]),
        ("few-shot", [6]),
        ("few-shot-cot", [6]),
        ("zero-shot-cot-pc", [0]),
    ],
)
def test_as_many_demonstrations_as_the_paper(strategy, shots):
    templates = get_strategy(strategy).templates.values()
    assert [template.count("Question: ") - 1 for template in templates] == shots


@pytest.mark.parametrize("strategy", [name for name in built_in_chains() if name != "tool"])
@pytest.mark.parametrize("perturbation", ["", "+renamed", "+paraphrased"])
def test_the_double_agrees_with_each_demonstration(strategy, perturbation):
    chain = get_strategy(strategy + perturbation).chain
    for step in chain.steps:
        for example in step.demonstrations(chain.options):
            place = next(each for each in chain.work(example) if each.step is step)
            known = {name: given.value for name, given in example.items()}
            prompt = chain.rehearse(example)[place.number - 1].request.prompt
            for reply in (flawless_reply(prompt), place.reply):
                assert step.read(step.split(reply, known).answer, known) == place.answer
            assert place.answer == place.truth


@pytest.mark.parametrize("strategy", ["pc-subq", "pc-subq-plus", "few-shot-cot"])
def test_perturbations_change_the_demonstrations_and_not_the_problem(strategy):
    problem = Problem.read(premise_text("AC BC"), "A directly affects C.")
    plain, renamed, paraphrased = (
        get_strategy(strategy, options).rehearse(problem)[-1].request.prompt.rpartition("Question:")
        for options in (Options(), Options(rename=True), Options(paraphrase=True))
    )
    assert plain[2] == renamed[2] == paraphrased[2]
    assert not re.search(r"\b[BCD]\b", renamed[0])
    assert "collider" in paraphrased[0]
    assert "collider" not in plain[0]


def test_step_seven_leaves_a_shielded_path_alone():
    outcome = run("pc-subq", premise_text("AC BC AD BD CD"), "C directly causes D.")
    assert "(C, D)" in outcome.steps[6].answer
    assert outcome.steps[6].correct


def test_the_procedures_limit_is_not_the_models_slip():
    premise = premise_text("AB AC BD CD")
    outcome = run("pc-subq", premise, "A causes something else which causes D.")
    assert grades(outcome) == [(True, True)] * 7 + [(True, False)]
    assert run("pc-subq-plus", premise, "A causes something else which causes D.").label == 1


@pytest.mark.parametrize("baseline", ["zero-shot", "few-shot-cot"])
def test_a_baseline_can_be_given_the_definitions_of_plus(baseline):
    (plain,), (defined,) = (
        get_strategy(name).templates.values() for name in (baseline, f"{baseline}-defined")
    )
    plus = get_strategy("pc-subq-plus").templates["pc-subq-plus/4-verdicts.txt"]
    definitions = re.findall(
        r"^(?:.* p -> q|common \w+): .*\.$", plus.partition("Question")[0], re.M
    )
    assert len(definitions) == 8
    assert all(line in defined and line not in plain for line in definitions)
    assert defined.replace("{{hidden_causes}}\n", "").endswith(plain.rpartition("\n\n")[2])
