"""A hypothesis in any wording, as one causal claim."""

from collections.abc import Iterable, Sequence

from pcsubq.causal.statements import Claim
from pcsubq.language.doubts import advice, guards
from pcsubq.language.doubts.errors import Unclear, quoting
from pcsubq.language.grammar.clauses import parse
from pcsubq.language.meaning.references import Said
from pcsubq.language.meaning.statements import Interpreter
from pcsubq.language.names.known import KnownNames
from pcsubq.language.names.spelling import spell
from pcsubq.language.names.variables import Variables
from pcsubq.language.text.tokens import Tokenizer

# A hypothesis with one of these asks for something that is no relation in a graph.
_NOT_ASKABLE = (
    "earlier",
    "in_order",
    "uncaused",
    "inert",
    "mutual",
    "dependent",
    "independent",
    "unobserved",
)


def read_claim(text: str, names: Sequence[str], aliases: Iterable[tuple[str, str]]) -> Claim:
    with quoting(text):
        tokens, figures = Tokenizer(names).split(text)
        clauses = parse("HYPOTHESIS", tokens, figures, KnownNames(names).spans(tokens))
        if not clauses:
            said = spell(text.rstrip(".?")).core
            named = sum(spell(name).core <= said for name in names)
            raise Unclear(advice.why_not_a_hypothesis(tokens, named))
        clause = clauses[0]
        if len(clauses) > 1 or clause.has(*_NOT_ASKABLE, "either_way"):
            raise Unclear(advice.not_one_causal_claim())
        if clause.has("signed"):
            raise Unclear(
                'a causal graph does not tell the sign or size of an effect. Ask "Does A cause B?"'
            )
        variables = Variables(names, aliases)
        for mention in clause.mentions:
            if mention.gloss:
                guards.check_name(mention._replace(quoted=True), text, is_settled=True)
        interpreter = Interpreter(variables)
        if len(names) == 2:
            interpreter.discourse.remember(Said(tuple(names)))  # "Do they have a common cause?"
        interpreter.read(clause, 1, text)
        claim, *others = interpreter.statements
        if others and clause.z:
            raise Unclear(f"it names a third variable, but {advice.not_one_causal_claim()}")
        if others or not isinstance(claim, Claim):
            raise Unclear(advice.not_one_causal_claim())
        return claim
