"""How fast `eval` puts rows to a server: beside Inspect AI, and beside the ideal.

    python -m benchmarks.throughput [--rows N]

The rows are generated and distinct, so nothing is reused, and the server has a process of its own.
Each side is warmed up on a few rows, which leaves its imports out, and is then timed from reading
the file to writing the scores.

The instant server gets one call a row. Inspect AI is given the same prompts as a plain task, with
its own `generate` solver and `match` scorer, no display, no live log and a log buffer that holds
the whole run. Each side has the better of 16 and 64 calls at once, and both must get every row
right. The slow server takes 200 ms a call, 64 at once; the ideal is calls × 0.2 s ÷ 64.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import get_model
from inspect_ai.scorer import match

import pcsubq
from benchmarks.serving import flawless_replies, server_process
from benchmarks.timing import duration, print_table, ratio, timed
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.strategies.registry import get_strategy

WARM_UP_ROWS = 20
DELAY, AT_ONCE = 0.2, 64


def ours(file: Path, url: str, at_once: int, strategy="zero-shot", limit=None) -> pcsubq.Run:
    model = {"model": "server/double", "base_url": url, "concurrency": at_once}
    out = mkdtemp(dir=file.parent)
    return pcsubq.evaluate(file, out, strategy=strategy, limit=limit, progress=False, **model)


def our_accuracy(file: Path, url: str, at_once: int, limit: int | None) -> float:
    return ours(file, url, at_once, limit=limit)["zero-shot"].published.accuracy


def inspect_accuracy(samples: list[Sample], folder: Path, url: str, at_once: int) -> float:
    (log,) = inspect_ai.eval(
        inspect_ai.Task(dataset=samples, scorer=match()),
        model=get_model("openai-api/loopback/double", base_url=url, api_key="none", memoize=False),
        log_dir=str(folder),
        display="none",
        log_realtime=False,
        log_buffer=len(samples),
        max_connections=at_once,
    )
    assert log.results.completed_samples == len(samples)
    return log.results.scores[0].metrics["accuracy"].value


def beside_inspect(file: Path) -> tuple[str, ...]:
    strategy = get_strategy("zero-shot")
    samples = [
        Sample(strategy.rehearse(row.problem())[0].request.prompt, target=str(row.label))
        for row in open_dataset(file)
    ]
    with server_process(flawless_replies(file, ["zero-shot"])) as url:
        sides = (
            lambda at_once, rows: our_accuracy(file, url, at_once, rows),
            lambda at_once, rows: inspect_accuracy(samples[:rows], file.parent, url, at_once),
        )
        fastest = []
        for side in sides:
            side(AT_ONCE, WARM_UP_ROWS)
            trials = [timed(lambda n=n, side=side: side(n, None)) for n in (16, AT_ONCE)]
            assert [accuracy for _, accuracy in trials] == [1, 1]
            fastest.append(min(trials)[0])
    rates = (f"{len(samples) / seconds:,.0f}" for seconds in fastest)
    return f"{len(samples):,}", *rates, ratio(fastest[1], fastest[0])


def beside_the_ideal(file: Path) -> Iterator[tuple[str, ...]]:
    for strategy in ("zero-shot", "pc-subq"):
        with server_process(flawless_replies(file, [strategy]), DELAY) as url:
            seconds, run = timed(lambda url=url, name=strategy: ours(file, url, AT_ONCE, name))
        assert run.complete
        ideal = run.paid.calls * DELAY / AT_ONCE
        times = duration(seconds), duration(ideal), f"{ideal / seconds:.0%}"
        yield f"`{strategy}`", f"{run.paid.calls:,}", *times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", type=int, default=1000, help="the slow server gets three times")
    rows = parser.parse_args().rows
    with TemporaryDirectory() as folder:
        few = pcsubq.generate(Path(folder, "few.jsonl"), variables="5-6", count=rows).path
        print_table(
            ("instant server: rows", "pcsubq, rows a second", "Inspect AI", "ratio"),
            [beside_inspect(few)],
        )
        many = pcsubq.generate(Path(folder, "many.jsonl"), variables="5-6", count=3 * rows).path
        print_table(
            ("200 ms a call, 64 at once", "calls", "time", "ideal", "share of the ideal"),
            beside_the_ideal(many),
        )


if __name__ == "__main__":
    main()
