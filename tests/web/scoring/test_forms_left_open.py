"""A form that was drawn before the match changed must not misplace a hand."""

FIRST, OTHER = {"points": [60, 52, 40]}, {"points": [40, 60, 52]}
SCRIPT = {"X-Requested-With": "fetch"}


def options(user, match):
    return user.open(f"/matches/{match}/options")


def test_a_form_left_open_says_that_its_figures_are_a_later_hand(user):
    match = user.new_match()
    form = user.open(f"/matches/{match}/hands/1/points")
    user.put(match, 1, FIRST)
    user.put(match, 2, OTHER)
    page = user.press(user.press(form, "Save", points_0="40", points_1="60"), "Save")
    assert "Your figures are already saved, as hand 2." in page.text


def test_an_open_form_finds_its_players_after_a_deletion_and_an_import(user, run):
    match = user.new_match(FIRST)
    user.move_up(match, "Ola")
    export, used = run("export").stdout, user.hands(match)[0]["revision"]
    form = user.open(f"/matches/{match}/hands/2/points")
    user.press(options(user, match), "Delete this match")
    assert run("import", "-", input=export).exit_code == 0
    user.press(user.open("/deleted"), "Bring it back")
    user.press(form, "Save", SCRIPT, points_0="102", points_1="30")
    saved = user.match(match)
    assert dict(zip(saved["players"], saved["hands"][1]["points"], strict=True))["Ola"] == 102
    assert saved["hands"][1]["revision"] > used
