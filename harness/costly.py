"""Hand-over files and workbooks whose shape makes them costly, at any size."""

import datetime
import io
import zipfile
from decimal import Decimal
from itertools import islice, product

from openpyxl import Workbook

from scorekeeper.club.accounts import Debt, Money, Paid
from scorekeeper.formats import handover
from scorekeeper.formats.facts import Merge, to_version
from scorekeeper.jazz.match import Match
from scorekeeper.sync.matching import Copy
from scorekeeper.sync.versions import Version

DATE = datetime.date(2026, 3, 5)


def begun(number=0, players=("Kari", "Ola", "Åse")):
    """Ids sort by `number`."""
    return Copy.of(Match(f"jz{number:014}", DATE, players, 0))


def add(copy, field, value, parents=(), salt=2):
    version = Version.of(field, value, (each.id for each in parents), salt, 0)
    copy.log.add([version])
    return version


def different_hands(count):
    counts = islice(product("SHDC", range(2, 76), range(2, 76)), count)
    return [f"p{first},{second},{152 - first - second} u{suit}" for suit, first, second in counts]


def take_backs_in_layers(count):
    copy = begun()
    layer = [add(copy, "hand1", "p60,52,40")]
    for _ in range(count // 2):
        layer = [add(copy, "hand1", "", layer, salt) for salt in (2, 3)]
    add(copy, "hand2", "p30,70,52")
    return handover.write([copy])


def corrections(count):
    copy, last = begun(), []
    for at in range(count):
        last = [add(copy, "hand1", ("p60,52,40", "p61,51,40")[at % 2], last)]
    return handover.write([copy])


def rival_entries(count):
    copy = begun()
    for text in different_hands(count):
        add(copy, "hand1", text)
    return handover.write([copy])


def rival_names(count):
    copy = begun()
    for at in range(count):
        add(copy, "name0", f"Kari {at}")
    add(copy, "hand1", "p60,52,40")
    return handover.write([copy])


def chain_of_joins(count):
    copies = [begun(at) for at in range(count)]
    for at, copy in enumerate(copies):
        add(copy, "hand1", "p60,52,40", salt=2 + at % 9998)
        if at:
            add(copy, "joined", copies[at - 1].id)
    return handover.write(copies)


def two_joined_with_rivals(count):
    first, second = begun(0), begun(1)
    for at, text in enumerate(different_hands(count)):
        add((first, second)[at % 2], "hand1", text)
    add(second, "joined", first.id)
    return handover.write([first, second])


def with_facts(stated):
    return handover.write([begun()], [Version.of(*to_version(each), (), 2, 0) for each in stated])


def payments_among_strangers(count):
    debts = (Debt(f"P{at}", f"P{at + 1}", Money(Decimal(at * at + 1), "kr")) for at in range(count))
    return with_facts(Paid(f"jz{at:014}", DATE, debt, 0) for at, debt in enumerate(debts))


def chain_of_merges(count):
    return with_facts(Merge(f"P{at}" if at else "Kari", f"P{at + 1}") for at in range(count))


HANDOVERS = [
    take_backs_in_layers,
    corrections,
    rival_entries,
    rival_names,
    chain_of_joins,
    two_joined_with_rivals,
    payments_among_strangers,
    chain_of_merges,
]


def workbook_with(rows="", after=""):
    """One hand, and then this XML among the sheet's rows and after them."""
    workbook, plain, file = Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["Kari", "Ola", "Åse"], [60, 52, 40]):
        workbook.active.append(row)
    workbook.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            added = f"{rows}</sheetData>{after}".encode()
            new.writestr(name, old.read(name).replace(b"</sheetData>", added))
        # So that the ratio of compression is no reason to refuse it.
        new.writestr("xl/media/image.png", bytes(len(rows + after) // 50), zipfile.ZIP_STORED)
    return file.getvalue()


def long_row(count):
    return workbook_with(f"<row>{'<c/>' * count}</row>")


def far_row(number):
    return workbook_with(f'<row r="{number}"/>')
