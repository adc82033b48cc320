"""Model-written, model-labelled replies, and what the reader makes of them."""

import json
from collections import Counter
from pathlib import Path

from pcsubq.causal.pc import arrow, link, triple
from pcsubq.causal.statements import Verdict
from pcsubq.strategies.baselines import ZeroShot
from pcsubq.strategies.forms import claims_about
from pcsubq.strategies.inputs import AskedPair
from pcsubq.strategies.pc_subq import SubQ3, SubQ5, SubQ7, SubQ8
from pcsubq.strategies.pc_subq_plus import DecideHypothesis, DecidePair

STEPS = {
    "edges": SubQ7(),
    "arrows": SubQ5(),
    "paths": SubQ3(),
    "label": SubQ8(),
    "bare label": ZeroShot(),
    "verdict": DecideHypothesis(),
    "table": DecidePair(),
}
FILES = sorted(Path(__file__).with_name("corpus").glob("*.jsonl"))


def cases(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def known(case):
    pair = case.get("pair")
    return {"variables": tuple(case["variables"]), "pair": pair and AskedPair(*pair)}


def meaning(case):
    means = case["means"]
    match None if means is None else case["kind"]:
        case "edges" | "arrows":
            return frozenset((arrow if sign == "->" else link)(a, b) for a, sign, b in means)
        case "paths":
            return frozenset(triple(*path) for path in means)
        case "table":
            verdicts = [{each[0]: each for each in Verdict}[letter] for letter in means]
            return frozenset(zip(claims_about(known(case)["pair"]), verdicts, strict=True))
    return means


def outcome(case):
    read = STEPS[case["kind"]].value_of(case["reply"], known(case))
    if read is None:
        return "asked again" if case["means"] is not None else "has no answer, and asked again"
    return "read" if read == meaning(case) else "misread"


if __name__ == "__main__":
    for file in FILES:
        print(file.name, dict(Counter(map(outcome, cases(file)))))
