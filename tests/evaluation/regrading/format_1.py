"""Run folders that release 0.1.0 wrote, and the test doubles that answered it.

format_1.tar.xz holds the folders, their datasets, and the tables that 0.1.0 printed for each.
To write it again, from a checkout of commit 09fd648:

    python -m tests.evaluation.regrading.format_1 CHECKOUT
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from tests.support.flawless import flawless_reply, last_question
from tests.support.runs import erratic_reply, generated_rows, write_lines
from tests.support.server import LoopbackServer, Response

ARCHIVE = Path(__file__).with_suffix(".tar.xz")
EMPTY = Response(body={"choices": [{"message": {"role": "assistant", "content": ""}}]})


def luck(prompt):
    """A number from 0 to 99, which is the same for a step's first call and its second."""
    return crc32(last_question(prompt).partition("\nReasoning:")[0].encode()) % 100


def is_second_call(prompt):
    return "Now give the answer alone" in prompt


def uneven(prompt):
    """Now and then wrong, cut off or unreadable, or with its answer left for a second call."""
    if prompt.endswith("JSON:"):
        return "{}" if luck(prompt) < 30 else flawless_reply(prompt)
    if is_second_call(prompt):
        return flawless_reply(prompt)
    if luck(prompt) < 15:
        return "Let me work through this one."
    return (
        "Answer: none" if "Which arrows" in prompt and luck(prompt) < 60 else erratic_reply(prompt)
    )


def chatty(prompt):
    """Always right, in layouts that chat models use and that 0.1.0 misread or could not read."""
    reply, question = flawless_reply(prompt), last_question(prompt)
    reasoning, _, answer = reply.partition("Answer: ")
    if is_second_call(prompt):
        return reply
    if "no rule applies" in question and luck(prompt) < 70:
        return f"{reply} (no change)"
    if "Which paths of two edges" in question and luck(prompt) < 70:
        paths = re.findall(r"\(.*?\)", answer)
        return f"{reasoning}Answer:\n" + "\n".join(f"- Through {p[4]}: {p}" for p in paths)
    if "Which relations hold" in question and luck(prompt) < 50:
        lines = [line.split(": ") for line in answer.splitlines()]
        groups = [
            f"**{verdict.title()}:**\n" + "\n".join(f"- {a}" for a, b in lines if b == verdict)
            for verdict in sorted({verdict for _, verdict in lines})
        ]
        return f"{reasoning}**Answer:**\n\n" + "\n\n".join(groups)
    if "Must the hypothesis be true" in question:
        return f"{reasoning}\nThe answer is as follows:\n{answer}"
    return reply


def warming_up(prompt):
    """Flawless, but some first calls get a 200 with nothing in it."""
    return EMPTY if luck(prompt) < 20 and not is_second_call(prompt) else flawless_reply(prompt)


EVERY_KIND = "exact,majority,pc-subq,pc-subq-plus,zero-shot-cot,tool"
# Each folder's double, and the arguments of `evaluate`.
RUNS = {
    "finished": (uneven, {"strategy": EVERY_KIND}),
    "half": (uneven, {"strategy": EVERY_KIND, "max_calls": 110, "concurrency": 2}),
    "killed": (uneven, {"strategy": "zero-shot-cot", "concurrency": 1}),
    "voted": (
        flawless_reply,
        {"strategy": "pc-subq-plus", "samples": 3, "two_calls": True, "max_calls": 120},
    ),
    "misread": (chatty, {"strategy": "pc-subq,pc-subq-plus,zero-shot-cot"}),
    "empty": (warming_up, {"strategy": "pc-subq,zero-shot-cot"}),
    "paper": (lambda _: "Answer: 0", {"suite": "paper", "limit": 2}),
    "as-data": (lambda _: "Answer: 1", {"strategy": "zero-shot", "dataset": "as-data.jsonl"}),
}
_EVALUATE = "import json, sys, pcsubq; pcsubq.evaluate(**json.loads(sys.argv[1]))"


def arguments_of(name, **more):
    return (
        {"dataset": "problems.jsonl", "out": name, "model": "server/double"} | RUNS[name][1] | more
    )


def _write(name, folder, checkout):
    def respond(prompt):
        if name == "killed":
            time.sleep(0.1)  # so that some results have been saved
            if server.count == 20:
                process.kill()
        return RUNS[name][0](prompt)

    where = {
        "cwd": folder,
        "env": os.environ | {"PYTHONPATH": str(Path(checkout, "src").resolve())},
    }
    with LoopbackServer(respond) as server:
        arguments = json.dumps(arguments_of(name, base_url=server.url))
        process = subprocess.Popen([sys.executable, "-c", _EVALUATE, arguments], **where)
        process.wait()
    # On a copy, since 0.1.0 tidies up after a killed run when it opens one.
    shutil.copytree(folder / name, folder / "copy" / name)
    for format in ("csv", "markdown"):
        command = [sys.executable, "-m", "pcsubq", "report", f"copy/{name}", "--format", format]
        (folder / f"{name}.{format}").write_bytes(subprocess.check_output(command, **where))
    shutil.rmtree(folder / "copy")


def main(checkout):
    rows = generated_rows(36)
    rows[0]["label"] ^= 1
    as_data = {"premise": "See the figure.", "hypothesis": "The first drives the third."}
    as_data |= {
        "variables": ["A", "B", "C"],
        "statements": [],
        "relation": "cause",
        "a": "A",
        "b": "C",
    }
    with TemporaryDirectory() as scratch, tarfile.open(ARCHIVE, "w:xz") as archive:
        folder = Path(scratch)
        write_lines(folder / "problems.jsonl", rows)
        write_lines(folder / "as-data.jsonl", [as_data])
        for name in RUNS:
            _write(name, folder, checkout)
        for path in sorted(folder.iterdir()):
            archive.add(path, path.name)


if __name__ == "__main__":
    main(*sys.argv[1:])
