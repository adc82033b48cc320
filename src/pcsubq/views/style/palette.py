"""Every colour of a page or a picture, by what it is for."""

from typing import NamedTuple


class Colour(NamedTuple):
    light: str
    dark: str


PALETTE = {
    # Backgrounds and borders
    "page": Colour("#f5f6f9", "#0e1218"),
    "surface": Colour("#ffffff", "#161c25"),
    "wash": Colour("#f1f4f8", "#1f2733"),
    "line": Colour("#dfe3ea", "#2f3947"),
    "outline": Colour("#7b8698", "#7c899c"),
    # Text, and the background that goes with each tone
    "ink": Colour("#1b2432", "#e6ebf2"),
    "muted": Colour("#566173", "#a3aebe"),
    "accent": Colour("#2455c3", "#8db3ff"),
    "accent-wash": Colour("#e8effd", "#1c2c4b"),
    "good": Colour("#14683f", "#6fd6a0"),
    "good-wash": Colour("#e1f4e9", "#14322a"),
    "warn": Colour("#7d5200", "#f0c560"),
    "warn-wash": Colour("#fdf2d3", "#382e14"),
    "bad": Colour("#b02a25", "#ff9d94"),
    "bad-wash": Colour("#fdeae7", "#40201f"),
    "form": Colour("#5f3aa6", "#c7aefc"),
    "form-wash": Colour("#f0eafc", "#2d2548"),
    # Bands behind what was asked about, and behind the edges in which two graphs differ
    "marked": Colour("#ffeca0", "#4a3f10"),
    "apart": Colour("#ffd9d4", "#5a2626"),
    # Kinds of edge. An arrow is in ink.
    "undirected": Colour("#2563eb", "#7fabff"),
    "possible": Colour("#737e90", "#8e9aac"),
    "link": Colour("#c2410c", "#ff9a5c"),
    "possible-link": Colour("#b4693a", "#cf9066"),
    "ancestry": Colour("#7e22ce", "#cf9cff"),
    # The bars of charts. An interval's line, in ink, shows on each of them.
    "bar": Colour("#5b8def", "#3f6fd1"),
    "bar-pale": Colour("#b9c4d6", "#566377"),
    "bar-good": Colour("#45b183", "#24805a"),
    "bar-bad": Colour("#ee7f66", "#bb5040"),
    "bar-form": Colour("#a887e6", "#7c5cc0"),
}


def paint(fill: str | None = None, stroke: str | None = None) -> str:
    """Attributes that colour an SVG shape. Alone it is light, and in a page it follows the page.

    >>> paint(stroke="link")
    'fill="none" stroke="#c2410c" class="stroke-link"'
    """
    names = {part: name for part, name in (("fill", fill), ("stroke", stroke)) if name}
    colours = {"fill": "none"} | {part: PALETTE[name].light for part, name in names.items()}
    attributes = " ".join(f'{part}="{colour}"' for part, colour in colours.items())
    classes = " ".join(f"{part}-{name}" for part, name in names.items())
    return f'{attributes} class="{classes}"'
