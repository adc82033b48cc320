"""A line that ends in a colon, read together with the lines below it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile

from pcsubq.language.grammar.clauses import Clause
from pcsubq.language.text.sentences import Sentence

Parse = Callable[[str], list[Clause]]


def with_headings_applied(sentences: Sequence[Sentence], parse: Parse) -> Iterator[Sentence]:
    """The sentences, with each heading joined to the items that would mean less without it."""
    index = 0
    while index < len(sentences):
        heading = sentences[index]
        index += 1
        joined, taken = [heading], 0
        if heading.text.endswith(":"):
            joined, taken = (
                _as_one_list(heading, _items(sentences, index), parse)
                or _on_each_bullet(heading, _items(sentences, index), parse)
                or (joined, 0)
            )
        index += taken
        yield from joined


def _items(sentences: Sequence[Sentence], start: int) -> Iterator[Sentence]:
    for index in range(start, len(sentences)):
        item = sentences[index]
        if item.text.endswith(":") or item.bulleted != sentences[start].bulleted:
            return
        yield item


def _as_one_list(
    heading: Sentence, items: Iterator[Sentence], parse: Parse
) -> tuple[list[Sentence], int] | None:
    """For "Variables:" above lines that state nothing by themselves: names, or pairs of them."""
    bare = list(takewhile(lambda item: all(c.defined for c in parse(item.text)), items))
    listed = f"{heading.text} {'; '.join(item.text.rstrip('.,;') for item in bare)}"
    if not (bare and parse(listed)):
        return None
    first, last = heading.span, bare[-1].span
    return [heading._replace(text=listed, span=first and last and (first[0], last[1]))], len(bare)


def _on_each_bullet(
    heading: Sentence, items: Iterator[Sentence], parse: Parse
) -> tuple[list[Sentence], int] | None:
    """For "Controlling for age:" or "Forbidden edges:", which hold for each bullet below."""
    if parse(heading.text):
        return None
    bullets = list(takewhile(lambda item: item.bulleted, items))
    for start, flag in ((f"{heading.text[:-1]},", "fronted"), (heading.text, "not")):
        joined = [bullet._replace(text=f"{start} {bullet.text}") for bullet in bullets]
        if joined and all(any(each.has(flag) for each in parse(s.text)[:1]) for s in joined):
            return joined, len(bullets)
    return None
