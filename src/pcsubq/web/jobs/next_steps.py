"""What the user can do next with a click: add an outcome that would settle it, or leave a clash."""

from typing import Any

from pcsubq.api.ask import Answer
from pcsubq.api.editing import addition
from pcsubq.causal.engine.contradiction import Contradiction
from pcsubq.language.writer import join_names
from pcsubq.web.jobs.asking import in_the_editor
from pcsubq.web.jobs.events import for_page
from pcsubq.web.work import Work

MOST_OF_A_KIND = 12


def what_would_settle(work: Work, answer: Answer) -> dict[str, Any]:
    """Tests, experiments and knowledge. Each has `outcomes`, with the change that adds them."""
    found = answer.settling.to_dict()
    settling = found["settling"]

    def outcomes(study: dict[str, Any], *labels: str) -> list[dict[str, Any]]:
        labelled = zip(labels, study["outcomes"], strict=True)
        return [_outcome(work, label, outcome) for label, outcome in labelled]

    tests = [
        {"what": _test(**test), "outcomes": outcomes(test, "independent", "dependent")}
        for test in (found["would_settle"] or [])[:MOST_OF_A_KIND]
    ]
    experiments = [
        {
            "what": f"change {each['a']}, and watch {each['b']}",
            "outcomes": outcomes(each, "it responds", "it does not"),
        }
        for each in (settling["experiments"] or [])[:MOST_OF_A_KIND]
    ]
    facts = (_outcome(work, "true", each) for each in settling["knowledge"])
    knowledge = [
        {"what": fact["sentence"].removesuffix("."), "outcomes": [fact]}
        for fact in facts
        if fact["addition"] or fact["hidden_causes"] is False
    ]
    kinds = {"Test": tests, "Experiment": experiments, "Knowledge": knowledge}
    return {"summary": for_page(settling["summary"]), "kinds": kinds}


def ways_out(work: Work, clash: Contradiction) -> dict[str, Any]:
    """Each way has the sentences to switch off, with their spans unless they came as data."""
    found = clash.to_dict()
    ways = [
        {
            "sentences": [each["text"] for each in way["drop"]],
            "spans": in_the_editor(work, (each["span"] for each in way["drop"])),
            "verdict": way["verdict"],
        }
        for way in (found.get("ways_out") or [])[:MOST_OF_A_KIND]
    ]
    return {
        "ways": ways,
        "are_all": found.get("ways_out_complete") and len(ways) == len(found["ways_out"]),
        "shared_verdict": found.get("verdict_on_every_way_out"),
        "hidden_causes_would_fit": found.get("hidden_causes_would_fit"),
    }


def _test(x: str, y: str, given: list[str], **_: object) -> str:
    return f"{x} and {y}, given {join_names(given)}" if given else f"{x} and {y}"


def _outcome(work: Work, label: str, outcome: dict[str, Any]) -> dict[str, Any]:
    added = addition(work.text, outcome["sentence"], closed=work.closed, columns=work.columns)
    return outcome | {"label": label, "addition": added}
