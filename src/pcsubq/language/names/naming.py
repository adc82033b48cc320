"""Settles the names of a whole text, once all its sentences are parsed.

A later sentence can show that "income" and "household income" are two variables, or that what the
first one says was measured is a variable at all.
"""

from collections import Counter
from collections.abc import Sequence

from pcsubq.language.doubts import guards
from pcsubq.language.doubts.errors import Unclear, quoting
from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.clauses import Clause, Mention, Parsed, text_of
from pcsubq.language.names.spelling import name_key, spell
from pcsubq.language.names.variables import Variables

_WHO_STUDIES = lexicon.STUDY_WORDS | lexicon.RESEARCH_WORDS | lexicon.POPULATIONS
_WHO_IS_STUDIED = lexicon.STUDY_WORDS | lexicon.POPULATIONS | lexicon.SUBGROUPS


def settle_names(sentences: Sequence[Parsed], variables: Variables) -> None:
    """Teach `variables` every name. A sentence that proves to declare nothing loses its clauses."""
    clauses = [(sentence, clause) for sentence in sentences for clause in sentence.clauses]
    usage = _Usage([clause for _, clause in clauses])
    for sentence, clause in clauses:
        if clause.noted and not clause.listing:
            with quoting(sentence.source, sentence.span):
                _take_note(sentence, clause, usage.cores, variables)
        if not variables.is_complete:
            variables.notice(clause)
    for sentence, clause in clauses:
        with quoting(sentence.source, sentence.span):
            _learn(clause, sentence.source, usage, variables)


class _Usage:
    """How the whole text uses its names."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        texts = [mention.text for clause in clauses for mention in clause.mentions]
        self.typed = set(texts)
        self.cores = {spell(text).core for text in self.typed}
        self.definitions = sum(len(clause.defined) for clause in clauses)
        self._glossed = {m.text for clause in clauses for m in clause.mentions if m.gloss}
        self._counts = Counter(map(name_key, texts))
        self._subjects = {m for c in clauses if c.x and c.y for m in c.x.mentions[-1:]}

    def is_repeated(self, mention: Mention) -> bool:
        return self._counts[name_key(mention.text)] > 1

    def may_be_a_remark(self, mention: Mention) -> bool:
        """Whether its brackets may be about the statement: "A ⊥ B (smokers)" explains no letter."""
        is_letter = len(mention.text.rstrip("0123456789")) == 1
        is_alone = len(self._glossed) + self.definitions == 1 and mention not in self._subjects
        return is_letter and is_alone and bool(mention.gloss) and not guards.is_unit(mention.gloss)

    def is_settled(self, mention: Mention) -> bool:
        """Whether it comes twice, or ends a subject, where nothing can have run into it."""
        return self.is_repeated(mention) or mention in self._subjects


def _learn(clause: Clause, source: str, usage: _Usage, variables: Variables) -> None:
    for symbol in clause.defined:
        guards.check_definition(symbol, clause, source, is_one_of_several=usage.definitions > 1)
        variables.define(symbol)
    must_exist = [m for group in clause.groups if "known" in group.flags for m in group.mentions]
    if clause.x and clause.has("known_subject"):  # "The clinic tracks weight" relates nothing.
        must_exist += clause.x.mentions
    for mention in clause.mentions + ([] if clause.listing else clause.noted):
        if mention.gloss or not variables.knows(mention.text):
            is_settled = usage.is_settled(mention) or mention in clause.noted
            guards.check_name(mention, source, is_settled=is_settled)
            if usage.may_be_a_remark(mention) and not variables.knows(mention.gloss):
                raise guards.unclear_gloss(mention.gloss)
            if not (variables.is_complete or usage.is_repeated(mention)):
                guards.check_lone_name(mention, clause)
            mention = _without_sentence_case(mention, usage.typed)
        variables.learn(_without_unit(mention), must_exist=mention in must_exist)


def _take_note(
    sentence: Parsed, clause: Clause, used: set[frozenset[str]], variables: Variables
) -> None:
    """Decide whether "We measured A and B" names variables, or only whom the study was on."""
    noted = clause.noted
    spelt = [spell(form).core for mention in noted for form in mention[:2] if form]
    in_use = sum(any(core <= each or each <= core for core in used) for each in spelt)
    by_researchers = not clause.preamble or any(t.word in _WHO_STUDIES for t in clause.preamble)
    is_trusted = by_researchers or (in_use > 1 and (len(noted) > 2 or clause.has("measured")))
    if clause.has("vaguely"):  # No verb that we know comes before the list.
        opening = spell(text_of(clause.preamble)).core
        is_trusted = by_researchers and in_use > 1 and not any(core <= opening for core in used)
    refers = any(len(g.mentions) < len(g.items) for c in sentence.clauses for g in c.groups)
    if is_trusted and not _is_population(noted) and (clause.has("also") or len(noted) > 2):
        in_use = max(in_use, clause.has("measured", "also"))
    if not is_trusted or (not in_use and _is_population(noted)):
        sentence.clauses, clause.noted = [], []
    elif not (in_use or refers or not used):
        raise Unclear(
            'it is not clear whether it names variables. If so, write "Variables: A, B, C."'
        )
    elif variables.is_complete or (clause.has("measured") and not clause.has("also")):
        for mention in noted:
            guards.check_name(mention, sentence.source, is_settled=True)
            if not variables.knows(mention.text) and clause.has("measured", "also"):
                variables.declare(_without_unit(mention))
        variables.is_complete = True


def _is_population(mentions: Sequence[Mention]) -> bool:
    phrases = [mention.text.lower().split() for mention in mentions]
    return all(words[0][0].isdigit() or not _WHO_IS_STUDIED.isdisjoint(words) for words in phrases)


def _without_sentence_case(mention: Mention, typed: set[str]) -> Mention:
    """The name without its first capital, if the text also has it so."""
    lowered = mention.text[0].lower() + mention.text[1:]
    return mention._replace(text=lowered) if len(lowered) > 1 and lowered in typed else mention


def _without_unit(mention: Mention) -> Mention:
    return (
        mention._replace(gloss="") if mention.gloss and guards.is_unit(mention.gloss) else mention
    )
