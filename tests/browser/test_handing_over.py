import base64

from playwright.sync_api import expect

HANDS = [{"points": [30 + n, 71 - 2 * n, 51 + n]} for n in range(6)]

# The other phone's screen, a little small and askew, on a grey table.
POINT_THE_CAMERA = """async (picture) => {
  const bytes = Uint8Array.from(atob(picture), (each) => each.charCodeAt(0));
  const screen = await createImageBitmap(new Blob([bytes]));
  const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
  const pen = canvas.getContext("2d");
  setInterval(() => {
    pen.resetTransform();
    pen.fillStyle = "#777";
    pen.fillRect(0, 0, 1280, 720);
    pen.translate(640, 360);
    pen.rotate(0.07);
    pen.drawImage(screen, -280, -280, 560, 560);
  }, 100);
  navigator.mediaDevices.getUserMedia = async () => canvas.captureStream();
}"""


def hand_over(match, sender, receiver):
    sender.open(f"/matches/{match}/share")
    sender.tap("To another phone")
    picture = sender.page.locator(".qr").screenshot()
    receiver.open("/")
    receiver.tap("More")
    receiver.tap("Open a file, link or code")
    receiver.page.evaluate(POINT_THE_CAMERA, base64.b64encode(picture).decode())
    receiver.tap("Scan a QR code")


def test_a_match_goes_by_camera_to_another_offline_phone_at_hand_7_and_back(own_profile, profile):
    first, second = profile.tab(), own_profile.tab()
    match = first.new_match(*HANDS)
    first.correct(match, 2, {"points": [102, 25, 25]})
    hand_over(match, first, second)
    second.sees("New: 1 match.")
    second.tap("Receive")
    for number in range(7, 13):
        second.tap(f"Score hand {number}")
        second.key_in(f"6{number % 10}48")
        second.tap(f"Save hand {number}")
        second.sees(f"Hand {number} saved")
    totals = second.page.locator(".totals strong").all_inner_texts()

    hand_over(match, second, first)
    first.sees("New hands: 7, 8, 9, 10, 11, 12.")
    first.tap("Receive")
    expect(first.page.locator(".totals strong")).to_have_text(totals)
    assert (first.match(match)["status"], first.points(match)) == ("finished", second.points(match))
    assert first.faults + second.faults == []


def test_the_computer_receives_a_phones_file_and_the_phone_the_computers_link(tab, phone, computer):
    match = tab.new_match(*HANDS)
    tab.open(f"/matches/{match}/send")
    with tab.page.expect_download() as download:
        tab.tap("Send a file")
    phone.open("/receive")
    phone.page.set_input_files("[name=file]", download.value.path())
    phone.tap("See what it holds")
    phone.tap("Receive")
    phone.sees("Score hand 7")

    computer.put(match, 7, {"points": [60, 52, 40]})
    tab.put(match, 7, {"points": [52, 60, 40]})
    phone.open(f"/matches/{match}/send")
    tab.open("/receive")
    tab.page.fill("[name=link]", phone.page.input_value("#link"))
    tab.tap("See what it holds")
    tab.sees("In dispute: Hand 7.")
    tab.tap("Receive")
    tab.sees("The totals are provisional")
    tab.tap("Ola is in the middle")
    tab.does_not_see("provisional")
    assert tab.points(match)[6] == [60, 52, 40]
