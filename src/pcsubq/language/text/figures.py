"""Estimates, intervals and p-values as journals print them, and what they show."""

import re
from dataclasses import dataclass
from functools import cache

from pcsubq.language.grammar.lexicon import words_of

USUAL_LEVEL = 0.05

_NUMBER = r"[-+]?(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)"
_POWER = r"10\s?\^?\s?[({]?-\s?(\d+)[)}]?"
_P_VALUE = (
    rf"\b(?:ps?|q)(?:[- ]?values?)?(?: for trend|[-_ ]?trend)?\s?([=<>≤≥≈:]|<=|>=|)\s?"
    rf"(?:{_POWER}|({_NUMBER})(?:\s?[x×*·]\s?{_POWER}|e-(\d+))?)(?![\d%]|[.,]\d)"
)
_INTERVAL = rf"({_NUMBER})%?\s?(?:-|to|,)\s?({_NUMBER})"
_NAMED_INTERVAL = rf"\b(?:cis?|cri|intervals?)\b[\s,:=\[(]*{_INTERVAL}"
_BARE_INTERVAL = rf"\d[\s,;]*[\[(]{_INTERVAL}[])]|\d[,;] ({_NUMBER})\s?(?:-|to)\s?({_NUMBER})"
_RATIO = r"\b(?:a?or|a?hr|a?rr|irr|pr|ratio|relative risk)\b"
_CORRELATION = r"(?<!\w)(?:r|rs|ρ|rho|τ|tau|correlation)(?:\(\d+\))?(?!\w)"
_DIFFERENCE = rf"{_CORRELATION}|(?<!\w)(?:β|b|beta|d|g|s?md|difference|slope|coefficient)(?!\w)"
_SECOND_VALUE = r"\d and [-+.\d]|\bps ?[=<>] ?[\d.]+, [\d.]"  # "p = 0.01 and 0.40"
_PLAIN = str.maketrans("−–—⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "----0123456789")

_WORDS = words_of("""
    r rs p ps q n t z f b d g u w x β ρ τ χ η ηp rho tau beta se sd ci cis cri or rr hr irr pr md
    smd df to ns s e all both each fisher exact wilcoxon pearson spearman kendall chi square squared
    test value values slope coefficient odds hazard risk rate relative incidence prevalence ratio
    mean difference confidence interval correlation and respectively for trend standardised
    standardized crude unadjusted per unit increase points significant
""")
_FILLERS = words_of("test value values all both each per unit points trend and for to risk rate")
_WORDS_OF_ADJUSTMENT = words_of("partial adjusted aor ahr arr")

# With no test beside it, an estimate this near to "no association" can't be taken for one, and an
# estimate this far can't be taken for none.
_CLEARLY_NONE, CLEARLY_SOME = 0.05, 0.2
# Likewise for a test statistic, in standard errors.
_WEAK, _STRONG = 1.6, 2.6


@dataclass(frozen=True, slots=True)
class Figures:
    """The figures of one finding, as they were written."""

    text: str
    after: int = 0  # how many of the sentence's tokens come before them

    @property
    def adjusted(self) -> bool:
        """Whether they are said to come from an analysis that held something fixed."""
        return not _WORDS_OF_ADJUSTMENT.isdisjoint(_words(self.text))

    @property
    def crude(self) -> bool:
        return not self.adjusted and not {"crude", "unadjusted"}.isdisjoint(_words(self.text))

    @property
    def has_a_slope(self) -> bool:
        return not {"β", "b", "beta"}.isdisjoint(_words(self.text))

    @property
    def has_an_estimate(self) -> bool:
        """Whether they are more than a sample size."""
        return not {"n", "df"}.issuperset(_words(self.text))

    def findings(self, level: float) -> set[bool | None]:
        """For each test, whether it found dependence; None where its figures don't tell."""
        text = self.text.lower().translate(_PLAIN).replace("interval [ci]", "ci")
        found = {_by_p_value(test, level) for test in _compiled(_P_VALUE).finditer(text)}
        rest = _compiled(f"{_P_VALUE}|{_NAMED_INTERVAL}").sub("", text)
        if re.search(r"\b(?:ps?|ci)\b", rest):
            found.add(None)  # such as "p = 0,4"
        elif not found and (width := re.search(r"([\d.]+) ?% (?:ci|conf)", text)):
            found |= {None} if width[1] != f"{100 * (1 - level):g}" else set()
        if re.search(r"\bn\.?s\b|not significant", text):
            found.add(False)
        is_a_ratio = re.search(_RATIO, text) and "difference" not in text  # "HR" may be heart rate.
        null = 1 if is_a_ratio else 0 if re.search(_DIFFERENCE, text) else None
        # An interval says nothing at a level other than its own, if a p-value is there to say it.
        if level == USUAL_LEVEL or not found:
            text_without_p = _compiled(_P_VALUE).sub("", text)
            for interval in _compiled(f"{_NAMED_INTERVAL}|{_BARE_INTERVAL}").finditer(
                text_without_p
            ):
                low, high = sorted(_value(end) for end in interval.groups() if end)
                found |= _by_interval(low, high, null, alone=not found)
        if re.search(_SECOND_VALUE, text):
            found.add(None)
        return found or _by_statistic(text) or _by_estimate(text)


def are_figures(text: str) -> bool:
    """Whether the text holds nothing but numbers and the words of statistics."""
    words = _words(text)
    if words in (["ns"], ["n", "s"], ["not", "significant"]):
        return True
    has_number = re.search(r"(?<![^\W\d])(?<!_)\d", text) and not re.search("[⊥∦→←↛|]", text)
    # "30 d" is a time, and "for G = 0" a part of the data.
    is_a_remark = re.fullmatch(r"[\d.]+ ?\w+", text) or re.search(
        r"\bfor (?!trend|both|all|each)", text
    )
    return bool(has_number and not is_a_remark and set(words) - _FILLERS) and all(
        word in _WORDS or word in _WORDS_OF_ADJUSTMENT for word in words
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower().translate(_PLAIN).replace("'s", ""))


def _value(number: str) -> float:
    return float(number.replace(",", ""))


def _by_p_value(test: re.Match[str], level: float) -> bool | None:
    sign, power_alone, number, power, exponent = test.groups()
    p = float(f"{_value(number or '1'):f}e-{(power_alone or power or exponent or '0')[:3]}")
    if p > 1:
        return None
    if sign.startswith(("<", "≤")):
        return True if p <= level else None
    if sign.startswith((">", "≥")):
        return False if p >= level else None
    return None if p == level else p < level


def _by_interval(low: float, high: float, null: int | None, *, alone: bool) -> set[bool | None]:
    nulls = (0, 1) if null is None and low > 0 else (null or 0,)
    excludes = {not low <= value <= high for value in nulls}
    # An end that was rounded to the null, or an unnamed measure, is settled by a p-value.
    if len(excludes) > 1 or low in nulls or high in nulls:
        return {None} if alone else set()
    return {*excludes}


def _by_statistic(text: str) -> set[bool | None]:
    """By t, z, chi-squared or F, or by an estimate with its standard error."""
    value = rf"(?:\(\d+\))?[\s=:]*({_NUMBER})"
    if found := re.search(rf"(?<!\w)[tz]{value}", text):
        size = abs(_value(found[1]))
    elif found := re.search(rf"(?:χ[2²]|x2|chi-squared?|(?<!\w)f\(\d+, ?\d+\)){value}", text):
        return {False} if _value(found[1]) < _WEAK**2 else set()
    elif found := re.search(rf"(?<!\w)(?:β|b|beta){value}[,;] s\.?e\.?{value}", text):
        size = abs(_value(found[1])) / (_value(found[2]) or 1e-9)
    else:
        return set()
    return {False} if size < _WEAK else {True} if size > _STRONG else set()


def _by_estimate(text: str) -> set[bool | None]:
    estimate = re.search(rf"(?:({_RATIO})|{_CORRELATION})[\s=:≈,]*({_NUMBER})", text)
    if not estimate:  # A slope has no scale to judge it by, unless it is nil.
        return {False} if re.fullmatch(rf"(?:{_DIFFERENCE}) ?= ?0?\.?0+", text) else set()
    size = abs(_value(estimate[2]) - bool(estimate[1]))
    return {False} if size < _CLEARLY_NONE else {True} if size > CLEARLY_SOME else set()


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)
