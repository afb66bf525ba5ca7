"""The words in a sheet's headers and cells, in both of the app's languages."""

import re
from functools import lru_cache

from ..formats.notation import parse_trump
from ..jazz.cards import NO_TRUMP, Suit, Trump
from ..jazz.entries import FLAGS
from ..jazz.seats import MAX_PLAYERS, SEATS
from .csv_export import by_seat

MEASURES = ("points", "tricks", "score", "total", "cards")
COLUMNS_OF = {name: by_seat(name, seats=range(MAX_PLAYERS)) for name in ("player", *MEASURES)}
FIGURE_COLUMNS = frozenset(COLUMNS_OF["points"] + COLUMNS_OF["score"] + COLUMNS_OF["total"])
IGNORED = "ignored"
DITTO_MARKS = frozenset(
    ('"', "''", "〃", "″", "”", "“", "„", "»", "do.", "ditto",
     '-"-', '- " -', "-”-", "-«-", "-»-", "-||-")
)  # fmt: skip

_TITLES = {
    "match": "match matchno matchnumber parti partinr kamp",
    "kind": "kind type",
    "date": "date dato",
    "status": "status",
    "hand": "hand handno handnumber round deal giv givnr runde omgang hånd",
    "dealer": "dealer giver",
    "trump": "trump trumps trumf",
    "condition": "condition vilkår regel",
    "plays": "plays",
    "rules": "rules regler husregler",
    "last_trick": "lasttrick sistestikk",
    "left": "left",
    "friendly": "friendly vennskapsparti",
    **{flag: flag.replace("_", "") for flag in FLAGS},
    "player": "player players name spiller spillere navn",
    "points": "points cardpoints pts kortpoeng",
    "tricks": "tricks stikk",
    "score": "score scores poeng",
    "total": "total totals runningtotal sum totalt ialt sammenlagt sluttsum",
    "cards": "cards kort",
    "place": "place rank plass",
    IGNORED: "note notes comment comments check winner loser time year wins matches hands rating"
    " notat merknad kommentar kontroll vinner taper tid år seire partier",
}
_MEANINGS = {word: title for title, words in _TITLES.items() for word in words.split()}
# Beside names these count the hands; beside our own columns they may count anything.
_COUNTERS = ("#", "no", "nr", "number", "nummer", "game", "spill")
_NUMBERED = re.compile(r"(\D*)(\d{1,2})(\D*)")
_TRUMP_WORDS: dict[Trump, str] = {
    Suit.SPADES: "spades spade spar",
    Suit.HEARTS: "hearts heart hjerter",
    Suit.DIAMONDS: "diamonds diamond ruter r",
    Suit.CLUBS: "clubs club kløver klover k",
    NO_TRUMP: "notrump notrumps nt ingen ingentrumf utentrumf uten grand",
}
_TRUMPS = {word: trump for trump, words in _TRUMP_WORDS.items() for word in words.split()}

_NORWEGIAN = {
    "score sheet": "poengskjema", "evenings": "kvelder", "standings": "tabell", "money": "penger",
    "results": "resultater", "hand": "giv", "dealer": "giver", "trump": "trumf",
    "points": "kortpoeng", "score": "poeng", "total": "sum", "tricks": "stikk", "date": "dato",
    "rules": "husregler", "kind": "type", "friendly": "vennskapsparti", "yes": "ja",
    "open": "pågår", "finished": "ferdig", "ended": "avsluttet", "spades": "spar",
    "hearts": "hjerter", "diamonds": "ruter", "clubs": "kløver", "no trump": "ingen trumf",
    "match": "parti", "player": "spiller", "place": "plass", "hands": "giv", "per hand": "per giv",
    "matches": "partier", "wins": "seire", "open matches": "åpne partier", "disputed": "omstridt",
    "disputed matches": "omstridte partier", "not final": "ikke endelig", "stake": "innsats",
    "unit": "enhet", "paid": "betalt", "amount": "beløp", "from": "fra", "to": "til",
    "still to pay": "gjenstår å betale",
}  # fmt: skip
_ENGLISH = {norwegian: english for english, norwegian in _NORWEGIAN.items()}

_EXAMPLES = {"en": "Example", "nb": "Eksempel"}
EXAMPLE_PLAYERS = {
    language: tuple(f"{word} {seat + 1}" for seat in SEATS) for language, word in _EXAMPLES.items()
}


def template(language: str) -> tuple[list[str], list[object]]:
    """The header of a sheet to type paper scores into, and a row that shows how."""
    players = EXAMPLE_PLAYERS.get(language, EXAMPLE_PLAYERS["en"])
    if language == "nb":
        numbered = [f"{word} {n + 1}" for word in ("spiller", "kortpoeng", "stikk") for n in SEATS]
        header, date, trump = ["dato", *numbered, "giver", "trumf"], "25.12.2026", "hjerter"
    else:
        numbered = [*by_seat("player"), *by_seat("points"), *by_seat("tricks")]
        header, date, trump = ["date", *numbered, "dealer", "trump"], "2026-12-25", "hearts"
    return header, [date, *players, 92, 60, 0, None, None, 0, players[0], trump]


def translated(word: str, language: str) -> str:
    """These are not in the catalogues, since import must know them whatever its language."""
    return _NORWEGIAN.get(word, word) if language == "nb" else word


def in_english(word: str) -> str:
    return _ENGLISH.get(word.lower(), word.lower())


def for_reader(column: str, language: str) -> str:
    """A title such as `per_hand` or `place_1`, as a person would write it."""
    words = column.replace("_", " ")
    name = words.rstrip(" 0123456789")
    return (translated(name, language) + words.removeprefix(name)).capitalize()


def column_title(column: str, language: str | None) -> str:
    """For a table that programs read too. They rely on the English titles, so those stay."""
    return for_reader(column, language) if language and language != "en" else column


def _word(cell: str) -> str:
    return "".join(filter(str.isalnum, cell[:60].casefold()))


@lru_cache(maxsize=1024)
def meaning(cell: str) -> str | None:
    """What a title of one word stands for."""
    return _MEANINGS.get(_word(cell))


def is_counter(cell: str) -> bool:
    return (_word(cell) or cell) in _COUNTERS


@lru_cache(maxsize=1024)
def export_column(cell: str) -> str | None:
    """The column of an export that a title such as `Points 1` or `spiller 2` stands for."""
    if not (found := _NUMBERED.fullmatch(_word(cell))):
        title = meaning(cell)
        return None if title in (*COLUMNS_OF, "place", IGNORED) else title
    title, measure = _MEANINGS.get(found[1]), _MEANINGS.get(found[3])
    if found[3]:  # As in `Player 1 points`.
        title = measure if title == "player" else None
    return f"{title}_{int(found[2])}" if title in (*COLUMNS_OF, "place") else None


def hand_number(cell: str) -> int | None:
    """Of a title such as `Round 3`, `3. giv` or `3`."""
    if cell.startswith(("-", "−", "–", "+")):
        return None
    found = _NUMBERED.fullmatch(_word(re.sub(r"[.,]0+$", "", cell[:60])))
    word = found[1] + found[3] if found else ""
    if found and (word in ("", "r", "h", "g", *_COUNTERS) or _MEANINGS.get(word) == "hand"):
        return int(found[2])
    return None


def name_and_measure(cell: str) -> tuple[str, str | None]:
    """Splits a title such as `Kari points` or `Stikk (Kari)`."""
    words = re.split(r"[\s_:]+", cell)
    for measure, name in ((words[-1], words[:-1]), (words[0], words[1:])):
        if name and meaning(measure) in MEASURES:
            return " ".join(name).strip("()-– "), meaning(measure)
    return cell, None


def says_yes(cell: str) -> bool:
    """A spreadsheet writes true and false in its own language."""
    return _word(cell) not in ("", "0", "false", "no", "usann", "nei")


def is_sum_word(cell: str) -> bool:
    return meaning(cell) == "total" or _word(cell) in ("result", "resultat", "final", "stilling")


@lru_cache(maxsize=64)
def read_trump(cell: str) -> Trump | None:
    return _TRUMPS.get(_word(cell)) or parse_trump("" if cell in ("-", "–", "?") else cell)
