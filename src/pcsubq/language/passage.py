"""A whole text, in three passes: parse each sentence, settle the names, then draw the statements.

The names wait for the second pass because a later sentence can show that "income" and "household
income" are two variables, or that what the first one says was measured is a variable at all.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, takewhile

from pcsubq.causal.statements import Claim, Independence, Statement
from pcsubq.language import advice, guards
from pcsubq.language.clauses import Clause, Mention, parse
from pcsubq.language.declarations import declared_in, is_unit
from pcsubq.language.errors import Unclear, quote, quoting
from pcsubq.language.meaning import STATING, Interpreter
from pcsubq.language.references import Said
from pcsubq.language.sentences import Sentence, sentences_of
from pcsubq.language.spelling import spell
from pcsubq.language.tokens import Token, Tokenizer
from pcsubq.language.variables import Variables, without_sentence_case


@dataclass
class _Parsed:
    source: str
    tokens: Sequence[Token]
    clauses: list[Clause]  # Empty if no wording fits.


class Passage:
    """The reading of `text`, which may continue one that has `declared` and `stated` things."""

    def __init__(self, text: str, declared: Sequence[str] = (), stated: Sequence[Statement] = ()):
        self.variables = Variables(declared)
        self.set_aside: list[str] = []
        self.closed = False
        self._tokenizer = Tokenizer(declared)
        sentences = list(self._parse(list(sentences_of(text, self._tokenizer.whole_names))))
        self._settle_names(sentences)
        interpreter = Interpreter(self.variables, stated)
        self._interpret(sentences, interpreter)
        with quoting(text):
            if not self.variables.names:
                raise Unclear(advice.nothing_stated())
            self.statements = list(
                dict.fromkeys(interpreter.statements + interpreter.order_in_time())
            )
        for sentence in sentences:
            with quoting(sentence.source):
                for clause in sentence.clauses:
                    self._check_closure(clause)
        self.caveats = [*interpreter.caveats] + [
            f"{quote(short)} was read as {quote(name)}."
            for short, name in self.variables.guesses.items()
        ]

    def _parse(self, sentences: Sequence[Sentence]) -> Iterator[_Parsed]:
        index = 0
        while index < len(sentences):
            source = sentences[index].text
            index += 1
            if source.endswith(":") and (items := self._bare_items(sentences, index)):
                merged = f"{source} {'; '.join(item.rstrip('.,;') for item in items)}"
                if self._parsed(merged).clauses:
                    source, index = merged, index + len(items)
            parsed = self._parsed(source)
            for clause in parsed.clauses:
                if clause.listing:
                    self._declare(clause, source)
            if parsed.tokens:
                yield parsed

    def _parsed(self, source: str) -> _Parsed:
        with quoting(source):
            tokens, figures = self._tokenizer.split(source)
            return _Parsed(source, tokens, (tokens and parse("SENTENCE", tokens, figures)) or [])

    def _bare_items(self, sentences: Sequence[Sentence], start: int) -> list[str]:
        """The lines under a heading that state nothing by themselves: names, or pairs of them."""

        def is_bare(index: int) -> bool:
            item = sentences[index]
            if item.text.endswith(":") or item.bulleted != sentences[start].bulleted:
                return False
            return all(clause.defined for clause in self._parsed(item.text).clauses)

        return [sentences[i].text for i in takewhile(is_bare, range(start, len(sentences)))]

    def _declare(self, clause: Clause, source: str) -> None:
        with quoting(source):
            clause.noted = declared_in(clause)
            for mention in clause.noted:
                if not mention.quoted:
                    guards.check_declared(mention.text, source)
                self.variables.declare(mention)
        self._tokenizer = Tokenizer(self.variables.names)

    def _settle_names(self, sentences: Sequence[_Parsed]) -> None:
        clauses = [(each, clause) for each in sentences for clause in each.clauses]
        mentions = [mention for _, clause in clauses for mention in clause.mentions]
        uses = Counter(spell(mention.text).key for mention in mentions)
        uses.update(
            spell(m.text).key for _, c in clauses if c.x and c.y for m in c.x.mentions[-1:]
        )
        lowered = without_sentence_case(mentions)
        for sentence, clause in clauses:
            with quoting(sentence.source):
                if clause.noted and not clause.listing:
                    self._take_note(sentence, clause, mentions)
            if not self.variables.is_complete:
                self.variables.notice(clause)
        learnt: set[Mention] = set()
        for sentence, clause in clauses:
            with quoting(sentence.source):
                for symbol in clause.defined:
                    self.variables.define(symbol)
                known = [m for g in clause.groups if "known" in g.flags for m in g.mentions]
                for mention in clause.mentions + ([] if clause.listing else clause.noted):
                    if mention not in learnt:
                        learnt.add(mention)
                        settled = uses[spell(mention.text).key] > 1 or mention in clause.noted
                        self._learn(mention, sentence.source, lowered, settled, mention in known)

    def _learn(
        self, mention: Mention, source: str, lowered: dict[str, str], settled: bool, known: bool
    ) -> None:
        if not self.variables.knows(mention.text) or mention.gloss:
            guards.check_name(mention, source, is_settled=settled)
        gloss = "" if is_unit(mention.gloss) else mention.gloss
        text = mention.text
        if not self.variables.knows(text):
            text = lowered.get(text, text)
        self.variables.learn(Mention(text, gloss, mention.quoted), must_exist=known)

    def _take_note(self, sentence: _Parsed, clause: Clause, used: Sequence[Mention]) -> None:
        """Decide whether "We measured A and B" names variables, or only whom the study was on."""
        cores = {spell(mention.text).core for mention in used}
        spelt = [spell(form) for m in clause.noted for form in (m.text, m.gloss) if form]
        is_used = any(core <= each.core for each in spelt for core in cores)
        vouched = not clause.preamble or guards.is_about_research(clause.preamble)
        refers = any(len(g.mentions) < len(g.items) for c in sentence.clauses for g in c.groups)
        if vouched and clause.has("measured") and (is_used or not used or self.variables.is_complete):
            for mention in clause.noted:
                guards.check_name(mention, sentence.source, is_settled=True)
                if not self.variables.knows(mention.text):
                    gloss = "" if is_unit(mention.gloss) else mention.gloss
                    self.variables.declare(mention._replace(gloss=gloss))
            self.variables.is_complete = True
        elif not (vouched and (is_used or not used or refers)):
            if not guards.is_population(clause.noted) and vouched:
                raise Unclear(
                    "it is not clear whether it names variables. If so, list them all: "
                    '"Variables: A, B, C."'
                )
            sentence.clauses = []
            clause.noted = []

    def _interpret(self, sentences: Sequence[_Parsed], interpreter: Interpreter) -> None:
        names = self.variables.names
        opening = not interpreter.statements
        for number, sentence in enumerate(sentences):
            with quoting(sentence.source):
                if not sentence.clauses:
                    self._pass_over(sentence)
                for clause in sentence.clauses:
                    for place in clause.places:
                        guards.check_place(place, clause, names, sentence.source, opening=opening)
                    if clause.preamble:
                        guards.check_preamble(clause.preamble, names, sentence.source)
                    if clause.noted:
                        listed = tuple(self.variables[mention] for mention in clause.noted)
                        said = Said(listed, flags=frozenset({"listing"}), sentence=number)
                        interpreter.discourse.remember(said)
                    if clause.has(*STATING):
                        interpreter.read(clause, number, sentence.source)
                        opening = False
                    elif clause.conditions or clause.has("denied", "marginal"):
                        raise Unclear(advice.why_not_a_statement(sentence.tokens))
                if any(clause.has("denied") for clause in sentence.clauses[:-1]):
                    guards.check_denial(sentence.tokens)

    def _pass_over(self, sentence: _Parsed) -> None:
        guards.check_assumptions(sentence.source)
        forms = [*self.variables.names, *self.variables.aliases]
        if not guards.can_set_aside(sentence.tokens, forms, sentence.source):
            raise Unclear(advice.why_not_a_statement(sentence.tokens))
        self.set_aside.append(sentence.source)

    def _check_closure(self, clause: Clause) -> None:
        if not clause.has("closed"):
            return
        self.closed = True
        statistical = [each for each in self.statements if not isinstance(each, Claim)]
        independences = sum(isinstance(each, Independence) for each in statistical)
        if clause.has("no_independences") and independences:
            raise Unclear('the text states some. Write "There are no other independences."')
        if clause.has("of_independences") and independences < len(statistical):
            raise Unclear('say of what: "These are the only independences."')
        if clause.has("other_relations"):
            spoken_of = {frozenset((each.x, each.y)) for each in statistical}
            for pair in combinations(self.variables.names, 2):
                if frozenset(pair) not in spoken_of:
                    raise Unclear(
                        f"it leaves open whether {quote(pair[0])} and {quote(pair[1])} are "
                        'independent. Say so if they are, or write "There are no other '
                        'independences."'
                    )
