"""The score sheet: a match as a person would write it down, with the players' names as titles."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from ..formats.notation import format_rules
from ..jazz.cards import NO_TRUMP, Suit, Trump
from ..jazz.match import Match, MatchKind, Status
from ..jazz.seats import TABLE_SIZES
from .csv_export import Cells
from .titles import COLUMNS_OF, for_reader, meaning, translated

_OF_THE_HAND = ("hand", "dealer", "trump")
_OF_A_PLAYER = ("points", "score", "total")
_TRUMPS: dict[Trump | None, str] = {suit: suit.name.lower() for suit in Suit}
_TRUMPS[NO_TRUMP] = "no trump"


class BoldRow(tuple[object, ...]):
    """A row of titles or totals."""


class ScoreSheet:
    """Matches stand below each other. The titles are repeated only where they change."""

    def __init__(self, language: str, as_text: Callable[[str], str]) -> None:
        """`as_text` keeps a spreadsheet from running a name."""
        self._language, self._as_text = language, as_text
        self._header = BoldRow()

    def rows_of_all(self, matches: Iterable[Match]) -> Iterator[Cells]:
        for match in matches:
            yield from self.rows(match)
        if not self._header:
            yield BoldRow(for_reader(each, self._language) for each in _OF_THE_HAND)

    def rows(self, match: Match) -> Iterator[Cells]:
        if not match.hands:
            return
        names, facts = list(map(self._as_text, match.players)), self._facts(match)
        # Points alone do not score a hand in which someone has none.
        with_none = [seat for seat in match.seats if any(e.points[seat] == 0 for e in match.rows)]
        header = BoldRow(
            [
                *(for_reader(each, self._language) for each in _OF_THE_HAND),
                *(f"{name} {self._word(each)}" for name in names for each in _OF_A_PLAYER),
                *(for_reader(each, self._language) for each in facts),
                *(f"{names[seat]} {self._word('tricks')}" for seat in with_none),
            ]
        )
        if self._header:
            yield []
        if header != self._header:
            yield header
        self._header = header
        for row in match.rows:
            scores, tricks = map(row.round_the_table, (row.verdict.scores, row.tally.tricks))
            figures = zip(row.points, scores, row.totals, strict=True)
            yield [
                *(
                    row.number,
                    names[row.dealer],
                    self._word(_TRUMPS.get(row.tally.trump, "")) or None,
                ),
                *(figure for of_player in figures for figure in of_player),
                *facts.values(),
                *(tricks[seat] if row.points[seat] == 0 else None for seat in with_none),
            ]

    def _facts(self, match: Match) -> dict[str, object]:
        """The date, and whatever else an import would get wrong without."""
        may_seem_unplayed = not any(match.rows[-1].scores)
        facts = {
            "date": match.date,
            "rules": format_rules(match.rules),
            "status": (match.status is Status.OPEN or may_seem_unplayed)
            and self._word(match.status),
            "kind": match.kind is not MatchKind.TABLE and match.kind,
            "friendly": match.friendly and self._word("yes"),
        }
        return {title: fact for title, fact in facts.items() if fact}

    def _word(self, english: str) -> str:
        return translated(english, self._language)


def players_in(header: Sequence[str]) -> tuple[str, ...]:
    """Nobody, unless it is a score sheet's header. A name stands exactly as it was written."""
    if tuple(map(meaning, header[: len(_OF_THE_HAND)])) != _OF_THE_HAND:
        return ()
    titles = [_name_and_title(cell) for cell in header[len(_OF_THE_HAND) :]]
    players = tuple(name for name, title in titles if name and title == _OF_A_PLAYER[0])
    expected = [(name, title) for name in players for title in _OF_A_PLAYER]
    return players if len(players) in TABLE_SIZES and titles[: len(expected)] == expected else ()


def columns_in(header: Sequence[str], players: Sequence[str]) -> list[str | None]:
    """For each title, the column of the full record that it stands for."""
    return [
        COLUMNS_OF[title][players.index(name)]
        if name in players and title in COLUMNS_OF
        else meaning(cell)
        for cell in header
        for name, title in [_name_and_title(cell)]
    ]


def _name_and_title(cell: str) -> tuple[str, str | None]:
    name, _, word = cell.rpartition(" ")
    return name, meaning(word)
