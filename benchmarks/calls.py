"""The calls and tokens that each chain takes on Corr2Cause v2, beside the paper's way of asking.

    python -m benchmarks.calls [PATH OF test.csv]

Each chain is run by `evaluate` against a loopback server that gives the narrated, flawless reply
to each prompt, and counts a token for about four characters. The paper's way is `--two-calls` with
nothing shared or cached: the sum, over the rows, of every call that each row's answer rests on.
Both ways must give the same predictions. With no path, the file is taken from
../shared/corr2cause if it is there, and is otherwise downloaded.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import pcsubq
from benchmarks.serving import flawless_replies
from benchmarks.timing import print_table, ratio
from pcsubq.models.usage import Usage
from tests.support.runs import served
from tests.support.server import LoopbackServer
from tests.support.shared import SHARED

BESIDE_THE_CLONE = SHARED / "corr2cause" / "v2_test.csv"


def run(dataset: str | Path, out: Path, strategy: str, *, two_calls: bool = False) -> pcsubq.Run:
    replies = flawless_replies(dataset, [strategy], pcsubq.Options(two_calls=two_calls))
    with LoopbackServer(replies.__getitem__, record=False) as server:
        done = pcsubq.evaluate(
            dataset, out, strategy=strategy, two_calls=two_calls, **served(server)
        )
    assert done.paid.calls == server.count
    return done


def unshared(done: pcsubq.Run) -> Usage:
    replies = (reply for row in done.results() for _, reply in done.calls(row.index))
    return sum(map(Usage.of, replies), Usage())


def predictions(done: pcsubq.Run) -> list[int | None]:
    return [row.prediction for row in done.results()]


def cells(cost: Usage, base: Usage, rows: int) -> tuple[str, ...]:
    return (
        f"{cost.calls:,}",
        f"{cost.calls / rows:.2f}",
        ratio(base.calls, cost.calls),
        f"{cost.prompt_tokens / rows:,.0f}",
        ratio(base.prompt_tokens, cost.prompt_tokens),
        f"{cost.reply_tokens / rows:,.0f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    default = BESIDE_THE_CLONE if BESIDE_THE_CLONE.exists() else "corr2cause"
    parser.add_argument("dataset", nargs="?", default=default)
    dataset = parser.parse_args().dataset
    with TemporaryDirectory() as folder:
        paper = run(dataset, Path(folder, "paper"), "pc-subq", two_calls=True)
        ours = run(dataset, Path(folder, "ours"), "pc-subq")
        plus = run(dataset, Path(folder, "plus"), "pc-subq-plus")
        assert predictions(paper) == predictions(ours)
        assert plus["pc-subq-plus"].corrected.accuracy == 1
        rows, base = paper["pc-subq"].rows, unshared(paper)
        costs = {
            "`pc-subq --two-calls`, nothing shared": base,
            "`pc-subq`": ours.paid,
            "`pc-subq-plus`": plus.paid,
        }
    each = ("prompt tokens a question", "fewer", "reply tokens a question")
    print_table(
        (f"on {rows:,} rows", "calls", "a question", "fewer", *each),
        ((name, *cells(cost, base, rows)) for name, cost in costs.items()),
    )


if __name__ == "__main__":
    main()
