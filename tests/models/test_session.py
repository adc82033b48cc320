"""Each request is paid for once, within the budget and the provider's rate."""

import asyncio
import gc
import sys
import time
from dataclasses import replace
from threading import Barrier, Lock

import pytest

from pcsubq.errors import InputError
from pcsubq.models import errors
from pcsubq.models.caller import Caller
from pcsubq.models.connect import Budget, Session, Usage, connect
from pcsubq.models.protocol import ModelSettings, Reply, Request
from pcsubq.models.store import ReplyStore, cache_path
from pcsubq.models.throttle import PAUSES
from tests.models.calls import ask, ask_all, in_order, served
from tests.support.server import LoopbackServer, Response

pytestmark = pytest.mark.usefixtures("quick_retries")
HOSTED = ModelSettings("openai/m")


def numbers(count):
    return [str(number) for number in range(count)]


@pytest.fixture
def store(tmp_path):
    with ReplyStore(tmp_path / "replies.sqlite") as opened:
        yield opened


def test_identical_requests_are_asked_once_with_the_cache_off():
    async def work(settings):
        async with connect(settings, cache=False) as session:
            together = await asyncio.gather(*(session.complete(Request("a")) for _ in range(5)))
            return [*together, await session.complete(Request("a"))], session.usage

    with LoopbackServer(str.upper) as server:
        replies, usage = asyncio.run(work(served(server)))
    assert len(set(replies)) == 1 and replies[0].text == "A"
    assert (server.count, usage.calls, usage.reused) == (1, 1, 5)
    assert not cache_path().exists()


def test_the_cache_key_holds_all_that_changes_a_reply(hosted):
    calls = [
        (HOSTED, Request("a")),
        (HOSTED, Request("b")),
        (HOSTED, Request("a", sample=1)),
        (HOSTED, Request("a", schema={"type": "object"})),
        (replace(HOSTED, name="openai/other"), Request("a")),
        (replace(HOSTED, name="openrouter/m"), Request("a")),
        (replace(HOSTED, temperature=0.5), Request("a")),
        (replace(HOSTED, reasoning_effort="low"), Request("a")),
        (replace(HOSTED, seed=1), Request("a")),
    ]
    for settings, request in calls * 2:
        assert ask(settings, request).text == "Answer: 1"
    assert len(hosted.requests) == len(calls)
    ask(*calls[0], cache=False)
    assert len(hosted.requests) == len(calls) + 1


def test_keys_are_the_same_in_every_release(hosted):
    assert ask(HOSTED, "a").key == "d78b237a38a3fec458cbc725549cf9d9-0"


def test_a_cached_reply_joins_the_run_unpaid(hosted, store):
    ask(HOSTED, "a")
    reply = ask(HOSTED, "a", store=store)
    assert store.exchange(reply.key) == ("a", reply)
    assert store.paid() == Usage(reused=1)


@pytest.mark.parametrize("name", ["server/m", "ollama/m"])
def test_a_servers_replies_stay_in_their_run(name, store):
    with LoopbackServer(str) as server:
        for options in ({}, {}, {"store": store}, {"store": store}):
            ask(served(server, name), **options)
    assert server.count == 3


def test_reply_limits(store):
    def respond(request):  # a whole reply has 51 tokens
        limit = request.body.get("max_tokens", 1000)
        if limit < 51:
            return Response("x" * (4 * limit - 1), finish_reason="length")
        return "x" * 200

    with LoopbackServer(respond, whole_request=True) as server:
        seen = []
        for limit in (20, 20, 10, 30, 100, 60, None, 40, 100):
            reply = ask(served(server, max_reply_tokens=limit), store=store)
            seen.append((server.count, reply.cut_off))
    counts, cut_off = zip(*seen, strict=True)
    assert counts == (1, 1, 1, 2, 3, 3, 3, 4, 4)
    assert cut_off == (True, True, True, True, False, False, False, True, False)
    assert store.paid().calls == 4


def test_a_failure_is_not_remembered(store):
    with LoopbackServer(in_order(Response(finish_reason="content_filter"), "fine")) as server:
        assert type(ask(served(server), store=store)) is errors.ContentFiltered
        assert ask(served(server), store=store).text == "fine"
    assert store.paid().calls == 2  # the filtered call was billed


def test_concurrency_is_reached_and_not_passed():
    together = Barrier(64, timeout=60)
    with LoopbackServer(lambda _: str(together.wait())) as server:
        _, usage = ask_all(served(server), numbers(128), concurrency=64)
    assert (server.most_at_once, usage.calls) == (64, 128)


def test_a_budget_of_calls_is_exact_and_spans_resumes(store):
    with LoopbackServer(str) as server:
        for most in (5, 5, 12):
            budget = Budget(max_calls=most)
            results, _ = ask_all(served(server), numbers(20), store=store, budget=budget)
            kinds = [type(result) for result in results]
            assert kinds == [Reply] * most + [errors.BudgetSpent] * (20 - most)
            assert server.count == store.paid().calls == most


def test_a_budget_of_tokens(store):
    with LoopbackServer(str) as server:  # two tokens a call
        budget = Budget(max_total_tokens=9)
        results, _ = ask_all(served(server), numbers(9), store=store, budget=budget, concurrency=1)
    assert store.paid().total_tokens == 10 and "max_total_tokens=" in str(results[-1])


def test_calls_in_flight_are_kept_when_an_error_ends_the_session(store):
    async def work(settings):
        session = connect(settings, store=store, budget=Budget(max_calls=3))
        async with session as model, asyncio.TaskGroup() as group:
            for prompt in numbers(6):
                group.create_task(model.complete(Request(prompt)))

    with LoopbackServer(lambda _: Response(delay=0.05)) as server, pytest.raises(ExceptionGroup):
        asyncio.run(work(served(server)))
    assert store.paid().calls == server.count == 3


def test_cancelling_does_not_wait_for_replies():
    async def call(settings):
        async with connect(settings) as session:
            await session.complete(Request("a"))

    async def work(server):
        task = asyncio.create_task(call(served(server)))
        while not server.count:
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task], timeout=30)
        return task.cancelled(), len(asyncio.all_tasks())

    with LoopbackServer(lambda _: Response(delay=600)) as server:
        assert asyncio.run(work(server)) == (True, 1)


def test_one_refusal_pauses_every_caller():
    refusal = Response(status=429, headers={"Retry-After": "0.3"})
    with LoopbackServer(in_order(refusal, Response(delay=0.15))) as server:
        _, usage = ask_all(served(server), numbers(4), concurrency=2)
    first, _, *later = [request.time for request in server.requests]
    assert usage.calls == 4 and min(later) >= first + 0.3


def test_the_run_settles_under_a_limit():
    one_at_a_time = Lock()

    def respond(prompt):
        if not one_at_a_time.acquire(blocking=False):
            return Response(status=429)
        time.sleep(0.005)
        one_at_a_time.release()
        return prompt

    with LoopbackServer(respond) as server:
        replies, _ = ask_all(served(server), numbers(40), concurrency=16)
    assert [reply.text for reply in replies] == numbers(40)
    assert server.count < 4 * 40


def test_an_endless_rate_limit_ends_the_run():
    with LoopbackServer(lambda _: Response(status=429)) as server:
        results, usage = ask_all(served(server), numbers(100), concurrency=4)
    assert {type(result) for result in results} == {errors.RateLimited}
    assert usage.calls == 0 and server.count <= 4 * (PAUSES + 1)


def test_a_server_that_fails_every_call_ends_the_run():
    with LoopbackServer(lambda _: Response(status=500)) as server:
        results, _ = ask_all(served(server), numbers(500), concurrency=2)
    assert results[-1].fatal and "in a row" in str(results[-1])
    assert server.count < 100


def test_a_dead_server():
    async def work(server):
        async with connect(served(server)) as session:
            first = await session.complete(Request("a"))
            server.close()
            with pytest.raises(errors.ServerUnreachable, match="Can't connect"):
                await session.complete(Request("b"))
            assert await session.complete(Request("a")) == first

    with LoopbackServer(str) as server:
        asyncio.run(work(server))


def test_bad_input():
    with pytest.raises(InputError, match="concurrency"):
        ask(ModelSettings("ollama/m"), concurrency=0)
    with LoopbackServer(str) as server:
        assert isinstance(ask(served(server), "caf\udce9"), InputError)


def test_memory_does_not_grow_with_calls():
    class Echo:
        async def complete(self, request):
            return Reply(request.prompt)

    async def blocks_after(session, prompts):
        for prompt in prompts:
            await session.complete(Request(prompt))
        gc.collect()
        return sys.getallocatedblocks()

    async def work(store):
        session = Session(
            Caller(Echo(), 8, Budget(), Usage()), {}, ModelSettings("server/m"), store, None
        )
        return [await blocks_after(session, map(str, range(count))) for count in (500, 5000)]

    with ReplyStore(None) as store:
        few, many = asyncio.run(work(store))
    assert many - few < 1000
