"""What causes what? Exact verdicts from statements about correlation and independence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from pcsubq.api.ask import Answer as Answer
    from pcsubq.api.ask import ask as ask
    from pcsubq.api.audit import audit as audit
    from pcsubq.api.discover import TableAnswer as TableAnswer
    from pcsubq.api.discover import discover as discover
    from pcsubq.api.evaluate import estimate as estimate
    from pcsubq.api.evaluate import evaluate as evaluate
    from pcsubq.api.generate import generate as generate
    from pcsubq.api.generate import premise_from_dag as premise_from_dag
    from pcsubq.api.prompts import prompts as prompts
    from pcsubq.api.question import amend as amend
    from pcsubq.api.regrade import regrade as regrade
    from pcsubq.api.report import Report as Report
    from pcsubq.api.report import report as report
    from pcsubq.api.run import Run as Run
    from pcsubq.api.run import RunFailed as RunFailed
    from pcsubq.causal.assumptions import Assumptions as Assumptions
    from pcsubq.causal.graphs.graph import Graph as Graph
    from pcsubq.causal.graphs.graph import GraphKind as GraphKind
    from pcsubq.causal.graphs.graph import Mark as Mark
    from pcsubq.causal.graphs.graph import MarkedEdge as MarkedEdge
    from pcsubq.causal.graphs.graph import Marks as Marks
    from pcsubq.causal.questions import Adjustment as Adjustment
    from pcsubq.causal.questions import Implications as Implications
    from pcsubq.causal.statements import Claim as Claim
    from pcsubq.causal.statements import Dependence as Dependence
    from pcsubq.causal.statements import Independence as Independence
    from pcsubq.causal.statements import Link as Link
    from pcsubq.causal.statements import PagEdge as PagEdge
    from pcsubq.causal.statements import Premise as Premise
    from pcsubq.causal.statements import Randomised as Randomised
    from pcsubq.causal.statements import Relation as Relation
    from pcsubq.causal.statements import Verdict as Verdict
    from pcsubq.chains.chain import Chain as Chain
    from pcsubq.chains.form import Form as Form
    from pcsubq.chains.options import Options as Options
    from pcsubq.chains.step import Given as Given
    from pcsubq.chains.step import Step as Step
    from pcsubq.errors import InputError as InputError
    from pcsubq.errors import LimitError as LimitError
    from pcsubq.errors import ModelError as ModelError
    from pcsubq.evaluation.training.reward import partial_reward as partial_reward
    from pcsubq.evaluation.training.reward import reward as reward
    from pcsubq.language.doubts.doubt import Doubt as Doubt
    from pcsubq.language.doubts.doubt import Unreadable as Unreadable
    from pcsubq.models.connect import connect as connect
    from pcsubq.models.protocol import ModelSettings as ModelSettings
    from pcsubq.views.graph.exports import from_networkx as from_networkx
    from pcsubq.views.graph.exports import to_dagitty as to_dagitty
    from pcsubq.views.graph.exports import to_dot as to_dot
    from pcsubq.views.graph.exports import to_mermaid as to_mermaid
    from pcsubq.views.graph.exports import to_networkx as to_networkx
    from pcsubq.views.graph.picture import to_svg as to_svg
    from pcsubq.views.graph.picture import to_svgs as to_svgs
    from pcsubq.views.graph.tikz import to_tikz as to_tikz

# Each name is imported when it is first used, so that the command starts quickly.
_EXPORTS = {
    "api.ask": ("Answer", "ask"),
    "api.audit": ("audit",),
    "api.discover": ("TableAnswer", "discover"),
    "api.evaluate": ("estimate", "evaluate"),
    "api.generate": ("generate", "premise_from_dag"),
    "api.prompts": ("prompts",),
    "api.question": ("amend",),
    "api.regrade": ("regrade",),
    "api.report": ("Report", "report"),
    "api.run": ("Run", "RunFailed"),
    "causal.assumptions": ("Assumptions",),
    "causal.graphs.graph": ("Graph", "GraphKind", "Mark", "MarkedEdge", "Marks"),
    "causal.questions": ("Adjustment", "Implications"),
    "causal.statements": (
        "Claim",
        "Dependence",
        "Independence",
        "Link",
        "PagEdge",
        "Premise",
        "Randomised",
        "Relation",
        "Verdict",
    ),
    "errors": ("InputError", "LimitError", "ModelError"),
    "language.doubts.doubt": ("Doubt", "Unreadable"),
    "models.connect": ("connect",),
    "models.protocol": ("ModelSettings",),
    "chains.chain": ("Chain",),
    "chains.options": ("Options",),
    "evaluation.training.reward": ("partial_reward", "reward"),
    "chains.form": ("Form",),
    "chains.step": ("Given", "Step"),
    "views.graph.exports": ("from_networkx", "to_dagitty", "to_dot", "to_mermaid", "to_networkx"),
    "views.graph.picture": ("to_svg", "to_svgs"),
    "views.graph.tikz": ("to_tikz",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'pcsubq' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"pcsubq.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
