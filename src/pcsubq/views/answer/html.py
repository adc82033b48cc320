"""An answer as a piece of HTML with its graphs, for notebooks."""

from jinja2 import Environment

from pcsubq.strategies.answer import AnswerData
from pcsubq.views.answer.sections import MARKS_TITLE, Sections
from pcsubq.views.graph.emphasis import emphasis_of
from pcsubq.views.graph.picture import to_svg, to_svgs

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
    emphasis = emphasis_of(answer.exact) if answer.exact else {}
    asked = emphasis.get("asked")
    pictures = [
        (caption, to_svg(graph, key=True, **emphasis))
        for caption, graph in graphs.items()
        if graph and len(graph.variables) <= MOST_DRAWN
    ]
    evidence = answer.exact.evidence if answer.exact else None
    examples = [each for each in (evidence.holds_in, evidence.fails_in) if each] if evidence else []
    if len(examples) == 2 and len(examples[0].variables) <= MOST_DRAWN:
        captions = ("It holds here", "It fails here")
        pictures += zip(captions, to_svgs(examples, key=True, asked=asked), strict=True)
    found = answer.outcome.graph if answer.outcome else None
    if found and len(found.variables) <= MOST_DRAWN:
        pictures.append(("The model's graph", to_svg(found, key=True, asked=asked)))
    return _PAGE.render(sections=sections.whole(answer), pictures=pictures, colours=_COLOURS)
