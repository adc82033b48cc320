"""Each fault is injected for real. The same command must then finish the run, and pay little."""

import json
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from threading import Event, Thread

import pytest

from pcsubq.api.evaluate import evaluate
from pcsubq.api.prompts import prompts
from pcsubq.api.run import Run, RunFailed
from pcsubq.errors import InputError
from tests.support.command import PCSUBQ, pcsubq
from tests.support.flawless import flawless_reply
from tests.support.runs import (
    results_of,
    served,
    served_options,
    summary_of,
    write_problems,
)
from tests.support.server import LoopbackServer, Response

CONCURRENCY = 4
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    return write_problems(tmp_path_factory.mktemp("data") / "problems.jsonl", count=36)


@pytest.fixture(scope="module")
def untroubled(problems, tmp_path_factory):
    folder = tmp_path_factory.mktemp("untroubled")
    with LoopbackServer(flawless_reply) as server:
        return evaluate(problems, folder, **served(server))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def server():
    with LoopbackServer(flawless_reply) as server:
        yield server


def arguments(problems, out, server):
    return ["eval", problems, "--out", out, "--concurrency", CONCURRENCY, *served_options(server)]


def assert_same(out, untroubled):
    """The folder is as if nothing had gone wrong, totals included."""
    assert results_of(out) == results_of(untroubled.folder)
    summaries = summary_of(out), summary_of(untroubled.folder)
    for summary in summaries:
        del summary["runs"][0]["seconds"], summary["paid"]["seconds"]
    assert summaries[0] == summaries[1]


@contextmanager
def held_at(call, problems, out, server):
    """A real `pcsubq eval`, whose calls from this one on are left hanging."""
    reached = Event()

    def respond(prompt):
        if server.count < call:
            return flawless_reply(prompt)
        reached.set()
        return Response(delay=120)

    server.respond = respond
    command = [*PCSUBQ, *map(str, arguments(problems, out, server))]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert reached.wait(60)
            yield process
        finally:
            process.kill()
    server.respond = flawless_reply


@posix_only
def test_ctrl_c(problems, out, server, untroubled):
    with held_at(62, problems, out, server) as process:
        process.send_signal(signal.SIGINT)
        _, messages = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "the same command carries on" in messages
    assert "Traceback" not in messages
    summary = summary_of(out)
    assert not summary["complete"]
    assert 0 < summary["runs"][0]["rows"] == len(results_of(out)) < 36
    evaluate(problems, out, **served(server))
    assert server.count <= untroubled.paid.calls + CONCURRENCY
    assert_same(out, untroubled)


@pytest.mark.parametrize("call", [1, 62])
def test_kill_9(call, problems, out, server, untroubled):
    with held_at(call, problems, out, server) as process:
        process.kill()
    assert "partial" in str(Run(out))
    evaluate(problems, out, **served(server))
    assert server.count <= untroubled.paid.calls + CONCURRENCY
    assert_same(out, untroubled)


def test_a_second_process_is_refused_while_a_report_is_not(problems, out, server):
    with held_at(30, problems, out, server):
        with pytest.raises(InputError, match="Another pcsubq is running"):
            evaluate(problems, out, **served(server))
        assert not Run(out).complete


@posix_only
@pytest.mark.parametrize("kilobytes", [10, 60, 400])
def test_full_disk(kilobytes, problems, out, server, untroubled):
    """Past the limit on a file's size, the system refuses writes as it does on a full disk."""
    limited = (
        "import resource; from pcsubq.cli import main; "
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({kilobytes * 1000},) * 2); main()"
    )
    command = [sys.executable, "-B", "-c", limited, *map(str, arguments(problems, out, server))]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    assert str(out) in done.stderr
    evaluate(problems, out, **served(server))
    assert server.count <= untroubled.paid.calls + CONCURRENCY
    assert_same(out, untroubled)


def test_dead_server(problems, out, untroubled):
    def dies(prompt):
        if server.count == 62:
            Thread(target=server.close).start()
        return flawless_reply(prompt) if server.count < 62 else Response(hang_up=True)

    with LoopbackServer(dies) as server:
        done = pcsubq(*arguments(problems, out, server))
    assert done.returncode == 3
    assert "partial" in done.stdout
    assert "the same command carries on" in done.stderr
    assert {result["status"] for result in results_of(out)} == {"answered"}
    paid = summary_of(out)["paid"]["calls"]
    with LoopbackServer(flawless_reply, port=server.port) as revived:
        evaluate(problems, out, **served(revived))
    assert paid + revived.count == untroubled.paid.calls
    assert_same(out, untroubled)


def test_rate_limits(problems, out, server, untroubled):
    def limited(prompt):
        if server.count % 25 in (5, 6, 7):
            return Response("Slow down.", status=429, headers={"Retry-After": "0.05"})
        return flawless_reply(prompt)

    server.respond = limited
    evaluate(problems, out, **served(server))
    assert server.count > untroubled.paid.calls
    assert_same(out, untroubled)


def test_a_failed_call_is_not_scored_and_is_tried_again(problems, out, server, untroubled):
    unlucky = untroubled.calls(7)[-1][0]
    server.respond = lambda p: Response("No.", status=400) if p == unlucky else flawless_reply(p)
    with pytest.raises(RunFailed, match="Calls failed for 1 of the rows") as failure:
        evaluate(problems, out, **served(server))
    scores = failure.value.run["pc-subq"]
    assert (scores.rows, scores.failed, scores.unreadable, scores.complete) == (35, 1, 0, False)
    assert 7 not in [result["index"] for result in results_of(out)]
    server.respond, before = flawless_reply, server.count
    evaluate(problems, out, **served(server))
    assert server.prompts[before:] == [unlucky]
    assert_same(out, untroubled)


def test_budgets_stop_cleanly_and_may_change(problems, out, server, untroubled):
    done = pcsubq(*arguments(problems, out, server), "--max-calls", 10)
    assert (done.returncode, server.count) == (0, 10)
    assert "partial: 0 of 36 rows" in done.stdout
    assert "--max-calls" in done.stderr
    assert summary_of(out)["runs"][0]["calls"] == 10
    assert not evaluate(problems, out, max_calls=10, **served(server)).complete
    assert server.count == 10

    half = untroubled.paid.total_tokens // 2
    run = evaluate(problems, out, max_total_tokens=half, concurrency=1, **served(server))
    assert "max_total_tokens=" in run.stopped
    assert half <= run.paid.total_tokens < half * 1.2

    run = evaluate(problems, out, max_calls=untroubled.paid.calls, **served(server))
    assert (run.stopped, server.count) == (None, untroubled.paid.calls)
    assert_same(out, untroubled)


def test_a_higher_reply_limit_asks_only_the_cut_off_replies_again(problems, out, untroubled):
    long_winded = {untroubled.calls(0)[1][0], untroubled.calls(20)[-1][0]}

    def respond(request):
        if request.prompt in long_winded and request.body["max_tokens"] < 2000:
            return Response("Well, " * 100, finish_reason="length")
        return flawless_reply(request.prompt)

    with LoopbackServer(respond, whole_request=True) as server:
        assert (
            evaluate(problems, out, max_reply_tokens=1000, **served(server))["pc-subq"].cut_off == 7
        )
        before = server.count
        evaluate(problems, out, max_reply_tokens=1000, **served(server))
        assert server.count == before
        with pytest.raises(InputError, match="may only rise"):
            evaluate(problems, out, max_reply_tokens=999, **served(server))
        run = evaluate(problems, out, max_reply_tokens=2000, **served(server))
    assert run["pc-subq"].calls == server.count == untroubled.paid.calls + 2
    assert results_of(out) == results_of(untroubled.folder)


@pytest.mark.parametrize("name", ["results.jsonl", "summary.json", "graded.sqlite"])
@pytest.mark.parametrize("kept", [0, 0.5, None])
def test_torn_and_lost_files_are_rebuilt_for_nothing(name, kept, problems, out, server, untroubled):
    evaluate(problems, out, **served(server))
    content = (out / name).read_bytes()
    (out / name).unlink()
    if kept is not None:
        (out / name).write_bytes(content[: int(len(content) * kept)])
    evaluate(problems, out, **served(server))
    assert server.count == untroubled.paid.calls
    assert_same(out, untroubled)


@pytest.mark.parametrize("name", ["run.json", "replies.sqlite"])
def test_a_torn_file_that_can_t_be_rebuilt_is_named_and_left_alone(name, problems, out, server):
    evaluate(problems, out, **served(server))
    torn = (out / name).read_bytes()[:5000]
    (out / name).write_bytes(torn)
    with pytest.raises((InputError, OSError), match=name):
        evaluate(problems, out, **served(server))
    assert (out / name).read_bytes() == torn


def test_changed_settings_never_mix(problems, out, server, tmp_path):
    evaluate(problems, out, max_calls=5, **served(server))
    before = (out / "run.json").read_bytes()
    changes = {
        "model": ({"model": "server/other"}, "server/other"),
        "address": ({"base_url": server.url + "2"}, "base url"),
        "temperature": ({"temperature": 0.5}, "temperature"),
        "effort": ({"reasoning_effort": "high"}, "reasoning effort"),
        "system": ({"system": "Be brief."}, "system was not set"),
        "arguments": ({"model_args": {"top_p": 0.5}}, "model args was not set"),
        "seed": ({"seed": 1}, "seed was 0"),
        "sample": ({"limit": 10}, "number of rows"),
        "shots": ({"shots": 1}, "shots"),
        "samples": ({"samples": 3}, "samples"),
        "two calls": ({"two_calls": True}, "two calls"),
        "forcing": ({"teacher_forcing": True}, "teacher forcing"),
        "dataset": ({"dataset": write_problems(tmp_path / "p.jsonl", count=36, seed=1)}, "hash"),
    }
    for change, cause in changes.values():
        with pytest.raises(InputError, match=f"other settings: .*{cause}"):
            evaluate(**{"dataset": problems, "out": out, **served(server), **change})
    assert (server.count, (out / "run.json").read_bytes()) == (5, before)


def test_edited_prompts_are_recorded_and_never_mix(problems, out, server, tmp_path):
    prompts("zero-shot", out=tmp_path / "prompts")
    (file,) = (tmp_path / "prompts").rglob("1-*.txt")
    file.write_text("Be brief. " + file.read_text())
    options = {"strategy": "zero-shot", "prompts": tmp_path / "prompts", **served(server)}
    evaluate(problems, out, max_calls=5, **options)
    assert server.prompts[0].startswith("Be brief. ")
    assert "Be brief. " in (out / "run.json").read_text()
    file.write_text("Be bold. " + file.read_text())
    with pytest.raises(InputError, match="the prompts of zero-shot have changed"):
        evaluate(problems, out, **options)


def test_a_system_message_and_a_server_s_arguments_are_recorded(problems, out, server):
    own = {"system": "Be brief.", "model_args": {"top_p": 0.5, "stop": ("END",)}}
    evaluate(problems, out, max_calls=5, **own, **served(server))
    recorded = json.loads((out / "run.json").read_text())["model_settings"]
    assert (recorded["system"], recorded["model_args"]["top_p"]) == ("Be brief.", 0.5)
    with pytest.raises(InputError, match=r"system was Be brief\., and is now not set"):
        evaluate(problems, out, model_args=own["model_args"], **served(server))
    run = evaluate(problems, out, **own, **served(server))
    assert 'system message "Be brief.", top_p=0.5, stop=["END"]' in str(run)


def test_prompts_that_pcsubq_has_reworded_are_sent_as_they_were_recorded(problems, out, server):
    evaluate(problems, out, strategy="zero-shot", max_calls=5, **served(server))
    manifest = out / "run.json"
    manifest.write_text(manifest.read_text().replace("Answer 1 if", "Say 1 if"))
    assert evaluate(problems, out, strategy="zero-shot", **served(server)).complete
    assert {prompt[:8] for prompt in server.prompts[5:]} == {"Say 1 if"}


def test_a_mistyped_model_does_not_spoil_the_folder(problems, out, untroubled):
    def respond(request):
        known = request.body["model"] == "double"
        return flawless_reply(request.prompt) if known else Response("No such model.", status=404)

    with LoopbackServer(respond, whole_request=True) as server:
        with pytest.raises(RunFailed):
            evaluate(problems, out, **served(server) | {"model": "server/dubble"})
        evaluate(problems, out, **served(server))
    assert_same(out, untroubled)


def test_a_strategy_may_be_added_to_a_folder_that_has_moved(problems, out, untroubled):
    shutil.copytree(untroubled.folder, out)
    run = evaluate(problems, out, strategy="majority")
    assert run.strategies == ("pc-subq", "majority")
    assert run["pc-subq"] == untroubled["pc-subq"]


def test_a_folder_that_holds_other_things_is_refused_untouched(problems, out):
    out.mkdir()
    (out / "results.jsonl").write_text("mine")
    for path, cause in ((out, "already holds results.jsonl"), (out / "results.jsonl", "is a file")):
        with pytest.raises(InputError, match=cause):
            evaluate(problems, path)
    (out / "run.json").write_text('{"epochs": 3}')
    with pytest.raises(InputError, match="not written by pcsubq"):
        evaluate(problems, out)
    assert sorted(file.name for file in out.iterdir()) == ["results.jsonl", "run.json"]
    assert (out / "results.jsonl").read_text() == "mine"


def test_a_newer_format_is_refused(problems, out):
    out.mkdir()
    (out / "run.json").write_text(json.dumps({"format": 3}))
    for attempt in (lambda: evaluate(problems, out), lambda: Run(out)):
        with pytest.raises(InputError, match="Upgrade pcsubq"):
            attempt()
