import datetime
import io
import os
import re
import shutil
import subprocess
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from harness import costly
from harness.tour import AT_FIVE, SIX_HANDS, SWISS
from tests.support.importer import CASES

AWKWARD = ["007", "TRUE", "=1+1", "'=x", "#N/A"]


@pytest.fixture
def exported(user, run, tmp_path):
    user.new_match(*SIX_HANDS * 2, players=AWKWARD[:3])
    user.new_match(*AT_FIVE, players=AWKWARD, rules=SWISS)
    user.new_match(players=["Total", "date", "'t"])
    assert run("export", "-o", tmp_path / "jazz.XLSX").exit_code == 0
    return (tmp_path / "jazz.XLSX").rename(tmp_path / "jazz.xlsx")


def workbook_of(**sheets):
    workbook, file = Workbook(write_only=True), io.BytesIO()
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title.lstrip("_"))
        sheet.sheet_state = "hidden" if title.startswith("_") else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


def repacked(data, change, part="worksheets/"):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return file.getvalue()


def assert_gives_the_same_matches(run, file):
    fresh = file.with_suffix(".db")
    assert run("import", file, db=fresh).stdout == "Imported 3 matches, 15 hands.\n"
    assert run("export", db=fresh).stdout == run("export").stdout


def test_the_workbook_has_real_dates_and_numbers_and_names_as_text(exported, run, user):
    workbook = load_workbook(exported)
    assert workbook.sheetnames == ["hands", "results", "standings"]
    first = {title.value: cell for title, cell in zip(*workbook["hands"][1:2], strict=True)}
    assert (first["date"].value.date(), first["score_2"].value) == (datetime.date.today(), -2)
    names = [first[f"player_{seat}"] for seat in (1, 2, 3)]
    assert [(each.value, each.data_type) for each in names] == [(n, "s") for n in AWKWARD[:3]]
    standings = {row[1]: row[2] for row in workbook["standings"].values}
    listed = user.request("GET", "/api/standings").json["players"]
    assert standings == {"player": "total"} | {each["name"]: each["total"] for each in listed}
    assert workbook["results"].max_row == 4
    assert_gives_the_same_matches(run, exported)


@pytest.mark.skipif(
    not shutil.which("soffice") and "CI" not in os.environ, reason="needs LibreOffice"
)
def test_libreoffice_opens_our_workbook_and_we_read_the_one_that_it_saves(exported, run, tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved", exported]
    subprocess.run(["soffice", profile, *convert], check=True, capture_output=True, timeout=300)
    assert_gives_the_same_matches(run, tmp_path / "saved" / exported.name)


def test_the_page_offers_a_workbook_of_one_match(user):
    match, _ = user.new_match(*SIX_HANDS), user.new_match(*SIX_HANDS)
    page = user.open(f"/matches/{match}/share")
    response = user.request("GET", page.find(page.links, "Excel")["href"])
    assert response.headers["Content-Disposition"].endswith(f'{match}.xlsx"')
    assert load_workbook(io.BytesIO(response.data))["hands"].max_row == 7


def test_each_sheet_is_read_and_those_left_out_are_named(bring):
    names = ["Kari", "Ola", "Åse"]
    sheets = {"9.3.2024": [names, [60, 52, 40]], "16.3.2024": [names, [30.0, 70.0, 52.0]]}
    said = bring(workbook_of(**sheets, Regler=[["Tolv giv"]], _Kladd=[names, [81, 20, 51]]))
    assert [(each.date.day, each.totals) for each in bring.matches] == [
        (9, (1, -2, 1)),
        (16, (1, 1, -2)),
    ]
    assert "Regler · Line 1: This sheet holds no scores" in said
    assert "Kladd · Line 1: This sheet is hidden" in said
    mistyped = workbook_of(a=[names, [60, 52, 40]], b=[names, [60, 52, 41]])
    assert "b · Line 2: That makes 153" in bring(mistyped, refused=True)


def test_a_formula_is_read_by_its_saved_value(bring):
    rows = [["Kari", "Ola", "Åse"], [60, "=26*2", 40], [30, 70, 52], ["=81", 20, 51]]

    def with_values(xml):
        for formula, value in ((b"26*2", b"52"), (b"81", b"81")):
            xml = re.sub(
                re.escape(formula) + rb"</f><v ?/?>(</v>)?", b"0</f><v>%s</v>" % value, xml
            )
        return xml

    assert "formulas" not in bring(repacked(workbook_of(a=rows), with_values))
    assert [row.points for row in bring.matches[0].rows] == [
        (60, 52, 40),
        (30, 70, 52),
        (81, 20, 51),
    ]


def test_a_workbook_that_cannot_be_read_is_refused_with_the_true_cause(bring):
    unsaved = workbook_of(a=[["Kari", "Ola", "Åse"], ["=60", "=52", "=40"]])
    assert "formulas with no saved values" in bring(unsaved, refused=True)
    ordinary, strict = (
        b"schemas.openxmlformats.org/spreadsheetml/2006",
        b"purl.oclc.org/ooxml/spreadsheetml",
    )
    data = repacked(
        (CASES / "workbook.xlsx").read_bytes(), lambda xml: xml.replace(ordinary, strict), "xl/"
    )
    assert "Strict Open XML" in bring(data, refused=True)


def test_a_workbook_that_swells_is_refused_before_it_is_unpacked(bring):
    swollen = repacked((CASES / "workbook.xlsx").read_bytes(), lambda xml: xml + b" " * 20_000_000)
    assert "unpacks to more than" in bring(swollen, refused=True)


def test_entities_in_a_workbook_are_not_expanded(bring):
    def with_entity(xml):
        start = xml.index(b"<worksheet")
        return b'<!DOCTYPE a [<!ENTITY b "60">]>' + xml[start:].replace(b">60<", b">&b;<")

    assert "damaged" in bring(
        repacked((CASES / "workbook.xlsx").read_bytes(), with_entity), refused=True
    )


@settings(max_examples=60)
@given(
    st.integers(0, 2500),
    st.integers(0, 6),
    st.binary(max_size=3) | st.sampled_from([b"9" * 30, b"-", b'"', b"1e999", b"e", b"d"]),
    st.booleans(),
)
def test_no_damage_to_a_workbook_gives_a_traceback(run, at, length, damage, is_inside):
    def damaged(data):
        return data[:at] + damage + data[at + length :]

    data = (CASES / "workbook.xlsx").read_bytes()
    result = run("import", "-", input=repacked(data, damaged) if is_inside else damaged(data))
    assert result.exit_code == 0 or result.stderr.startswith("Error: ")


@pytest.mark.parametrize(
    ("workbook", "cause"),
    [
        (lambda: costly.long_row(2_600_000), "more than 16384 cells"),
        (lambda: costly.far_row(2_000_000_000), "more than 1100000 rows"),
        (lambda: costly.workbook_with(after="<a/>" * 600_000), "more than 500000 texts"),
    ],
)
def test_a_costly_workbook_is_refused_before_openpyxl_sees_it(bring, workbook, cause, monkeypatch):
    data = workbook()
    monkeypatch.delattr("openpyxl.load_workbook")
    assert cause in bring(data, refused=True)


def test_a_workbook_may_be_formatted_out_to_its_last_row_and_column(bring):
    for data in (costly.long_row(16_384), costly.far_row(1_048_576)):
        bring(data)
        assert [each.totals for each in bring.matches] == [(1, -2, 1)]
