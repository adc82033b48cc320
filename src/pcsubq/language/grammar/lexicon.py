"""Classes of words, which decide what a name may hold. The wordings are in `wordings/`."""


def words_of(text: str) -> frozenset[str]:
    """The words of a list, in which "vary~" stands for vary, varies and varied."""
    return frozenset(form for word in text.split() for form in forms_of(word))


def forms_of(word: str) -> tuple[str, ...]:
    stem = word.removesuffix("~")
    if stem == word or not stem:
        return (word,)
    if stem[-1] == "y" and stem[-2] not in "aeiou":
        return stem, f"{stem[:-1]}ies", f"{stem[:-1]}ied"
    plural = f"{stem}es" if stem.endswith(("s", "sh", "ch", "x")) else f"{stem}s"
    return stem, plural, f"{stem}d" if stem.endswith("e") else f"{stem}ed"


ARTICLES = words_of("the a an")
PREPOSITIONS = words_of("of per in at on to from for with by during since")

# A full stop after one of these need not end a sentence.
ABBREVIATIONS = ("al", "vs", "cf", "fig", "approx", "avg", "dr", "prof", "st", "indep", "corr")

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split(), start=1)}

HIDDEN = words_of("hidden unmeasured unobserved unobservable unrecorded latent lurking omitted")
NEGATIONS = words_of("no not never none neither nor nothing nobody without")
HEDGES = words_of("""
    may might could would should ought maybe perhaps possibly probably likely unlikely apparently
    seem~ appear~ presumably supposedly allegedly reportedly almost nearly hardly barely sometimes
    often usually rarely seldom mostly largely partly partially suspect~ think thinks thought
    believe~ say says said argue~ suggest~ hypothesise~ hypothesize~ reckon~ insist~ allege~ warn~
    speculate~ imagine pretend hypothetical supposed putative purported
""")
RESTRICTIONS = words_of("only if unless except excluding solely until whenever where who whose")

# No name holds one of these, unless it is quoted or the text lists it as a variable.
RESERVED = (
    NEGATIONS
    | HEDGES
    | RESTRICTIONS
    | HIDDEN
    | frozenset(NUMBER_WORDS)
    | words_of("""
        it its itself they them their themselves this that these those both each either former
        latter same such above so vice versa likewise ditto too also else whether otherwise
        correlate~ correlating correlation correlations uncorrelated anticorrelated associated
        unassociated related unrelated linked independent dependent depend~ independences indep
        independencies causes caused causing causation causal given conditional conditioned
        controlling adjusting adjusted unadjusted covary~ affects affected unaffected influences
        influenced predicts precede~ prevents determines reduces reduce mediates mediated confounded
        is are was were be been am has have had do does did can will shall must and or but yet
        although though while whilst whereas because however therefore thus hence then than as when
        once after before between among amongst across within through via under over into onto upon
        about against along alongside despite beyond versus vs which what why how there here we us
        our you your my me he she his her let all any some every other others another several many
        much little most few various numerous certain something anything everything someone everyone
        variable variables still again even just very quite rather together alone always now become
        becomes became remain~ keeping regardless irrespective instead indeed moreover furthermore
        nevertheless nonetheless meanwhile etc yesterday today afterwards happens occurs
        knowing deny~ assume~
        assuming suppose supposing know knows knew imply~ refute~ disprove~ unlike like alike
        whatever satisfy satisfies considering proved apart besides plus false untrue wrong
        according consistent contrary ago lots plenty pair pairs edges arrows hold holds unknown
        unproven rejected forbidden excluded ruled respectively significant pairwise
    """)
)

# Words that the rules take for verbs and that names hold as nouns: "price increase", "lead time".
# They cost a name nothing, so that a sentence which can be read both ways is a question back.
NOUN_OR_VERB = words_of("""
    cause affect influence impact~ drive drives increase~ decrease~ raise~ lower lowers boost~
    improve~ trigger~ change~ lead leads result~ track~ share~ produce~ harm~ damage~ shape~ link
    links control controls record~ measure~ study log survey~ report~ show~ effect effects
    connection relationship dependence dependency information
""")

# Where one of these has words on both sides it is a verb, and no part of a name.
REPORTING = words_of("""
    claim~ doubt~ hope~ guess~ fear~ feel feels felt expect~ report~ show~ shown find finds found
    dispute~ fail~ tend~ used explain~ means makes made cause affect increases decreases raises
    lowers improves leads triggers produces boosts impacts drives
""")

_NOT_ADVERBS = words_of("""
    daily weekly monthly quarterly yearly hourly nightly early elderly family supply assembly
    anomaly monopoly belly jelly butterfly firefly mayfly rally reply tally italy july bully
    friendly timely costly lonely bodily curly
""")


def is_adverb(word: str) -> bool:
    return len(word) > 4 and word.endswith("ly") and word.isalpha() and word not in _NOT_ADVERBS


def is_participle(word: str) -> bool:
    return len(word) > 4 and word.endswith("ed") and not word.endswith("eed")


# Nouns that take a preposition of their own, so that what follows is part of the name.
_TIME = "time hours days years minutes weeks months spent"
TAKES_A_PREPOSITION = {
    "in": words_of(f"""
        {_TIME} trust confidence interest belief participation investment enrolment enrollment
        membership involvement living growth
    """),
    "on": words_of(f"{_TIME} spend spending expenditure return tax clicks shots"),
    "at": words_of(f"{_TIME} age weight height stage attendance"),
    "to": words_of("""
        distance access exposure proximity time adherence response resistance sensitivity visits
        willingness ability intention commitment attitude admission trips listening calls going
    """),
    "from": words_of("distance time income revenue working work absence days recovery emissions"),
    "for": words_of("demand support preference need time tolerance appetite"),
    "with": words_of("satisfaction time spent contact compliance experience engagement"),
    "since": words_of(_TIME),
}


def is_bound(noun: str, preposition: str) -> bool:
    return preposition in ("of", "per") or noun in TAKES_A_PREPOSITION.get(preposition, ())


PARTS_OF_THE_DATA = words_of("""
    women men girls boys females males adults children infants adolescents teenagers elderly
    people individuals participants subjects respondents patients students workers smokers
    non-smokers users customers mice rats animals humans winter summer spring autumn weekends
    weekdays night pandemic
""")
# After any other preposition, these pick out a part of the data or one analysis of it.
SUBGROUPS = PARTS_OF_THE_DATA | words_of("""
    older younger young old subgroup~ subset subsample group~ arm cohort~ sample~ population~
    countries cities areas regions cases controls half high low model~ analysis analyses regression
    study studies trial~ data theory principle general part practice fact turn average vitro vivo
    baseline follow-up
""")

TIMES = words_of("""
    january february march april june july august september october november december infancy
    childhood adolescence adulthood midlife life time pregnancy
""")

# Said to come before something, one of these is put above it, and need not be earlier.
PRIORITIES = words_of("safety quality family duty principle~ honesty loyalty welfare ethics")

# A condition that starts with one of these may name a value, and not a variable.
VALUES = words_of("""
    high low good poor bad heavy light severe mild young old older younger large small normal zero
    positive negative enough sufficient adequate male female men women placebo full long short
""")

# Given one of these, the data are most often kept to those for whom it happened.
EVENTS = words_of("survival admission hospitalisation hospitalization enrolment enrollment")

# With a letter or a digit after it, one of these names a value: "treatment A".
LABELLED = words_of(
    "treatment drug group arm condition site variant version class type level stage"
)

# Names that end in one of these don't say which variables are meant.
VAGUE = words_of("""
    covariate~ confounder~ confounding controls characteristics factors demographics things stuff
    data results predictors traits rest suspects lot direct indirect
""")

# A name may hold one of these, as in "outside temperature", and so may a phrase that is no name.
OF_A_PHRASE = words_of("""
    following near below beneath beside behind around inside outside throughout toward towards
    exceeding overnight being iirc imo afaik verify check
""")

CHANCE = frozenset(f"random {noun}" for noun in ("noise", "error", "chance", "variation"))

# These stand before a noun in the plural: "sales tax".
PLURAL_MODIFIERS = words_of("""
    sales sports arts arms earnings savings benefits drugs jobs skills systems materials maths
    operations communications admissions emissions standards rights parts weapons drinks hours
    days years minutes weeks months
""")

# These are about the study, and alone they name no variable.
STUDY_WORDS = words_of("""
    association~ link~ relationship~ relation~ effect~ result finding~ estimate~ model~ study
    studies analysis trial~ sample~ survey~ experiment~ evidence patients participants subjects
    people researchers chance coincidence reverse opposite conclusion~ third remainder ones
    true pass fail
""")

# What is adjusted for, or given, where the words speak of a test and hold no variable fixed.
OF_A_TEST = words_of("""
    ties comparisons testing multiplicity faithfulness acyclicity sufficiency normality linearity
    randomisation randomization significance alpha p-value test z-test t-test chi-square
""")

# Words that raise or lower a variable: "higher income" is about income. Those of one line speak of
# one measure, so "more meetings" and "longer meetings" are about two.
_TRENDS = (
    "higher greater more increased elevated lower less fewer reduced decreased",
    "longer shorter",
    "larger heavier smaller",
    "faster slower",
    "better improved worse poorer",
)
MEASURE_OF_TREND = {word: line for line in _TRENDS for word in line.split()}
TRENDS = frozenset(MEASURE_OF_TREND)
FIXED_PHRASES = {
    ("higher", "education"),
    ("free", "will"),
    ("a", "levels"),
    ("before", "bed"),
    ("air", "conditioning"),
}
HAVE_A_LOWER_PART = words_of("""
    back limb~ leg~ lip body jaw arm airway respiratory urinary abdomen abdominal extremity class
    house court deck floor bound limit school secondary middle
""")
NO_NAMES = {
    *(("common", noun) for noun in ("cause", "effect", "factor")),
    *((when, span) for when in ("last", "next") for span in ("year", "month", "week", "time")),
}

UNITS = words_of("""
    mm cm m km g kg mg ml l ppm usd eur gbp $ € £ ms s h min °c °f % kwh mmhg bpm seconds minutes
    hours days weeks months years dollars yes/no binary continuous
""")
