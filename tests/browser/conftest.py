import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.phone import Phone

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        if not chromium.find(playwright):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                "No Chromium or Chrome was found."
            )
        yield chromium.launch(playwright)


@pytest.fixture
def new_phone(browser, server):
    phones = []

    def join(**options):
        phones.append(Phone(browser, server, **options))
        return phones[-1]

    yield join
    for phone in phones:
        phone.page.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
