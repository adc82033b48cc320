"""The time from a keystroke in a premise of ten sentences to its reading, in Chromium.

    python -m benchmarks.page

The clock is the browser's. It runs from the key's event until the frame with the new readings has
been drawn. The keys type a premise's last sentence, so most of them leave that sentence in doubt.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page

from benchmarks.timing import print_table
from pcsubq.language.text.sentences import split_sentences
from tests.support.browser import chromium
from tests.support.served_page import served_page
from tests.web.slow import slow_premise

TEXTS = Path(__file__).with_name("texts")
SENTENCES = 10
PREMISES = 4
BETWEEN_KEYS = 100  # milliseconds, after each reading

TIME_NEXT_KEY = """() => { window.timing = new Promise((resolve) => {
    const list = document.getElementById("readings");
    addEventListener("keydown", ({ timeStamp }) => {
        const observer = new MutationObserver(() => {
            if (list.ariaBusy === "true") return;
            observer.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        observer.observe(list, { attributes: true });
    }, { once: true });
}); }"""


def premises(file: str) -> list[list[str]]:
    """The file's sentences, ten at a time."""
    rows = map(json.loads, (TEXTS / file).read_text(encoding="utf-8").splitlines())
    sentences = [each for row in rows for each in split_sentences(row["premise"])]
    return [sentences[at * SENTENCES : (at + 1) * SENTENCES] for at in range(PREMISES)]


def keystrokes(page: Page, file: str) -> Iterator[float]:
    for *first, last in premises(file):
        page.fill("#premise", "\n".join([*first, ""]))
        page.wait_for_selector("#readings[aria-busy=false]")
        for key in filter(str.isascii, last):
            page.evaluate(TIME_NEXT_KEY)
            page.keyboard.press(key)
            yield page.evaluate("() => window.timing")
            page.wait_for_timeout(BETWEEN_KEYS)


def row(name: str, times: list[float]) -> tuple[object, ...]:
    figures = median(times), quantiles(times, n=20)[-1], max(times)
    return name, len(times), *(f"{figure:.0f} ms" for figure in figures)


def rows() -> Iterator[tuple[object, ...]]:
    with served_page() as server, chromium() as browser:
        page, other = browser.new_page(), browser.new_page()
        page.goto(server.url)
        page.wait_for_timeout(3000)  # The workers start while a user looks at the page.
        yield row("ordinary problems", list(keystrokes(page, "ordinary.jsonl")))
        yield row("abstracts, with several doubts", list(keystrokes(page, "passages.jsonl")))
        other.goto(server.url)
        other.fill("#premise", slow_premise())
        times = []
        for time in keystrokes(page, "ordinary.jsonl"):
            times.append(time)
            if other.get_attribute("#answer", "aria-busy") == "false":  # Its time was up.
                other.reload()
        yield row("ordinary problems, while another tab's search runs", times)


if __name__ == "__main__":
    print_table(("ten sentences of", "keys", "median", "95% within", "slowest"), rows())
