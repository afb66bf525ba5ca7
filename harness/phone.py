"""A phone that has scanned the join link, and counts its taps."""

from playwright.sync_api import expect

from .chromium import TABLE_HOST

_NOTE_FETCHES = """() => {
  if (window.unanswered) return;
  window.unanswered = new Set();
  const send = fetch;
  window.fetch = (...request) => {
    const answer = send(...request);
    const whole = answer.then((response) => response.clone().arrayBuffer()).catch(() => {});
    unanswered.add(whole);
    whole.then(() => unanswered.delete(whole));
    return answer;
  };
}"""


class Phone:
    API = "/api"

    def __init__(self, browser, server, width=360, height=640, **options):
        context = browser.new_context(
            base_url=f"http://{TABLE_HOST}:{server.port}",
            viewport={"width": width, "height": height},
            has_touch=True,
            is_mobile=True,
            **{"locale": "en-GB"} | options,
        )
        self.watch(context.new_page())
        self.open(f"/join/{server.code}")

    def watch(self, page):
        self.page, self.taps, self.faults = page, 0, []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_policy_breach)

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, path):
        self.page.goto(path)
        self.settle()

    def settle(self):
        """Waits until no page is on its way."""
        self.page.wait_for_load_state()
        self.page.wait_for_selector("html:not([data-loading])", state="attached")

    def round_trip(self):
        """One request and its answer, which gives the page its turn to act on what came before.

        Call it before checking that something has not happened.
        """
        self.page.evaluate("(path) => fetch(path).then((r) => r.text())", f"{self.API}/matches")

    def back(self):
        self.page.go_back()
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def control(self, target):
        """A locator, or the name of a button or link."""
        if not isinstance(target, str):
            return target
        button, link = (self.page.get_by_role(role, name=target) for role in ("button", "link"))
        return button.or_(link).first

    def tap(self, target):
        target = self.control(target)
        self.settle()
        target.tap()
        self.taps += 1
        self.settle()

    def double_tap(self, target):
        """Two touches on one spot. The page's clock says 200 ms, however slow the machine is.

        The test calls `page.clock.install()` before it opens the page.
        """
        spot = self.aim_at(target)
        self.page.touchscreen.tap(*spot)
        self.tap_again(spot)
        self.taps += 2

    def aim_at(self, target):
        """The middle of a control. Stops the page's clock."""
        target = self.control(target)
        self.settle()
        target.evaluate("(control) => control.scrollIntoView({ block: 'center' })")
        expect(self.page.locator(".shield")).to_have_count(0)
        box = target.bounding_box()
        self.page.evaluate(_NOTE_FETCHES)
        self.page.clock.pause_at(self.page.evaluate("Date.now()") / 1000 + 2)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_again(self, spot):
        """Once the page has had time to change. Starts its clock again."""
        for _ in range(4):
            self._wait_for_answers()
            self.page.clock.run_for(50)
        self.settle()
        self.page.touchscreen.tap(*spot)
        self._wait_for_answers()
        self.page.clock.resume()
        self.settle()

    def _wait_for_answers(self):
        """To every request since `aim_at`. The phone edition's Python answers in order."""
        self.round_trip()
        self.page.wait_for_function("() => !window.unanswered?.size")
        self.settle()

    def tap_on(self, selector):
        self.tap(self.page.locator(selector))

    def key_in(self, digits):
        for digit in digits:
            self.tap_on(f"[data-key='{'next' if digit == '>' else digit}']")

    def tap_cards(self, cards):
        for card in cards:
            self.tap_on(f"[data-card='{card}']")

    def keeps_form(self, number):
        """Waits until the form of a coming hand is on the phone."""
        self.page.wait_for_function(
            "(end) => Object.keys(localStorage).some((key) => key.endsWith(end))",
            arg=f"/hands/{number}/points",
        )

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    def does_not_see(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text, use_inner_text=True)

    def overflow(self):
        """How far the page can be scrolled, sideways and down."""
        size = self.page.viewport_size
        width, height = self.page.evaluate(
            "['scrollWidth', 'scrollHeight'].map(s => document.documentElement[s])"
        )
        return width - size["width"], height - size["height"]
