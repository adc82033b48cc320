"""Finds where each sentence stood, though its spacing has been tidied since."""

from array import array

from pcsubq.errors import Span


class Locator:
    """Places the sentences of one text, which must be given in their order."""

    def __init__(self, text: str, start: int = 0) -> None:
        self._letters = "".join(text.split())
        self._places = array("L", (at for at, c in enumerate(text, start) if not c.isspace()))
        self._passed = 0

    def span_of(self, sentence: str) -> Span | None:
        letters = "".join(sentence.split()).rstrip(":")  # A heading may have been given its colon.
        first = self._letters.find(letters, self._passed)
        if first < 0 or not letters:
            return None
        self._passed = first + len(letters)
        self._passed += sentence.endswith(":") and self._letters.startswith(":", self._passed)
        return self._places[first], self._places[self._passed - 1] + 1
