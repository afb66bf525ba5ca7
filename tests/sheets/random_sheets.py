"""Random matches, written down in each layout and with random habits."""

import csv
import datetime
import io
from functools import cache
from itertools import groupby
from random import Random

from openpyxl import Workbook

from scorekeeper.formats.text_files import OLD_ENCODINGS
from scorekeeper.jazz import edits
from scorekeeper.jazz.entries import Totals
from scorekeeper.jazz.hand import Hand
from scorekeeper.jazz.match import Match

NAMES = ["Kari", "Ola", "Åse", "Bjørn", "Siri", "Per Erik", "Sæbjørg", "Pål"]
LAYOUTS = ("own", "across", "down")
FIGURES = ("points", "scores", "totals")
NORWEGIAN = {
    **{"date": "dato", "match": "parti", "hand": "giv", "dealer": "giver", "player": "spiller"},
    **{"points": "kortpoeng", "score": "poeng", "total": "sum", "Total": "Sum", "Round": "Runde"},
}


@cache
def _counts():
    random = Random(1)
    tables = (Hand.dealt(2, seed).played_out_at_random(random).table for seed in range(400))
    return [(table.points, table.final_trump) for table in tables if all(table.points)]


def random_matches(random):
    matches, date = [], datetime.date(2019, 1, 1) + datetime.timedelta(random.randrange(999))
    for _ in range(random.randint(1, 3)):
        date += datetime.timedelta(random.choice([1, 7, 30]))
        players = tuple(random.sample(NAMES, random.choice([3, 3, 3, 4, 5])))
        for _ in range(random.randint(1, 3)):
            match = Match("", date, players, random.randrange(len(players)))
            for number in range(1, random.choice([12, 12, random.randint(1, 11)]) + 1):
                points, trump = random.choice(_counts())
                entry = Totals(points, trump=trump, seats=match.playing(number))
                match = edits.enter_hand(match, number, entry)
            matches.append(match)
    return matches


def outcome(matches):
    return [(each.date, each.players, [row.scores for row in each.rows]) for each in matches]


class Writer:
    """One person's way of keeping a sheet."""

    def __init__(self, random, layout, figures):
        self.random, self.layout, self.figures = random, layout, figures
        self.habits = {
            habit
            for habit in (
                *("norwegian", "numbers", "labels", "dealer", "dealer_seat", "gap", "sum", "note"),
                *("sum_word", "prepared", "title", "zero_sitting_out", "midnight", "sheets"),
            )
            if random.random() < 0.35
        }
        self.repeat = random.choice(["written", "written", "", '"'])
        self.dates = random.choice(["iso", "dotted", "serial", "named"])
        self.saved = random.choice(["utf-8", "utf-8-sig", "utf-16", *OLD_ENCODINGS])
        self.saved = "xlsx" if random.random() < 0.08 else self.saved
        if layout == "own" and not self.habits & {"numbers", "labels"}:
            self.habits.add("gap")  # Or nothing would show where a short match ends.

    def file(self, matches):
        evenings = [list(each) for _, each in groupby(matches, key=lambda match: match.date)]
        if self.saved != "xlsx":
            text = io.StringIO()
            writer = csv.writer(text, delimiter=self.random.choice(",;\t"))
            writer.writerows(self._rows(evenings))
            return text.getvalue().encode(self.saved)
        workbook, file = Workbook(write_only=True), io.BytesIO()
        for part in [[each] for each in evenings] if "sheets" in self.habits else [evenings]:
            sheet = workbook.create_sheet()
            for row in self._rows(part):
                sheet.append(row)
        workbook.save(file)
        return file.getvalue()

    def _rows(self, evenings):
        rows = [["Jazz hos Åse"], []] if "title" in self.habits else []
        size = max(match.size for evening in evenings for match in evening)
        if self.layout == "own":
            measure = {"points": "points", "scores": "score", "totals": "total"}[self.figures]
            seats = range(1, size + 1)
            numbered = [f"{self._say(word)} {n}" for word in ("player", measure) for n in seats]
            rows.append([*self._titles(), *numbered])
        for evening in evenings:
            for label, match in enumerate(evening, start=1):
                rows += getattr(self, f"_{self.layout}")(match, label, size)
                rows += [[]] * ("gap" in self.habits)
        return rows + [["Takk for i kveld!"]] * ("note" in self.habits)

    def _own(self, match, label, size):
        spare, rows = [None] * (size - match.size), []
        for row in match.rows:
            names = [self._again(name, row.number) for name in match.players]
            rows.append([*self._lead(match, label, row), *names, *spare, *self._figures(row)])
        lead = len(self._titles()) + size
        if "sum" in self.habits and len(rows) > 1:
            word = self._say("Total") if "sum_word" in self.habits else None
            rows.append([word, *[None] * (lead - 1), *self._sums(match)])
        return rows

    def _across(self, match, label, _size):
        rows = [[*self._titles(), *match.players]]
        rows += [[*self._lead(match, label, row), *self._figures(row)] for row in match.rows]
        titles = self._titles()
        if {"prepared", "numbers"} <= self.habits:
            at = titles.index(self._say("hand"))
            rows += [[*[None] * at, number] for number in range(match.next_number, 13)]
        if "sum" in self.habits and len(match.rows) > 1:
            word = self._say("Total") if "sum_word" in self.habits else None
            rows.append([word, *[None] * (len(titles) - 1), *self._sums(match)])
        return rows

    def _down(self, match, _label, _size):
        length = 12 if "prepared" in self.habits else len(match.rows)
        word = f"{self._say('Round')} " if "numbers" in self.habits else ""
        has_sum = "sum" in self.habits
        header = [self._say("player"), *(f"{word}{n + 1}" for n in range(length))]
        rows = [[self._date(match.date, as_title=True)], header + [self._say("Total")] * has_sum]
        for seat, name in enumerate(match.players):
            figures = [self._figures(row)[seat] for row in match.rows]
            spare = [None] * (length - len(figures))
            rows.append([name, *figures, *spare, *[self._sums(match)[seat]] * has_sum])
        return rows

    def _titles(self):
        chosen = {"labels": "match", "numbers": "hand", "dealer": "dealer"}
        words = ["date", *(title for habit, title in chosen.items() if habit in self.habits)]
        return list(map(self._say, words))

    def _lead(self, match, label, row):
        date = self._again(self._date(match.date), row.number)
        if "midnight" in self.habits and self.repeat == "written":
            start = datetime.datetime.combine(match.date, datetime.time(23, 30))
            date = f"{start + datetime.timedelta(minutes=5 * row.number):%Y-%m-%d %H:%M}"
        dealer = row.dealer + 1 if "dealer_seat" in self.habits else match.players[row.dealer]
        cells = {"labels": self._again(label, row.number), "numbers": row.number, "dealer": dealer}
        return [date, *(cell for habit, cell in cells.items() if habit in self.habits)]

    def _figures(self, row):
        figures = getattr(row, self.figures)
        if self.figures == "totals":
            return list(figures)
        idle = 0 if "zero_sitting_out" in self.habits else None
        return [figure if seat in row.seats else idle for seat, figure in enumerate(figures)]

    def _sums(self, match):
        if self.figures == "points":
            return [sum(row.points[seat] or 0 for row in match.rows) for seat in match.seats]
        return list(match.totals)

    def _date(self, date, as_title=False):
        if self.dates == "serial" and not as_title:
            return date if self.saved == "xlsx" else (date - datetime.date(1899, 12, 30)).days
        patterns = {"dotted": "%d.%m.%Y", "named": "%d %b %Y"}
        return date.strftime(patterns.get(self.dates, "%Y-%m-%d"))

    def _again(self, cell, number):
        return cell if number == 1 or self.repeat == "written" else self.repeat

    def _say(self, word):
        return NORWEGIAN[word] if "norwegian" in self.habits else word
