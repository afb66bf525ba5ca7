"""The ways in which people keep sheets, and the questions that they leave."""

import datetime
from functools import partial

import pytest

from tests.support.importer import Importer

A, B, C = "60,52,40", "30,70,52", "81,20,51"  # They score 1 −2 1, then 1 1 −2 twice.


def sheet(text):
    return text.replace("|", "\n")


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("K,O,Å|1,-2,1|2,-1,-1|3,0,-3", [(3, 0, -3)]),
        (f"K,O,Å|{A}|90,122,92|171,142,143", [(3, 0, -3)]),
        (f"K,O,Å|{A}|1,1,-2|{C}", [(3, 0, -3)]),
        ("K,O,Å|1,(2),1|1,1,2-|1,,-2", [(3, 0, -3)]),
        ("K,O,Å|6.00E+01,５２,40", [(1, -2, 1)]),
        ("Round 2,Round 1,Player|30,60,K|70,52,O|52,40,Å", [(2, -1, -1)]),
        ("K,O,Å|60,52,|30,,52|81,20,51", [(3, 0, -3)]),
        ("K,O,Å|,52,40|,70,52|,20,51", [(3, 0, -3)]),
        ("K,O,Å|1,-2,|1,1,|1,1,", [(3, 0, -3)]),
        ("K,O,Å|1,-2,|2,-1,|3,0,", [(3, 0, -3)]),
        ("Spiller,Giv 1,Giv 2|K,60,30|O|Å,40,52", [(2, -1, -1)]),
        (f"Jazz 2024||Nr,K,O,Å,Merknad|1,{A},fint|2,{B}|3|4|Sum,90,122,92||Takk!", [(2, -1, -1)]),
        (f"K,O,Å,Sum|{A},152|{B},152|,,,0|,,,0", [(2, -1, -1)]),
        (f"K,O,Å|{A}|{B}|,,152|,,152", [(2, -1, -1)]),
        (f"K,O,Å|{A}|{B}|0,0,0|0,0,0", [(2, -1, -1)]),
        (f"K,O,Å|{A}|{B}||Å,P,S|{C}", [(2, -1, -1), (1, 1, -2)]),
        (f"giv,K,O,Å|1,{A}|2,{B}|1,{C}", [(2, -1, -1), (1, 1, -2)]),
        (
            f"date,match,K,O,Å|1.3.2024,1,{A}|,2,{B}|8.3.2024,1,{C}",
            [(1, -2, 1), (1, 1, -2), (1, 1, -2)],
        ),
        (f"K,O,Å,P|,{A}|30,,70,52", [(1, 1, -1, -1)]),
        ("K,O,Å,P|1,1,-2,0|2,-1,-2,1|3,-1,-1,-1", [(3, -1, -1, -1)]),
        (f"date,K,O,Å,P,S,T|1.3.2024,{A}|8.3.2024,,,,{B}", [(1, -2, 1), (1, 1, -2)]),
        ("K,,O,,Å,|points,score,points,score,points,score|60,1,52,-2,40,1", [(1, -2, 1)]),
        ("K points,O points,Å points,Å tricks|92,60,0,0", [(1, 1, -2)]),
        (",1,2|K,1,1|O,-2,1|Å,1,-2||,1|K,60|O,52|Å,40", [(2, -1, -1), (1, -2, 1)]),
        ("Spiller,Giv 1,Giv 2,Giv 3|K,60,30|O,52,70|Å,40,52|P|S|T", [(2, -1, -1)]),
    ],
)
def test_a_sheet_is_read_without_a_question(bring, text, totals):
    bring(sheet(text))
    assert bring.totals == totals


@pytest.mark.parametrize(
    ("text", "cause", "readings"),
    [
        (
            "K,O,Å|1,-2,1|2,-1,-1",
            "scores of each hand, or running totals",
            {"figures@2=scores": [(3, -3, 0)], "figures@2=totals": [(2, -1, -1)]},
        ),
        (
            f"K,O,Å|{A}||{B}",
            "gap above",
            {
                "empty-row@4=one-match": [(2, -1, -1)],
                "empty-row@4=two-matches": [(1, -2, 1), (1, 1, -2)],
            },
        ),
        (
            "K,O,Å|92,60,0",
            "Å has 0 points",
            {"zero-points@2=no-trick": [(1, 1, -2)], "zero-points@2=one-trick": [(1, -2, 1)]},
        ),
        (
            f"K,O,Å,P|{A}",
            "no figures for P",
            {"no-figures@2=sat-out": [(1, -2, 1, 0)], "no-figures@2=absent": [(1, -2, 1)]},
        ),
        (
            "K,O,Å|1,-2,1|1,1,-2|2,-1,-1",
            "could also be a hand",
            {"last-row@4=hand": [(4, -2, -2)], "last-row@4=sum": [(2, -1, -1)]},
        ),
        (
            "K,O,Å|100,37,20|60,57,40",
            "add up to 157",
            {"counting=swiss": [(-1, -1, 2)], "counting=last-trick": [(2, -4, 2)]},
        ),
    ],
)
def test_two_likely_readings_are_a_refusal_that_names_the_option(
    run, tmp_path, text, cause, readings
):
    refusal = run("import", "-", input=sheet(text))
    assert (refusal.exit_code, cause in refusal.stderr) == (1, True)
    for at, (answer, totals) in enumerate(readings.items()):
        assert f"--read {answer}" in refusal.stderr
        bring = Importer(partial(run, db=tmp_path / f"{at}.db"), tmp_path / f"{at}.db")
        bring(sheet(text), answer)
        assert bring.totals == totals


@pytest.mark.parametrize(
    ("cell", "answers"),
    [
        ("45360", ()),
        ("45360.875", ()),
        ("lørdag 9. mars 2024", ()),
        ("9/3/2024", ("dates=day-first",)),
        ("3/9/24", ("dates=month-first",)),
    ],
)
def test_dates_as_spreadsheets_and_people_write_them(bring, cell, answers):
    bring(f"date,K,O,Å\n{cell},{A}", *answers)
    assert bring.matches[0].date == datetime.date(2024, 3, 9)


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850", "cp865"])
def test_old_encodings_keep_their_letters(bring, encoding):
    said = bring(f"Bjørn,Åse,Sæbjørg\n{A}".encode(encoding))
    named = {"cp1252": "windows-1252", "cp865": "cp850"}.get(encoding, encoding)
    assert f"Read as: Bjørn ({named})" in said
    assert bring.matches[0].players == ("Bjørn", "Åse", "Sæbjørg")


def test_an_encoding_that_is_given_is_used(bring):
    bring(("K,O,Å\r\n" + f"{A}\r\n" * 12 + "\x1a").encode("cp850"), "encoding=cp850")
    assert bring.matches[0].players == ("K", "O", "Å")


def test_a_letter_late_in_a_long_file_decides_its_encoding(bring):
    bring(("K,O,P" + f"\n{A}{' ' * 20_000}" * 12 + f"\nK,O,Pål\n{A}").encode("cp1252"))
    assert bring.matches[1].players == ("K", "O", "Pål")


def test_with_two_empty_columns_the_third_player_is_not_guessed(bring):
    assert "third, who is one of: Å, P" in bring(sheet("K,O,Å,P|60,52|30,70"), refused=True)


def test_suits_in_either_language(bring):
    suits = ["spar", "Hearts", "ruter", "kløver", "♠", "uten trumf"]
    bring("\n".join(["trumf,K,O,Å", f"s,{A}", *(f"{suit},60,32," for suit in suits)]))
    assert [row.tally.trump for row in bring.matches[0].rows] == [*"SSHDCS", "none"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f",K,O,Å|1,{A}|2,{B}|Sum,90,122,93", "Line 4: The sum is written as 90, 122, 93, but"),
        (f"K,O,Å|{A}|{A}", "Line 3: This row has the same points"),
        (f"K,O,Å|{A}|Ola gikk hjem", "Line 3: “Ola gikk hjem” is not a hand"),
        (f"giver,Kari,Ola,Åse|Karri,{A}", "“Karri” is read as Kari"),
        (f"Lagret 9.3.2024|K,O,Å|{A}", "“9.3.2024” is taken from a title"),
        (f"date,K,O,Å|9.3.1924,{A}", "very long ago"),
    ],
)
def test_what_is_doubtful_is_said(bring, text, said):
    assert said in bring(sheet(text))


def test_a_name_a_letter_from_a_known_one_can_be_that_player(bring):
    bring(f"Tuva,Eirik,Pål\n{A}")
    assert "“Erik” is a new name" in bring(f"Tuva,Erik,Pål\n{B}", "names=same-player")
    assert {match.players for match in bring.matches} == {("Tuva", "Eirik", "Pål")}


@pytest.mark.parametrize(
    ("answer", "said"),
    [("colour=red", "TOPIC is one of"), ("dates=soon", "day-first, month-first")],
)
def test_an_unknown_answer_lists_the_known_ones(bring, answer, said):
    assert said in bring(f"K,O,Å\n{A}", answer, refused=True)
