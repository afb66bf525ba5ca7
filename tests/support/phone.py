"""A phone that has scanned the join link, and counts its taps."""

from playwright.sync_api import expect

from .chromium import TABLE_HOST


class Phone:
    def __init__(self, browser, server, width=360, height=640, **options):
        context = browser.new_context(
            base_url=f"http://{TABLE_HOST}:{server.port}",
            viewport={"width": width, "height": height},
            has_touch=True,
            is_mobile=True,
            **{"locale": "en-GB"} | options,
        )
        self.page, self.taps, self.faults = context.new_page(), 0, []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note_policy_breach)
        self.open(f"/join/{server.code}")

    def _note_policy_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, path):
        self.page.goto(path)

    def tap(self, target):
        """A locator, or the name of a button or link."""
        if isinstance(target, str):
            button, link = (self.page.get_by_role(role, name=target) for role in ("button", "link"))
            target = button.or_(link).first
        self.page.wait_for_load_state()
        target.tap()
        self.taps += 1

    def tap_on(self, selector):
        self.tap(self.page.locator(selector))

    def key_in(self, digits):
        for digit in digits:
            self.tap_on(f"[data-key='{'next' if digit == '>' else digit}']")

    def tap_cards(self, cards):
        for card in cards:
            self.tap_on(f"[data-card='{card}']")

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
