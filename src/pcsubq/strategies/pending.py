import re


def split_sentences(text: str) -> list[str]:
    return [s for s in re.split(r"(?<=[.!?:])\s+|\n+", text) if s.strip()]


def name_key(name: str) -> str:
    return name.casefold().removeprefix("the ")
