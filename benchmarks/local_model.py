"""`hf/` beside a plain `transformers.generate` loop, on pc-subq's distinct prompts.

Both sides use the same weights and precision, and write the same number of tokens for each prompt:
the loop is told where our reply ended. Loading the weights is left out on both sides. Replies are
kept short so that the loop ends soon.

In bfloat16, rounding differs with the shape of a batch, and a reply can part from the loop's where
two tokens nearly tie. So a few prompts are run again in float32, where the replies must be equal.

    python -m benchmarks.local_model [--model REPO] [--premises N] [--max-reply-tokens N]
"""

import argparse
import asyncio
import os
from collections import defaultdict
from functools import partial
from time import perf_counter

import torch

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
CHECKED_PROMPTS = 3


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
    return list(requests.values())


async def ours(settings: ModelSettings, requests: list[Request]) -> tuple[float, list[Reply]]:
    async with connect(settings, concurrency=CONCURRENCY, cache=False) as session:
        await session.complete(Request("Say yes."))
        start = perf_counter()
        replies = await asyncio.gather(*map(session.complete, requests))
        return perf_counter() - start, replies


def plain(model: Loaded, request: Request, like: Reply) -> str:
    prompt = torch.tensor([model.encode(model.render(request.prompt))], device=model.network.device)
    steps = like.reply_tokens + (not like.cut_off)  # the token that ends a reply takes a step too
    written = model.network.generate(
        prompt, attention_mask=torch.ones_like(prompt), max_new_tokens=steps, do_sample=False
    )[0, prompt.shape[1] :].tolist()
    return model.decode([token for token in written if token not in model.end_tokens])


def compare(name: str, requests: list[Request], limit: int) -> tuple[str, ...]:
    fast, replies = asyncio.run(ours(ModelSettings(f"hf/{name}", max_reply_tokens=limit), requests))

    model = load(name, locate(name).fetch(), chosen_precision())
    plain(model, Request("Say yes."), Reply(""))
    slow, texts = timed(lambda: list(map(partial(plain, model), requests, replies)))

    equal = sum(text == reply.text for text, reply in zip(texts, replies, strict=True))
    if model.network.dtype == torch.float32 and equal < len(requests):
        raise SystemExit("In float32 the two sides should give the same replies.")
    job = (
        f"{len(requests)} prompts of {sum(reply.prompt_tokens for reply in replies):,} tokens, "
        f"{sum(reply.reply_tokens for reply in replies):,} written; "
        f"{name}, {str(model.network.dtype).removeprefix('torch.')}"
    )
    return job, duration(fast), duration(slow), ratio(slow, fast), f"{equal} of {len(requests)}"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--premises", type=int, default=3)
    parser.add_argument("--max-reply-tokens", type=int, default=48)
    options = parser.parse_args()

    requests = distinct_requests(options.premises)
    print_table(
        ("job", "`hf/`", "`generate` loop", "ratio", "equal replies"),
        [compare(options.model, requests, options.max_reply_tokens)],
    )

    os.environ["PCSUBQ_DTYPE"] = "float32"
    checked = sorted(requests, key=lambda request: len(request.prompt))[:CHECKED_PROMPTS]
    job, *_, equal = compare(options.model, checked, options.max_reply_tokens)
    print(f"Equal replies: {equal} ({job}).")


if __name__ == "__main__":
    main()
