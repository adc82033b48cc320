"""Text that gives up what every verdict assumes. No reader, human or model, could answer it."""

import re
from collections.abc import Iterable

from pcsubq.errors import InputError
from pcsubq.language.errors import quote
from pcsubq.language.lexicon import POPULATIONS, STUDY_WORDS, any_of
from pcsubq.language.spelling import spell, stem

NO_HIDDEN_CAUSES = "no hidden common causes"
NO_FEEDBACK = "no feedback loops"

_HIDDEN = "hidden|unmeasured|unobserved|unobservable|unrecorded|unseen|latent|lurking|omitted"
_CAUSES = "(?:confound|variable|factor|cause|trait|driver|influence)"
_SAMPLED = "includ|sampl|enrol|recruit|stud|survey|kept|keep|contain|consist|cover|analy[sz]"
_SIGNS = {
    f"{NO_HIDDEN_CAUSES} and {NO_FEEDBACK}": r"[↔⟷]|<-+>|leftrightarrow",
    NO_HIDDEN_CAUSES: any_of(
        rf"\b(?:{_HIDDEN}|unknown|residual)(?: [\w-]+){{0,2}} {_CAUSES}",
        rf"\b(?:is|are|was|were|remains?|went|but|though) (?:{_HIDDEN})\b|\blatents\b",
        r"(?:not|n't|never|unable to)(?: be| been)? (?:measure|observe|record)d?\b"
        r"(?! (?:an?|any) (?:\w+ )?(?:associat|correlat|link|relation))",
        r"\bcausal(?:ly)? insuffic|not [\w ]{0,20}causal sufficiency",
        r"sufficiency [\w ]{0,20}(?:not|fail)",
        rf"{_CAUSES}[\w ]{{0,24}}(?:not in|outside|missing from) (?:the|our)",
    ),
    NO_FEEDBACK: any_of(
        r"feedback (?:loop|cycle|between)|\bfeeds? back|(?:vicious|virtuous) (?:circle|cycle)",
        r"\bcyclic\b|not acyclic|(?:causal|directed|a) (?:cycle|loop)\b",
        r"(?:cycles|loops) (?:are|may|can)|allow\w* (?:for )?(?:cycles|loops|feedback)",
        r"bi-?directional|reciprocal|both (?:ways|directions)|mutually (?:reinforc|caus)",
        r"(?:reinforc|caus|affect|influenc|driv)(?:e?s?|ing) (?:each other|one another)",
        r"(?:cause|affect|influence)s? [^.]{1,80} and vice versa",
    ),
    "a sample that was not selected on its variables": any_of(
        r"selection (?:bias|effect|on)|survivorship|\b(?:excluded|filtered out)\b",
        r"(?:selected|recruited|chosen|sampled) (?:on|by|because|based)",
        rf"only (?:\w+ )?(?:{_SAMPLED}|look|observ|have data|see)",
        rf"(?:{_SAMPLED}|look)\w{{0,4}} (?:of |at )?only",
        rf"^only [^.]{{1,200}} (?:were|are) (?:{_SAMPLED})",
        r"(?:restricted|limited) (?:\w+ ){0,2}to",
    ),
    "faithfulness": any_of(
        r"unfaithful|not faithful|faithfulness (?:\w+ ){0,3}(?:violat|fail|not)",
        r"\bcancel(?:s|led|ed)?(?: \w+){0,2} out",
    ),
}
# "Hidden layer size" and "latent heat" are measured like anything else.
_HIDDEN_IN_A_NAME = (
    rf"(?i)\b(?:{_HIDDEN}|not (?:measured|observed|recorded))\b"
    r"(?![ -](?:layer|unit|size|state|dim|heat|fee|cost|tb|tuberc|infection))"
)
# What a study is about says nothing of who is in it: "a sleep lab", "data on diet".
_TOPIC = (
    r"(?<![\w-])[\w-]+ (?:study|survey|lab|team|project|researchers?|scientists?|experiment|data|dataset"
    r"|logs?|trial|company|shop|app|class|course|department)\b"
    r"|\b(?:study|survey|data|research|project|paper) (?:on|about|into) (?!\d).*"
)


def given_up(sentence: str, assumption: str) -> InputError:
    return InputError(
        f"{quote(sentence)} gives up an assumption that every verdict needs: {assumption}. "
        "pcsubq can't answer without it."
    )


def check_assumptions(sentence: str) -> None:
    text = sentence[:5000].lower().replace("’", "'")
    for assumption, signs in _SIGNS.items():
        if re.search(signs, text):
            raise given_up(sentence, assumption)


def check_measured(name: str, sentence: str) -> None:
    """Refuse a variable that the text itself calls hidden: "U (latent)"."""
    if re.search(_HIDDEN_IN_A_NAME, name):
        raise given_up(sentence, NO_HIDDEN_CAUSES)


def check_unselected(population: str, names: Iterable[str], sentence: str) -> None:
    """Refuse a population that is defined by one of the variables: "among smokers"."""
    said = spell(re.sub(_TOPIC, "", population.lower()).strip() or "-").core
    stems = {stem(word) for word in said}
    by_sex = len(said & {"women", "men", "girl", "boy", "female", "male"}) == 1
    by_age = not said.isdisjoint(("older", "younger", "elderly", "aged"))
    for name in names:
        variable = spell(name)
        is_a_measure = variable.words[-1] in ("amount", "value")  # Every loan has an amount.
        others = said - variable.core - POPULATIONS - STUDY_WORDS - {"measured", "recorded"}
        if (
            (variable.stems <= stems and len(variable.key) > 1 and not is_a_measure)
            or any(_is_derived(word, root) for word in others for root in variable.stems)
            or (by_sex and variable.key in ("sex", "gender"))
            or (by_age and variable.key == "age")
        ):
            raise given_up(sentence, f"a sample that was not selected on {quote(name)}")


def _is_derived(word: str, root: str) -> bool:
    """Whether the word names people by the root: "smoker", "admitted", "diabetic", "obese"."""
    names_people = word.endswith(("er", "ed", "ic", "ese", "ive", "ant", "or", "ful", "y", "ee"))
    return names_people and len(root) > 3 and word[:4] == root[:4]
