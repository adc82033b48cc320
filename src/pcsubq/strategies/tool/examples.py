"""The texts, with their readings, that show a model how to read for `tool`."""

from pcsubq.answers.problem import Problem
from pcsubq.causal.assumptions import Assumptions
from pcsubq.causal.statements import (
    Claim,
    Dependence,
    Independence,
    Link,
    Premise,
    Randomised,
    Relation,
)
from pcsubq.chains.form import Values
from pcsubq.chains.options import Options
from pcsubq.strategies.examples import Example
from pcsubq.strategies.inputs import inputs_of

_SETTING = "We followed ninety hives for two summers."
_BOTH = "Hives with more mites, and hives nearer to roads, gave less honey."
_APART = "One of these risks says nothing about the other."
_ALLOWED = "There may be confounders that we missed."
_HIVES = Premise(
    ("mites", "roads", "honey"),
    (
        Dependence("mites", "honey", source=_BOTH),
        Dependence("roads", "honey", source=_BOTH),
        Independence("mites", "roads", source=_APART),
    ),
    assumptions=Assumptions(hidden_causes=True),
)

_TRIAL = "Tutoring was given to pupils by lottery."
_FADES = "Pupils with tutoring get better grades, but not once homework is held fixed."
_ORDER = "The grades were awarded after all homework was in."
_UNSEEN = "Sleep was not measured."
_SHARED = "Something unknown acts on both sleep and grades."
_SCHOOL = Premise(
    ("tutoring", "grades", "homework", "sleep"),
    (
        Randomised("tutoring", source=_TRIAL),
        Dependence("tutoring", "grades", source=_FADES),
        Independence("tutoring", "grades", ("homework",), source=_FADES),
        Claim(Relation.CAUSE, "grades", "homework", negated=True, source=_ORDER),
        Link("sleep", "grades", source=_SHARED),
    ),
    assumptions=Assumptions(hidden_causes=True),
    unobserved=("sleep",),
)


def examples_to_read(options: Options) -> list[Values]:
    hives = Problem.read(
        f"{_SETTING} {_BOTH} {_APART} {_ALLOWED}",
        "Is the honey affected by roads?",
        stated=(_HIVES, Claim(Relation.CAUSE, "roads", "honey")),
    )
    school = Problem.read(
        f"{_TRIAL} {_FADES} {_ORDER} {_UNSEEN} {_SHARED}",
        "Tutoring has no direct effect on grades.",
        stated=(_SCHOOL, Claim(Relation.DIRECT_CAUSE, "tutoring", "grades", negated=True)),
    )
    # Read from its text, so that each statement is quoted in the text's own words.
    written = Example("AB CB", Relation.COMMON_EFFECT, "AC").inputs(options)
    in_template = Problem.read(written["premise"].text, written["hypothesis"].text)
    return [inputs_of(hives), inputs_of(school), inputs_of(in_template)]
