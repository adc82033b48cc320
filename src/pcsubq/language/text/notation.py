"""The many ways to type a sign (Unicode, ASCII, LaTeX), each brought to the one in the rules."""

import re
import unicodedata
from functools import cache

_STRUCK = "\u0338"  # the slash that is drawn through the sign before it
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)

# Applied in order.
_LATEX = [
    (r"\\(?:begin|end)\{\w+\*?\}|\\\\(?:\[\w+\])?|\\item\b|\\newline\b", " ; "),
    (r"((?:perp|indep|ci|bot|[⊥⫫])[^$()]{1,80}(?:\$|\\\))),(?= ?(?:\$|\\\())", r"\1;"),
    (r"\\q?quad\b|\$\$ +\$\$|\\\] *\\\[", " ; "),
    (r"\\m?kern ?-?[\d.]+ ?(?:mu|em|pt)|\\hspace\{[^{}]*\}", " "),
    (r"\\(?:left|right|[Bb]igg?[lrm]?|middle|displaystyle)\b|\\[][(),;:! ]|\$", " "),
    (r"\\(?:text\w*|math(?:rm|it|rel|bin|op|sf|tt)|operatorname|emph|mbox)\s*\{([^{}]*)\}", r"\1"),
    (r"\\(?:cancel|centernot|not)\s*\{([^{}]*)\}", r"\\not \1"),
    (r"_\{(\w+)\}", r"_\1"),
    (r"\^\{\(?(\w+)\)?\}", r"^\1"),
    (r"; *(and|but) *;", r"; \1 "),
    (r"_\{(\w+) ?([-+]) ?(\w+)\}", r"_\1\2\3"),
    (r"&(?=\s*\\)|(?<=;)\s*&", " "),
    (r"(?<=\w)~(?=\w)", " "),
    (r"\\(?:nperp|nPerp|nVbar|nupmodels|(?:n|not)(?:indep\w*|perp|ci|CI)|dep)(?![a-zA-Z])", "∦"),
    (r"\\(?:[Pp]erp|bot|ind|indep\w*?|ci|CI|upmodels|Vbar|Bot|amalg|coprod|dsep)(?![a-zA-Z])", "⊥"),
    (r"\\(?:mid|vert|given)(?![a-zA-Z])", "|"),
    (r"\\(?:to|(?:long)?rightarrow)(?![a-zA-Z])", "→"),
    (r"\\(?:gets|(?:long)?leftarrow)(?![a-zA-Z])", "←"),
    (r"\\(?:long)?leftrightarrow(?![a-zA-Z])", "↔"),
    (r"\\(?:leadsto|rightsquigarrow)(?![a-zA-Z])", "⇝"),
    (r"\\nrightarrow(?![a-zA-Z])", "↛"),
    (r"\\nleftarrow(?![a-zA-Z])", "↚"),
    (r"\\(?:emptyset|varnothing)\b", "∅"),
    (r"\\(?:[lc]?dots)\b", "…"),
    (r"\\(?:land|wedge)\b", " and "),
    (r"\\neq?\b", "≠"),
    (r"\\in\b", "∈"),
    (r"\\prec\b", "≺"),
    (r"\\(?:centernot|not|neg|lnot)(?![a-zA-Z])", "¬"),
    (rf"\\((?i:{_GREEK.replace(' ', '|')}))(?![a-zA-Z])", r"\1"),
    (r"\\([{}_&%#])", r"\1"),
]

_SIGNS = [
    (r"_(?:/\|\||\|/\||\|\|/|/\||\|/|!\|\|)_", "∦"),
    ("[\u0337∕]", _STRUCK),
    (r"_\|\|?_|-\|\|-|[⫫⟂╨∐⨿ㅛ]", "⊥"),
    (rf"⊥ ?[{_STRUCK}/] ?⊥?", "∦"),
    (r"⊥ *⊥", "⊥"),
    (rf"⊥[{_STRUCK}/]|[¬!~/{_STRUCK}] *⊥|∦ *⊥|⊥ *∦", "∦"),
    (r"([⊥∦)])_(?:[dGPp]|𝒢)\b", r"\1"),
    (r"<[-–—]{1,3}>|⟷", "↔"),
    (r"(?<= )[o∘](?:[-–—]{1,2}>|→)|@->", "⇴"),
    (r"(?:<[-–—]{1,2}|←)[o∘](?= )|<-@", "⬰"),
    (r"(?<= )[o∘][-–—]{1,2}[o∘](?= )|@-@", "⧟"),
    (r"-{0,3}[/!]-{0,3}>|-{1,3}[x|]-{1,3}>|!(?:->|→)", "↛"),
    (r"<-{1,3}/-{0,3}", "↚"),
    (r"[-–—]{1,3}>|[⟶➔➝➞⭢]", "→"),
    (r"<[-–—]{1,3}|⟵", "←"),
    (rf"¬ *→|→{_STRUCK}", "↛"),
    (rf"¬ *←|←{_STRUCK}", "↚"),
    (r"→ *(?:\.\.\.|…|⋯) *→(?! *\w_?\d)|→[*⁺]|~{1,2}>|↝", "⇝"),
    (r"!=|=/=", "≠"),
    (r"[∣│｜]", "|"),
    (r"\b(?:Pr|Prob|ℙ)\(", "P("),
    (r"\b([Pp]\([\w, |]{1,40}\)) ?≠ ?((?:[Pp]\([\w, |]{1,40}\) ?){1,2})", r"¬(\1 = \2)"),
    # P(A, B | C) = P(A | C) P(B | C), and P(A | B, C) = P(A | C).
    (
        r"\b[Pp]\((\w+), ?(\w+) ?((?:\|[\w, ]+)?)\) ?= ?[Pp]\(\1 ?\3\)[ *·×]*[Pp]\(\2 ?\3\)",
        r"\1 ⊥ \2 \3",
    ),
    (r"\b[Pp]\((\w+) ?\| ?(\w+), ?([\w, ]+)\) ?= ?[Pp]\(\1 ?\| ?\3\)", r"\1 ⊥ \2 | \3"),
    (r"\b[Pp]\((\w+) ?\| ?(\w+)\) ?= ?[Pp]\(\1\)", r"\1 ⊥ \2"),
    (r"\b[Pp]\((\w+) ?\| ?(\w+), ?(\w+)\) ?= ?[Pp]\(\1 ?\| ?\2\)", r"\1 ⊥ \3 | \2"),
    (r" [•·▪] ", " ; "),
    (r" & |∧", " and "),
    (r"—| [-–] |-{2,3}", " — "),
]

_HAS_SIGNS = re.compile(r"[^\w ,.:;?'()-]|_\||--| - |o-o")


def plain_signs(text: str) -> str:
    """The text with ⊥ for independence, ∦ for dependence, | for "given", and one sign an edge.

    The edges are → ← ↛ ↚ ⇝ ↔ —, and a PAG's ⇴ (o->), ⬰ (<-o) and ⧟ (o-o).
    """
    if not _HAS_SIGNS.search(text):
        return text
    text = unicodedata.normalize("NFC", text)
    for pattern, replacement in _compiled(latex="\\" in text or "$" in text or "_{" in text):
        text = pattern.sub(replacement, text)
    return text


@cache
def _compiled(*, latex: bool) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(old), new) for old, new in ([*_LATEX, *_SIGNS] if latex else _SIGNS)]
