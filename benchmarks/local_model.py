"""`hf/` beside a plain `transformers.generate` loop, on pc-subq's distinct prompts.

Both sides use the same weights and precision, and write the same number of tokens for each prompt:
the loop is told where our reply ended. Loading the weights is left out on both sides.

    python -m benchmarks.local_model [--model REPO] [--premises N] [--hypotheses N]

With PCSUBQ_DTYPE=float32 the replies must also be equal. In bfloat16, rounding differs with the
shape of a batch, and a reply can part from the loop's where two tokens nearly tie.
"""

import argparse
import asyncio
from collections import defaultdict
from time import perf_counter

import torch

from benchmarks.timing import duration, print_table, ratio, timed
from pcsubq.benchmark.datasets import open_dataset
from pcsubq.models.connect import connect
from pcsubq.models.local.loading import Loaded, load
from pcsubq.models.local.model import chosen_precision
from pcsubq.models.local.weights import locate
from pcsubq.models.protocol import ModelSettings, Reply, Request
from pcsubq.strategies.registry import get_strategy

CONCURRENCY = 32


def distinct_requests(premises: int, hypotheses: int) -> list[Request]:
    """What a flawless model would be asked on the first premises of the `sample` dataset."""
    rows = defaultdict(list)
    for row in open_dataset("sample"):
        rows[row.premise].append(row)
    strategy = get_strategy("pc-subq")
    requests = {
        exchange.request.prompt: exchange.request
        for group in list(rows.values())[:premises]
        for row in group[:hypotheses]
        for exchange in strategy.rehearse(row.problem())
    }
    return list(requests.values())


async def ours(settings: ModelSettings, requests: list[Request]) -> tuple[float, list[Reply]]:
    async with connect(settings, concurrency=CONCURRENCY, cache=False) as session:
        await session.complete(Request("Say yes."))
        start = perf_counter()
        replies = await asyncio.gather(*map(session.complete, requests))
        return perf_counter() - start, replies


def plain(model: Loaded, request: Request, tokens: int) -> str:
    prompt = torch.tensor([model.encode(model.render(request.prompt))], device=model.network.device)
    written = model.network.generate(
        prompt, attention_mask=torch.ones_like(prompt), max_new_tokens=tokens, do_sample=False
    )
    return model.decode(written[0, prompt.shape[1] :].tolist())


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--premises", type=int, default=3)
    parser.add_argument("--hypotheses", type=int, default=3, help="for each premise")
    parser.add_argument("--max-reply-tokens", type=int, default=96)
    options = parser.parse_args()

    requests = distinct_requests(options.premises, options.hypotheses)
    settings = ModelSettings(f"hf/{options.model}", max_reply_tokens=options.max_reply_tokens)
    fast, replies = asyncio.run(ours(settings, requests))

    model = load(options.model, locate(options.model).fetch(), chosen_precision())
    plain(model, Request("Say yes."), 4)
    pairs = list(zip(requests, replies, strict=True))
    slow, texts = timed(
        lambda: [plain(model, request, max(1, reply.reply_tokens)) for request, reply in pairs]
    )
    equal = sum(
        text == reply.text or not reply.text for text, reply in zip(texts, replies, strict=True)
    )

    job = (
        f"{len(requests)} prompts of {sum(reply.prompt_tokens for reply in replies):,} tokens, "
        f"{sum(reply.reply_tokens for reply in replies):,} written; "
        f"{options.model}, {str(model.network.dtype).removeprefix('torch.')}"
    )
    print_table(
        ("job", "`hf/`", "`generate` loop", "ratio", "equal replies"),
        [(job, duration(fast), duration(slow), ratio(slow, fast), f"{equal} of {len(requests)}")],
    )
    if model.network.dtype == torch.float32 and equal < len(requests):
        raise SystemExit("In float32 the two sides should give the same replies.")


if __name__ == "__main__":
    main()
