import json

import pytest

from pcsubq import Randomised
from pcsubq.chains.options import Options
from pcsubq.chains.result import Status
from pcsubq.models.protocol import Reply
from pcsubq.strategies.tool.strategy import TOOL
from tests.strategies.helpers import grades, premise_text, run
from tests.support.scripted import Scripted

TEXT = "Na gut. Wo Regen ist, ist Schlamm; wo Vieh ist, auch. Regen sagt nichts über Vieh."
ASKED = json.dumps({"kind": "not_cause", "x": "Schlamm", "y": "regen"})


def entry(quote, kind, x, y, given=()):
    return {"quote": quote, "kind": kind, "x": x, "y": y, "given": list(given)}


ENTRIES = [
    entry("Wo Regen ist, ist Schlamm", "dependent", "Regen", "Schlamm"),
    entry("wo Vieh ist, auch", "dependent", "Vieh", "Schlamm"),
    entry("Regen sagt nichts über Vieh.", "independent", "Regen", "Vieh"),
]


def reading(**changes):
    form = {"variables": ["Regen", "Vieh", "Schlamm"], "statements": ENTRIES, "complete": ""}
    return json.dumps(form | {"background": ["Na gut."], "obstacles": []} | changes)


def ask(*replies):
    model = Scripted(*replies)
    return run("tool", TEXT, "Schlamm macht keinen Regen.", model), model


def test_the_model_reads_and_the_engine_decides():
    outcome, model = ask(f"Here it is:\n```json\n{reading()}\n```", ASKED)
    assert (outcome.verdict, outcome.label) == ("always", 1)
    assert outcome.reading.analysed.reading.set_aside == ("Na gut.",)
    assert model.requests[0].schema["additionalProperties"] is False


@pytest.mark.parametrize(
    ("faulty", "complaint"),
    [
        ("I can't.", "no valid JSON"),
        (f"{reading()}\nOr rather:\n{reading(complete='Na gut.')}", "goes on after"),
        (reading(background=[]), 'not accounted for: "Na gut."'),
        (reading(statements=ENTRIES[:2]), "not accounted for"),
        (reading(complete="that is all"), "is not in the text"),
        (reading(variables=["Regen", "Vieh"]), '"Schlamm" is not one of the variables'),
        (reading(variables=["Regen", "Vieh", "Schlamm", "Wind"]), '"Wind" is not named'),
        (reading(statements=[*ENTRIES, entry("Na gut", "linked", "Regen", "Vieh")]), "one of"),
        (reading(statements=[*ENTRIES, entry("Na gut", "cause", "Vieh", "Vieh")]), "twice"),
        (reading(statements=[*ENTRIES, entry("", "cause", "Vieh", "Regen")]), "not in the text"),
    ],
)
def test_a_faulty_reading_gets_one_repair(faulty, complaint):
    outcome, model = ask(faulty, reading(), ASKED)
    assert complaint in model.requests[1].prompt.rpartition("was rejected")[2]
    assert outcome.label == 1

    outcome, model = ask(faulty, faulty)
    assert (outcome.status, outcome.label, len(model.requests)) == (Status.UNREADABLE, None, 2)


@pytest.mark.parametrize(
    ("replies", "note"),
    [
        ([reading(background=[], obstacles=["Na gut."]), ASKED], "can't be used"),
        ([reading(), json.dumps({"kind": "other", "x": "", "y": ""})], "supported relations"),
        (
            [reading(statements=[*ENTRIES, entry("Na gut", "cause", "Vieh", "Regen")]), ASKED],
            "No causal graph fits",
        ),
    ],
)
def test_a_reading_that_allows_no_verdict_gives_none(replies, note):
    outcome, _ = ask(*replies)
    assert outcome.label is None
    assert note in outcome.note


def test_the_reading_is_graded_against_the_grammars():
    premise = premise_text("AB BC CD")
    assert grades(run("tool", premise, "A directly causes B.")) == [(True, True)] * 2

    form = {"variables": ["A", "B"], "complete": "", "background": [], "obstacles": []}
    backwards = form | {"statements": [entry("A correlates with B", "independent", "B", "A")]}
    model = Scripted(json.dumps(backwards), json.dumps({"kind": "cause", "x": "A", "y": "B"}))
    step = run("tool", "A correlates with B.", "A causes B.", model).steps[0]
    assert (step.correct, step.missing, step.extra) == (
        False,
        ("dependent(A, B)",),
        ("independent(A, B)",),
    )


def test_each_demonstration_passes_the_checks():
    for example in TOOL.steps[0].demonstrations(Options()):
        known = {name: given.value for name, given in example.items()}
        for worked in TOOL.work(example):
            known[worked.step.name] = worked.step.parse(worked.reply, known)
            assert known[worked.step.name] == worked.truth


def test_an_empty_key_may_be_left_out_though_the_schema_requires_it():
    terse = {key: value for key, value in json.loads(reading()).items() if value}
    outcome, model = ask(json.dumps(terse), ASKED)
    assert outcome.verdict == "always"
    assert {"complete", "obstacles"} <= set(model.requests[0].schema["required"]) - terse.keys()


def test_a_name_may_be_written_as_an_identifier():
    text = "Font size goes with page views."
    form = {"variables": ["font_size", "page_views"]}
    form["statements"] = [entry(text, "dependent", "font_size", "page views")]
    outcome = run("tool", text, None, Scripted(json.dumps(form)))
    assert outcome.steps[0].status is Status.ANSWERED


def test_a_sentence_that_gave_a_statement_is_not_shown_as_set_aside():
    outcome, _ = ask(reading(background=["Na gut.", ENTRIES[2]["quote"]]), ASKED)
    assert outcome.reading.analysed.reading.set_aside == ("Na gut.",)


def test_a_text_that_cannot_be_used_costs_no_call_for_the_hypothesis():
    outcome, model = ask(reading(background=[], obstacles=["Na gut."]))
    assert (len(model.requests), outcome.label) == (1, None)
    assert "Na gut." in outcome.note


def test_the_closing_words_of_a_demonstration_are_those_that_close_it():
    worked, _ = TOOL.work(TOOL.steps[0].demonstrations(Options())[-1])
    shown = json.loads(worked.reply)
    assert shown["complete"].startswith("All the statistical relations")
    assert shown["rules_out_hidden"].startswith("Suppose there is a closed system")
    assert shown["background"] == []


def test_a_reading_that_loops_is_repaired_and_one_at_the_users_limit_is_not():
    endless = '{"variables": [' + '"Regen", ' * 90
    outcome, model = ask(Reply(endless, cut_off=True, ran_away="loop"), reading(), ASKED)
    assert (outcome.label, outcome.steps[0].asked_again) == (1, "loop")
    assert model.requests[1].schema == model.requests[0].schema
    outcome, model = ask(Reply(endless, cut_off=True))
    assert (outcome.status, len(model.requests)) == (Status.CUT_OFF, 1)


TRIAL = "A coin chose the dose. Dose goes with sleep. Mood was never recorded. {}"
DOSE = json.dumps({"kind": "common_cause", "x": "mood", "y": "sleep"})


def read_trial(last, **changes):
    form = {
        "variables": ["dose", "sleep", "mood"],
        "statements": [entry("Dose goes with sleep.", "dependent", "dose", "sleep")],
        "roles": [
            {"quote": "A coin chose the dose.", "kind": "randomised", "x": "dose"},
            {"quote": "Mood was never recorded.", "kind": "unobserved", "x": "mood"},
        ],
    }
    model = Scripted(json.dumps(form | changes), DOSE)
    return run("tool", TRIAL.format(last), "Are mood and sleep tangled?", model), model


def test_roles_links_and_the_words_on_hidden_causes_are_read():
    last = "Something acts on both mood and sleep."
    outcome, _ = read_trial(last, statements=[
        entry("Dose goes with sleep.", "dependent", "dose", "sleep"),
        entry(last, "link", "mood", "sleep"),
    ])  # fmt: skip
    premise = outcome.reading.analysed.premise
    assert (outcome.verdict, premise.unobserved) == ("always", ("mood",))
    assert Randomised("dose") in premise.statements

    for key, last in ("allows_hidden", "Causes may lurk."), ("rules_out_hidden", "None is hidden."):
        outcome, _ = read_trial(last, **{key: last})
        assert outcome.reading.analysed.hidden_causes == (key == "allows_hidden")


@pytest.mark.parametrize(
    ("last", "changes", "complaint"),
    [
        ("Thanks.", {"rules_out_hidden": "Thanks."}, "do not rule out"),
        ("Not all may be hidden.", {"rules_out_hidden": "Not all may be hidden."}, "not rule out"),
        ("", {"rules_out_hidden": "Nothing is hidden."}, "not in the text"),
        ("None hidden.", {"allows_hidden": "None", "rules_out_hidden": "None hidden"}, "Only one"),
        ("", {"roles": [{"quote": "A coin", "kind": "randomised", "x": "coin"}]}, "not one of"),
    ],
)
def test_hidden_causes_are_ruled_out_only_by_words_that_do_so(last, changes, complaint):
    _, model = read_trial(last, **changes)
    assert complaint in model.requests[1].prompt.rpartition("was rejected")[2]
