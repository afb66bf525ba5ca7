"""What was guessed in a score sheet, what must be asked, and the answers that can be given."""

import datetime
from typing import Any

from ..formats.text_files import Location, Note
from ..jazz.match import Match
from .changes import field_title, field_value
from .language import gettext as _
from .language import gettext_noop
from .words import bidi_isolate, long_date, match_name, signed

NOTES = {
    "old_encoding": gettext_noop("The file is in an old encoding, so some letters are doubtful."),
    "formulas_unsaved": gettext_noop(
        "Column %(column)s holds formulas with no saved values, which are read as empty."
    ),
    "spoilt_name": gettext_noop(
        "Another program seems to have spoilt some letters in “%(name)s”. Correct the name in the"
        " file, or import the file as it was before."
    ),
    "sheet_skipped": gettext_noop("This sheet holds no scores that can be read, and is left out."),
    "sheet_hidden": gettext_noop("This sheet is hidden, and is left out."),
    "row_skipped": gettext_noop("“%(text)s” is not a hand, and is left out."),
    "example_skipped": gettext_noop("The example is left out."),
    "unplayed_rows": gettext_noop("Rows with no figures are left out."),
    "only_zeros": gettext_noop(
        "From here on the match has only zeros, or totals that stand still."
    ),
    "sum_skipped": gettext_noop("Rows of sums are left out."),
    "sum_or_hand": gettext_noop("This row is the sum of those above, but could also be a hand."),
    "sum_differs": gettext_noop("The sum is written as %(written)s, but the hands give %(found)s."),
    "scores_or_totals": gettext_noop(
        "The figures could be the scores of each hand, or running totals."
    ),
    "read_as_totals": gettext_noop("The figures are read as running totals."),
    "read_as_scores": gettext_noop("The figures are read as scores, not as card points."),
    "read_as_no_trump": gettext_noop("The points add up to %(total)s, so this hand had no trump."),
    "larger_pack": gettext_noop(
        "The points add up to %(total)s, so the last trick seems to count."
    ),
    "no_points": gettext_noop(
        "%(name)s has 0 points, and the score depends on whether they took a trick."
    ),
    "no_figures": gettext_noop("There are no figures for %(name)s in this short match."),
    "date_order": gettext_noop(
        "The date “%(text)s” is ambiguous: either number could be the month."
    ),
    "date_serial": gettext_noop("“%(text)s” is read as a spreadsheet's number for %(date)s."),
    "date_ahead": gettext_noop("The date %(date)s is in the future. Is it mistyped?"),
    "date_long_ago": gettext_noop("The date %(date)s is very long ago. Is it mistyped?"),
    "date_from_above": gettext_noop(
        "The match has no date of its own, and gets %(date)s from above."
    ),
    "date_from_title": gettext_noop("The date “%(text)s” is taken from a title."),
    "date_changes": gettext_noop("The date changes to %(date)s here. Did the match pass midnight?"),
    "after_gap": gettext_noop("There is a gap above this row, before the match has all its hands."),
    "same_label": gettext_noop(
        "This row has the same label as line %(line)s, and goes in that match."
    ),
    "row_twice": gettext_noop("This row has the same points as the one above. Is it there twice?"),
    "extra_rows": gettext_noop(
        "This is row %(number)s of the match, which is more than it should have."
    ),
    "extra_rows_and_repeat": gettext_noop(
        "This is row %(number)s of the match, and line %(line)s repeats the row above it."
    ),
    "name_differs": gettext_noop(
        "“%(name)s” differs by a letter from “%(other)s” in the rows above."
    ),
    "name_like_known": gettext_noop("“%(name)s” is a new name, and may stand for “%(other)s”."),
    "same_dealer": gettext_noop(
        "%(name)s deals every hand. Was the dealer filled down the column?"
    ),
    "dealer_mistyped": gettext_noop("The dealer “%(text)s” is read as %(name)s."),
    "like_stored": gettext_noop("This looks like a match that is already stored: %(match)s."),
    "like_deleted": gettext_noop("This looks like a match that has been deleted: %(match)s."),
    "hands_stored_too": gettext_noop(
        "The hands from here on are also stored as a match of their own: %(match)s. Delete that"
        " match, or they count twice."
    ),
    "date_missing": gettext_noop(
        "The sheet has no date. If it were dated today, its matches would be owed for at today’s"
        " stake. When were they played?"
    ),
}

_ANSWERS = {
    "day-first": gettext_noop("Day first"),
    "month-first": gettext_noop("Month first"),
    "scores": gettext_noop("Scores of each hand"),
    "totals": gettext_noop("Running totals"),
    "last-trick": gettext_noop("Only the last trick differs"),
    "swiss": gettext_noop("Swiss counting"),
    "same-player": gettext_noop("The same player"),
    "two-players": gettext_noop("Two players"),
    "one-match": gettext_noop("The match goes on"),
    "two-matches": gettext_noop("A new match begins"),
    "new-match": gettext_noop("A new match begins"),
    "same-match": gettext_noop("The match goes on"),
    "drop-repeats": gettext_noop("Leave out the repeat"),
    "sum": gettext_noop("A sum"),
    "hand": gettext_noop("A hand"),
    "no-trick": gettext_noop("No trick"),
    "one-trick": gettext_noop("A trick with no points"),
    "unplayed": gettext_noop("Not played"),
    "played": gettext_noop("Played"),
    "sat-out": gettext_noop("At the table, and sat out"),
    "absent": gettext_noop("Not in the match"),
    "as-written": gettext_noop("As it is written"),
    "keep": gettext_noop("The name is right as it is"),
    "first-only": gettext_noop("The deal goes round"),
    "update": gettext_noop("Replace the stored match"),
    "add": gettext_noop("Keep both"),
}


def place(where: Location) -> str:
    words = _("Line %(line)s", line=where.line)
    if where.column:
        words = _("Line %(line)s, column %(column)s", line=where.line, column=where.column)
    return f"{bidi_isolate(where.sheet)} · {words}" if where.sheet else words


def sentence(note: Note) -> str:
    facts = {name: _in_words(fact) for name, fact in note.facts.items() if name != "differences"}
    return f"{place(note.place)}: {_(NOTES[note.code], **facts)}"


def side_by_side(note: Note) -> list[tuple[str, str, str]]:
    """For each thing that differs from the stored match: its name, and its two values."""

    def in_words(field: str, value: str) -> str:
        return field_value(field, value, note.facts["match"]) if value else "–"

    return [
        (field_title(field), in_words(field, stored), in_words(field, offered))
        for field, stored, offered, _outcome in note.facts.get("differences", ())
    ]


def answer(note: Note, given: str) -> str:
    """With what it would give, where the note knows that."""
    if "samples" in note.facts:
        return f"{note.facts['samples'][given]} ({given})"
    if "ends" in note.facts:
        return f"{general_answer(given)} ({_in_words(note.facts['ends'][given])})"
    return general_answer(given)


def general_answer(given: str) -> str:
    return _(_ANSWERS[given])


def _in_words(fact: Any) -> object:
    if isinstance(fact, Match):
        return f"{match_name(fact)} ({_in_words(fact.totals)})"
    if isinstance(fact, datetime.date):
        return long_date(fact)
    if isinstance(fact, tuple | list):
        return ", ".join(map(str if sum(fact) else signed, fact))
    return bidi_isolate(fact) if isinstance(fact, str) else fact
