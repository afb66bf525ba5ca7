"""A guess or a question about a sheet, with the options that settle it."""

import shlex

from ..formats.problems import Note
from ..wording import sheet_notes


def with_options(note: Note) -> str:
    lines = [sheet_notes.sentence(note)]
    if choice := note.choice:
        if choice.taken:
            lines[0] += f" Read as: {sheet_notes.answer(note, choice.taken)}."
        else:
            lines += (
                f"  {what}: {stored} in the app, {offered} in the file"
                for what, stored, offered in sheet_notes.side_by_side(note)
            )
        if not choice.answers:
            lines.append(f"  --read {choice.key}=YYYY-MM-DD")
        lines += (
            f"  --read {shlex.quote(f'{choice.key}={each}')}  {sheet_notes.answer(note, each)}"
            for each in choice.answers
            if each != choice.taken
        )
    return "\n".join(lines)
