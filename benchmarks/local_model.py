"""`hf/` beside transformers' continuous batching and llama.cpp, on pc-subq's distinct prompts.

Every side reads the same tokens, and writes as many tokens for each prompt as `hf/` did. The
prompts come sorted, which suits the peers' caches of prefixes. Loading the weights is left out, and
no side has seen a prompt before. Replies can part where two tokens nearly tie, since rounding
differs with the shape of a batch. All use PyTorch's number of threads, which OMP_NUM_THREADS sets.

llama.cpp is timed once for each server that you name, with a GGUF file of the same model:

    python -m benchmarks.local_model [--model REPO] [--premises N] [--max-reply-tokens N]
        [--llama LLAMA_SERVER GGUF] ...
"""

import argparse
import asyncio
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Thread
from time import perf_counter, sleep

import httpx2
import torch
from transformers import ContinuousBatchingConfig, GenerationConfig

from benchmarks.timing import duration, print_table, ratio, timed
from pcsubq.evaluation.datasets.named import open_dataset
from pcsubq.models.connect import connect
from pcsubq.models.local.loading import Loaded, load
from pcsubq.models.local.model import chosen_precision
from pcsubq.models.local.weights import locate
from pcsubq.models.protocol import ModelSettings, Reply, Request
from pcsubq.strategies.registry import get_strategy

CONCURRENCY = 32
HYPOTHESES = 2  # for each premise
WARM_UP = "Say yes."

# The quickest of the settings tried on a CPU: 1 to 8 requests a batch or no limit, and 256 or 1,024
# tokens. Attention there spans the whole batch, so a large one is slower.
BATCHING = {
    "max_requests_per_batch": 4,
    "max_batch_tokens": 256,
    "page_size": 32,
    "max_memory_percent": 0.2,
}
LLAMA_SLOTS = 4
LLAMA_SLOT_TOKENS = 4096


@dataclass(frozen=True)
class Job:
    prompt: list[int]
    steps: int  # the tokens to write, with the one that ends the reply


def distinct_requests(premises: int) -> list[Request]:
    """What a flawless model would be asked on the first premises of the `sample` dataset."""
    rows = defaultdict(list)
    for row in open_dataset("sample"):
        rows[row.premise].append(row)
    strategy = get_strategy("pc-subq")
    requests = {
        exchange.request.prompt: exchange.request
        for group in list(rows.values())[:premises]
        for row in group[:HYPOTHESES]
        for exchange in strategy.rehearse(row.problem())
    }
    return [requests[prompt] for prompt in sorted(requests)]


async def ours(settings: ModelSettings, requests: list[Request]) -> tuple[float, list[Reply]]:
    async with connect(settings, concurrency=CONCURRENCY, cache=False) as session:
        await session.complete(Request(WARM_UP))
        start = perf_counter()
        replies = await asyncio.gather(*map(session.complete, requests))
        return perf_counter() - start, replies


def continuous_batching(model: Loaded, jobs: list[Job]) -> tuple[float, list[list[int]]]:
    with model.network.continuous_batching_context_manager(
        GenerationConfig(do_sample=False, eos_token_id=-1),
        continuous_batching_config=ContinuousBatchingConfig(**BATCHING),
    ) as manager:

        def write(jobs: list[Job]) -> list[list[int]]:
            names = [manager.add_request(job.prompt, max_new_tokens=job.steps) for job in jobs]
            results = [manager.get_result() for _ in jobs]
            written = {result.request_id: result.generated_tokens for result in results}
            return [written[name] for name in names]

        write([Job(model.encode(WARM_UP), 2)])
        return timed(partial(write, jobs))


@contextmanager
def llama_server(program: Path, gguf: Path) -> Iterator[httpx2.Client]:
    command = [program, "--model", gguf, "--host", "127.0.0.1", "--port", 0]
    command += ["--threads", torch.get_num_threads(), "--parallel", LLAMA_SLOTS]
    command += ["--ctx-size", LLAMA_SLOTS * LLAMA_SLOT_TOKENS]
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as server:
        try:
            found = (re.search(r"listening on (http://[\d.]+:\d+)", line) for line in server.stdout)
            address = next(filter(None, found), None)
            if not address:
                raise SystemExit(f"{program} could not serve {gguf}.")
            Thread(target=server.stdout.read, daemon=True).start()  # a full pipe would stall it
            with httpx2.Client(base_url=address[1], timeout=None, trust_env=False) as client:
                while client.get("/health").status_code != 200:
                    sleep(0.1)
                yield client
        finally:
            server.kill()


def llama_cpp(client: httpx2.Client, warm_up: Job, jobs: list[Job]) -> tuple[float, list]:
    def write(job: Job) -> list[int]:
        body = {"prompt": job.prompt, "n_predict": job.steps, "temperature": 0}
        body |= {"ignore_eos": True, "return_tokens": True}
        return client.post("/completion", json=body).raise_for_status().json()["tokens"]

    write(warm_up)
    with ThreadPoolExecutor(LLAMA_SLOTS) as threads:
        return timed(lambda: list(threads.map(write, jobs)))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--premises", type=int, default=3)
    parser.add_argument("--max-reply-tokens", type=int, default=48)
    parser.add_argument("--llama", type=Path, nargs=2, action="append", default=[])
    options = parser.parse_args()

    requests = distinct_requests(options.premises)
    settings = ModelSettings(f"hf/{options.model}", max_reply_tokens=options.max_reply_tokens)
    our_seconds, replies = asyncio.run(ours(settings, requests))
    weights = locate(options.model)
    model = load(weights, weights.fetch(), chosen_precision(), settings)
    jobs = [
        Job(
            model.encode(model.chat.render(request.prompt)),
            reply.reply_tokens + (not reply.cut_off),
        )
        for request, reply in zip(requests, replies, strict=True)
    ]

    def row(name: str, seconds: float, written: list[list[int]]) -> tuple[str, ...]:
        if list(map(len, written)) != [job.steps for job in jobs]:
            raise SystemExit(f"{name} did not write as many tokens as it was asked to.")
        equal = sum(
            model.decode(tokens[: reply.reply_tokens]) == reply.text
            for tokens, reply in zip(written, replies, strict=True)
        )
        return name, duration(seconds), ratio(seconds, our_seconds), f"{equal} of {len(jobs)}"

    def rows() -> Iterator[tuple[str, ...]]:
        yield "`hf/`", duration(our_seconds), "", ""
        yield row("transformers' continuous batching", *continuous_batching(model, jobs))
        for program, gguf in options.llama:
            with llama_server(program, gguf) as client:
                result = llama_cpp(client, Job(model.encode(WARM_UP), 2), jobs)
            yield row(f"{program}, {gguf.name}", *result)

    print(
        f"{len(jobs)} prompts of {sum(len(job.prompt) for job in jobs):,} tokens, "
        f"{sum(job.steps for job in jobs):,} written; {options.model}, {model.network.dtype}, "
        f"{torch.get_num_threads()} thread(s)\n"
    )
    print_table(("engine", "time", "ratio to `hf/`", "replies equal to `hf/`'s"), rows())


if __name__ == "__main__":
    main()
