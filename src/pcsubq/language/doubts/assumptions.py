"""Text that gives up what every verdict assumes. No reader, human or model, could answer it."""

import re
from collections.abc import Sequence

from pcsubq.causal.assumptions import Assumption
from pcsubq.language.doubts.errors import SentenceError, quote, unreadable
from pcsubq.language.grammar.lexicon import (
    HIDDEN,
    LEVELS,
    NOTED_WORDS,
    POPULATIONS,
    any_of,
    words_of,
)
from pcsubq.language.names.spelling import Spelling, name_key, spell, stem
from pcsubq.language.refusals import GIVES_UP
from pcsubq.language.writer import ASSUMPTION_WORDS

_HIDDEN = "|".join(sorted(HIDDEN))
_CAUSES = "(?:confound|variable|factor|cause|trait|driver|influence)"
_SAMPLED = "includ|sampl|enrol|recruit|stud|survey|kept|keep|contain|consist|cover|analy[sz]"
_ON_HIDDEN_CAUSES = (
    'to speak of hidden common causes, write "There may be hidden common causes.", "There are no '
    'hidden common causes.", "U is unobserved." or, for one of A and B, "A <-> B."'
)
_SIGNS = {
    Assumption.NO_HIDDEN_CAUSES: any_of(
        rf"\b(?:{_HIDDEN}|unknown(?! whether| if)|residual)(?: [\w-]+){{0,2}} {_CAUSES}",
        rf"\b(?:is|are|was|were|remains?|went|but|though) (?:{_HIDDEN})\b|\blatents\b",
        r"(?:not|n't|never|unable to)(?: be| been)? (?:measure|observe|record)d?\b"
        r"(?! (?:an?|any) (?:\w+ )?(?:associat|correlat|link|relation))",
        r"\bcausal(?:ly)? insuffic|not [\w ]{0,20}causal sufficiency",
        r"sufficiency [\w ]{0,20}(?:not|fail)",
        rf"{_CAUSES}[\w ]{{0,24}}(?:not in|outside|missing from) (?:the|our)",
    ),
    Assumption.NO_CYCLES: any_of(
        "[⇄⇆⇌]",
        r"feedback (?:loop|cycle|between)|\bfeeds? back|(?:vicious|virtuous) (?:circle|cycle)",
        r"\bcyclic\b|not acyclic|(?:causal|directed|a) (?:cycle|loop)\b",
        r"(?:cycles|loops) (?:are|may|can)|allow\w* (?:for )?(?:cycles|loops|feedback)",
        r"bi-?directional|reciprocal|both (?:ways|directions)|mutually (?:reinforc|caus)",
        r"(?:reinforc|caus|affect|influenc|driv)(?:e?s?|ing) (?:each other|one another)",
        r"(?:cause|affect|influence)s? [^.]{1,80} and vice versa",
    ),
    Assumption.NO_SELECTION: any_of(
        r"selection (?:bias|effect|on)|survivorship|\b(?:excluded|filtered out)\b",
        r"(?:selected|recruited|chosen|sampled) (?:on|by|because|based)",
        rf"only (?:\w+ )?(?:{_SAMPLED}|look|observ|have data|see)",
        rf"(?:{_SAMPLED}|look)\w{{0,4}} (?:of |at )?only",
        rf"^only [^.]{{1,200}} (?:were|are) (?:{_SAMPLED})",
        r"(?:restricted|limited) (?:\w+ ){0,2}to",
    ),
    Assumption.FAITHFULNESS: any_of(
        r"unfaithful|not faithful|faithfulness (?:\w+ ){0,3}(?:violat|fail|not)",
        r"\bcancel(?:s|led|ed)?(?: \w+){0,2} out",
    ),
}
# "Hidden layer size" and "latent heat" are measured like anything else.
_HIDDEN_IN_A_NAME = (
    rf"(?i)\b(?:{_HIDDEN}|not (?:measured|observed|recorded))\b"
    r"(?![ -](?:layer|unit|size|state|dim|heat|fee|cost|tb|tuberc|infection))"
)
_GROUPS = POPULATIONS | words_of("cohort sample population case sufferer survivor carrier group")
# Where a sentence starts to say who was studied, and not who did the study.
_WHOM = r"(?i)\b(?:in|among|of|on|for|from|with|across|\d|surveyed|recruited|enrolled|sampled).*"


def given_up(sentence: str, *assumptions: Assumption, selected_on: str = "") -> SentenceError:
    needed = " and ".join(ASSUMPTION_WORDS[each] for each in assumptions)
    if selected_on:
        needed += f" on {quote(selected_on)}"
    return SentenceError(GIVES_UP.format(subject=quote(sentence), assumption=needed), sentence)


def check_assumptions(sentence: str) -> None:
    text = sentence[:5000].lower().replace("’", "'")
    found = [assumption for assumption, signs in _SIGNS.items() if re.search(signs, text)]
    if needed := [each for each in found if each is not Assumption.NO_HIDDEN_CAUSES]:
        raise given_up(sentence, *needed)
    if found:
        raise unreadable(sentence, _ON_HIDDEN_CAUSES)


def check_measured(name: str, sentence: str) -> None:
    """Refuse a variable that the text itself calls hidden: "U (latent)"."""
    if re.search(_HIDDEN_IN_A_NAME, name):
        raise unreadable(sentence, _ON_HIDDEN_CAUSES)


def check_studied(text: str, names: Sequence[str], sentence: str) -> None:
    """Refuse words such as "We surveyed 500 smokers", where smoking is a variable."""
    if whom := re.search(_WHOM, text):
        if re.search(r"\b(?i:in|among|for) [\w-]{1,30}(?:s|men) only\b", sentence):
            raise given_up(sentence, Assumption.NO_SELECTION)
        check_unselected(whom[0], names, sentence)


def check_unselected(population: str, names: Sequence[str], sentence: str) -> None:
    """Refuse a population that is defined by one of the variables: "among smokers"."""
    words = [name_key(word) for word in re.findall(r"\w+", population)]
    by_sex = len({"women", "men", "girl", "boy", "female", "male"}.intersection(words)) == 1
    by_age = not {"older", "younger", "elderly", "aged"}.isdisjoint(words)
    own_words = {word for name in names for word in spell(name).words}
    # "Patients with diabetes" and "diabetes patients" are selected. "A study of diabetes" is not.
    traits = {
        stem(word)
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        if (after in _GROUPS and after not in own_words)
        or before in ("with", "among")
        or before in LEVELS
    }
    stems = set(map(stem, words))
    for name in names:
        variable = spell(name)
        is_trait = variable.stems <= stems and variable.stems & traits and len(variable.key) > 1
        if (
            is_trait
            or any(_is_derived(word, variable) for word in words)
            or (by_sex and variable.key in ("sex", "gender"))
            or (by_age and variable.key == "age")
        ):
            raise given_up(sentence, Assumption.NO_SELECTION, selected_on=name)


def _is_derived(word: str, variable: Spelling) -> bool:
    """Whether the word names people by the variable: "smoker", "admitted", "diabetic", "obese"."""
    return (
        word.endswith(("er", "ed", "ic", "ese", "ive", "ant", "ful", "thy", "ee"))
        and word not in variable.core
        and word not in NOTED_WORDS
        and any(len(own) > 4 and own[:4] == word[:4] for own in variable.core)
    )
