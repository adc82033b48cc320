"""Classes of words: what a name may hold, and what makes a sentence unsafe to pass over.

The wordings themselves are in `wordings/`. These lists only ever make the reader more careful.
"""

import re


def any_of(*patterns: str) -> str:
    """One regular expression, left uncompiled until a text needs it."""
    return f"(?:{'|'.join(patterns)})"


def words_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _with_plurals(text: str) -> frozenset[str]:
    words = words_of(text)
    return words.union(map(_plural, words))


def _plural(word: str) -> str:
    if word.endswith("y") and word[-2] not in "aeiou":
        return f"{word[:-1]}ies"
    if word.endswith("sis"):
        return f"{word[:-2]}es"
    return f"{word}es" if word.endswith(("ch", "s")) else f"{word}s"


ARTICLES = words_of("the a an")

# Prepositions that can stand inside a name: "years of schooling", "distance to college".
JOINING = words_of("of per")
LOOSELY_JOINING = words_of("in at on to from for with by during since")
PREPOSITIONS = JOINING | LOOSELY_JOINING

# A full stop after one of these need not end a sentence.
ABBREVIATIONS = words_of("al vs cf fig approx avg dr prof st indep dep corr assoc cond")

HIDDEN = words_of(
    "hidden unmeasured unobserved unobservable unrecorded unseen latent lurking omitted"
)

NEGATIONS = words_of("""
    no not never none neither nor nothing nobody without hardly barely scarcely
""")

HEDGES = words_of("""
    may might could would should maybe perhaps possibly probably likely unlikely apparently seem
    seems seemed appear appears appeared presumably supposedly allegedly reportedly almost nearly
    sometimes often usually rarely seldom occasionally mostly largely partly partially whether
    unsure unclear uncertain doubtful suspect suspected somehow
""")

# Words that put what follows in someone's mouth, or in doubt.
BELIEFS = words_of("""
    think thinks thought believe believes believed claim claims claimed say says said suggest
    suggests suggested expect expected hypothesise hypothesize hypothesis hypotheses possible guess
    myth rumour rumor theory belief opinion option alternative scenario hypothetical untested
    unconfirmed unverified alleged supposed imagine pretend
""")

# What a note beside a statement may say of it: "A -> B (absent)".
STATUSES = words_of("""
    false wrong untrue incorrect rejected refuted disproved disproven falsified violated fails
    failed forbidden prohibited disallowed banned blocked impossible excluded absent missing removed
    deleted unknown unproven unproved unverified unconfirmed untested unsupported disputed
    questionable tentative speculative conjectured hypothesised hypothesized suspected proposed
    optional tbd todo indirect mediated reversed undirected insignificant nonsignificant
    non-significant
""")

RESTRICTIONS = words_of("""
    only if unless except excluding solely exclusively provided whenever wherever until otherwise
    else who whose whom where
""")

BACK_REFERENCES = words_of("""
    it its itself they them their themselves this that these those both each either former latter
    same such above so vice versa likewise similarly ditto too also
""")

RELATION_WORDS = words_of("""
    correlate correlates correlated correlating correlation correlations uncorrelated anticorrelated
    associated unassociated related unrelated linked unlinked independent independently dependent
    depend depends depended independences independencies cause causes caused causing causal causally
    given conditional conditioning conditioned controlling adjusting covary covaries
""")

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split(), start=1)}

# No name that the text has not declared or quoted holds one of these.
RESERVED = (
    NEGATIONS
    | HEDGES
    | RESTRICTIONS
    | BACK_REFERENCES
    | RELATION_WORDS
    | frozenset(NUMBER_WORDS)
    | words_of("""
        is are was were be been am has have had do does did can will shall must cannot and or but
        yet although though while whilst whereas because however therefore thus hence then than as
        when once after before between among amongst across within through via under over into onto
        upon about against along alongside despite beyond versus vs which what why how there here we
        us our you your my me he she his her let all any some every other others another several
        many much most few various something anything everything someone everyone anyone variable
        variables still again even just very quite rather together alone always now become becomes
        became remain remains remained holding keeping regardless irrespective instead indeed
        moreover furthermore nevertheless nonetheless meanwhile etc yesterday today afterwards
        beforehand knowing say says said think thinks believe believes believed argue argues argued
        doubted deny denies denied suggest suggests suggested hoped assume assumes assumed assuming
        suppose supposing imagine pretend know knows knew insist insists hypothesise hypothesize
        hypothesised hypothesized reckon reckons imply implies wonder wonders gave give gives
        contain contains reject rejects refute refutes refuted disprove disproves disproved allege
        alleges granted unlike alike whatever satisfy satisfies involves comprises
        ought thru considering proved apart
    """)
)

# Verbs that are nouns too. A name may start or end with one ("price increases", "claims
# history"), but in the middle it is the verb of a clause ("critics claim smoking").
NOUN_OR_VERB = words_of("""
    affect affects affected influence influences influenced impact impacts impacted drives drove
    increase increases increased decrease decreases decreased reduce reduces reduced raise raises
    raised lowers lowered improve improves improved predict predicts predicted determine determines
    determined explain explains explained precede precedes preceded follows followed leads produces
    prevents triggers boosts makes made means claim claims claimed thought doubt doubts hope hopes
    guess guesses show shows showed shown find finds found expect expects fear fears feel feels
    report reports dispute disputes disputed rejected questioned fail fails failed tend tends tended
    used ceased stopped
""")

# Verbs of the rules that as often start a name: "impact speed", "lower back pain".
STARTS_NAMES = words_of("""
    impact drive driving trigger shape produce influence increase decrease lower boost damage harm
    lead result feed act point share move fall rise decline track play show display associate
    increased decreased reduced elevated improved raised predicted impaired damaged linked connected
""")

# What a name may be before or after: "screen time before bed".
OCCASIONS = words_of("bed bedtime breakfast lunch dinner meals noon midnight dark tax taxes")

# Every other word in -ly is taken for an adverb, which no name holds.
_NOT_ADVERBS = words_of("""
    daily weekly monthly quarterly yearly hourly nightly early elderly family supply assembly
    anomaly monopoly oligopoly belly jelly fly butterfly firefly mayfly rally reply ally tally italy
    july bully friendly timely costly lonely bodily curly oily
""")


def is_adverb(word: str) -> bool:
    return len(word) > 4 and word.endswith("ly") and word.isalpha() and word not in _NOT_ADVERBS


# Nouns that take a preposition of their own, so that what follows is part of the name.
TAKES_A_PREPOSITION = {
    "in": words_of("""
        time hours days years minutes weeks months nights spent change changes increase rise fall
        drop growth decline variation trust confidence interest belief participation investment
    enrolment enrollment membership involvement success performance stay skill achievement
    living
    """),
    "on": words_of("time hours days years minutes spent spending expenditure return tax clicks"),
    "at": words_of("time hours days years spent age weight height stage attendance"),
    "to": words_of("""
        distance access exposure proximity time adherence response resistance sensitivity visits
        willingness ability intention commitment attitude attitudes closeness admission trips
        listening calls loyalty susceptibility going commute
    """),
    "from": words_of("distance time income revenue working work absence days recovery emissions"),
    "for": words_of("demand support preference need time tolerance appetite"),
    "with": words_of(
        "satisfaction time spent contact compliance experience engagement familiarity"
    ),
    "since": words_of("time days years months weeks"),
}

# Words that add nothing to a name: "melatonin" and "melatonin level" are one variable.
EMPTY_IN_A_NAME = words_of("level amount degree number status value")

# Words that set one variable apart from another: "income" and "parental income" may be two.
CONTRASTS = words_of("""
    parent parental maternal paternal mother father spouse spousal partner sibling peer friend
    childhood birth baseline initial prior previous past future last next upper lagged expected
    predicted perceived competitor rival change growth family history pre post non passive
    secondhand second-hand volatility variability variance
""")

# Nouns that say how a thing is measured, so that a short form may leave them out: "asbestos" can
# stand for "asbestos exposure", but "sleep" can't for "sleep apnoea".
MEASURES = EMPTY_IN_A_NAME | words_of("""
    exposure intake use usage consumption drinking eating dose duration time hour minute day year
    length score result mark rate count frequency concentration content cover coverage density
    index rating risk prevalence incidence severity intensity volume size quality ability type
    spend spending price cost sale expression genotype abundance biomass ownership membership
    attendance participation performance reading total presence supply activity cholesterol speed
""")

# What a substance can be in: "lead in the blood" is a name, and no part of the data.
MEDIA = words_of("soil blood water air home diet serum plasma urine atmosphere food")

# Words that raise or lower a variable: "higher income" is about income.
DIRECTIONS = words_of("""
    higher lower greater more less fewer increased reduced decreased elevated better worse poorer
    longer shorter larger smaller bigger rising increasing older younger faster slower heavier
    lighter stronger weaker richer healthier happier taller
""")

# Words that pick out some values of a variable: "high stress" is not all of stress.
LEVELS = words_of("high low good poor bad heavy light severe mild long short old young extreme")

# Names that differ only within one of these sets are probably one variable, and are refused.
NEAR_SYNONYMS = [
    words_of("hour minute duration time length"),
    words_of("use usage consumption intake drinking eating dose"),
    words_of("score result mark grade performance"),
    words_of("price cost"),
    words_of("count frequency rate"),
    words_of("spend spending budget expenditure"),
]

# Names that hold a word of the grammar, most often an "and" that makes no list.
FIXED_PHRASES = re.compile(
    r"(?i)\b(?:research.and.development|health.and.safety|wear.and.tear|mergers.and.acquisitions"
    r"|fruit.and.vegetable|profit.and.loss|terms.and.conditions|men.and.women|boys.and.girls"
    r"|salt.and.pepper|food.and.(?:drink|beverage)|oil.and.gas|room.and.board|head.and.neck"
    r"|shipping.and.handling|arts.and.crafts|hit.and.run|trial.and.error|goods.and.services"
    r"|air.conditioning|free.will|living.alone)\b"
)

# What a study is called, who does it, and whom or what it is about.
STUDY_WORDS = _with_plurals("""
    data dataset database sample study survey cohort population trial experiment panel registry
    census analysis log record audit project investigation paper system model distribution network
    graph dag simulation warehouse dashboard spreadsheet problem example result finding
""")
RESEARCH_WORDS = _with_plurals("""
    we i our my us me you researcher author scientist analyst team colleague investigator manager
    supervisor professor reviewer homework coursework assignment question exercise textbook lecture
    course thesis exam error questionnaire ethics consent funding funded code software table figure
    appendix method report meeting help background interview collection fieldwork puzzle note
""")
POPULATIONS = _with_plurals("""
    people person individual participant subject respondent volunteer patient adult child children
    infant baby teenager adolescent student pupil undergraduate worker employee nurse doctor teacher
    driver athlete runner player user customer visitor shopper subscriber member resident household
    family firm company store shop school hospital clinic country state county city town region
    district village farm plot field lake river site plant tree animal mouse mice rat bird cow
    session run order account server machine batch observation veteran voter applicant toddler
    newborn classmate trainee
""")
SUBGROUPS = words_of("""
    women men woman man girls boys females males female male older younger elderly young old
    subgroup subgroups subset subsample stratum arm half high low higher lower heavy severe mild
    rich poor wealthy obese treated untreated survivors winter summer weekends weekdays night large
    small top bottom certain particular specific group groups
""")
UNITS = _with_plurals("""
    second minute hour day week month year decade degree percent metre meter mile dollar euro pound
    unit litre liter gram kilogram point
""") | words_of("mm cm m km g kg mg ml l ppm usd eur gbp ms s h min °c °f % kwh mmhg bpm")

# Words that show a sentence to be about how the work was done or received, or a courtesy.
PROCEDURE_WORDS = words_of("""
    quick sorry welcome thoughts section
    bootstrapped standardised standardized log-transformed calibrated repeated twice supplement
    attach meets meeting loved liked stata spss python excel
    funded funding approved ethics consent preregistered registered published available software
    analysed analyzed collected gathered surveyed recruited enrolled interviewed sampled pulled
    downloaded exported obtained conducted performed ran clustered anonymised anonymized
    participated responded completed appendix attached duplicate triplicate reviewed needed homework
    imputed two-sided two-tailed observational cross-sectional retrospective prospective supported
    discuss discussed implications limitations publicly online press presented deadline wants
    thrilled happy unhappy relieved impressed intrigued annoyed thesis exam disappointed surprised
    pleased delighted puzzled curious stuck confused excited thanks thank appreciated appreciate
    please help hi hello hey cheers question
""")

# Verbs that bring in a finding, whatever words it is in.
REPORTING = words_of("""
    show shows showed shown find finds found indicate indicates indicated reveal reveals revealed
    suggest suggests suggested confirm confirms confirmed demonstrate demonstrated know knew known
    notice noticed observe see saw conclude concluded turns turned says said told tells means
""")

# A sentence with one of these may say something about the variables, so it is never set aside.
BEARING = (RELATION_WORDS - {"given"}) | words_of("""
    earliest latest sequence chronological
    association associations relation relations relationship relationships link links connection
    connected dependence dependency independence affect affects affected effect effects influence
    influences influenced impact impacts drive drives driven drove leads led due because predict
    predicts predicted predictor predictors determine determines determined explain explains
    explained produce produces prevent prevents trigger triggers increase increases increased
    decrease decreases decreased reduce reduces reduced raise raises raised improve improves
    improved rise rises rose fall falls fell vary varies varied differ differs differed adjust
    adjusts adjusted adjustment control controls controlled condition conditions covariate
    covariates stratified stratify matched matching fixed constant held holding regression
    confounder confounders confounding confounded collider mediator mediates mediated mediation
    significant significance insignificant null zero spurious coincidence pattern trend random
    randomly randomised randomized assigned allocated lottery intervened intervention manipulated
    exogenous precede precedes preceded before after earlier later prior then subsequently
    afterwards than more less tend tends tended together edge edges arrow arrows path ancestor
    descendant complete exhaustive wrong false mistake mistaken incorrect retracted disputed
    unreliable flawed ignore disregard opposite reverse reversed contrary differently failed fails
    fail doubt doubts typo correction joking kidding guess guesses speculation restricted limited
    selected selection excluded dropped removed filtered kept eligible subgroup subgroups subset
    subsample separately other others another additional further else everything anything something
    error errors artefact artifact bug invalid outdated fake account accounts accounted net
    different exception replicate withdraw withdrew retract forget sentence statement disagree
    disagrees disagreed dummies regressed residuals residualised partialled multivariable
    multivariate replication harms hurts helps benefits worsens lowers boosts mirrors badly
""")

# The words that the scanners look at, beside those that the rules spell out.
NOTED_WORDS = (
    RESERVED
    | SUBGROUPS
    | BELIEFS
    | PROCEDURE_WORDS
    | {"aged", "covering", "period", "level"}
    | STARTS_NAMES
    | OCCASIONS
    | NOUN_OR_VERB
    | BEARING
    | STUDY_WORDS
    | POPULATIONS
    | RESEARCH_WORDS
    | PREPOSITIONS.union(*TAKES_A_PREPOSITION.values())
)
