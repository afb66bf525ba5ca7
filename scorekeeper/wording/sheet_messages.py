"""Why a file of scores was refused, by error code."""

from .language import gettext_noop

MESSAGES = {
    "file_refused": gettext_noop("The file was refused, and nothing was changed."),
    "file_missing": gettext_noop("Choose a file first."),
    "file_too_large": gettext_noop("The file is over the limit of %(limit)s MB. Split it by year."),
    "upload_expired": gettext_noop("The uploaded file is no longer here. Choose it again."),
    "not_text": gettext_noop("This is not a text file. Save it as UTF-8 and try again."),
    "is_other_workbook": gettext_noop(
        "This kind of file cannot be read. Save it as .xlsx with no password, or as CSV."
    ),
    "workbook_unreadable": gettext_noop(
        "The workbook is damaged. Save it again, as .xlsx or as CSV."
    ),
    "workbook_too_large": gettext_noop(
        "The workbook unpacks to more than %(limit)s MB. Split it, or save it as CSV."
    ),
    "workbook_row_too_long": gettext_noop(
        "A row of the workbook has more than %(limit)s cells. Save it again, as .xlsx or as CSV."
    ),
    "workbook_too_intricate": gettext_noop(
        "The workbook has more than %(limit)s texts, styles and other parts. Save it as CSV."
    ),
    "too_many_rows": gettext_noop("The file has more than %(limit)s rows. Split it by year."),
    "line_too_long": gettext_noop(
        "The row is longer than %(limit)s characters. Is a closing quote missing?"
    ),
    "is_database": gettext_noop("This is a database or a backup. Bring a hand-by-hand CSV export."),
    "is_results": gettext_noop(
        "This is a results summary, which holds no hands. Bring the hand-by-hand CSV export."
    ),
    "no_header": gettext_noop(
        "No row with the players' names was found. Put the names above their columns."
    ),
    "no_hands": gettext_noop("The sheet has no hands: there are no figures for %(names)s."),
    "title_or_player": gettext_noop(
        "“%(column)s” is read as a title, since its figures do not complete the hands. That leaves"
        " %(given)s players, and a match has three to five. If it is a player, check the figures or"
        " add an initial to the name."
    ),
    "too_many_players": gettext_noop(
        "A match has at most %(most)s players, and “%(name)s” is one more."
    ),
    "third_player_unknown": gettext_noop(
        "Only two players have figures here. Fill in those of the third, who is one of: %(names)s."
    ),
    "workbook_strict": gettext_noop(
        "The workbook is saved as Strict Open XML. Save it as an ordinary workbook, or as CSV."
    ),
    "formulas_without_values": gettext_noop(
        "The figures are formulas with no saved values. Open the workbook in a spreadsheet, and"
        " save it again."
    ),
    "nobody_in_seat": gettext_noop("%(column)s has a figure, but that seat has no player."),
    "not_a_hand": gettext_noop("“%(text)s” is not a hand."),
    "unknown_topic": gettext_noop(
        "“%(text)s” must be TOPIC=ANSWER, where TOPIC is one of: %(allowed)s."
    ),
    "columns_missing": gettext_noop("The header lacks these columns: %(columns)s."),
    "column_repeated": gettext_noop("The header has the column %(column)s twice."),
    "row_too_long": gettext_noop(
        "The row has more cells than the header. Put quotes round any value that holds the"
        " delimiter."
    ),
    "row_unreadable": gettext_noop("The row cannot be read. Is a closing quote missing?"),
    "unknown_choice": gettext_noop("%(column)s is “%(text)s”, and must be one of: %(allowed)s."),
    "not_a_date": gettext_noop("“%(text)s” is not a date. Write it as 2026-12-25 or 25.12.2026."),
    "ambiguous_date": gettext_noop(
        "The date “%(text)s” is ambiguous: either number could be the month. Write it as"
        " 2026-12-25 or 25.12.2026."
    ),
    "hand_number_out_of_range": gettext_noop("There is no hand %(number)s in this match."),
    "hand_missing": gettext_noop("Hand %(number)s of this match is missing."),
    "hand_repeated": gettext_noop("Hand %(number)s of this match is in the file twice."),
    "row_of_another_match": gettext_noop(
        "The players, date or kind differ from line %(line)s, which is in the same match."
    ),
    "figure_differs": gettext_noop(
        "%(column)s is %(claimed)s in the file, but the hand gives %(actual)s. Mend the row, or"
        " empty that column."
    ),
    "stored_players_differ": gettext_noop(
        "The match with this id is another: that of %(date)s, with %(names)s."
    ),
    "bad_delimiter": gettext_noop(
        "“%(text)s” cannot be a delimiter. Use a comma, a semicolon or tab."
    ),
}
