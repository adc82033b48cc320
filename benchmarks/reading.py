"""How fast the reader is on long pasted text, and how much of a set of stories it answers.

    python -m benchmarks.reading [STORIES.jsonl ...]

Speed: each text is read at its usual size and at ten times that, with the memory of earlier parses
emptied before each reading; the time is the median of three. The growth should be 10x or less. Each
reading is checked against the number of statements that the text was built from.

Stories: each line has `premise`, `hypothesis` and `verdict`, and may have a `style`. A line with no
verdict must be refused, so any verdict on it counts as wrong.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.timing import duration, print_table, ratio, timed
from pcsubq.causal.engine.analysis import analyse
from pcsubq.errors import InputError
from pcsubq.language import clauses
from pcsubq.language.reader import read_hypothesis, read_premise

MEASURES = ["rainfall", "soil moisture", "crop yield", "market price", "pest count", "wind speed"]
NAMES = [f"{measure} {plot}" for measure in MEASURES for plot in range(1, 16)]
LEADS = ["", "Moreover, ", "We found that ", "In our data, ", "As expected, "]
ENGLISH = [
    "{x} is correlated with {y} (r = 0.4).",
    "there is no association between {x} and {y}.",
    "after adjusting for {z}, {x} was unrelated to {y}.",
    "{x} and {y} are dependent when we hold {z} fixed.",
    "{x} does not directly cause {y}.",
]
LATEX = [r"- ${x} \perp\!\!\!\perp {y} \mid {z}$", r"- ${x} \not\perp {y}$"]


def text_of(patterns: list[str], leads: list[str], count: int, separator: str) -> str:
    """`count` statements, each about a pair of its own."""
    random = Random(0)
    parts = []
    for x, y in random.sample(list(combinations(NAMES, 2)), count):
        z = random.choice([name for name in NAMES if name not in (x, y)])
        parts.append(random.choice(leads) + random.choice(patterns).format(x=x, y=y, z=z))
    return separator.join(parts)


TEXTS: dict[str, tuple[int, Callable[[int], str]]] = {
    "English": (300, lambda count: text_of(ENGLISH, LEADS, count, " ")),
    "LaTeX, in bullets": (300, lambda count: text_of(LATEX, [""], count, "\n")),
    "one long sentence": (20, lambda count: text_of(["{x} is linked to {y}"], [""], count, "; ")),
}


def seconds_to_read(text: str, statements: int) -> float:
    times = []
    for _ in range(3):
        clauses.best_match.cache_clear()
        seconds, reading = timed(lambda: read_premise(text))
        assert len(reading.premise.statements) == statements
        times.append(seconds)
    return median(times)


def speed_rows() -> Iterator[list[object]]:
    for kind, (count, write) in TEXTS.items():
        usual, large = write(count), write(10 * count)
        short, long = seconds_to_read(usual, count), seconds_to_read(large, 10 * count)
        yield [kind, f"{len(usual):,}", duration(short), duration(long), ratio(long, short)]


def outcome(story: dict[str, str]) -> str:
    try:
        reading = read_premise(story["premise"], hidden_causes=False)
        verdict = analyse(reading.premise).verdict(read_hypothesis(story["hypothesis"], reading))
    except InputError:
        return "refused"
    return "answered" if verdict == story.get("verdict") else "wrong"


def story_rows(path: Path) -> Iterator[list[object]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in filter(str.strip, path.read_text(encoding="utf-8").splitlines()):
        story = json.loads(line)
        style = story.get("style", "any") if story.get("verdict") else "must be refused"
        counts[style][outcome(story)] += 1
    for style, count in counts.items():
        yield [path.name, style, count.total(), count["answered"], count["refused"], count["wrong"]]


def main() -> None:
    print_table(["text", "characters", "time", "time at 10x the size", "growth"], speed_rows())
    if rows := [row for name in sys.argv[1:] for row in story_rows(Path(name))]:
        print_table(["file", "style", "stories", "answered", "refused", "wrong"], rows)


if __name__ == "__main__":
    main()
