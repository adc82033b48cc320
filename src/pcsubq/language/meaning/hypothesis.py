"""A hypothesis or another question: one clause about the premise's variables."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from pcsubq.causal.questions import Adjustment, Implications, Question
from pcsubq.causal.statements import Claim, Relation
from pcsubq.language.doubts.doubt import Cause, Unclear, quote
from pcsubq.language.grammar.clauses import Adjusting, Association, Drawing, Effect, Implying, Sign
from pcsubq.language.grammar.scanners import KnownNames
from pcsubq.language.meaning.associations import Associations
from pcsubq.language.meaning.drawings import Drawings
from pcsubq.language.meaning.effects import SIGNED, effects_of
from pcsubq.language.meaning.layout import parse
from pcsubq.language.meaning.predications import sayings
from pcsubq.language.meaning.references import Discourse, Pair
from pcsubq.language.meaning.settings import Settings
from pcsubq.language.names.checks import NameChecks
from pcsubq.language.names.variables import Variables
from pcsubq.language.text.sentences import Sentence
from pcsubq.language.writer import write_claim, write_effect, write_name, write_question

_ONE_RELATION = "A hypothesis is one causal relation between two variables."


def question_in(
    text: str, names: Sequence[str], aliases: Sequence[Pair], lowering: Collection[Pair]
) -> Question:
    """Raises `Unclear`. `lowering` has the effects that the premise says are lowering ones."""
    variables = Variables(names, aliases)
    sentence = parse(Sentence(text, (0, len(text))), KnownNames(variables.names), "QUESTION")
    if sentence.unclear or not sentence.clauses or sentence.figures:
        raise sentence.unclear or Unclear(Cause.NOT_ONE_QUESTION, _ONE_RELATION)
    if denial := re.match(r"(?i)does (not) (\w+ing\b)", text):
        reason = f"{quote(f'not {denial[2]}')} may be what it asks about."
        raise Unclear(Cause.UNCLEAR_DENIAL, reason, text.replace(f"{denial[1]} ", "", 1))
    NameChecks(variables).check(sentence.clauses, text)
    (clause,) = sentence.clauses
    discourse, settings = Discourse(variables), Settings()
    found: Sequence[object] = ()
    match clause:
        case Adjusting():
            return _adjustment(clause, discourse)
        case Implying():
            return Implications()
        case Drawing():
            found = list(Drawings(discourse, settings).statements(clause, sentence))
        case Association():
            associations = Associations(discourse, settings.level)
            found = [
                statement
                for said in sayings(clause, discourse, variables.names)
                for statement in associations.statements(said, ())
            ]
        case Effect() if not clause.sole:
            found = [
                claim
                for said in sayings(clause, discourse, variables.names)
                for claim in effects_of(said, discourse)
            ]
    if len(found) != 1 or not isinstance(question := found[0], Question):
        claims = [write_claim(each) for each in found if isinstance(each, Claim)]
        raise Unclear(Cause.NOT_ONE_QUESTION, _ONE_RELATION, *claims)
    if isinstance(clause, Effect) and isinstance(question, Claim):
        _check_sign(clause, question, lowering)
        if clause.either_kind and text.endswith("?"):
            kinds = (Relation.CAUSE, Relation.DIRECT_CAUSE, Relation.MEDIATED)
            drafts = (write_effect(replace(question, relation=each)) for each in kinds)
            raise Unclear(Cause.CHOICE, "It may ask which of the two, or whether either.", *drafts)
    return question


def _adjustment(clause: Adjusting, discourse: Discourse) -> Adjustment:
    if not (clause.x and clause.y):
        reason = 'It does not say for which effect. End it with "to estimate the effect of A on B".'
        raise Unclear(Cause.NOT_ONE_QUESTION, reason)
    if clause.candidate and clause.candidate.separately:
        raise Unclear(Cause.NOT_ONE_QUESTION, "It asks about more than one set.")
    (a,), (b,) = discourse.named(clause.x), discourse.named(clause.y)
    candidate = discourse.named(clause.candidate.held) if clause.candidate else None
    question = Adjustment(a, b, candidate)
    if clause.direct:
        reason = "It asks about a direct effect, and sets are found only for the total effect."
        raise Unclear(Cause.NO_WORDING, reason, write_question(question))
    return question


def _check_sign(clause: Effect, claim: Claim, lowering: Collection[Pair]) -> None:
    plain = write_effect(claim)
    if clause.sign in SIGNED:
        reason = "It asks about a sign or a size, and a causal graph has neither."
        raise Unclear(Cause.SIGN_OR_SIZE, reason, plain)
    if clause.sign in (Sign.BRINGS, Sign.MAKES) and not claim.relation.symmetric:
        for a, b in lowering:
            if a != claim.b and b != claim.a:  # It may lie on the way from one to the other.
                raise Unclear(
                    Cause.SIGN_OR_SIZE,
                    f"The premise says that {quote(a)} lowers {quote(b)}. A causal graph has no "
                    f"signs, so it can only say whether {write_name(claim.a)} affects "
                    f"{write_name(claim.b)}.",
                    plain,
                )
