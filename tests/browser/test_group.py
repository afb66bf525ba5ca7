"""Phones in a group, through a real relay."""

import json
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from harness.relay import BATCHED, NO_LIMITS
from harness.site import IPHONE
from scorekeeper.formats import groups
from tests.support.layout import Ruler
from tests.support.screens import LONG_NAMES

NAMES = ["Karianne", "Olav-Magnus", "Aslaug"]
HAND, OTHER = {"points": [60, 52, 40]}, {"points": [40, 60, 52]}
PATIENCE = {"timeout": 60_000}
IN_A_GROUP, IN_NO_GROUP = "state.keys", "!state.keys"
NOTHING_TO_POST = "state.isCaughtUp && state.pieces.length === 0 && state.again_in === null"


@pytest.fixture
def more_profiles(profile, tmp_path):
    """Call it before a tab is opened."""
    with ExitStack() as stack:
        yield lambda count: [
            stack.enter_context(profile.copy(tmp_path / f"phone-{each}")) for each in range(count)
        ]


def mark_says(tab, word):
    expect(tab.page.locator("[data-group-word]")).to_have_text(word, **PATIENCE)


def courier_reaches(tab, condition):
    """Waits until Python has answered for every write, and the courier's `state` is as given."""
    tab.wait_until(
        "phone/group/sync",
        f"""({{ status }}) => {{
          const state = status();
          return "keys" in state && state.isSettled && {condition};
        }}""",
    )
    tab.round_trip()


def start(tab):
    tab.open("/more")
    tab.tap("Your group")
    tab.sees("no names or scores")
    tab.tap("Start a group")
    tab.sees("Everything on this phone is sent")
    invite = tab.page.input_value("#link")
    tab.tap("Let someone watch")
    return invite, tab.page.input_value("#link")


def join(profile, link, button="Join the group"):
    tab = profile.tab(link=link.removeprefix(profile.url))
    tab.tap(button)
    mark_says(tab, "All sent")
    return tab


def shows_hand(tab, number):
    expect(tab.page.locator(f"#hand-{number}")).to_be_visible(**PATIENCE)


def sealed(tab, keys, piece):
    return tab.call(
        "phone/group/crypto",
        f"""async ({{ createCipher }}) => (await createCipher({json.dumps(keys._asdict())}))
            .encrypt(btoa(String.fromCharCode(...{list(piece)})))""",
    )


def test_an_evening_of_three_phones_and_a_watcher(relay, profile, more_profiles, computer):
    second, third, fourth = more_profiles(3)
    kari = profile.tab()
    invite, watch = start(kari)
    ola, aase, watcher = join(second, invite), join(third, invite), join(fourth, watch, "Watch")

    # A live hand.
    match = kari.new_match(players=NAMES)
    for tab in (ola, aase, watcher):
        tab.tap("Karianne")
    ola.tap("Score hand 1")
    ola.key_in("6148")
    ola.tap_on("#entry .main")
    kari.open(f"/matches/{match}")
    for tab in (kari, aase, watcher):
        shows_hand(tab, 1)
    assert watcher.put(match, 2, HAND)[0] == 403

    # A dispute, while a phone is closed.
    aase.page.close()
    second.context.set_offline(True)
    mark_says(ola, "On its way")
    ola.put(match, 2, OTHER)
    mark_says(ola, "On its way")
    kari.put(match, 2, HAND)
    shows_hand(watcher, 2)
    second.context.set_offline(False)
    for tab in (kari, ola, watcher):
        tab.sees("Two copies of this match disagree")
    # Until the page has stopped changing, the tap guard may swallow a tap.
    courier_reaches(ola, NOTHING_TO_POST)
    mark_says(ola, "All sent")
    expect(ola.page.locator(".shield")).to_have_count(0)
    ola.tap("Karianne 40")
    ola.does_not_see("disagree")
    watcher.does_not_see("disagree")
    aase = third.tab()
    mark_says(aase, "All sent")
    assert aase.points(match) == kari.points(match) == [[61, 48, 43], OTHER["points"]]

    # The relay restarts empty, and so loses a hand that a closed phone has not heard.
    aase.page.close()
    kari.put(match, 3, HAND)
    shows_hand(ola, 3)
    relay.stop()
    kari.put(match, 4, HAND)
    kari.open("/")
    kari.sees("The relay does not answer")
    kari.sees("Send a link or a file")
    relay.start(*NO_LIMITS, empty=True)
    aase = third.tab()
    for tab in (ola, aase, watcher):
        shows_hand(tab, 4)
        mark_says(tab, "All sent")

    # Noise, and a match in a letter that only the watcher's key has sealed.
    computer.new_match(HAND, players=["Forged", "Ola", "Åse"])
    letter = groups.Letter(0, True, computer.fetch("/send.txt").decode())
    [piece], keys = groups.write_letter("ab" * 8, letter), groups.read_link(watch, relay.url)
    for message in ("no base64!", "A" * 4000, sealed(watcher, keys, piece)):
        assert relay.post(keys.topic, message) == 200
    kari.put(match, 5, HAND)
    shows_hand(ola, 5)
    assert len(ola.api("GET", "")[1]["matches"]) == 1
    relay.post(keys.topic, sealed(kari, groups.read_link(invite, relay.url), piece))
    kari.sees("Forged")

    stored = relay.all_it_has_stored()
    assert keys.topic.encode() in stored
    for secret in (*NAMES, "60,52,40", "jazz4.", match, keys.secret, keys.public):
        assert secret.encode() not in stored
    assert [fault for tab in (kari, ola, aase, watcher) for fault in tab.faults] == []


def test_a_phone_backs_off_when_the_relay_answers_429_and_loses_nothing(
    relay, profile, more_profiles
):
    [second] = more_profiles(1)
    kari = profile.tab()
    ola, match = join(second, start(kari)[0]), kari.new_match()
    ola.tap("Kari")
    kari.open(f"/matches/{match}")
    statuses = []
    kari.page.on("response", lambda response: statuses.append(response.status))

    relay.start("--visitor-request-limit-burst", "5", "--visitor-request-limit-replenish", "2s")
    mark_says(kari, "All sent")
    while relay.post("others", "on the same Wi-Fi") == 200:
        pass
    for number in (1, 2, 3):
        kari.put(match, number, HAND)
        courier_reaches(kari, IN_A_GROUP)  # So that each hand is a chance to post too soon.
    shows_hand(ola, 3)
    assert 1 <= statuses.count(429) <= 3

    relay.start(*NO_LIMITS, "--visitor-message-daily-limit", "1")
    relay.post("others", "on the same Wi-Fi")
    kari.put(match, 4, HAND)
    kari.open("/")
    expect(kari.page.locator("main")).to_contain_text("takes no more", **PATIENCE)
    mark_says(kari, "Needs you")
    kari.tap("Send a link or a file")
    assert kari.page.input_value("#link").startswith(f"{profile.url}#jazz4.")
    relay.start(*NO_LIMITS)
    kari.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    shows_hand(ola, 4)


def test_no_request_leaves_the_site_before_a_group_or_after_it_or_while_nobody_plays(relay, tab):
    outside = []
    tab.page.context.on("request", lambda sent: relay.url in sent.url and outside.append(sent))
    match = tab.new_match(HAND)
    tab.open("/group")
    tab.reload()
    courier_reaches(tab, IN_NO_GROUP)
    assert outside == []
    assert tab.ask("POST", "/api/group", {})[0] == 201
    tab.open(f"/matches/{match}")
    mark_says(tab, "All sent")
    tab.reload()
    mark_says(tab, "All sent")
    courier_reaches(tab, NOTHING_TO_POST)
    assert len(relay.messages()) == 2, "The match, and the word that there is no more."
    tab.open("/group")
    tab.tap_on("summary:has-text('Leave')")
    tab.tap("Leave the group")
    courier_reaches(tab, IN_NO_GROUP)
    outside.clear()
    tab.put(match, 2, HAND)
    courier_reaches(tab, IN_NO_GROUP)
    assert (outside, len(tab.points(match))) == ([], 2)


def test_the_mark_is_not_live_while_a_saved_hand_has_not_been_heard_back(relay, tab):
    tab.ask("POST", "/api/group", {})
    tab.open(f"/matches/{tab.new_match()}")
    mark_says(tab, "All sent")
    tab.tap("Score hand 1")
    tab.key_in("6148")
    swallow = re.compile("firebase")
    swallowed = {"json": {"id": "lost"}, "headers": {"Access-Control-Allow-Origin": "*"}}
    tab.page.route(swallow, lambda route: route.fulfill(**swallowed), times=1)
    before = len(relay.messages())
    tab.tap_on("#entry .main")
    shows_hand(tab, 1)
    assert tab.page.inner_text("[data-group-word]") == "On its way"
    mark_says(tab, "All sent")
    assert len(relay.messages()) == before + 1


@pytest.mark.journey
def test_a_message_that_the_relay_has_not_yet_written_down_is_not_missed(relay, tab, computer):
    relay.start(*NO_LIMITS, *BATCHED)
    keys = groups.read_link(tab.ask("POST", "/api/group", {})[1]["invite"], relay.url)
    tab.open("/")
    mark_says(tab, "All sent")
    computer.new_match(HAND, players=NAMES)
    [piece] = groups.write_letter(
        "ab" * 8, groups.Letter(0, True, computer.fetch("/send.txt").decode())
    )
    message = sealed(tab, keys, piece)
    tab.page.evaluate("dispatchEvent(new Event('offline'))")
    relay.post(keys.topic, message)
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    tab.sees("Karianne")


def test_the_screens_of_a_group_fit_at_every_size(tab):
    match, ruler = tab.new_match(players=LONG_NAMES), Ruler(tab.page)
    tab.new_match(players=LONG_NAMES)

    def faults(*paths):
        for locale in ("en-GB", "nb-NO"):
            tab.look(locale=locale)
            for path in paths:
                tab.open(path)
                yield from (f"{locale} {path} {each}" for each in ruler.faults_at_every_size())

    invite = tab.ask("POST", "/api/group", {})[1]["invite"]
    found = list(faults("/group", "/more", "/", f"/matches/{match}"))
    tab.ask("DELETE", "/api/group")
    assert [*found, *faults("/group", f"/group/join?link={invite.split('#')[1]}")] == []


def test_a_write_that_sends_nothing_leaves_the_mark_alone(relay, tab):
    tab.ask("POST", "/api/group", {})
    match = tab.new_match(HAND)
    tab.open(f"/matches/{match}")
    mark_says(tab, "All sent")
    says_sending = """async ({ status }) => {
      const { ajax } = await import(new URL("../js/server.js", document.scripts[0].src));
      await ajax("%s", { method: "POST" });
      return [status().isSettled, status().hasUnseenChange];
    }"""
    when_sent = tab.call(
        "js/server", "({ ajax }) => ajax('/send.txt').then((r) => r.headers.get('X-When-Sent'))"
    )
    assert tab.call("phone/group/sync", says_sending % when_sent) == [False, False]


def test_hands_come_at_once_where_a_streamed_fetch_holds_back_its_chunks(relay, profile, computer):
    """As in Safari from 26.4, but for every chunk."""
    tab = profile.tab(
        script="ReadableStreamDefaultReader.prototype.read = () => new Promise(() => {})"
    )
    keys = groups.read_link(tab.ask("POST", "/api/group", {})[1]["invite"], relay.url)
    tab.open("/")
    mark_says(tab, "All sent")
    computer.new_match(HAND, players=NAMES)
    letter = groups.Letter(0, True, computer.fetch("/send.txt").decode())
    relay.post(keys.topic, sealed(tab, keys, groups.write_letter("ab" * 8, letter)[0]))
    tab.sees("Karianne")


def test_a_refused_subscription_is_told_from_a_relay_that_is_down(relay, tab):
    relay.start("--visitor-request-limit-burst", "2", "--visitor-request-limit-replenish", "1h")
    while relay.post("others", "on the same Wi-Fi") == 200:
        pass
    tab.ask("POST", "/api/group", {})
    tab.open("/group")
    tab.sees("asks this phone to slow down")


def test_the_group_goes_from_safari_to_the_home_screen_with_a_copy_and_a_paste(
    relay, profile, more_profiles
):
    [home_screen] = more_profiles(1)
    safari = profile.tab(script=IPHONE)
    safari.ask("POST", "/api/group", {})
    safari.new_match(HAND, players=NAMES)
    safari.open("/")
    link = safari.page.input_value("#welcome input")
    app = home_screen.tab(script=IPHONE + "navigator.standalone = true;")
    app.page.get_by_placeholder("Paste its link").fill(link)
    app.tap("Join the group")
    app.sees("Karianne")
