from playwright.sync_api import expect

from tests.web.play.test_review import RECORD

THINKING_MS = 90_000


def test_a_finding_leads_to_its_moment_and_to_trying_the_better_card(host, phone):
    phone.open(f"/matches/{host.new_match(RECORD)}/hands/1/review")
    finding = phone.page.locator("#finding-30")
    expect(finding).to_contain_text("over 100 in ten of ten deals", timeout=THINKING_MS)
    expect(phone.page.locator(".estimates").first).to_be_hidden()
    assert phone.overflow()[0] == 0

    expect(phone.page.locator("#course svg").first).to_be_visible(timeout=THINKING_MS)
    listed = phone.page.locator("#choices li")
    count = listed.count()
    phone.tap_on("#choices summary")
    expect(listed.nth(count)).to_be_visible(timeout=THINKING_MS)

    phone.tap(finding.get_by_role("link", name="See it"))
    assert phone.page.url.endswith("/replay/30")
    phone.back()
    phone.tap(finding.get_by_role("button", name="Try it with"))
    expect(phone.page.locator(".playable button")).to_have_count(2)
    assert "/games/" in phone.page.url
