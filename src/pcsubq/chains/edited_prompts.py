"""A user's own wording of the prompts, from a folder such as `prompts` writes."""

from collections.abc import Collection
from pathlib import Path

from pcsubq.chains.template import gaps
from pcsubq.errors import InputError


def with_edits(
    templates: dict[str, str], folder: Path | None, optional: Collection[str] = ()
) -> dict[str, str]:
    """One chain's templates, each replaced by its file where the folder has one.

    An edit must keep each gap but the `optional` ones. Every mistake is
    reported at once, before any call is made.
    """
    if folder is None:
        return templates
    chain_folder = folder / next(iter(templates)).rpartition("/")[0]
    files = [path for path in sorted(chain_folder.glob("*")) if not path.name.startswith(".")]
    if not files:
        raise InputError(
            f"{chain_folder} has no prompts. To write a set to edit, run `prompts` with "
            f'`out="{folder}"`.'
        )
    edited, mistakes = dict(templates), []
    for path in files:
        name = f"{chain_folder.name}/{path.name}"
        if name not in templates:
            expected = ", ".join(Path(known).name for known in templates)
            mistakes.append(f"{path}: no step has this file name. The names are {expected}.")
            continue
        try:
            # Editors add a last newline, which must not make a prompt a different one.
            edited[name] = path.read_text(encoding="utf-8-sig").rstrip("\n")
        except UnicodeDecodeError:
            mistakes.append(f"{path}: this is not UTF-8 text. Save it as UTF-8.")
            continue
        wanted, used = gaps(templates[name]), gaps(edited[name])
        mistakes += [
            f"{path}: {{{{{gap}}}}} is missing." for gap in wanted if gap not in (*used, *optional)
        ]
        mistakes += [
            f"{path}: {{{{{gap}}}}} is not an input of this step, which has {', '.join(wanted)}."
            for gap in used
            if gap not in wanted
        ]
    if mistakes:
        raise InputError("\n".join(["The edited prompts can't be used.", *mistakes]))
    return edited
