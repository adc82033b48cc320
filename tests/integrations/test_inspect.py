import json
import os
import subprocess
import sys
import zlib

import pytest

import pcsubq
from tests.support.flawless import flawless_reply
from tests.support.server import LoopbackServer, Response

inspect_log = pytest.importorskip("inspect_ai.log", reason="needs the inspect extra")


def erratic(prompt):
    """Mostly flawless; now and then wrong, unreadable or cut off, but the same for a prompt."""
    reply = flawless_reply(prompt)
    if "Do the arrows show it" not in prompt:
        return reply
    slips = ["Answer: 1", "Answer: who knows", Response("It needs", finish_reason="length")]
    return [*slips, *[reply] * 6][zlib.crc32(prompt.encode()) % 9]


def inspect_eval(folder, server, *arguments):
    environment = {"LOCAL_BASE_URL": server.url, "LOCAL_API_KEY": "none"}
    command = [sys.executable, "-m", "inspect_ai._cli.main", "eval", *arguments]
    done = subprocess.run(
        [*command, "--model=openai-api/local/m", f"--log-dir={folder}", "--display=none"],
        env=os.environ | environment,
        cwd=folder.parent,
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    (path,) = folder.glob("*.eval")
    log = inspect_log.read_eval_log(path)
    assert log.status == "success", log.error
    return log, {name: metric.value for name, metric in log.results.scores[0].metrics.items()}


def test_inspect_gives_the_scores_and_makes_the_calls_of_pcsubq_eval(tmp_path):
    with LoopbackServer(erratic) as server:
        pcsubq.evaluate("sample", out=tmp_path / "run", model="server/m", base_url=server.url)
        ours = sorted(server.prompts)
    with LoopbackServer(erratic) as server:
        arguments = ["pcsubq/corr2cause", "-T", "dataset=sample"]
        log, metrics = inspect_eval(tmp_path / "logs", server, *arguments)
        assert sorted(server.prompts) == ours

    (run,) = json.loads((tmp_path / "run/summary.json").read_text())["runs"]
    assert 0 < run["published"]["f1"] < 1
    for name in ("f1", "precision", "recall", "accuracy"):
        assert metrics[name] == pytest.approx(run["published"][name])
        assert metrics[f"corrected_{name}"] == pytest.approx(run["corrected"][name])
    assert metrics["step_3_follows"] == 1
    assert 0 < metrics["step_8_follows"] < 1

    last = log.samples[-1]
    assert [message.role for message in last.messages].count("assistant") == 8
    assert "Step 5, Orient the v-structures" in last.scores["causal_scorer"].explanation


def test_generated_problems_with_another_solver_and_fresh_replies_each_epoch(tmp_path):
    arguments = ["pcsubq/generated", "-T", "count=6", "-T", "variables=4", "--epochs", "2"]
    arguments += ["--solver", "pcsubq/pcsubq_strategy", "-S", "name=pc-subq-plus"]
    with LoopbackServer(flawless_reply) as server:
        _, metrics = inspect_eval(tmp_path / "logs", server, *arguments)
        assert len(server.prompts) == 2 * len(set(server.prompts))
    assert metrics["accuracy"] == metrics["step_4_correct"] == 1
