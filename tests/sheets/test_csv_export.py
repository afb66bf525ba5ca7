import datetime

from tests.cases import ORDINARY

TODAY = datetime.date.today()
HEADER = (
    "match,kind,date,status,hand,dealer,trump,condition,"
    "player_1,points_1,tricks_1,score_1,total_1,player_2,points_2,tricks_2,score_2,total_2,"
    "player_3,points_3,tricks_3,score_3,total_3,cards_1,cards_2,cards_3,plays"
)


def test_the_hand_by_hand_file_byte_for_byte(user, run):
    match = user.new_match(
        {"points": [92, 60, 0], "tricks": [None, None, 1]},
        {"plays": ORDINARY["plays"], "dealer": "Åse"},
    )
    empty = user.new_match(players=["=1+1", "'t", "a,b"])
    cards = ",".join(map(" ".join, [*ORDINARY["captured"], ORDINARY["plays"]]))
    lines = [
        HEADER,
        f"{match},table,{TODAY},open,1,Kari,,E,Kari,92,,1,1,Ola,60,,-2,-2,Åse,0,1,1,1,,,,",
        f"{match},table,{TODAY},open,2,Åse,C,E,Kari,41,4,-2,-1,Ola,32,2,1,-1,Åse,79,6,1,2,{cards}",
        f"{empty},table,{TODAY},open,,'=1+1,,,'=1+1,,,,,''t,,,,,\"a,b\",,,,,,,,",
    ]
    expected = "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")
    assert run("export").stdout_bytes == user.request("GET", "/export.csv").data == expected


def test_results_give_shared_places_and_none_while_open(user, run, tmp_path):
    hand = {"points": [60, 52, 40]}
    finished, unfinished = user.new_match(*[hand] * 12), user.new_match(hand)
    run("export", "--results", "--delimiter", ";", "-o", tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1:] == [
        f"{finished};table;{TODAY};finished;12;Kari;12;1;Ola;-24;3;Åse;12;1",
        f"{unfinished};table;{TODAY};open;1;Kari;1;;Ola;-2;;Åse;1;",
    ]


def test_a_refused_export_writes_over_nothing(user, run, path, tmp_path):
    match, kept = user.new_match(), tmp_path / "kept.csv"
    kept.write_text("kept")
    for arguments in (
        ["nothing", "-o", kept],
        ["--delimiter", "ab", "-o", kept],
        ["-o", path],
        ["-o", tmp_path],
    ):
        assert run("export", *arguments).exit_code == 1
    assert (kept.read_text(), user.match(match)["id"]) == ("kept", match)


def test_a_mistyped_database_is_not_taken_for_an_empty_one(run, tmp_path):
    kept, typo = tmp_path / "kept.csv", tmp_path / "typo.db"
    kept.write_text("kept")
    assert "no database" in run("export", "-o", kept, db=typo).stderr
    assert "no database" in run("verify", "--hands", 1, db=typo).stdout
    assert (kept.read_text(), typo.exists()) == ("kept", False)


def test_new_columns_follow_the_old_ones_and_come_back_in(user, run, tmp_path):
    plain = user.new_match({"scores": [1, -2, 1]})
    assert run("export").stdout.splitlines()[0] == "\ufeff" + HEADER
    user.new_match(
        {"points": [None, 60, 52, 40, None]},
        {"scores": [None, None, 0, 0, 0]},
        {"scores": [-2, None, None, 1, 1]},
        players=list("ABCDE"),
    )
    piles = {"captured": [None, *ORDINARY["captured"]], "trump": "C", "last_trick": "D"}
    user.new_match(piles, players=list("ABCD"), rules={"hands": 8, "last_trick": 5})
    exported = run("export").stdout_bytes
    header, _, *rows = exported.decode("utf-8-sig").splitlines()
    assert header == HEADER + (
        ",player_4,points_4,tricks_4,score_4,total_4,cards_4"
        ",player_5,points_5,tricks_5,score_5,total_5,cards_5,rules,last_trick"
    )
    assert rows[0].endswith("1,A,,E,A,,,0,0,B,60,,1,1,C,52,,-2,-2,,,,,D,40,,1,1,,E,,,0,0,,,")
    assert rows[-1].endswith('"hands=8,last_trick=5",D')
    assert run("export", plain).stdout.splitlines()[0] == "\ufeff" + HEADER
    assert run("export", "--results").stdout.splitlines()[0].endswith("total_5,place_5,rules")
    assert run("import", "-", input=exported, db=tmp_path / "fresh.db").stderr == ""
    assert run("export", db=tmp_path / "fresh.db").stdout_bytes == exported
