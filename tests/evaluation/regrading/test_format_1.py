"""Folders that release 0.1.0 wrote open with the scores that they had, and can be finished."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from pcsubq.api.prompts import prompts
from pcsubq.api.report import report
from pcsubq.api.run import Run
from pcsubq.errors import InputError
from tests.evaluation.regrading.format_1 import RUNS, is_second_call, uneven
from tests.evaluation.regrading.stored import contents, replies_in
from tests.support.flawless import flawless_reply
from tests.support.runs import results_of, summary_of


def assert_holds(new, old):
    """Each figure of `old` is in `new`, which may have more."""
    if isinstance(old, dict):
        for name in old:
            assert_holds(new[name], old[name])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old


def as_json(scores):
    return json.loads(json.dumps([asdict(each) for each in scores]))


@pytest.mark.parametrize("name", RUNS)
def test_a_folder_opens_with_the_scores_that_it_had(name):
    before, run = contents(name), Run(name)
    tables = csv.DictReader(io.StringIO(report(name).render("csv")))
    assert_holds(list(tables), list(csv.DictReader(io.StringIO(Path(f"{name}.csv").read_text()))))
    assert all("(old grading" in scores.title for scores in run if scores.rows)
    if name != "killed":
        assert_holds(as_json(run), summary_of(Path(name))["runs"])
        assert_holds(list(run._folder.result_lines()), results_of(Path(name)))
        assert asdict(run.paid) == summary_of(Path(name))["paid"]
    assert contents(name) == before


def test_its_comparisons_traces_and_page_are_whole():
    def paired(markdown):
        tables = markdown.partition("### Each strategy minus")[2].partition("by relation")[0]
        return re.findall(r"\| (\d+ \| [+-].*)", tables)

    before = contents("finished")
    old = paired(Path("finished.markdown").read_text())
    assert paired(report("finished").render("markdown")) == old != []
    run = Run("finished")
    chains = [name for name in run.strategies if run[name].calls]
    shown = {call[0] for name in chains for index in range(36) for call in run.calls(index, name)}
    assert "old grading" in report("finished").render("html")
    assert contents("finished") == before
    assert shown == {prompt for prompt, _ in replies_in("finished")}


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_a_folder_opens_from_a_read_only_disk():
    # Root may write anywhere, so the reader becomes nobody once it has imported what it needs.
    program = """
import os, sys, pcsubq
pcsubq.report("finished").render("markdown")
if os.getuid() == 0:
    os.setuid(65534)
for folder in sys.argv[1:]:
    assert not os.access(folder, os.W_OK)
    run = pcsubq.Run(folder)
    assert run.paid.calls and run.calls(0, "zero-shot-cot")
    print(pcsubq.report(run).render("csv"), end="")
"""
    names = ["finished", "killed"]
    with TemporaryDirectory() as disk:
        folders = [shutil.copytree(name, Path(disk, name)) for name in names]
        for path in [Path(disk), *Path(disk).rglob("*")]:
            path.chmod(0o555)
        printed = subprocess.check_output([sys.executable, "-c", program, *folders], text=True)
    assert printed == "".join(report(name).render("csv") for name in names)


def test_repeating_a_finished_run_asks_nothing_and_keeps_its_scores(resume):
    old = summary_of(Path("finished"))["runs"]
    run, sent = resume("finished", uneven)
    assert (sent, run.earlier) == ([], {})
    assert_holds(summary_of(run.folder)["runs"], old)

    run, sent = resume("finished", flawless_reply, strategy="zero-shot")
    assert (len(sent), run["zero-shot"].grading) == (36, 2)
    assert_holds(as_json(run.scores[:-1]), old)


@pytest.mark.parametrize("name", ["half", "killed", "voted"])
def test_a_half_finished_run_is_finished_with_its_own_prompts(name, resume):
    recorded = json.loads(Path(name, "run.json").read_text())["strategies"]
    old, paid_for = Run(name), replies_in(name)
    run, sent = resume(name, RUNS[name][0])
    assert run.complete
    assert not {prompt for prompt, _ in paid_for} & set(sent) or name == "voted"
    assert run.paid.calls == len(paid_for) + len(sent)
    templates = [text for each in recorded.values() for text in each["templates"].values()]
    assert all(prompt.startswith(tuple(t.partition("{{")[0] for t in templates)) for prompt in sent)
    for scores in old:
        if scores.complete:
            assert run[scores.strategy] == scores
        else:
            assert run[scores.strategy].grading == 2
            assert run.earlier.get(scores.strategy) == (scores if scores.calls else None)


def test_a_second_call_in_the_old_wording_is_not_paid_for_again(resume):
    with_budget, _ = resume("voted", flawless_reply, max_calls=150)
    assert not with_budget.complete
    run, _ = resume("voted", flawless_reply)
    firsts = [prompt for prompt, _ in replies_in("voted") if not is_second_call(prompt)]
    assert run.paid.calls == 2 * len(firsts) == 2 * 3 * len(set(firsts))
    assert run["pc-subq-plus"].corrected.f1 == 1


def test_no_row_of_a_finished_strategy_is_graded_the_old_way(resume):
    run, _ = resume("killed", uneven)
    steps = [step for index in range(36) for step in run.trace(index).steps]
    unusable = [step for step in steps if step["status"] != "answered"]
    assert unusable
    assert all(step["correct"] is None for step in unusable)
    assert all("asked_again" in step for step in steps)


def test_an_empty_reply_is_asked_again_and_nothing_else_is(resume):
    empty = [prompt for prompt, reply in replies_in("empty") if not reply]
    run, sent = resume("empty", flawless_reply)
    assert sorted(sent) == sorted(empty) != []
    assert run.complete
    assert all(reply.text for index in range(36) for _, reply in run.calls(index, "pc-subq"))
    assert resume("empty", flawless_reply)[1] == []


def test_other_settings_are_still_refused_and_change_nothing(resume):
    prompts("zero-shot-cot", out="edited")
    before = contents("half")
    for change, cause in (
        ({"system": "Be brief."}, "system was not set, and is now Be brief."),
        ({"model_args": {"top_p": 0.5}}, "model args was not set"),
        ({"strategy": "zero-shot-cot", "prompts": "edited"}, "prompts was not set"),
    ):
        with pytest.raises(InputError, match=cause):
            resume("half", uneven, **change)
    assert contents("half").items() >= before.items()
