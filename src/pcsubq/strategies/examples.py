"""The problems that demonstrations narrate, each given as the DAG behind it."""

from dataclasses import dataclass, replace
from string import ascii_uppercase

from pcsubq.answers.problem import Problem
from pcsubq.causal.graphs.graph import Graph
from pcsubq.causal.graphs.oracle import premise_of
from pcsubq.causal.statements import Claim, Relation
from pcsubq.chains.options import Options
from pcsubq.chains.step import Given
from pcsubq.language.writer import write_claim, write_premise
from pcsubq.strategies.inputs import Wording, inputs_of

_RENAMED = str.maketrans(ascii_uppercase, ascii_uppercase[::-1])


@dataclass(frozen=True)
class Example:
    """`Example("AC BC", Relation.CAUSE, "AB")` asks of A → C ← B whether A causes B."""

    arrows: str  # a letter on its own is a variable with no edge
    relation: Relation = Relation.DIRECT_CAUSE
    pair: str = "AB"
    known: str = ""  # arrows that the premise states outright

    def inputs(self, options: Options) -> dict[str, Given]:
        names = _RENAMED if options.rename else {}
        wording: Wording = "v2" if options.paraphrase else "v1"
        variables = "".join(sorted(set(self.arrows) - {" "})).translate(names)
        arrows = [_ends(word) for word in self.arrows.translate(names).split() if word[1:]]
        dag = Graph(tuple(variables), tuple(arrows))
        known = [
            Claim(Relation.DIRECT_CAUSE, *_ends(w)) for w in self.known.translate(names).split()
        ]
        # Past four variables, every independence would make a demonstration too long to learn from.
        facts = premise_of(dag, every_independence=len(variables) <= 4)
        premise = replace(facts, statements=(*facts.statements, *known))
        claim = Claim(self.relation, *_ends(self.pair.translate(names)))
        problem = Problem.read(
            write_premise(premise), write_claim(claim, wording), stated=(premise, claim)
        )
        return inputs_of(problem, wording)


def _ends(word: str) -> tuple[str, str]:
    return word[0], word[1]
