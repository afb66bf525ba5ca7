"""Stakes and payments, by the API and on the pages."""

import datetime
from decimal import Decimal
from operator import itemgetter
from random import Random

import pytest

from harness.server import ROOT
from scorekeeper.club.accounts import Account, Debt, Money, Paid, still_to_pay
from scorekeeper.formats.amounts import readings
from tests.support.user import User

OLA_LOSES, KARI_LOSES = {"points": [60, 52, 40]}, {"points": [52, 60, 40]}


def evening(user, date, *hands):
    return user.new_match(*hands, date=date, rules={"hands": len(hands)})


def test_a_stake_holds_from_its_evening_until_the_next(user):
    for day in ("2026-01-01", "2026-01-08", "2026-01-15", "2026-01-22"):
        evening(user, day, OLA_LOSES)
    user.set_stake("2026-01-08", "0.10")
    user.set_stake("2026-01-15", "2.35")
    user.set_stake("2026-01-22", "0")
    assert user.ask("GET", "/api/accounts")[1] == {
        "balances": [
            {"name": "Kari", "amount": "2.45", "unit": "kr"},
            {"name": "Åse", "amount": "2.45", "unit": "kr"},
            {"name": "Ola", "amount": "-4.90", "unit": "kr"},
        ],
        "payments": [
            {"from": "Ola", "to": "Kari", "amount": "2.45", "unit": "kr"},
            {"from": "Ola", "to": "Åse", "amount": "2.45", "unit": "kr"},
        ],
    }


def test_only_table_matches_that_are_over_are_owed_for(user, run):
    user.set_stake("2020-01-01", "1")
    match = user.new_match(OLA_LOSES)
    sheet = "date,kind,player_1,player_2,player_3,points_1,points_2,points_3\n"
    run("import", "-", input=f"{sheet}2021-01-01,digital,A,B,D,52,60,40")
    assert user.balances() == {}
    user.press(user.open(f"/matches/{match}/options"), "End early")
    assert user.balances()["Ola"] == "-2 kr"
    user.press(user.open(f"/matches/{match}/options"), "Delete this match")
    assert user.balances() == {}


def test_units_are_never_added_together(user):
    evening(user, "2026-01-01", OLA_LOSES)
    evening(user, "2026-01-08", KARI_LOSES)
    user.set_stake("2026-01-01", "1")
    user.set_stake("2026-01-08", "1", "matches")
    user.pay("ola", "Kari", "1", "KR")
    owed = list(
        map(
            itemgetter("from", "to", "amount", "unit"),
            user.ask("GET", "/api/accounts")[1]["payments"],
        )
    )
    assert owed == [
        ("Ola", "Åse", "1", "kr"),
        ("Kari", "Ola", "1", "matches"),
        ("Kari", "Åse", "1", "matches"),
    ]


def test_a_late_correction_changes_the_balance_and_not_the_payments(user):
    match = evening(user, "2026-01-01", OLA_LOSES)
    user.set_stake("2026-01-01", "10")
    for _ in range(2):
        user.pay("Ola", "Kari", "10", headers={"Idempotency-Key": "one"})
    assert user.balances() == {"Åse": "10 kr", "Ola": "-10 kr"}
    user.correct(match, 1, KARI_LOSES)
    assert user.balances() == {"Ola": "20 kr", "Åse": "10 kr", "Kari": "-30 kr"}
    assert user.open("/accounts").text.count("Ola paid Kari 10 kr") == 1


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"amount": 4.9}, 400, "amount"),
        ({"amount": "4,90"}, 400, "not an amount"),
        ({"amount": "-1"}, 400, "not an amount"),
        ({"amount": "NaN"}, 400, "not an amount"),
        ({"amount": "1e3"}, 400, "not an amount"),
        ({"amount": "0"}, 422, "more than 0"),
        ({"to": "ola"}, 422, "one player to another"),
        ({"to": "Nobody"}, 422, "Nobody"),
        ({"when": "now"}, 400, "when"),
    ],
)
def test_a_bad_payment_is_refused_with_its_cause(user, change, status, cause):
    user.new_match()
    payment = {"from": "Ola", "to": "Kari", "amount": "1", "unit": "kr"} | change
    answered, answer = user.ask("POST", "/api/payments", payment)
    assert (answered, cause in answer["error"]["message"]) == (status, True)
    assert user.balances() == {}


def test_paid_is_one_tap_counts_once_and_can_be_undone(app, user):
    evening(user, "2026-01-01", OLA_LOSES)
    user.set_stake("2026-01-01", "1.125")
    other = User(app)
    ours, theirs = user.open("/accounts"), other.open("/accounts")
    done = user.press(ours, "Paid: Ola pays Kari 1.125 kr")
    assert "Ola paid Kari 1.125 kr Undo ✓ Ola pays Åse" in done.text
    assert "noted already" in user.press(ours, "Paid: Ola pays Kari").text
    assert "noted already" in other.press(theirs, "Paid: Ola pays Kari").text
    assert user.balances() == {"Åse": "1.125 kr", "Ola": "-1.125 kr"}
    for _ in range(2):
        user.press(done, "Undo: Ola paid Kari")
    assert user.balances()["Kari"] == "1.125 kr"


def test_undoing_a_payment_that_was_made_can_be_undone(user):
    evening(user, "2026-01-01", OLA_LOSES)
    user.set_stake("2026-01-01", "10")
    user.pay("Ola", "Kari", "4")
    undone = user.press(user.open("/accounts"), "Undo")
    assert user.balances()["Kari"] == "10 kr"
    user.press(undone, "Undo")
    assert user.balances()["Kari"] == "6 kr"


def test_the_other_rows_stand_when_one_is_paid(user, run):
    run("import", ROOT / "tests" / "cases" / "sheets" / "two-tables.csv")
    user.set_stake("2026-01-01", "10")
    before = user.to_pay()
    user.press(user.open("/accounts"), "Paid: Fia pays Di")
    assert user.to_pay() == [each for each in before if each != "Fia Di 10"]
    assert len(before) == 4


@pytest.mark.parametrize(("people", "seed"), [(9, 0), (9, 1), (12, 2), (24, 3)])
def test_paying_the_rows_in_any_order_and_in_parts_changes_no_other_row(people, seed):
    random, day = Random(seed), datetime.date(2026, 1, 8)
    totals = [random.randint(-9, 9) for _ in range(people - 1)]
    won = [(day, f"P{at}", Decimal(each)) for at, each in enumerate([*totals, -sum(totals)])]
    account = Account("kr", won, [])
    owed = {debt[:2]: debt.money.amount for debt, _ in still_to_pay(account)}
    while unpaid := [pair for pair, amount in owed.items() if amount]:
        pair = random.choice(unpaid)
        amount = Decimal(random.choice([owed[pair], random.randint(1, int(owed[pair]))]))
        account.paid.append(Paid("", day, Debt(*pair, Money(amount, "kr")), 0))
        owed[pair] -= amount
        assert [(debt[:2], debt.money.amount) for debt, _ in still_to_pay(account)] == [
            *owed.items()
        ]


@pytest.mark.parametrize("typed", ["5 kr", "5kr", "KR 5", "kr. 5,-", "5,00 kr."])
def test_an_amount_may_be_typed_with_its_unit(user, typed):
    evening(user, "2026-01-01", OLA_LOSES)
    user.set_stake("2026-01-01", "5.50")
    form = user.follow(user.open("/accounts"), "Other amount: Ola pays Kari")
    assert "is not an amount" in user.press(form, "Paid", amount="5 euro").text
    user.press(form, "Paid", amount=typed)
    assert user.balances()["Kari"] == "0.50 kr"


def test_a_part_that_is_more_than_the_debt_is_asked_about(user):
    evening(user, "2026-01-01", OLA_LOSES)
    user.set_stake("2026-01-01", "5.50")
    asked = user.press(user.follow(user.open("/accounts"), "Other amount"), "Paid", amount="500")
    assert "more than Ola owes Kari, which is 5.50 kr" in asked.text
    user.press(asked, "Paid")
    assert user.balances()["Kari"] == "5.50 kr"
    user.press(asked, "Yes, 500 kr was paid")
    assert user.balances()["Kari"] == "-494.50 kr"


@pytest.fixture
def stake_form(user):
    """Opened before tonight's match was finished at 10 kr a point."""
    user.set_stake("2026-01-01", "10")
    form = user.follow(user.open("/more"), "Stake")
    evening(user, None, OLA_LOSES)
    return form


def test_once_tonight_is_priced_a_new_stake_holds_from_the_next_evening(user, stake_form):
    saved = user.press(user.follow(user.open("/more"), "Stake"), "Save the stake", stake="20")
    tomorrow = str(datetime.date.today() + datetime.timedelta(days=1))
    evening(user, tomorrow, OLA_LOSES)
    assert user.balances()["Kari"] == "30 kr"
    user.press(saved, "Undo")
    assert user.balances()["Kari"] == "20 kr"


@pytest.mark.parametrize(
    ("choice", "kari"), [("From the next evening", "10 kr"), ("Change these debts", "20 kr")]
)
def test_repricing_is_a_choice_that_shows_whose_debts_change(user, stake_form, choice, kari):
    asked = user.press(stake_form, "Save the stake", stake="20")
    assert "Kari from +10 kr to +20 kr Ola from −20 kr to −40 kr" in asked.text
    assert user.balances()["Kari"] == "10 kr"
    done = user.press(asked, choice)
    assert "20 kr for each +1" in done.text
    assert user.balances()["Kari"] == kari
    user.press(done, "Undo")
    assert user.balances()["Kari"] == "10 kr"


def test_removing_a_stake_that_was_played_for_is_asked_about(user, stake_form):
    asked = user.press(stake_form, "Remove")
    assert ("Kari from +10 kr to 0 kr" in asked.text, len(user.balances())) == (True, 3)
    user.press(asked, "Change these debts")
    assert user.balances() == {}


def test_a_part_is_typed_in_the_readers_language(app, user):
    evening(user, "2026-01-01", OLA_LOSES)
    user.set_stake("2026-01-01", "1500")
    norwegian = User(app, **{"Accept-Language": "nb"})
    form = norwegian.follow(
        norwegian.open("/accounts"), "Annet beløp: Ola betaler Kari 1\xa0500 kr"
    )
    assert "Ola betaler Kari 499,50 kr" in norwegian.press(form, "Betalt", amount="1 000,50").text


@pytest.mark.parametrize(
    ("typed", "thousands", "meant"),
    [
        ("0,50", " ", ["0.5"]),
        ("0,50", ",", ["0.5"]),
        (".5", ",", ["0.5"]),
        ("5,-", " ", ["5"]),
        ("0.125", ",", ["0.125"]),
        ("1.000", ",", ["1", "1000"]),
        ("1.000", " ", ["1", "1000"]),
        ("1,000", " ", ["1", "1000"]),
        ("1,000", ",", ["1000"]),
        ("1\xa0000", " ", ["1000"]),
        ("1.000,50", " ", ["1000.5"]),
        ("1,000.50", ",", ["1000.5"]),
        ("1.000.000", " ", ["1000000"]),
    ],
)
def test_what_a_typed_amount_may_mean(typed, thousands, meant):
    assert readings(typed, thousands) == list(map(Decimal, meant))


def test_a_stake_that_could_mean_either_is_asked_about(user):
    evening(user, "2026-01-01", OLA_LOSES)
    form = user.open("/evenings/2026-01-01/options")
    for typed in ("x", "1,2,3", "1 2", "-1", ","):
        assert "is not an amount" in user.press(form, "Save the stake", stake=typed).text
    asked = user.press(form, "Save the stake", stake="1.000", unit="kr")
    assert ("two ways" in asked.text, user.balances()) == (True, {})
    assert "Kari +1,000 kr +1" in user.press(asked, "1000 kr").text
    user.press(user.press(asked, "1000 kr", stake="0,50"), "Change these debts")
    assert user.balances()["Kari"] == "0.50 kr"


def test_with_no_stake_money_is_never_mentioned(user):
    match = evening(user, str(datetime.date.today()), OLA_LOSES)
    for path in ("/", "/history", "/players", "/players/result", "/players/share", "/send"):
        text = user.open(path).text.lower() + user.open(f"/matches/{match}").text.lower()
        assert [word for word in ("stake", "pay", "money", "account", "owe") if word in text] == []


def test_a_payment_follows_a_rename_and_its_undoing(user):
    evening(user, "2026-01-01", OLA_LOSES)
    user.set_stake("2026-01-01", "10")
    user.pay("Ola", "Kari", "4")
    renamed = user.press(user.open("/players/rename?name=Ola"), "Rename everywhere", into="Olav")
    assert user.balances() == {"Åse": "10 kr", "Kari": "6 kr", "Olav": "-16 kr"}
    user.press(renamed, "Undo")
    assert user.balances() == {"Åse": "10 kr", "Kari": "6 kr", "Ola": "-16 kr"}
    assert user.match(user.new_match(players=["Olav", "B", "C"]))["players"][0] == "Olav"
