import asyncio
from html.parser import HTMLParser

import pytest

import pcsubq
from pcsubq import Claim, Dependence, Independence, Premise, Relation
from tests.strategies.helpers import premise_text
from tests.support.flawless import flawless_reply
from tests.support.server import LoopbackServer

COLLIDER = premise_text("AC BC")


def collider_of(a, b, effect):
    statements = Independence(a, b), Dependence(a, effect), Dependence(b, effect)
    return Premise((a, b, effect), statements, closed=False)


def test_every_public_name_resolves():
    assert all(getattr(pcsubq, name).__name__ == name for name in pcsubq.__all__)
    with pytest.raises(AttributeError):
        _ = pcsubq.nothing


def test_typed_objects_and_text_mix():
    claim = Claim(Relation.DIRECT_CAUSE, "A", "C")
    for premise in (COLLIDER, collider_of("A", "B", "C")):
        for hypothesis in (claim, "A directly causes C."):
            assert pcsubq.ask(premise, hypothesis, hidden_causes=False).verdict == "always"


@pytest.mark.parametrize(
    ("premise", "hypothesis", "cause"),
    [
        (42, None, "must be text or statements"),
        (COLLIDER, Claim(Relation.CAUSE, "A", "Z"), "Z"),
        (COLLIDER, Claim(Relation.CAUSE, "A", "A"), "A"),
        (Premise(("A",), (Dependence("A", "B"),), closed=False), None, "B"),
    ],
)
def test_bad_objects_raise_input_error(premise, hypothesis, cause):
    with pytest.raises(pcsubq.InputError, match=cause):
        pcsubq.ask(premise, hypothesis)


def test_sometimes_comes_with_a_graph_for_and_one_against():
    evidence = pcsubq.ask(premise_text("AB BC"), "A causes C.").to_dict()["evidence"]
    assert evidence["holds_in"]["directed"] == [["A", "B"], ["B", "C"]]
    assert ["B", "A"] in evidence["fails_in"]["directed"]


def test_a_model_is_asked_from_inside_a_running_event_loop():
    async def as_in_a_notebook(url):
        return pcsubq.ask(
            COLLIDER, "A causes C.", "server/m", base_url=url, strategy="pc-subq-plus"
        )

    with LoopbackServer(flawless_reply) as server:
        answer = asyncio.run(as_in_a_notebook(server.url))
    assert (answer.verdict, answer.model_verdict, len(answer.steps)) == ("always", "always", 4)


def test_html_shows_hostile_names_as_text():
    name = "<img src=x onerror=alert(1)>"
    answer = pcsubq.ask(collider_of(name, "b", "c"), Claim(Relation.CAUSE, name, "c"))
    tags, text = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = text.append
    parser.feed(answer._repr_html_())
    assert "svg" in tags
    assert "img" not in tags
    assert name in "".join(text)
