import re

from pcsubq import ask
from tests.strategies.helpers import premise_text
from tests.support.server import LoopbackServer

CHAIN = premise_text("AB BC")


def with_beliefs(believes, premise=CHAIN, hypothesis="B directly causes C."):
    def respond(prompt):
        first, second = re.search(r"1\. (\w+) causes (\w+)", prompt).groups()
        return f"Answer: {believes(first, second)}"

    with LoopbackServer(respond) as server:
        options = {"base_url": server.url, "strategy": "exact", "common_sense": True}
        return ask(premise, hypothesis, "server/m", **options)


def believing(*arrows):
    return lambda a, b: 1 if a + b in arrows else 2 if b + a in arrows else 0


def fates(answer):
    return {"".join(guess.pair): guess.fate.name for guess in answer.common_sense.guesses}


def test_what_follows_is_shown_apart_from_the_verdict():
    answer = with_beliefs(believing("AB"))
    assert fates(answer) == {"AB": "KEPT", "BC": "UNSURE"}
    assert (answer.verdict, answer.common_sense.findings.verdict) == ("sometimes", "always")
    assert answer.graph.directed == ()
    assert "On these assumptions:\n    Yes: B directly causes C." in str(answer)


def test_answers_that_change_with_the_order_are_dropped():
    answer = with_beliefs(lambda a, b: 1)
    assert set(fates(answer).values()) == {"INCONSISTENT"}
    assert answer.to_dict()["common_sense"]["verdict"] == "sometimes"


def test_answers_that_clash_are_all_dropped():
    assert fates(with_beliefs(believing("AB", "CB"))) == {"AB": "CLASHES", "CB": "CLASHES"}


def test_a_guess_gives_a_direction_and_never_an_edge():
    premise = "A correlates with B. B correlates with C."
    answer = with_beliefs(believing("AB", "BC", "AC"), premise, "A directly causes C.")
    assert fates(answer)["AC"] == "KEPT"
    assert answer.common_sense.findings.verdict == "sometimes"


def test_a_guess_does_not_rule_out_a_hidden_cause():
    findings = with_beliefs(
        believing("AB"), "A correlates with B.", "A causes B."
    ).common_sense.findings
    assert (findings.verdict, findings.verdict_without_hidden_causes) == ("sometimes", "always")
