"""What would settle a question: a test, an experiment or a piece of knowledge."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pcsubq.answers.exact import within_limits
from pcsubq.answers.headline import IN_PLAIN_WORDS
from pcsubq.answers.problem import AnalysedPremise, verdict_in_time
from pcsubq.causal.next_questions.found import Found
from pcsubq.causal.next_questions.settling import (
    Experiment,
    SettlingTest,
    settling_experiments,
    settling_tests,
    verdict_if,
)
from pcsubq.causal.questions import Question
from pcsubq.causal.refusals import Reason, Refusal
from pcsubq.causal.statements import Claim, Dependence, Independence, Link, Relation, Verdict
from pcsubq.errors import LimitError
from pcsubq.language.writer import (
    HIDDEN_CAUSES,
    join_names,
    write_claim,
    write_order,
    write_statement,
)

_THEN = IN_PLAIN_WORDS | {Verdict.SOMETIMES: "still open"}


class Outcome(NamedTuple):
    """A `sentence` to add to the premise, and the `verdict` that then follows."""

    sentence: str
    verdict: Verdict

    def to_dict(self) -> dict[str, Any]:
        return {"sentence": self.sentence, "verdict": self.verdict.value}


@dataclass(frozen=True)
class Settling:
    """All that would settle a question, each kind with the most telling first.

    Attributes:
        tests: Tests of independence, as in `Answer.would_settle`.
        experiments: Each changes `a`, and has the verdict `if_causes` b and `if_not`.
        knowledge: Facts that would settle it, each with its `sentence` and `verdict`.
        complete: False if there are, or may be, more tests or experiments than are listed.
        summary: The finding in plain words.
    """

    verdict: Verdict | None
    found_tests: Found[SettlingTest] = field(default_factory=lambda: Found([]))
    found_experiments: Found[Experiment] = field(default_factory=lambda: Found([]))
    knowledge: list[Outcome] = field(default_factory=list)

    @property
    def tests(self) -> list[SettlingTest]:
        """Raises `LimitError` if the search passed a limit before it found any."""
        return self.found_tests.known()

    @property
    def experiments(self) -> list[Experiment]:
        """Raises `LimitError` if the search passed a limit before it found any."""
        return self.found_experiments.known()

    @property
    def complete(self) -> bool:
        return self.found_tests.complete and self.found_experiments.complete

    @property
    def summary(self) -> str:
        if self.verdict is not Verdict.SOMETIMES:
            return "It is settled already." if self.verdict else "There is no verdict to settle."
        return " ".join(self._sentences())

    def _sentences(self) -> Iterator[str]:
        tests, experiments = self.found_tests, self.found_experiments
        if tests.items:
            best = tests.items[0]
            yield f"One test {_would(best.if_independent, best.if_dependent)}."
            yield from ["The search for more passed a limit."] * bool(tests.limit)
            return
        yield _unfinished("a test", tests.limit) if tests.limit else "No single test can settle it."
        if experiments.items:
            first = experiments.items[0]
            yield f"An experiment {_would(first.if_causes, first.if_not)}."
        elif experiments.limit:
            yield _unfinished("an experiment", experiments.limit)
        else:
            yield f"No single experiment can{', but knowledge would' * bool(self.knowledge)}."

    def lines(self) -> dict[str, list[str]]:
        """Each kind that has any, as lines under a title."""
        lines = {
            "Tests of independence": list(map(_describe_test, self.found_tests.items)),
            "Experiments": list(map(_describe_experiment, self.found_experiments.items)),
            "Knowledge": [f'"{said}" Then {_THEN[verdict]}.' for said, verdict in self.knowledge],
        }
        return {title: listed for title, listed in lines.items() if listed}

    def to_dict(self) -> dict[str, Any]:
        tests, experiments = (
            within_limits(lambda: list(map(_test_to_dict, self.tests))),
            within_limits(lambda: list(map(_experiment_to_dict, self.experiments))),
        )
        knowledge = [
            each.to_dict()
            | {"hidden_causes": False if each.sentence == HIDDEN_CAUSES[False] else None}
            for each in self.knowledge
        ]
        return {
            "would_settle": tests,
            "settling": {
                "summary": self.summary,
                "complete": self.complete,
                "experiments": experiments,
                "knowledge": knowledge,
            },
        }


def settle(analysed: AnalysedPremise, question: Question) -> Settling:
    """What would settle a question on which the graphs that fit disagree."""
    fits = analysed.fits
    verdict = fits.verdict(question)
    if verdict is not Verdict.SOMETIMES:
        return Settling(verdict)
    return Settling(
        verdict,
        settling_tests(fits, question),
        settling_experiments(fits, question),
        [each for each in _knowledge(analysed, question) if each.verdict is not Verdict.SOMETIMES],
    )


def _knowledge(analysed: AnalysedPremise, question: Question) -> Iterator[Outcome]:
    """What people may know with no study: an order in time, or that a confounder is absent."""
    if analysed.hidden_causes and not isinstance(question, Link):
        without = within_limits(lambda: analysed.fits_if(hidden_causes=False))
        if verdict := verdict_in_time(without, question):
            yield Outcome(HIDDEN_CAUSES[False], verdict)
    a, b = question.names[:2]
    facts = {
        write_order(first, second): Claim(Relation.CAUSE, second, first, negated=True)
        for first, second in ((a, b), (b, a))
        # What is known not to cause the other may have been said to come after it.
        if verdict_in_time(analysed.fits, Claim(Relation.CAUSE, first, second)) is not Verdict.NEVER
    }
    if not (isinstance(question, Claim) and question.relation is Relation.COMMON_CAUSE):
        unconfounded = Claim(Relation.COMMON_CAUSE, a, b, negated=True)
        facts[write_claim(unconfounded)] = unconfounded
    for sentence, fact in facts.items():
        with suppress(LimitError):
            if verdict := verdict_if(analysed.fits, question, fact):
                yield Outcome(sentence, verdict)


def _would(*verdicts: Verdict) -> str:
    if Verdict.SOMETIMES in verdicts:
        return "could settle it, if it comes out the right way"
    return "would settle it, whatever its outcome"


def _unfinished(what: str, limit: LimitError) -> str:
    if isinstance(limit, Refusal) and limit.reason is Reason.TOO_MANY_TESTS:
        return str(limit)
    return f"The search for {what} that would settle it passed a limit, so there may be one."


def _describe_test(test: SettlingTest) -> str:
    given = f", given {join_names(test.given)}" if test.given else ""
    independent, dependent = _THEN[test.if_independent], _THEN[test.if_dependent]
    return f"{test.x} and {test.y}{given}: {independent} if independent, {dependent} if not."


def _describe_experiment(experiment: Experiment) -> str:
    a, b = experiment.a, experiment.b
    causes, does_not = _THEN[experiment.if_causes], _THEN[experiment.if_not]
    return f"Change {a} and watch {b}: {causes} if it responds, {does_not} if not."


def _test_to_dict(test: SettlingTest) -> dict[str, Any]:
    outcomes = (
        Outcome(write_statement(Independence(test.x, test.y, test.given)), test.if_independent),
        Outcome(write_statement(Dependence(test.x, test.y, test.given)), test.if_dependent),
    )
    return {
        "x": test.x,
        "y": test.y,
        "given": list(test.given),
        "if_independent": test.if_independent.value,
        "if_dependent": test.if_dependent.value,
        "outcomes": [each.to_dict() for each in outcomes],
    }


def _experiment_to_dict(experiment: Experiment) -> dict[str, Any]:
    a, b = experiment.a, experiment.b
    outcomes = (
        Outcome(write_claim(Claim(Relation.CAUSE, a, b)), experiment.if_causes),
        Outcome(write_claim(Claim(Relation.CAUSE, a, b, negated=True)), experiment.if_not),
    )
    return {
        "a": a,
        "b": b,
        "if_causes": experiment.if_causes.value,
        "if_not": experiment.if_not.value,
        "outcomes": [each.to_dict() for each in outcomes],
    }
