"""The few sentences that rule something out, whatever else is said."""

from collections.abc import Sequence

from pcsubq.causal.engine.contradiction import Clash
from pcsubq.causal.engine.open.probing import solver_for
from pcsubq.causal.engine.sentences import Sentence, statements_of
from pcsubq.causal.graphs.graph import Pair
from pcsubq.causal.graphs.numbering import Goal, Numbering, Part, Tie


def fewest_reasons(
    numbering: Numbering,
    sentences: Sequence[Sentence],
    adjacent: Sequence[Pair] = (),
    goals: Sequence[Goal] = (),
) -> Clash:
    """Few of the sentences and inseparable pairs that leave no graph to meet the goals.

    Taken all together, they must leave none.
    """
    parts = [numbering.statements(sentence) for sentence in sentences]
    parts += [Part([], [Goal(Tie.INSEPARABLE, *numbering.edge(pair))]) for pair in adjacent]
    kept, minimal = solver_for(numbering, parts, goals).core(goals)
    count = len(sentences)
    return Clash(
        statements_of(sentences[part] for part in kept if part < count),
        tuple(adjacent[part - count] for part in kept if part >= count),
        minimal,
    )
