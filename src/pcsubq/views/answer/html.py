"""An answer as a piece of HTML with its graphs, for notebooks."""

from jinja2 import Environment

from pcsubq.strategies.answer import AnswerData
from pcsubq.views.answer.sections import MARKS_TITLE, Sections
from pcsubq.views.graph.picture import to_svg

MOST_DRAWN = 60  # variables; a larger graph is only listed

_PAGE = Environment(autoescape=True).from_string("""\
<div class="tex2jax_ignore mathjax_ignore" style="max-width: 52em">
{% for section in sections %}
<div style="border-left: 4px solid {{ colours[section.tone] }}; padding-left: .7em; margin: .7em 0">
<b>{{ section.title }}</b>
<div style="white-space: pre-wrap">{{ section.lines | join("\n") }}</div>
</div>
{% if loop.first %}{% for caption, svg in pictures %}
<figure style="display: inline-block; margin: .4em 1em; vertical-align: top">
{{ svg | safe }}<figcaption>{{ caption }}</figcaption>
</figure>
{% endfor %}{% endif %}
{% endfor %}
</div>""")
_COLOURS = {"green": "#2e9e5b", "yellow": "#d9a400", "red": "#d64545", "": "#aaa"}


def as_html(answer: AnswerData, sections: Sections) -> str:
    if answer.exact and answer.exact.hidden_causes:
        graphs = {MARKS_TITLE: answer.marks}
    else:
        graphs = {"What all fitting graphs agree on": answer.graph}
    evidence = answer.exact.evidence if answer.exact else None
    if evidence and evidence.holds_in and evidence.fails_in:
        graphs |= {"It holds here": evidence.holds_in, "It fails here": evidence.fails_in}
    graphs["The model's graph"] = answer.outcome.graph if answer.outcome else None
    pictures = [
        (caption, to_svg(graph, key=True))
        for caption, graph in graphs.items()
        if graph and len(graph.variables) <= MOST_DRAWN
    ]
    return _PAGE.render(sections=sections.whole(answer), pictures=pictures, colours=_COLOURS)
