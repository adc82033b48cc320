"""What must not pass in silence: a lost assumption, a subgroup, a sentence that may matter."""

import re
from collections.abc import Iterable, Sequence

from pcsubq.errors import InputError
from pcsubq.language import lexicon
from pcsubq.language.clauses import Clause, Mention, text_of
from pcsubq.language.declarations import is_symbol, is_unit
from pcsubq.language.errors import Unclear, quote
from pcsubq.language.lexicon import POPULATIONS, PREPOSITIONS, RESEARCH_WORDS, STUDY_WORDS
from pcsubq.language.spelling import spell, stem
from pcsubq.language.tokens import NUMBER, Token

_HIDDEN = r"hidden|unmeasured|unobserved|unobservable|unrecorded|latent|lurking|unknown|omitted"
_ASSUMPTIONS = {
    "no hidden common causes": (
        rf"\b(?:{_HIDDEN}|unseen|residual)(?: \w+){{0,2}} "
        r"(?:confound|variable|factor|cause|trait|driver|influence)"
        rf"|\b(?:is|are|was|were|remains?|went) (?:{_HIDDEN})\b"
        r"|(?:not|n't|never)(?: be| been)? (?:measure|observe|record)d?\b|\bcausal(?:ly)? insuffic"
    ),
    "no feedback loops": (
        r"feedback (?:loop|cycle|between)|\bfeeds? back|vicious (?:circle|cycle)|virtuous c|\bcyclic"
        r"|bi-?directional|reciprocal|(?:causal|directed|a) (?:cycle|loop)\b|both (?:ways|directions)"
        r"|(?:reinforce|cause|affect|influence|drive)s? (?:each other|one another)|↔|<-+>"
        r"|(?:cause|affect|influence)s? [^.]{1,80} and vice versa"
    ),
    "a sample that was not selected on its variables": (
        r"selection (?:bias|effect)|selected (?:on|for|by|because)|survivorship"
        r"|only (?:\w+ )?(?:includ|sampl|enrol|recruit|stud|survey|kept|look|contain|observ)"
        r"|(?:includ|sampl|enrol|recruit|stud|survey|kept|contain|consist)\w* (?:of )?only"
        r"|(?:restricted|limited) (?:\w+ ){0,2}to|^only .* (?:were|are) (?:incl|sampl|enrol|stud)"
    ),
    "faithfulness": r"unfaithful|not faithful|faithfulness (?:\w+ ){0,3}(?:violat|fail|not)|cancel",
}
_HIDDEN_IN_A_NAME = re.compile(
    rf"(?i)\b(?:{_HIDDEN})\b(?! (?:layer|unit|size|state|dim|heat|fee|cost|tb|tuberc|infection))"
    r"|\b(?:confounder|collider|mediator|common (?:cause|effect|ancestor|descendant))s?\b"
)

_GENERIC = STUDY_WORDS | lexicon.ARTICLES | PREPOSITIONS
_GENERIC |= {"our", "my", "this", "these", "all", "whole", "full", "entire", "same", "set"}
_NEVER_SET_ASIDE = (
    lexicon.BEARING
    | lexicon.NEGATIONS
    | lexicon.RESTRICTIONS
    | (lexicon.BACK_REFERENCES - {"also"})
    | (lexicon.HEDGES - {"would"})
    | {"variable", "variables", "factor", "factors", "but", "however", "although", "when"}
)
# Wordings that are harmless as a whole, though a word in them is not.
_HARMLESS = re.compile(
    r"(?:this|these|each|both|their) (?:\w+ )?(?:"
    + "|".join(sorted((STUDY_WORDS | POPULATIONS | RESEARCH_WORDS) - {"result", "results"}))
    + r"|week|month|year|quarter|morning)\b(?<!finding)(?<!findings)"
    r"|^this is (?:a|an|from|for|my|part of)\b|random sample|^here (?:is|are)|would like"
    r"|\bcontrol (?:chart|room)|more than <number>|so far"
)
_ABOUT_A_VARIABLE = re.compile(
    r"(?:is|are|was|were|remains?) (?:very |increasingly )?(?:common|widespread|prevalent|rare"
    r"|a (?:\w+ ){1,3}(?:problem|concern|issue)|self-reported"
    r"|(?:measured|recorded|assessed|reported|scored) (?:in|with|using|by|on))\b"
)


def check_assumptions(sentence: str) -> None:
    """Refuse a sentence that gives up what every verdict assumes."""
    for assumption, signs in _ASSUMPTIONS.items():
        if re.search(signs, sentence[:5000].lower().replace("’", "'")):
            raise _given_up(sentence, assumption)


def feedback(sentence: str) -> InputError:
    return _given_up(sentence, "no feedback loops")


def _given_up(sentence: str, assumption: str) -> InputError:
    return InputError(
        f"{quote(sentence)} gives up an assumption that every verdict needs: {assumption}. "
        "pcsubq can't answer without it."
    )


def check_name(mention: Mention, sentence: str, *, is_settled: bool) -> None:
    """Refuse a name that may have swallowed something. A subject or a repeated name is settled."""
    text = mention.text
    if mention.gloss and not is_unit(mention.gloss):
        is_pair = is_symbol(mention.gloss) or is_symbol(text)
        if not is_pair or _restricts(mention.gloss.lower().split()):
            raise Unclear(f"it is not clear what {quote(f'({mention.gloss})')} adds. Leave it out.")
    if mention.quoted:
        return
    if _HIDDEN_IN_A_NAME.search(text):
        check_assumptions(sentence)
        check_declared(text, sentence)
        raise Unclear(f"{quote(text)} is a role, not a variable. Name the variable.")
    words = text.split()
    for index, word in enumerate(words[1:], start=1):
        before, tail = words[index - 1].lower(), [each.lower() for each in words[index + 1 :]]
        is_loose = word in lexicon.LOOSELY_JOINING
        belongs = before in lexicon.TAKES_A_PREPOSITION.get(word, ())
        if is_loose and not belongs and (_restricts(tail) or not is_settled):
            raise Unclear(
                f"{quote(' '.join(words[index:]))} may restrict the statement, which must hold for "
                f"the whole population. If it is part of a name, write {quote(text)} in quotes."
            )
        if word in lexicon.ARTICLES and tail and not (before in PREPOSITIONS or "ing" in before):
            raise Unclear(f"{quote(text)} does not look like one name. If it is, put it in quotes.")


def check_declared(name: str, sentence: str) -> None:
    if re.search(rf"(?i)\b(?:{_HIDDEN})\b", name) and _HIDDEN_IN_A_NAME.search(name):
        raise _given_up(sentence, "no hidden common causes")


def _restricts(words: Sequence[str]) -> bool:
    doubts = lexicon.SUBGROUPS | lexicon.BEARING | {"part", "general", "theory", "principle"}
    return not doubts.isdisjoint(words) or any(w in POPULATIONS and w[-1] in "sn" for w in words)


def check_place(
    place: Sequence[Token], clause: Clause, names: Iterable[str], sentence: str, *, opening: bool
) -> None:
    """Allow the population studied to be named, once and at the start. Refuse a subgroup."""
    words = [token.text.lower() for token in place]
    if _GENERIC.issuperset(words) or (words[0] == "these" and POPULATIONS.issuperset(words[1:])):
        return
    check_unselected(words, names, sentence)
    counted = any(token.word == NUMBER or token.word in lexicon.NUMBER_WORDS for token in place)
    is_study = not STUDY_WORDS.isdisjoint(words) or words[0] in ("our", "my", "this")
    if clause.listing or clause.noted:
        return
    is_whole = counted and (words[-1] in POPULATIONS or words[-1].endswith(("s", "men")))
    is_whole = is_whole and (words[-1] not in lexicon.UNITS or is_study)
    is_plain = lexicon.SUBGROUPS.isdisjoint(words) and (is_study or clause.has("fronted_place"))
    if not opening or not (is_whole or (is_plain and (is_study or not counted))):
        raise Unclear(
            f"{quote(text_of(place))} may restrict it to part of the data. Every statement must "
            'hold for one population, which the text may name first: "We surveyed 500 nurses."'
        )


def check_unselected(words: Sequence[str], names: Iterable[str], sentence: str) -> None:
    """Refuse a population that is defined by one of the variables: "among smokers"."""
    said = spell(" ".join(words) or "-").core
    stems = {stem(word) for word in said}
    modifiers = {stem(word)[:4] for word in said if word not in POPULATIONS | STUDY_WORDS}
    by_sex = not said.isdisjoint(("women", "men", "girl", "boy", "female", "male"))
    by_age = not said.isdisjoint(("older", "younger", "elderly", "aged"))
    for name in names:
        variable = spell(name)
        roots = {root[:4] for root in variable.stems if len(root) > 3}
        if (
            (variable.stems <= stems and len(variable.key) > 1)
            or not roots.isdisjoint(modifiers - {stem(word)[:4] for word in said & variable.core})
            or (by_sex and not {"men", "women"} <= said and variable.core & {"sex", "gender"})
            or (by_age and variable.key == "age")
        ):
            raise _given_up(sentence, f"a sample that was not selected on {quote(name)}")


def check_preamble(tokens: Sequence[Token], names: Iterable[str], sentence: str) -> None:
    check_assumptions(sentence)
    check_unselected([token.text.lower() for token in tokens], names, sentence)


def check_denial(tokens: Sequence[Token]) -> None:
    """In words, "it is not true that" may reach over the clauses that follow."""
    if any(token.word == "that" for token in tokens):
        raise Unclear("it is not clear how much is denied. Deny one statement in a sentence.")


def is_population(mentions: Sequence[Mention]) -> bool:
    ends = [mention.text.lower().split() for mention in mentions]
    kinds = POPULATIONS | STUDY_WORDS | lexicon.SUBGROUPS
    return all(words[0][0].isdigit() or not kinds.isdisjoint(words) for words in ends)


def is_about_research(tokens: Sequence[Token]) -> bool:
    words = {token.word for token in tokens}
    return any(not kind.isdisjoint(words) for kind in (STUDY_WORDS, RESEARCH_WORDS, POPULATIONS))


def can_set_aside(tokens: Sequence[Token], names: Sequence[str], sentence: str) -> bool:
    """Whether a sentence that no wording fits surely says nothing about the variables."""
    text = " ".join(NUMBER if token.word == NUMBER else token.text.lower() for token in tokens)
    words = _HARMLESS.sub("", text).split()
    if (
        not _NEVER_SET_ASIDE.isdisjoint(words)
        or re.search(r"[^\w\s<>,.:;?!()'%/&—–-]|\s[<>]\s|\b(?:non|un)-", text)
        or len(tokens) < 3
        or not (tokens[0].text[:1].isupper() or sentence.endswith("."))
    ):
        return False
    typed = [token.text for token in tokens[1:]] + [tokens[0].text] * (tokens[0].word != "a")
    stems = {stem(word) for word in spell(text).core}
    common = {stem(word) for word in spell(text).core if word in POPULATIONS}
    mentioned = [
        name
        for name in names
        if (name in typed if len(name) < 3 else _is_mentioned(name, stems, common))
    ]
    if len(mentioned) == 1 and _ABOUT_A_VARIABLE.search(text):
        return True
    if mentioned or not is_about_research(tokens):
        return False
    check_unselected(text.split(), names, sentence)
    return not any(word.endswith("er") and word[:-2] in _COMPARED for word in words)


_COMPARED = frozenset(
    "high low great bett long short rich poor old young fast slow bigg small larg tall heavi "
    "healthi happi wealthi strong weak few".split()
)


def _is_mentioned(name: str, stems: set[str], common: set[str]) -> bool:
    """Whether a word of the name is there. "Students" alone is no mention of "student debt"."""
    own = spell(name).stems
    return own <= stems or not own.isdisjoint(stems - common)
