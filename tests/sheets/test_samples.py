"""Small sheets that a release has misread or refused."""

import datetime

import pytest

from scorekeeper.jazz.entries import Scores

NINTH = datetime.date(2024, 3, 9)
TODAY = datetime.date.today()


@pytest.mark.parametrize(
    ("name", "date", "totals", "said"),
    [
        ("layout-names-as-headers.csv", TODAY, [(3, 0, -3)], "today is used"),
        ("layout-players-as-rows.csv", TODAY, [(3, 0, -3)], "today is used"),
        ("norwegian-headers.csv", NINTH, [(3, 0, -3)], "3 hands"),
        ("ditto-marks.csv", NINTH, [(3, 0, -3)], "3 hands"),
        ("dealer-as-seat-number.csv", NINTH, [(3, 0, -3)], "3 hands"),
        ("date-only-on-first-row.csv", NINTH, [(2, 2, -4)], "4 hands"),
        ("workbook.xlsx", NINTH, [(2, 2, -4)], "4 hands"),
        ("short-match-then-full-same-evening.csv", NINTH, [(0, 0, 0), (2, 5, -7)], "Line 6: "),
        ("match-past-midnight-no-hand-column.csv", NINTH, [(2, 5, -7)], "Line 10: The date"),
        ("sum-row-at-foot.csv", NINTH, [(2, 5, -7)], "Line 14: Rows of sums"),
        (
            "one-name-mistyped-mid-match.csv",
            NINTH,
            [(2, 5, -7)],
            "Line 7: “Erik” differs by a letter from “Eirik”",
        ),
        ("no-trump-hand-in-template.csv", NINTH, [(1, -2, 1)], "Line 2: The points add up to 120"),
        ("dealer-filled-down.csv", NINTH, [(2, 2, -4)], "Eirik deals every hand"),
        ("date-in-future.csv", NINTH.replace(year=2204), [(2, -1, -1)], "is in the future"),
    ],
)
def test_each_sample_is_read_right(bring, name, date, totals, said):
    assert said in bring(name)
    assert [(each.date, each.players, each.totals) for each in bring.matches] == [
        (date, ("Tuva", "Eirik", "Pål"), each) for each in totals
    ]
    assert "Nothing to add" in bring(name)


@pytest.mark.parametrize("name", ["scores-only.csv", "scores-in-points-columns.csv"])
def test_scores_are_kept_as_scores(bring, name):
    bring(name)
    [match] = bring.matches
    assert (match.totals, {type(row.entry) for row in match.rows}) == ((3, 0, -3), {Scores})


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("third-column-empty.csv", "3 hands"),
        ("formulas-without-values.xlsx", "Column D holds formulas with no saved values"),
    ],
)
def test_an_empty_column_is_the_rest(bring, name, said):
    assert said in bring(name)
    assert [(each.players, each.totals) for each in bring.matches] == [
        (("Kari", "Ola", "Åse"), (3, 0, -3))
    ]


def test_an_old_mac_encoding_is_guessed_aloud_and_can_be_overruled(bring):
    assert "--read encoding=windows-1252  S¿ren" in bring("mac-roman-names-silent.csv")
    assert bring.matches[0].players == ("Søren", "Sæbjørg", "Pål")


@pytest.mark.parametrize(
    ("answer", "lengths"), [("drop-repeats", [12]), ("new-match", [12, 1]), ("same-match", [13])]
)
def test_a_thirteenth_row_is_refused_with_the_options_that_settle_it(bring, answer, lengths):
    said = bring("thirteenth-row.csv", refused=True)
    assert "Line 14: This is row 13 of the match, and line 7 repeats" in said
    assert (f"--read extra-rows@14={answer}" in said, bring.matches) == (True, [])
    bring("thirteenth-row.csv", f"extra-rows@14={answer}")
    assert [len(match.hands) for match in bring.matches] == lengths


def test_a_dealer_that_was_filled_down_can_go_round(bring):
    bring("dealer-filled-down.csv", "dealer=first-only")
    assert [row.dealer for row in bring.matches[0].rows] == [1, 2, 0, 1]


@pytest.mark.parametrize("title", ["Dealer", "Sum", "Trump", "Hand", "Poeng"])
@pytest.mark.parametrize(
    ("sheet", "totals"),
    [
        ("Giv,Kari,{},Per\n1,60,52,40\n2,30,70,52", (2, -1, -1)),
        ("Kari,{},Per,Total\n60,52,40,152\n30,70,52,152", (2, -1, -1)),
        ("Kari,{},Per\n1,-2,1\n2,-1,-1\n3,0,-3", (3, 0, -3)),
        ("Player,1,2\nKari,60,30\n{},52,70\nPer,40,52", (2, -1, -1)),
        ("Kari,{},Per,Liv\n,52,40,60\n30,,70,52", (1, -2, 2, -1)),
    ],
)
def test_a_title_is_a_players_name_when_the_figures_show_it(bring, sheet, title, totals):
    bring(sheet.format(title))
    assert [(each.players[1], each.totals) for each in bring.matches] == [(title, totals)]


def test_a_player_named_dealer(bring):
    bring("player-named-dealer.csv")
    assert [(e.players, e.totals) for e in bring.matches] == [
        (("Kari", "Dealer", "Per"), (2, -1, -1))
    ]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("two-players.csv", "A match has 3 to 5 players, not 2."),
        ("Player,1,2\nKari,60,30\nPer,40,52", "A match has 3 to 5 players, not 2."),
        ("Hand,Kari,Sum,Per\n1,60,50,40\n2,30,60,52", "“Sum” is read as a title"),
        ("Player,1,2\nKari,60,30\nSum,50,60\nPer,40,52", "“Sum” is read as a title"),
        ("Jazz night\nHand,Kari,Ola,Per\n", "no hands: there are no figures for Kari, Ola, Per"),
        ("Hand,Kari,Ola,Per\n1\n2\n3", "no hands: there are no figures for Kari, Ola, Per"),
        ("Player,1,2\nKari\nOla\nPer", "no hands: there are no figures for Kari, Ola, Per"),
        ("60,52,40\n30,70,52", "No row with the players' names"),
    ],
)
def test_a_sheet_that_gives_no_match_is_told_why(bring, sheet, cause):
    assert cause in bring(sheet, refused=True)
