"""What the grammar may have let through: a name that swallowed a restriction, or a subgroup."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pcsubq.language.doubts.assumptions import check_assumptions, check_measured, check_unselected
from pcsubq.language.doubts.errors import Unclear, quote
from pcsubq.language.grammar import lexicon
from pcsubq.language.grammar.clauses import Clause, Mention, text_of
from pcsubq.language.grammar.lexicon import POPULATIONS, PREPOSITIONS, STUDY_WORDS, words_of
from pcsubq.language.text.tokens import NUMBER, Token, is_symbol

_ROLE = re.compile(
    r"(?i)\b(?:confounder|covariate|collider|mediator|unknown (?:\w+ )?(?:factor|cause)"
    r"|third factor|common (?:cause|effect|ancestor|descendant))s?\b"
    r"|^(?:(?:usual|standard|relevant|potential|known) (?:\w+ )?(?:factor|control)|control)s$"
    r"|^(?:(?:edges|arrows|arcs) |(?:edge|arrow|arc|link|path)s? \w\d?$)"
    r"|^(?:association|relation|relationship|link|effect|finding|result|difference|coefficient)s?$"
)
_SEVERAL = re.compile(
    r"(?i)\b(?:demographics|sociodemographics|characteristics|factors|attributes|fixed effects)$"
    r"|^(?:usual|standard|customary|typical|relevant|obvious|remaining) .*[^isu]s$"
    r"|\b(?:things?|stuff)$|^(?:numerous|countless|assorted|sundry|miscellaneous|umpteen) "
    r"|^(?:multiple|certain|different|additional|further|unspecified|unnamed) .*[^isu]s$"
    r"|^(?:whole |great |good )?(?:lots?|loads|plenty|heaps|dozens"
    r"|bunch|couple|handful|multitude|myriad|plethora|slew|majority|sorts|kinds) of "
)
# "A number of habits" are several variables, where "the number of habits" is one.
_SEVERAL_AFTER_A = re.compile(
    r"(?i)(?:\w+ )?(?:number|range|variety|host|series|set|array|list|mix|pair) of .*[^isu]s"
)
_NO_VARIABLE = re.compile(
    r"(?i)(?:enough |available |observed )?(?:data|evidence|results|facts|information)|\w(?: \w)+"
)
_PERIOD = re.compile(r"(?i) (?:last|next) (?:year|quarter|month|week|night|summer|winter|time)$")
_UNIT_OR_TYPE = lexicon.UNITS | words_of(
    "binary continuous discrete categorical ordinal numeric yes no in per log"
)
# A population named in these words alone is no part of the data, but all of it.
_ANY_DATA = (STUDY_WORDS | lexicon.ARTICLES | PREPOSITIONS) | words_of("""
    our my this these all whole full entire same set daily weekly monthly quarterly annual own
    observational general overall period large wider over across level
""")
_EVENTS = STUDY_WORDS | words_of("birth baseline start end began started ended outcome follow-up")
_LIMITING = lexicon.NEGATIONS | lexicon.RESTRICTIONS | lexicon.HEDGES | lexicon.BEARING


def is_unit(gloss: str) -> bool:
    """Whether the words in brackets say how a variable is measured, as in "height (cm)"."""
    words = gloss if len(gloss) == 1 else gloss.lower()  # "(m)" is a unit, and "(M)" a symbol.
    return all(word in _UNIT_OR_TYPE for word in re.split("[ /]", words))


def check_gloss(gloss: str, sentence: str) -> None:
    """Refuse words in brackets after a name that do more than name or describe it."""
    check_measured(gloss, sentence)
    words = gloss.lower().split()
    limits = not (_LIMITING | lexicon.STATUSES | lexicon.BELIEFS).isdisjoint(words)
    if not is_unit(gloss) and (words[0] in PREPOSITIONS or limits):
        raise unclear_gloss(gloss)


def unclear_gloss(gloss: str) -> Unclear:
    return Unclear(f"it is not clear what {quote(f'({gloss})')} adds. Leave it out.")


def check_definition(
    symbol: Mention, clause: Clause, sentence: str, *, is_one_of_several: bool
) -> None:
    """Refuse what only looks like "X is age": "A is a proxy for B", "Z is fixed", "C = 1"."""
    check_measured(symbol.gloss, sentence)
    words = symbol.gloss.split()
    if clause.has("loosely_defined"):
        is_plain = _LIMITING.isdisjoint(words) and lexicon.LOOSELY_JOINING.isdisjoint(words)
        is_definition = is_one_of_several and is_plain and len(words[-1]) > 1
    else:
        is_definition = len(symbol.gloss) > 1 and any(map(str.isalpha, symbol.gloss))
    if not is_definition:
        raise Unclear(
            'no wording that pcsubq knows fits it. To name a variable, write "Let X be age."'
        )


def check_name(mention: Mention, sentence: str, *, is_settled: bool) -> None:
    """Refuse a name that may have swallowed something. A subject or a repeated name is settled."""
    text, gloss = mention.text, mention.gloss
    if gloss and not is_unit(gloss):
        check_gloss(gloss, sentence)
        if not (is_symbol(gloss) or is_symbol(text)) or _restricts(gloss.lower().split()):
            raise unclear_gloss(gloss)
    if mention.quoted:
        return
    check_measured(text, sentence)
    if _ROLE.search(text):
        check_assumptions(sentence)
        raise Unclear(f"{quote(text)} is a role, not a variable. Name the variable.")
    if _stands_for_several(text, sentence):
        raise Unclear(
            f"{quote(text)} does not say which variables are meant. Name them, or put it in quotes "
            "if it is one."
        )
    if not is_settled and _NO_VARIABLE.fullmatch(text):
        raise Unclear(
            f"{quote(text)} does not look like a variable. If it is one, put it in quotes."
        )
    if not is_settled and (period := _PERIOD.search(text)):
        raise _may_restrict(period[0], text)
    words = text.split()
    if not is_settled and len(words) > 1 and words[-1].lower() in lexicon.STATUSES:
        raise Unclear(
            f"{quote(words[-1])} may withdraw the statement. If it is part of a name, write "
            f"{quote(text)} in quotes."
        )
    for index, word in enumerate(words[1:], start=1):
        before, tail = words[index - 1].lower(), [each.lower() for each in words[index + 1 :]]
        is_loose = word in lexicon.LOOSELY_JOINING
        belongs = before in lexicon.TAKES_A_PREPOSITION.get(word, ())
        belongs = belongs or (word == "in" and words[-1] in lexicon.MEDIA)
        if is_loose and not belongs and (_restricts(tail) or not is_settled):
            raise _may_restrict(" ".join(words[index:]), text)
        if word in lexicon.ARTICLES and tail and not (before in PREPOSITIONS or "ing" in before):
            raise Unclear(f"{quote(text)} does not look like one name. If it is, put it in quotes.")


def _stands_for_several(name: str, sentence: str) -> bool:
    if _SEVERAL_AFTER_A.fullmatch(name) and re.search(rf"(?i)\ban? {re.escape(name)}", sentence):
        return True
    return bool(_SEVERAL.search(name))


def check_lone_name(mention: Mention, clause: Clause) -> None:
    """Refuse a name that comes only once, in a place that holds other things too."""
    if mention.quoted or is_symbol(mention.text):
        return
    doubt = f"it is not clear that {quote(mention.text)} is a variable."
    if any("bare" in group.flags and group.items[-1] is mention for group in clause.groups):
        raise Unclear(f'{doubt} If it is, join it to the list with "and".')  # ", a known result"
    is_afterthought = clause.has("opposite") and not (clause.x or clause.has("but", "and"))
    if is_afterthought and clause.y and mention in clause.y.items:  # ", not causation"
        raise Unclear(f"{doubt} If it is, give it a sentence of its own.")
    if clause.has("uncaused"):  # "Patients were randomised."
        raise Unclear(f'{doubt} Say it of a variable: "Treatment was randomly assigned."')
    if clause.has("earlier") and not _EVENTS.isdisjoint(mention.text.lower().split()[-1:]):
        raise Unclear(f'{doubt} Order the variables themselves: "A comes before B."')


def _may_restrict(part: str, name: str) -> Unclear:
    return Unclear(
        f"{quote(part)} may restrict the statement, which must hold for the whole population. "
        f"If it is part of a name, write {quote(name)} in quotes."
    )


def _restricts(words: Sequence[str]) -> bool:
    doubts = lexicon.SUBGROUPS | lexicon.BEARING | {"part", "general", "theory", "principle"}
    return not doubts.isdisjoint(words) or any(w in POPULATIONS and w[-1] in "sn" for w in words)


def check_places(clause: Clause, names: Sequence[str], sentence: str, *, opening: bool) -> None:
    """Allow the population studied to be named, once and at the start. Refuse a subgroup."""
    places = [place for place in clause.places if not _is_everyone(place)]
    if not (opening or lexicon.SUBGROUPS.isdisjoint(token.word for token in clause.preamble)):
        places.append(clause.preamble)
    for place in places:
        check_unselected(text_of(place), names, sentence)
        if clause.listing or clause.noted:
            # "A was measured in 2010" would give an order in time.
            is_population = len(clause.noted) > 1 or [token.word for token in place] != [NUMBER]
        else:
            is_population = len(places) == 1 and _is_population(place, clause.has("fronted_place"))
        if not (opening and is_population):
            raise Unclear(
                f"{quote(text_of(place))} may restrict it to part of the data. Every statement "
                'must hold for one population, which the text may name first: "We surveyed 500 '
                'nurses."'
            )


def _is_everyone(place: Sequence[Token]) -> bool:
    first, *rest = [token.text.lower() for token in place]
    points = first in ("these", "our", "all", "each") and POPULATIONS.issuperset(rest)
    return points or _ANY_DATA.issuperset([first, *rest])


def _is_population(place: Sequence[Token], is_fronted: bool) -> bool:
    """Whether it is counted ("500 nurses"), a study, or plain words that open the text."""
    words = [token.text.lower() for token in place]
    head = list(takewhile(lambda word: word not in PREPOSITIONS, words))
    is_study = not STUDY_WORDS.isdisjoint(head) or words[0] in ("our", "my", "this")
    if any(token.word == NUMBER or token.word in lexicon.NUMBER_WORDS for token in place):
        plurals = [word for word in words if word in POPULATIONS or word.endswith(("s", "men"))]
        is_counted = any(word not in lexicon.UNITS for word in plurals)
        return is_study or is_counted
    if words[:2] in (["a", "large"], ["a", "small"]) and head[-1] in STUDY_WORDS:
        del words[1]  # It is the study that is large.
    return lexicon.SUBGROUPS.isdisjoint(words) and (is_study or is_fronted)
