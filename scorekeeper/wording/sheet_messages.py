"""Why a file of scores was refused, by error code."""

from .words import later

MESSAGES = {
    "file_refused": later("The file was refused, and nothing was changed."),
    "file_missing": later("Choose a CSV file first."),
    "file_too_large": later("The file is over the limit of %(limit)s MB. Split it by year."),
    "upload_expired": later("The uploaded file is no longer here. Choose it again."),
    "not_text": later("This is not a text file. Save it as UTF-8 and try again."),
    "is_workbook": later(
        "This is a spreadsheet workbook, such as .xlsx. Save it as CSV, and bring that file."
    ),
    "is_database": later("This is a database or a backup. Bring a hand-by-hand CSV export."),
    "is_results": later(
        "This is a results summary, which holds no hands. Bring the hand-by-hand CSV export."
    ),
    "no_header": later(
        "No header row was found. It needs the columns player_1 to player_3 and points_1 to"
        " points_3."
    ),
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
    "stored_hand_differs": later("Hand %(number)s of match %(match)s contradicts the stored hand."),
    "stored_players_differ": later(
        "Match %(match)s is stored with other players or seats: %(names)s."
    ),
    "bad_delimiter": later("“%(text)s” cannot be a delimiter. Use a comma, a semicolon or tab."),
}
