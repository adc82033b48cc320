"""The names in a declaration: "three things: age, S (smoking) and cause of death"."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from pcsubq.language.doubts.assumptions import check_measured
from pcsubq.language.doubts.errors import Unclear, quote
from pcsubq.language.doubts.guards import check_gloss, is_unit
from pcsubq.language.grammar.clauses import Clause, Mention, text_of
from pcsubq.language.grammar.lexicon import ARTICLES
from pcsubq.language.text.tokens import NAME, Token, is_symbol


def declared_in(clause: Clause, sentence: str, text: str) -> list[Mention]:
    """The names in the clause's list. Their count and their use in `text` show where each ends."""
    separator = ";" if any(token.word == ";" for token in clause.listing) else ","
    *items, last = _split(clause.listing, separator)
    if not items and all(is_symbol(token.text) for token in last):
        items = [[token] for token in last]
    elif last and last[0].word == "and":
        items.append(last[1:])
    elif len(items) + 1 == clause.number and _recurs(last, text):
        items.append(last)
    elif len(parts := list(_split(last, "and"))) > 2 and clause.number != len(items) + len(parts):
        raise Unclear(
            f'there is more than one "and" in {quote(text_of(last))}. Put each name that has one '
            "in quotes."
        )
    else:
        items += parts
    for item in items:
        if any(token.word == "and" for token in item) and not _recurs(item, text):
            raise Unclear(f"if {quote(text_of(item))} is one name, put it in quotes.")
    with_colon = [item for item in items if any(token.word == ":" for token in item)]
    if with_colon == items[:1] and not is_symbol(items[0][0].text):
        raise Unclear('it is not clear where its list starts. Write "Variables: A, B, C."')
    names = [_mention(item, sentence) for item in items]
    if clause.number not in (None, len(names)):
        raise Unclear(f"it declares {clause.number} variables but lists {len(names)}.")
    if len({name.text for name in names}) < len(names):
        raise Unclear("it lists one variable twice.")
    return names


def _recurs(item: Sequence[Token], text: str) -> bool:
    """Whether the text uses these words again, which shows them to be one name."""
    name = text_of(list(takewhile(lambda token: token.word not in "(:=", item)))
    return " and " not in name or text.lower().count(name.lower()) > 1


def _split(tokens: Sequence[Token], separator: str) -> Iterator[Sequence[Token]]:
    start = depth = 0
    for index, token in enumerate(tokens):
        depth += (token.word == "(") - (token.word == ")")
        if token.word == separator and not depth:
            yield tokens[start:index]
            start = index + 1
    yield tokens[start:]


def _mention(item: Sequence[Token], sentence: str) -> Mention:
    words = [token.word for token in item]
    cut = next((index for index, word in enumerate(words) if word in ("(", ":", "=")), len(item))
    if words[1:2] == ["for"] and is_symbol(item[0].text):
        cut = 1
    name, gloss = item[:cut], item[cut + 1 : -1 if words[cut : cut + 1] == ["("] else None]
    if not name or any(token.word in (",", ")") for token in name):
        raise Unclear('its list of variables is not in the form "A, B and C".')
    if words[cut : cut + 1] == ["("] and words[-1] != ")":
        raise Unclear(f"put the name {quote(text_of(item))} in quotes.")
    if len(name) > 1 and name[0].word in ARTICLES:
        name = name[1:]
    alias = text_of(gloss)
    if name[0].word != NAME:
        check_measured(text_of(name), sentence)
    if alias:
        check_gloss(alias, sentence)
    names_it = gloss and (is_symbol(alias) or is_symbol(text_of(name))) and not is_unit(alias)
    return Mention(text_of(name), alias if names_it else "", name[0].word == NAME)
