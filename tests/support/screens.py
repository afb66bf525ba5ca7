"""Every screen: each kind of page, and the states that a few taps put a page in."""

from contextlib import closing
from typing import NamedTuple

from harness.drawn import jpeg_of, jpeg_with_a_stray_trick, played, stacked
from harness.tour import SIX_HANDS, every_page, start_game
from scorekeeper.app import backups
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.jazz.cards import PACK
from scorekeeper.play.games import move
from scorekeeper.store.connection import connect
from tests.cases import ORDINARY

from .copies import receive_into
from .user import User

LONG_NAMES = ["Wilhelmine Wolfenbüttel-Møller", "محمد", "Åse"]
REVOKE = ["KC", "7D", "AC", "KS", "JS", "9S", "7C"]

SHEET_COLUMNS = "date,player_1,player_2,player_3,points_1,points_2,points_3"
# Quicker than loading the document again, and it is how a player gets about.
_FOLLOW_LINK = """(path) => {
  history.pushState(null, "", path);
  dispatchEvent(new PopStateEvent("popstate"));
}"""

_IS_STILL = "() => !document.querySelector('html[data-loading], #entry:is(.stale, .reading)')"


class Screen(NamedTuple):
    path: str
    steps: tuple[str | tuple[str, str | bytes], ...] = ()
    """What to tap, or a field with its text or file. By selector, to suit both languages."""
    shows: str = "main"


def keys(digits):
    return tuple(f"[data-key='{digit}']" for digit in digits)


def counts(names):
    return tuple(f"[data-count='{name}']" for name in names.split())


def cards(names):
    return tuple(f"[data-card='{name}']" for name in names)


def another_copy(server, match, players, folder):
    """A hand-over file that disagrees about a hand of `match`, and has a twin of another match."""
    other = User(create_app(folder / "other.db"))
    receive_into(other.client.application.extensions["host"].db, server.fetch("/send.txt").decode())
    other.correct(match, 1, {"points": [40, 52, 60]})
    server.correct(match, 1, {"points": [61, 51, 40]})
    for copy in (server, other):
        copy.new_match(*SIX_HANDS[:2], players=[players[0], "Per", "Siri"])
        copy.pay(players[0], players[1], "7")
    other.set_stake("2026-02-01", "2")
    server.set_stake("2026-02-01", "0.50")
    return other.request("GET", "/send.txt").data


def played_out(server, players, length):
    """The address of a game on the screen whose first hand is over."""
    address = start_game(server, players, ("", "", ""), length)
    with closing(connect(server.db)) as db:
        for _ in PACK:
            move(db, address.rpartition("/")[2], lambda game: game.play(game.hand.legal_cards[0]))
    return address


def every_screen(server, folder, players=LONG_NAMES):
    """To be visited in order, since some leave their mark on those that follow."""
    pages = every_page(server, players)
    clubs, save = "[name=trump][value=C]", ".button.main"
    counted = (clubs, *cards(["AS", "10H", "JH", "KH", "9C"]), ".seat-1", *cards(["AH", "AD"]))
    whole_pack = (clubs, "[name=whole_pack]")
    by_keys = ("[data-keys=count]", *counts("TJ A 10 A 10"), *keys(["next"]), *counts("K"))
    piles, owner = stacked(played(3)), ".who .button"
    photo, owned, hidden = ("#gallery", jpeg_of(piles)), (owner, owner, clubs), ["10H", "7H"]
    backup = backups.take(create_app(folder / "empty.db").extensions["host"].db)
    sheet = f"{SHEET_COLUMNS}\n01/02/2024,{','.join(players)},60,52,40\n".encode()
    mended = f"{','.join(players)}\n60,52,40\n20,33,99".encode()
    imported = (("[type=file]", sheet), save)
    disputed = server.new_match(*SIX_HANDS[:2], players=players)
    received = (("[type=file]", another_copy(server, disputed, players, folder)), save)
    pages |= {"disputed": f"/matches/{disputed}", "not-found": "/matches/none"}
    spare = server.new_match(*SIX_HANDS[:1], players=["Tuva", "Eirik", "Pål"])
    tied = server.new_match({"points": [70, 50, 32]}, players=players, rules={"hands": 1})
    pages |= {
        "spare-options": f"/matches/{spare}/options",
        "spare-players": f"/matches/{spare}/players",
        "spelling": "/players/merge?name=Eirik",
        "tied": f"/matches/{tied}",
        "game-over": played_out(server, players, "hand"),
        "next-deal": played_out(server, players, "match"),
    }
    days = ("[name=first]", "2000-01-01"), ("[name=last]", "2100-01-01")
    season = (("[name=season]", "Autumn"), *days)
    three_names = tuple((f"[name=player_{seat}]", name) for seat, name in enumerate(players))
    states = {
        "review": ("review", (), ".chart"),
        "more-ways": ("points", (".menu summary",), ".menu[open]"),
        "count-keys": ("points", by_keys, ".verdict"),
        "swiss-keys": ("five-points", by_keys, ".verdict"),
        "new-nine": ("point-cards", (*counted, "[name=trump][value=H]"), ".who"),
        "whose-pile": ("photo", (photo,), ".who"),
        "photo-verdict": ("photo", (photo, *owned), ".panel.ready"),
        "photo-question": ("photo", (("#gallery", jpeg_of(piles, hidden=hidden)), *owned), ".who"),
        "whose-heap": ("photo", (("#gallery", jpeg_with_a_stray_trick(piles)), owner), ".who"),
        "next-pile": ("photo", (("#gallery", jpeg_of(piles[:1])), owner), ".waiting"),
        "no-picture": ("photo", (("#gallery", b"text"),), "#reading.problem"),
        "last-trick": ("five-photo", (photo, *owned, owner), ".panel.ready"),
        "name-or-newcomer": ("players", (("[name=player_1]", "Pål"), save), ".answer"),
        "hand-menu": ("hand", (".menu summary",), ".menu[open]"),
        "trump-row": ("points", ("[data-shows-trump]",), ".names-trump"),
        "first-jack": ("new-match", ("summary", "[data-draw]"), "#draw > *"),
        "verdict": ("points", keys("4361"), ".verdict"),
        "over-100": ("points", keys("10421"), ".verdict"),
        "one-question": ("points", (*keys("880"), "[value='tricks_1=0']"), ".verdict"),
        "two-questions": ("points", keys("1520"), ".question + .question"),
        "no-trump-question": ("points", keys("504030"), ".panel .answers .button"),
        "wrong-sum": ("points", keys("614820"), ".panel .problem"),
        "counted-cards": ("point-cards", counted, ".panel.ready"),
        "untapped-pile": ("point-cards", (clubs, *cards(["AS"]), save), ".asking .question"),
        "too-few-cards": ("point-cards", (*whole_pack, *cards(["6S"]), save), ".asking .panel"),
        "trump-set": ("record", cards(ORDINARY["plays"][:2]), ".seat .in-text"),
        "revoke": ("record", cards(REVOKE), ".urgent"),
        "own-cards": ("game", (".pass button",), ".playable"),
        "crib": ("guide-trump", ("#crib summary",), ".card-values"),
        "hint": ("free-play", ("[formaction$=hint]",), ".hinted"),
        "game-rules": ("new-game", ("#house-rules summary",), "[name=hands]"),
        "hand-saved": ("five-points", (*keys("6148"), save), ".notice.said"),
        "taken-back": ("five", ("#hand-4", ".danger"), ".notice.said .button"),
        "which-stake": ("evening-options", (("[name=stake]", "1.000"), save), "[name=exactly]"),
        "stake": ("evening-options", (("[name=stake]", "1000"), save), ".ranking"),
        "repricing": (
            "evening-options",
            (("[name=stake]", "9"), ("[name=first]", "2026-01-05"), save),
            "[name=reprice]",
        ),
        "paying": ("part-payment", (("[name=amount]", "5"),), "form"),
        "overpaying": ("part-payment", (("[name=amount]", "99999"), save), "[name=confirmed]"),
        "paid": ("accounts", (".debt button",), ".is-paid"),
        "unpaid": ("accounts", (".item form button",), ".notice.said .button"),
        "no-member": ("player", ("[name=member]",), ".notice.said .button"),
        "new-name": ("rename", (("[name=into]", "Zara"),), "form"),
        "bad-sheet": ("import", (("[type=file]", b"nothing,here\n1,2"), save), ".problem"),
        "import-question": ("import", imported, ".question"),
        "import-preview": ("import", (*imported, "[type=radio]", save, ".tile summary"), ".tile"),
        "like-stored": ("import", (("[type=file]", mended), save), ".side-by-side"),
        "no-date": ("import", (("[type=file]", b"A,B,C\n60,52,40"), save), "[type=date]"),
        "restore-preview": ("receive", (("[type=file]", backup), save), ".tile"),
        "receive-preview": ("receive", received, "[name=join]"),
        "received": ("receive", (*received, save), ".notice.problem"),
        "noted-twice": ("accounts", (), ".question-card + .question-card"),
        "dispute": ("disputed", (), ".disputes"),
        "settled": ("disputed", (".disputes button",), ".notice.said .button"),
        "new-season": ("seasons", season, "form"),
        "a-season": ("seasons", (*season, save), ".ranking"),
        "old-seasons": ("seasons", (), ".item"),
        "three-names": ("new-match", three_names, "form"),
        "who-is-here": ("round", (("[name=newcomers]", "Liv\nNils\nTuva"),), "form"),
        "merging": ("spelling", ("a.item",), ".lead"),
        "merged": ("spelling", ("a.item", save), ".notice.said .button"),
        "seat-taken": ("seats", ("[formaction$=claim]",), ".board"),
        "own-seat": ("seats", (), "[formaction$=release]"),
        "reordered": ("spare-players", (".up:enabled",), ".notice.said .button"),
        "all-paid": ("accounts", ("[action$=pay-all] button",), ".notice.said .button"),
        "ended": ("spare-options", ("[action$='/end'] button",), ".notice.said .button"),
        "just-deleted": ("spare-options", (".danger",), ".notice.said .button"),
    }
    screens = {name: Screen(path) for name, path in pages.items()}
    return screens | {name: Screen(pages[page], *rest) for name, (page, *rest) in states.items()}


def visit(phone, screen):
    page = phone.page
    page.evaluate("localStorage.clear()")  # No draft from the screen before.
    page.evaluate(_FOLLOW_LINK, screen.path)
    phone.settle()
    for step in screen.steps:
        if isinstance(step, str):
            page.locator(step).first.evaluate("control => control.click()")
        elif isinstance(step[1], str):
            page.fill(*step)
        else:
            page.set_input_files(step[0], {"name": "file", "mimeType": "", "buffer": step[1]})
        page.wait_for_function(_IS_STILL)
    patience = 240_000 if screen.path.endswith("review") else 30_000
    page.wait_for_selector(screen.shows, state="attached", timeout=patience)
