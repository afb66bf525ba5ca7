"""Writing an .xlsx file of plain values.

It is written by hand, since a player waits for it: in `benchmarks.workbook` the same cells take
several times as long through openpyxl.
"""

import datetime
import io
import re
import shutil
import zipfile
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from string import ascii_uppercase
from tempfile import SpooledTemporaryFile

from ..formats.dates import SERIAL_ZERO

ESCAPED = re.compile("_x(FFF[EF]|005F)_")
"""How a workbook writes the letters that XML may not hold, and the start of a text like that."""

_TO_ESCAPE = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_FIRST_SERIAL_DATE = datetime.date(1900, 3, 1)  # Spreadsheets disagree about earlier days.
_BYTES_IN_MEMORY = 8 * 1024 * 1024
_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_CONTENT = "application/vnd.openxmlformats-"
# The styles are numbered from 0: plain, bold, date, text, bold text.
_DATE_STYLE, _TEXT_STYLE = 2, 3
_CELL_FORMATS = "".join(
    f'<xf numFmtId="{number_format}" fontId="{font}" fillId="0" borderId="0" xfId="0"'
    ' applyNumberFormat="1" applyFont="1"/>'
    for number_format, font in ((0, 0), (0, 1), (164, 0), (49, 0), (49, 1))
)
_STYLES = f"""<styleSheet {_MAIN}>
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="5">{_CELL_FORMATS}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""


class Sheet:
    def __init__(self, widths: Sequence[int], frozen: tuple[int, int] = (0, 0)) -> None:
        """`frozen` is how many rows and columns stay in view."""
        self.xml = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115 - `write` closes it
        self._letters, self._rows = list(map(_column_letters, range(len(widths)))), 0
        rows, columns = frozen
        pane = (
            f'<pane xSplit="{columns}" ySplit="{rows}" state="frozen"'
            f' topLeftCell="{_column_letters(columns)}{rows + 1}"'
            f' activePane="{"bottomRight" if columns else "bottomLeft"}"/>'
        )
        sizes = "".join(
            f'<col min="{at}" max="{at}" width="{width}" customWidth="1"/>'
            for at, width in enumerate(widths, start=1)
        )
        self.xml.write(
            f'{_XML}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
            f"{pane if rows else ''}</sheetView></sheetViews>"
            f"<cols>{sizes}</cols><sheetData>".encode()
        )

    def append(self, values: Iterable[object], *, bold: bool = False) -> None:
        """Text is never a formula, whatever it begins with."""
        self._rows = row = self._rows + 1
        cells = [
            f'<c r="{letters}{row}" {_cell(value, bold)}</c>'
            for letters, value in zip(self._letters, values, strict=False)
            if value is not None
        ]
        self.xml.write(f'<row r="{row}">{"".join(cells)}</row>'.encode())


def write(sheets: dict[str, Sheet]) -> bytes:
    """The titles are ours, and need no escaping."""
    parts = {f"worksheets/sheet{at}.xml": "worksheet" for at in range(1, len(sheets) + 1)}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, xml in _package(list(sheets), parts | {"styles.xml": "styles"}).items():
            archive.writestr(name, _XML + xml)
        for name, sheet in zip(parts, sheets.values(), strict=True):
            with sheet.xml, archive.open(f"xl/{name}", "w") as part:
                sheet.xml.write(b"</sheetData></worksheet>")
                sheet.xml.seek(0)
                shutil.copyfileobj(sheet.xml, part)
    return file.getvalue()


def _package(titles: list[str], parts: dict[str, str]) -> dict[str, str]:
    """All but the sheets. `parts` gives the kind of each file beside the workbook's own."""
    types = "".join(
        f'<Override PartName="/xl/{name}"'
        f' ContentType="{_CONTENT}officedocument.spreadsheetml.{kind}+xml"/>'
        for name, kind in ({"workbook.xml": "sheet.main"} | parts).items()
    )
    listed = "".join(
        f'<sheet name="{title}" sheetId="{at}" r:id="rId{at}"/>'
        for at, title in enumerate(titles, start=1)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_CONTENT}package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _relationships({"xl/workbook.xml": "officeDocument"}),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}">'
        f"<bookViews><workbookView/></bookViews><sheets>{listed}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _relationships(parts),
        "xl/styles.xml": _STYLES,
    }


def _relationships(parts: dict[str, str]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{at}" Type="{_RELATION}/{kind}" Target="{name}"/>'
        for at, (name, kind) in enumerate(parts.items(), start=1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


@lru_cache(maxsize=4096, typed=True)
def _cell(value: object, bold: bool) -> str:
    """From after the cell's address to before its end tag."""
    if isinstance(value, str):
        text = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(value, quote=False))
        return f's="{_TEXT_STYLE + bold}" t="inlineStr"><is><t>{text}</t></is>'
    if isinstance(value, datetime.date):
        if value < _FIRST_SERIAL_DATE:
            return _cell(value.isoformat(), bold)
        return f's="{_DATE_STYLE}"><v>{(value - SERIAL_ZERO).days}</v>'
    return f's="{bold:d}"><v>{value:.15g}</v>'


def _column_letters(column: int) -> str:
    before, last = divmod(column, len(ascii_uppercase))
    return (_column_letters(before - 1) if before else "") + ascii_uppercase[last]
