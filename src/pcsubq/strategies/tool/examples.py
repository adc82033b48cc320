"""The texts, with their readings, that show a model how to read for `tool`."""

from pcsubq.answers.problem import Problem
from pcsubq.causal.statements import Claim, Dependence, Independence, Premise, Relation
from pcsubq.chains.options import Options
from pcsubq.chains.step import Values
from pcsubq.strategies.examples import Example
from pcsubq.strategies.inputs import inputs_of

_SETTING = "We followed ninety hives for two summers."
_BOTH = "Hives with more mites, and hives nearer to roads, gave less honey."
_APART = "One of these risks says nothing about the other."
_HIVES = Premise(
    ("mites", "roads", "honey"),
    (
        Dependence("mites", "honey", source=_BOTH),
        Dependence("roads", "honey", source=_BOTH),
        Independence("mites", "roads", source=_APART),
    ),
)

_FADES = "Pupils with tutoring get better grades, but not once homework is held fixed."
_ORDER = "The tutoring ended before any homework was set."
_SCHOOL = Premise(
    ("tutoring", "grades", "homework"),
    (
        Dependence("tutoring", "grades", source=_FADES),
        Independence("tutoring", "grades", ("homework",), source=_FADES),
        Claim(Relation.CAUSE, "homework", "tutoring", negated=True, source=_ORDER),
    ),
)


def examples_to_read(options: Options) -> list[Values]:
    hives = Problem.read(
        f"{_SETTING} {_BOTH} {_APART}",
        "Is the honey affected by roads?",
        stated=(_HIVES, Claim(Relation.CAUSE, "roads", "honey")),
    )
    school = Problem.read(
        f"{_FADES} {_ORDER}",
        "Tutoring has no direct effect on grades.",
        stated=(_SCHOOL, Claim(Relation.DIRECT_CAUSE, "tutoring", "grades", negated=True)),
    )
    in_template = Example("AB CB", Relation.COMMON_EFFECT, "AC")
    return [inputs_of(hives), inputs_of(school), in_template.inputs(options)]
