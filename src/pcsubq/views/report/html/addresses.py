"""Addresses within the page. script/address.js reads them."""

from urllib.parse import quote, urlencode

from pcsubq.views.report.entries import Entry


def to_traces(entry: Entry, show: str) -> str:
    """The entry's rows under one of the filters in script/filters.js."""
    return _address("traces", strategy=entry.key, show=show, find="", row="")


def to_comparisons(against: Entry) -> str:
    return _address("comparisons", against=against.key)


def _address(section: str, **choices: str) -> str:
    return f"#{section}?{urlencode(choices, safe='+/:', quote_via=quote)}"
