"""What prompts tell a model about the relations, so that no two strategies define them apart."""

from pcsubq.causal.statements import Claim
from pcsubq.language.relations import MEANINGS
from pcsubq.strategies.forms import heading

DEFINITIONS = "\n".join(
    f"{heading(Claim(relation, 'p', 'q'))}: {meaning.format(a='p', b='q')}."
    for relation, meaning in MEANINGS.items()
)
