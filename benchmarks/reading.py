"""How fast the reader is on long text, and how it fares on texts that it was not built on.

    python -m benchmarks.reading [--speed] [SET.jsonl ...]

With no file, it scores the sets in `benchmarks/texts/`, whose README gives their format.

Speed: each text is read at its usual size and at ten times that, with the memory of earlier parses
emptied before each reading; the time is the median of three. The growth should be 10x or less.

A text is *misread* if it gets a verdict other than its own. A passage is *reached* if some choice
among the offered rewrites, with only sentences that state no finding left out, gives its verdict
from statements that say just what its labelled meaning does. So a wrong or partial rewrite that
happens to give the right verdict does not count.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, islice, permutations
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import pcsubq
from benchmarks.timing import duration, print_table, ratio, timed
from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Premise,
    Randomised,
    Relation,
    Statement,
)
from pcsubq.errors import InputError
from pcsubq.language.doubts.doubt import Doubt, Unreadable, amended
from pcsubq.language.grammar.reading import clauses_of
from pcsubq.language.names.spelling import may_be_one, stems
from pcsubq.language.reader import Reading, read_hypothesis, read_premise
from pcsubq.language.text.tokens import tokenize

Case = dict[str, Any]

SETS = Path(__file__).with_name("texts")
MOST_READINGS = 3_000  # of one passage, as the scorer tries the choices

MEASURES = ["rainfall", "soil moisture", "crop yield", "market price", "pest count", "wind speed"]
NAMES = [f"{measure} {plot}" for measure in MEASURES for plot in range(1, 16)]
LEADS = ["", "However, ", "We found that ", "In our data, ", "As expected, "]
ENGLISH = [
    "{x} is correlated with {y} (r = 0.4).",
    "there is no association between {x} and {y}.",
    "after adjusting for {z}, {x} is unrelated to {y}.",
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
    return f"Variables: {', '.join(NAMES)}.\n{separator.join(parts)}"


TEXTS: dict[str, tuple[int, Callable[[int], str]]] = {
    "English": (300, lambda count: text_of(ENGLISH, LEADS, count, " ")),
    "LaTeX, in bullets": (300, lambda count: text_of(LATEX, [""], count, "\n")),
    "one long sentence": (20, lambda count: text_of(["{x} is linked to {y}"], [""], count, "; ")),
}


def seconds_to_read(text: str, statements: int) -> float:
    times = []
    for _ in range(3):
        clauses_of.cache_clear()
        tokenize.cache_clear()
        seconds, reading = timed(lambda: read_premise(text))
        assert len(reading.premise.statements) == statements
        times.append(seconds)
    return median(times)


def speed_rows() -> Iterator[list[object]]:
    for kind, (count, write) in TEXTS.items():
        usual, large = write(count), write(10 * count)
        short, long = seconds_to_read(usual, count), seconds_to_read(large, 10 * count)
        yield [kind, f"{len(usual):,}", duration(short), duration(long), ratio(long, short)]


def outcome(case: Case) -> str:
    """ "answered", "misread", or "asked" for any error, which is never a wrong verdict."""
    try:
        verdict = pcsubq.ask(case["premise"], case["hypothesis"], hidden_causes=False).verdict
    except InputError:
        return "asked"
    return "answered" if verdict == case.get("verdict") else "misread"


def is_reached(case: Case) -> bool:
    readings = islice(_readings(case["premise"], case["no_finding"], set()), MOST_READINGS)
    return any(reading and _answers(reading, case) for reading in readings)


def _readings(text: str, no_finding: list[str], seen: set[str]) -> Iterator[Reading | None]:
    """What each run of choices leads to, settling the first doubt each time. None is a step."""
    if text in seen:
        return
    seen.add(text)
    try:
        yield read_premise(text, hidden_causes=False)
    except Unreadable as error:
        yield None
        for choice in _choices(error.doubts[0], no_finding):
            yield from _readings(amended(text, {error.doubts[0]: choice}), no_finding, seen)
    except InputError:
        yield None


def _choices(doubt: Doubt, no_finding: list[str]) -> tuple[str, ...]:
    states_nothing = any(doubt.sentence in " ".join(each.split()) for each in no_finding)
    return ("",) * (states_nothing and doubt.may_leave_out) + doubt.rewrites


def _answers(reading: Reading, case: Case) -> bool:
    meaning = case["meaning"]
    meant = Premise(
        tuple(meaning["variables"]),
        tuple(map(_statement, meaning["statements"])),
        meaning["closed"],
    )
    names = {name: _meant_by(name, meant.variables) for name in reading.premise.variables}
    if not all(_follows(each, names, meant) for each in reading.premise.statements):
        return False
    back = {name: _meant_by(name, reading.premise.variables) for name in meant.variables}
    if not all(_follows(each, back, reading.premise) for each in meant.statements):
        return False
    try:
        hypotheses = [read_hypothesis(case["hypothesis"], reading)]
    except Unreadable as error:
        hypotheses = [read_hypothesis(each, reading) for each in error.doubts[0].rewrites]
    except InputError:
        return False
    asked = _statement(meaning["hypothesis"])
    assert isinstance(asked, Claim)
    ends = list(permutations(asked.names)) if asked.relation.symmetric else [asked.names]
    try:
        return any(
            (each.relation, each.negated) == (asked.relation, asked.negated)
            and (names[each.a], names[each.b]) in ends
            and analyse(reading.premise).verdict(each) == case["verdict"]
            for each in hypotheses
        )
    except InputError:
        return False


def _statement(entry: list[Any]) -> Statement:
    kind, a, b, last = entry
    if kind in ("dependent", "independent"):
        return (Dependence if kind == "dependent" else Independence)(a, b, tuple(last))
    return Claim(Relation(kind), a, b, negated=not last)


def _meant_by(name: str, variables: tuple[str, ...]) -> str:
    """The variable that shares most with the name, if any shares anything."""
    alike = [each for each in variables if may_be_one(name, each) or stems(name) & stems(each)]
    return min(alike, key=lambda each: len(stems(name) ^ stems(each)), default="")


def _follows(statement: Statement, names: dict[str, str], meant: Premise) -> bool:
    """Whether a premise has the statement, under other `names`, or implies it."""
    a, *rest = mapped = [names[name] for name in statement.names]
    if "" in mapped or len(set(mapped)) < len(mapped):
        return False
    opposites: list[Statement]
    if isinstance(statement, Randomised):
        opposites = [Claim(Relation.CAUSE, other, a) for other in meant.variables if other != a]
    elif isinstance(statement, Claim):
        opposites = [Claim(statement.relation, a, rest[0], not statement.negated)]
    else:
        kind = Dependence if isinstance(statement, Independence) else Independence
        opposites = [kind(a, rest[0], tuple(rest[1:]))]
    for opposite in opposites:
        try:
            analyse(replace(meant, statements=(*meant.statements, opposite)))
        except Contradiction:
            continue
        return False
    return True


def score_rows(path: Path) -> Iterator[list[object]]:
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    by_style = len({case.get("style") for case in cases}) <= 3
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for case in cases:
        count = counts[case.get("style", "all") if by_style else "all"]
        count.update(["texts", outcome(case)])
        count["reached"] += "no_finding" in case and is_reached(case)
    for style, count in counts.items():
        reached = count["reached"] if "no_finding" in cases[0] else ""
        figures = [count[key] for key in ("texts", "answered", "asked", "misread")]
        yield [path.stem, style, *figures, reached]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sets", nargs="*", type=Path, default=sorted(SETS.glob("*.jsonl")))
    parser.add_argument("--speed", action="store_true", help="time long texts instead")
    options = parser.parse_args()
    if options.speed:
        print_table(["text", "characters", "time", "time at 10x the size", "growth"], speed_rows())
    else:
        rows = [row for path in options.sets for row in score_rows(path)]
        print_table(["set", "style", "texts", "answered", "asked", "misread", "reached"], rows)


if __name__ == "__main__":
    main()
