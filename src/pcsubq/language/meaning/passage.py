"""A whole text, in three passes: parse each sentence, settle the names, draw the statements."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from pcsubq.causal.statements import Independence, Statement, Statistical
from pcsubq.errors import Span
from pcsubq.language.doubts import advice, guards
from pcsubq.language.doubts.asides import can_set_aside, is_about_the_work
from pcsubq.language.doubts.assumptions import check_assumptions, check_studied
from pcsubq.language.doubts.errors import Tangled, Unclear, quote, quoting, unreadable
from pcsubq.language.grammar.clauses import Clause, Parsed, parse, text_of
from pcsubq.language.meaning.references import Said
from pcsubq.language.meaning.statements import STATING, Interpreter
from pcsubq.language.names.declarations import declared_in
from pcsubq.language.names.known import KnownNames
from pcsubq.language.names.naming import settle_names
from pcsubq.language.names.variables import Variables
from pcsubq.language.text.headings import with_headings_applied
from pcsubq.language.text.sentences import Sentence, sentences_of
from pcsubq.language.text.tokens import Token, Tokenizer


class Passage:
    """The reading of `text`, which may continue one that has `declared` and `stated` things.

    Spans count as if the text began at `start`.
    """

    def __init__(
        self,
        text: str,
        declared: Sequence[str] = (),
        stated: Sequence[Statement] = (),
        start: int = 0,
        hidden_causes: bool | None = None,
    ):
        self.variables = Variables(declared)
        self.set_aside: list[str] = []
        self.closed = bool(declared)  # Only Corr2Cause's template comes with its variables.
        self._text = text
        self._tokenizer = Tokenizer(declared)
        self._interpreter = Interpreter(self.variables, stated)
        sentences = list(self._parse(list(sentences_of(text, self._tokenizer.whole_names, start))))
        self._reconsider(sentences)
        settle_names(sentences, self.variables)
        self.unobserved: dict[str, None] = {}
        self.hidden_causes = hidden_causes  # what the text says of them, if anything
        clauses = [clause for sentence in sentences for clause in sentence.clauses]
        if any(clause.has("circle") and not clause.has("in_pag") for clause in clauses):
            for clause in clauses:  # Only a PAG has circles, so the other edges are a PAG's too.
                clause.flags.append("in_pag")
        for number, sentence in enumerate(sentences):
            with quoting(sentence.source, sentence.span):
                self._interpret(sentence, number)
        with quoting(text):
            if not self.variables.names:
                raise Unclear(advice.nothing_stated())
            self.statements = self._interpreter.conclude()
        for sentence in sentences:
            with quoting(sentence.source, sentence.span):
                for clause in sentence.clauses:
                    if clause.has("closed"):
                        self._close(clause)
        for sentence in sentences:
            if self.closed and any(clause.has("open") for clause in sentence.clauses):
                raise unreadable(
                    sentence.source, "the text also says that its list is complete.", sentence.span
                )
        self.caveats = [*self._interpreter.caveats] + [
            f"{quote(short)} was read as {quote(name)}."
            for short, name in self.variables.guesses.items()
        ]

    def _parse(self, sentences: Sequence[Sentence]) -> Iterator[Parsed]:
        for source, _, span in with_headings_applied(
            sentences, lambda text: self._parsed(text).clauses
        ):
            parsed = self._parsed(source, span)
            for clause in parsed.clauses:
                if clause.listing:
                    with quoting(source, span):
                        self._declare(clause, source)
            if parsed.tokens:
                yield parsed

    def _parsed(self, source: str, span: Span | None = None) -> Parsed:
        tokens, figures = self._tokenizer.split(source)
        try:
            return Parsed(source, span, tokens, figures, parse("SENTENCE", tokens, figures))
        except Tangled as reason:
            raise unreadable(source, reason, span) from None
        except Unclear:
            return Parsed(source, span, tokens, figures, [])  # It gets a second try.

    def _reconsider(self, sentences: Sequence[Parsed]) -> None:
        """Parse again what failed, or missed a name, now that the other sentences are known."""
        plain = [s.clauses[0] for s in sentences if s.clauses]
        names = [m.text for clause in plain for m in clause.mentions + clause.noted]
        known = KnownNames(self.variables.names + names)
        for sentence in sentences:
            tokens, spans = sentence.tokens, known.spans(sentence.tokens)
            if any(clause.listing for clause in sentence.clauses):
                continue
            found = [m.text for c in sentence.clauses for m in c.mentions + c.noted]
            typed = Counter(text_of(tokens[start:end]) for start, end in spans)
            is_missed = any(sum(name in text for text in found) < n for name, n in typed.items())
            if is_missed or not sentence.clauses:
                with quoting(sentence.source, sentence.span):
                    clauses = parse("SENTENCE", tokens, sentence.figures, spans)
                if not any(clause.listing for clause in clauses):
                    sentence.clauses = clauses

    def _declare(self, clause: Clause, source: str) -> None:
        clause.noted = declared_in(clause, source, self._text)
        known = len(self.variables.names)
        for mention in clause.noted:
            self.variables.declare(mention)
        if len(self.variables.names) > known:
            self._tokenizer = Tokenizer(self.variables.names)

    def _interpret(self, sentence: Parsed, number: int) -> None:
        names, source, interpreter = self.variables.names, sentence.source, self._interpreter
        is_on_hidden_causes = self._note_hidden_causes(sentence)
        is_remark = all(clause.has("remark") for clause in sentence.clauses)
        if is_remark and not (is_on_hidden_causes and sentence.clauses):
            self._pass_over(sentence)
        for clause in sentence.clauses:
            guards.check_places(clause, names, source, opening=not interpreter.statements)
            is_asked = clause.has("cause") and "question" in text_of(clause.opener).lower()
            if clause.opener and (is_asked or not self._can_open(clause.opener, source)):
                raise Unclear(f"it is not clear what {quote(text_of(clause.opener))} adds to it.")
            if clause.preamble:
                check_assumptions(text_of(clause.preamble))
                check_studied(text_of(clause.preamble), names, source)
            if clause.noted:
                listed = tuple(self.variables[mention] for mention in clause.noted)
                said = Said(listed, flags=frozenset({"listing"}), sentence=number)
                interpreter.discourse.remember(said)
            if clause.has("loosely_defined") and interpreter.statements and "where" not in source:
                raise Unclear('if it says what a letter stands for, put it first: "Let X be age."')
            if clause.has("unobserved"):
                self._note_unobserved(clause)
            elif clause.has(*STATING):
                interpreter.read(clause, number, source, sentence.span)
            elif clause.conditions or clause.has("denied", "marginal"):
                raise Unclear(advice.why_not_a_statement(sentence.tokens))
        denies_early = any(clause.has("denied") for clause in sentence.clauses[:-1])
        if denies_early and any(token.word == "that" for token in sentence.tokens):
            raise Unclear("it is not clear how much is denied. Deny one statement in a sentence.")

    def _note_hidden_causes(self, sentence: Parsed) -> bool:
        """Take in whether the sentence allows or rules out hidden causes. True if it does."""
        flags = {flag for clause in sentence.clauses for flag in clause.flags}
        if ("closed", "system") in pairwise(token.text.lower() for token in sentence.tokens):
            flags.add("sufficient")
        said = {flag == "insufficient" for flag in flags & {"sufficient", "insufficient"}}
        if len(said | {self.hidden_causes} - {None}) > 1:
            raise Unclear("the text both allows hidden common causes and rules them out.")
        if said:
            self.hidden_causes = True in said
        return bool(said)

    def _note_unobserved(self, clause: Clause) -> None:
        is_plain = clause.x and clause.x.flags.isdisjoint({"or", "either", "none", "reference"})
        if not is_plain or clause.conditions or clause.has("not", "denied", "was", "changed"):
            raise Unclear('name each variable that was not measured: "U is unobserved."')
        discourse = self._interpreter.discourse
        names = discourse.names(clause.x, clause)
        self.unobserved.update(dict.fromkeys(names))
        discourse.remember(Said(names, flags=frozenset({"listing"})))

    def _pass_over(self, sentence: Parsed) -> None:
        is_harmless = self._can_open if sentence.source.endswith(":") else self._is_aside
        if not sentence.clauses and not is_harmless(sentence.tokens, sentence.source):
            raise Unclear(advice.why_not_a_statement(sentence.tokens))
        if not (sentence.clauses and sentence.source.endswith(":")):
            self.set_aside.append(sentence.source)

    def _is_aside(self, tokens: Sequence[Token], source: str) -> bool:
        check_assumptions(source)
        forms = [*self.variables.names, *self.variables.aliases]
        is_opening = not self._interpreter.statements
        return can_set_aside(tokens, forms, source, is_opening=is_opening)

    def _can_open(self, tokens: Sequence[Token], source: str) -> bool:
        """Whether words before a colon only say where the facts are from: "From the logs:"."""
        # "DAG: A → B" may mean that there is no other edge.
        is_graph = any(token.word in ("graph", "dag", "model", "network") for token in tokens)
        is_first = not (self._interpreter.statements or is_graph)
        return is_first and is_about_the_work(tokens) and self._is_aside(tokens, source)

    def _close(self, clause: Clause) -> None:
        """Take the text at its word that it is complete, unless it may mean something less."""
        if clause.listing and len(clause.noted) < len(self.variables.names):
            raise Unclear("it is about only some of the variables. Say it of all, or leave it out.")
        statistical = [each for each in self.statements if isinstance(each, Statistical)]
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
        self.closed = True
