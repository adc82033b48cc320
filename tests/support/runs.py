"""Small datasets, and the glue between a run and a loopback server."""

import json
from functools import cache
from itertools import islice, permutations
from random import Random
from zlib import crc32

from pcsubq.causal.engine.analysis import analyse
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.statements import Claim
from pcsubq.evaluation.generate.problem import named_graph, random_edges
from pcsubq.evaluation.generate.recipe import BENCHMARK_RELATIONS
from pcsubq.language.writer import write_claim, write_premise
from pcsubq.strategies.registry import get_strategy
from tests.support.flawless import flawless_reply
from tests.support.server import Response


def write_lines(path, rows):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)
    return path


def generated_rows(count=24, per_premise=6, variables=(4, 5), seed=0):
    """Distinct rows, sorted by premise. A premise has `per_premise`, a third of them positive."""
    return list(islice(_rows(per_premise, variables, Random(seed)), count))


def _rows(per_premise, variables, random):
    seen = set()
    while True:
        names = tuple("ABCDEF"[: random.randint(*variables)])
        dag = named_graph(random_edges(len(names), 0.5, random), names)
        premise = premise_of(dag, every_independence=True)
        fits, text = analyse(premise), write_premise(premise)
        claims = [Claim(r, a, b) for r in BENCHMARK_RELATIONS for a, b in permutations(names, 2)]
        random.shuffle(claims)
        claims.sort(key=lambda claim: -fits.verdict(claim).label)
        chosen = claims[: per_premise // 3] + claims[per_premise // 3 - per_premise :]
        labels = [fits.verdict(claim).label for claim in chosen]
        if text not in seen and sum(labels) == per_premise // 3:
            seen.add(text)
            for claim, label in zip(chosen, labels, strict=True):
                yield {"premise": text, "hypothesis": write_claim(claim, "v2"), "label": label}


def write_problems(path, **recipe):
    return write_lines(path, generated_rows(**recipe))


def served(server):
    """The arguments of `evaluate` that choose this server."""
    return {"model": "server/double", "base_url": server.url, "progress": False}


def served_options(server):
    return ["--model", "server/double", "--base-url", server.url]


def summary_of(folder):
    return json.loads((folder / "summary.json").read_text(encoding="utf-8"))


def results_of(folder):
    lines = (folder / "results.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


@cache
def _beginnings():
    return [template.partition("{{")[0] for template in get_strategy("pc-subq").templates.values()]


def is_step(number, prompt):
    """Whether this is the prompt of one of pc-subq's steps."""
    return prompt.startswith(_beginnings()[number - 1])


def erratic_reply(prompt):
    """A double whose last step is now and then wrong, unreadable or cut off, always alike."""
    if "it is hard to say" in prompt:
        return "It is still hard to say."
    luck = crc32(prompt.encode()) % 100
    reasoning, _, answer = flawless_reply(prompt).rpartition("Answer: ")
    if answer.strip() not in ("0", "1"):
        return reasoning + "Answer: " + answer
    if luck < 8:
        return Response("Let me think about", finish_reason="length")
    if luck < 16:
        return "Answer: it is hard to say"
    return f"{reasoning}Answer: {1 - int(answer) if luck < 40 else answer}"
