"""Why a file of scores was refused, by error code."""

from .words import later

MESSAGES = {
    "file_refused": later("The file was refused, and nothing was changed."),
    "file_missing": later("Choose a file first."),
    "file_too_large": later("The file is over the limit of %(limit)s MB. Split it by year."),
    "upload_expired": later("The uploaded file is no longer here. Choose it again."),
    "not_text": later("This is not a text file. Save it as UTF-8 and try again."),
    "is_other_workbook": later(
        "This kind of file cannot be read. Save it as .xlsx with no password, or as CSV."
    ),
    "workbook_unreadable": later("The workbook is damaged. Save it again, as .xlsx or as CSV."),
    "workbook_too_large": later(
        "The workbook unpacks to more than %(limit)s MB. Split it, or save it as CSV."
    ),
    "workbook_row_too_long": later(
        "A row of the workbook has more than %(limit)s cells. Save it again, as .xlsx or as CSV."
    ),
    "workbook_too_intricate": later(
        "The workbook has more than %(limit)s texts, styles and other parts. Save it as CSV."
    ),
    "too_many_rows": later("The file has more than %(limit)s rows. Split it by year."),
    "line_too_long": later(
        "The row is longer than %(limit)s characters. Is a closing quote missing?"
    ),
    "is_database": later("This is a database or a backup. Bring a hand-by-hand CSV export."),
    "is_results": later(
        "This is a results summary, which holds no hands. Bring the hand-by-hand CSV export."
    ),
    "no_header": later(
        "No row with the players' names was found. Put the names above their columns."
    ),
    "no_hands": later("The sheet has no hands: there are no figures for %(names)s."),
    "title_or_player": later(
        "“%(column)s” is read as a title, since its figures do not complete the hands. That leaves"
        " %(given)s players, and a match has three to five. If it is a player, check the figures or"
        " add an initial to the name."
    ),
    "too_many_players": later("A match has at most %(most)s players, and “%(name)s” is one more."),
    "third_player_unknown": later(
        "Only two players have figures here. Fill in those of the third, who is one of: %(names)s."
    ),
    "workbook_strict": later(
        "The workbook is saved as Strict Open XML. Save it as an ordinary workbook, or as CSV."
    ),
    "formulas_without_values": later(
        "The figures are formulas with no saved values. Open the workbook in a spreadsheet, and"
        " save it again."
    ),
    "nobody_in_seat": later("%(column)s has a figure, but that seat has no player."),
    "not_a_hand": later("“%(text)s” is not a hand."),
    "unknown_topic": later("“%(text)s” must be TOPIC=ANSWER, where TOPIC is one of: %(allowed)s."),
    "columns_missing": later("The header lacks these columns: %(columns)s."),
    "column_repeated": later("The header has the column %(column)s twice."),
    "row_too_long": later(
        "The row has more cells than the header. Put quotes round any value that holds the"
        " delimiter."
    ),
    "row_unreadable": later("The row cannot be read. Is a closing quote missing?"),
    "unknown_choice": later("%(column)s is “%(text)s”, and must be one of: %(allowed)s."),
    "not_a_date": later("“%(text)s” is not a date. Write it as 2026-12-25 or 25.12.2026."),
    "ambiguous_date": later(
        "The date “%(text)s” is ambiguous: either number could be the month. Write it as"
        " 2026-12-25 or 25.12.2026."
    ),
    "hand_number_out_of_range": later("There is no hand %(number)s in this match."),
    "hand_missing": later("Hand %(number)s of this match is missing."),
    "hand_repeated": later("Hand %(number)s of this match is in the file twice."),
    "row_of_another_match": later(
        "The players, date or kind differ from line %(line)s, which is in the same match."
    ),
    "figure_differs": later(
        "%(column)s is %(claimed)s in the file, but the hand gives %(actual)s. Mend the row, or"
        " empty that column."
    ),
    "stored_players_differ": later(
        "The match with this id is another: that of %(date)s, with %(names)s."
    ),
    "bad_delimiter": later("“%(text)s” cannot be a delimiter. Use a comma, a semicolon or tab."),
}
