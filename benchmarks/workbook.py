"""The workbook of all time: `python -m benchmarks.workbook [MATCHES]`.

The baseline is the same export with its cells written through openpyxl's write-only mode.
"""

import io
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from unittest import mock

from openpyxl import Workbook
from sqlite_utils import Database

from scorekeeper.app import exporting
from scorekeeper.club.periods import EVERYTHING
from scorekeeper.sheets import xlsx
from scorekeeper.store.opening import open_database

from .web_support import stock

ROUNDS = 3


def seconds(db: Database) -> float:
    start = time.process_time()
    b"".join(exporting.as_workbook(db, EVERYTHING))
    return time.process_time() - start


def seconds_with_openpyxl(db: Database) -> float:
    workbook = Workbook(write_only=True)

    class Sheet:
        def __init__(self, *_: object, **__: object) -> None:
            self._sheet = workbook.create_sheet()

        def append(self, values: Iterable[object], *, bold: bool = False) -> None:
            self._sheet.append([str(each) if isinstance(each, str) else each for each in values])

    def write(_sheets: object) -> bytes:
        workbook.save(file := io.BytesIO())
        return file.getvalue()

    with mock.patch.multiple(xlsx, Sheet=Sheet, write=write):
        return seconds(db)


def main(count: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(open_database(stock(Path(folder, "jazz.db"), count))) as db,
    ):
        rounds = [(seconds(db), seconds_with_openpyxl(db)) for _ in range(ROUNDS)]
    own, baseline = map(statistics.median, zip(*rounds, strict=True))
    print(f"{count} matches: {own:.1f} s, {own / baseline:.2f} × openpyxl's {baseline:.1f} s")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
