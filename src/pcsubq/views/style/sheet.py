"""The stylesheet that every page starts from."""

from functools import cache
from importlib.resources import files

from pcsubq.views.style.palette import PALETTE


@cache
def stylesheet() -> str:
    """The colours and the base elements, as CSS that applies only inside `class="pcsubq"`."""
    light = " ".join(f"--{name}: {colour.light};" for name, colour in PALETTE.items())
    dark = " ".join(f"--{name}: {colour.dark};" for name, colour in PALETTE.items())
    return "\n".join(
        [
            f".pcsubq {{ color-scheme: light; {light} }}",
            "@media screen and (prefers-color-scheme: dark) {",
            f".pcsubq {{ color-scheme: dark; {dark} }}",
            "}",
            *(
                f":where(.pcsubq) .{part}-{name} {{ {part}: var(--{name}); }}"
                for name in PALETTE
                for part in ("fill", "stroke")
            ),
            files(__package__).joinpath("base.css").read_text(encoding="utf-8"),
        ]
    )
