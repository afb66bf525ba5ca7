"""What was guessed in a score sheet, what must be asked, and the answers that can be given."""

import datetime
from typing import Any

from flask_babel import gettext as _

from ..formats.problems import Note, Place
from ..jazz.match import Match
from .changes import field_title, field_value
from .words import isolated, later, long_date, match_name, signed

NOTES = {
    "old_encoding": later("The file is in an old encoding, so some letters are doubtful."),
    "formulas_unsaved": later(
        "Column %(column)s holds formulas with no saved values, which are read as empty."
    ),
    "spoilt_name": later("Some letters in “%(name)s” seem to have been spoilt in saving."),
    "sheet_skipped": later("This sheet holds no scores that can be read, and is left out."),
    "sheet_hidden": later("This sheet is hidden, and is left out."),
    "row_skipped": later("“%(text)s” is not a hand, and is left out."),
    "example_skipped": later("The example is left out."),
    "unplayed_rows": later("Rows with no figures are left out."),
    "only_zeros": later("From here on the match has only zeros, or totals that stand still."),
    "sum_skipped": later("Rows of sums are left out."),
    "sum_or_hand": later("This row is the sum of those above, but could also be a hand."),
    "sum_differs": later("The sum is written as %(written)s, but the hands give %(found)s."),
    "scores_or_totals": later("The figures could be the scores of each hand, or running totals."),
    "read_as_totals": later("The figures are read as running totals."),
    "read_as_scores": later("The figures are read as scores, not as card points."),
    "read_as_no_trump": later("The points add up to %(total)s, so this hand had no trump."),
    "larger_pack": later("The points add up to %(total)s, so the last trick seems to count."),
    "no_points": later(
        "%(name)s has 0 points, and the score depends on whether they took a trick."
    ),
    "no_figures": later("There are no figures for %(name)s in this short match."),
    "date_order": later("The date “%(text)s” is ambiguous: either number could be the month."),
    "date_serial": later("“%(text)s” is read as a spreadsheet's number for %(date)s."),
    "date_ahead": later("The date %(date)s is in the future. Is it mistyped?"),
    "date_long_ago": later("The date %(date)s is very long ago. Is it mistyped?"),
    "date_from_above": later("The match has no date of its own, and gets %(date)s from above."),
    "date_from_title": later("The date “%(text)s” is taken from a title."),
    "date_changes": later("The date changes to %(date)s here. Did the match pass midnight?"),
    "after_gap": later("There is a gap above this row, before the match has all its hands."),
    "same_label": later("This row has the same label as line %(line)s, and goes in that match."),
    "row_twice": later("This row has the same points as the one above. Is it there twice?"),
    "extra_rows": later("This is row %(number)s of the match, which is more than it should have."),
    "extra_rows_and_repeat": later(
        "This is row %(number)s of the match, and line %(line)s repeats the row above it."
    ),
    "name_differs": later("“%(name)s” differs by a letter from “%(other)s” in the rows above."),
    "name_like_known": later("“%(name)s” is a new name, and may stand for “%(other)s”."),
    "same_dealer": later("%(name)s deals every hand. Was the dealer filled down the column?"),
    "dealer_mistyped": later("The dealer “%(text)s” is read as %(name)s."),
    "like_stored": later("This looks like a match that is already stored: %(match)s."),
    "like_deleted": later("This looks like a match that has been deleted: %(match)s."),
    "hands_stored_too": later(
        "The hands from here on are also stored as a match of their own: %(match)s. Delete that"
        " match, or they count twice."
    ),
    "date_missing": later(
        "The sheet has no date. If it were dated today, its matches would be owed for at today’s"
        " stake. When were they played?"
    ),
}

_ANSWERS = {
    "day-first": later("Day first"),
    "month-first": later("Month first"),
    "scores": later("Scores of each hand"),
    "totals": later("Running totals"),
    "last-trick": later("Only the last trick differs"),
    "swiss": later("Swiss counting"),
    "same-player": later("The same player"),
    "two-players": later("Two players"),
    "one-match": later("The match goes on"),
    "two-matches": later("A new match begins"),
    "new-match": later("A new match begins"),
    "same-match": later("The match goes on"),
    "drop-repeats": later("Leave out the repeat"),
    "sum": later("A sum"),
    "hand": later("A hand"),
    "no-trick": later("No trick"),
    "one-trick": later("A trick with no points"),
    "unplayed": later("Not played"),
    "played": later("Played"),
    "sat-out": later("At the table, and sat out"),
    "absent": later("Not in the match"),
    "as-written": later("As it is written"),
    "first-only": later("The deal goes round"),
    "update": later("Replace the stored match"),
    "add": later("Keep both"),
}


def place(where: Place) -> str:
    words = _("Line %(line)s", line=where.line)
    if where.column:
        words = _("Line %(line)s, column %(column)s", line=where.line, column=where.column)
    return f"{isolated(where.sheet)} · {words}" if where.sheet else words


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
    return isolated(fact) if isinstance(fact, str) else fact
