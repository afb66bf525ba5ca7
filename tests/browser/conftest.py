"""A test that uses `host` runs twice: against the computer, and on a phone alone.

On the phone, `server` and the first `new_phone()` are one tab, and further phones are more tabs.
"""

import os
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from harness import chromium
from harness.phone import Phone
from harness.relay import Port, Relay, find_ntfy
from harness.server import Server
from harness.site import SUB_FOLDER, FileServer, Profile, Tab
from scorekeeper.hosts.browser import npm, site

expect.set_options(timeout=15_000)


def lacking(what, advice):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {what} was found. {advice}")


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        if not chromium.find(started):
            lacking("Chromium or Chrome", "Install one, to run the tests in a browser.")
        try:
            chromium.launch(started).close()
        except Error:
            # Playwright's own download needs system libraries, which only root can install.
            lacking("Chromium that starts", "Try `.venv/bin/playwright install-deps chromium`.")
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    return chromium.launch(playwright)


@pytest.fixture(scope="package")
def fetched():
    try:
        return npm.from_npm()
    except npm.NoNpmError:
        lacking("npm", "Install Node.js, to run the tests of the phone edition.")


@pytest.fixture(scope="package")
def relay_port():
    """The site names a relay, which runs only for the tests that ask for it."""
    with closing(Port()) as port:
        yield port


@pytest.fixture
def relay(relay_port, tmp_path):
    if not find_ntfy():
        lacking("ntfy", "Install it, or micromamba to fetch it, to run the tests of groups.")
    with Relay(tmp_path, relay_port) as running:
        yield running


@pytest.fixture(scope="package")
def files(fetched, relay_port, tmp_path_factory):
    """The site's file server, which runs only inside `with files:`."""
    folder = tmp_path_factory.mktemp("site")
    site.write(site.build(fetched, relay_port.url), folder / SUB_FOLDER)
    return FileServer(folder)


@pytest.fixture(scope="package")
def installed(playwright, files, tmp_path_factory):
    """A browser profile with the phone edition in it. Its site is gone: all runs offline."""
    with files:
        profile = Profile(playwright, tmp_path_factory.mktemp("profile"), files.url).__enter__()
        tab = profile.tab()
        tab.wait_until_installed()
        tab.page.close()
    yield profile
    profile.__exit__()


@pytest.fixture
def profile(installed):
    """The installed app with no data and no tab open."""
    installed.forget_data()
    yield installed
    installed.close_tabs()


@pytest.fixture
def own_profile(profile, tmp_path):
    """A copy of `profile`: a second phone, or one that a test may kill, fill or update."""
    with profile.copy(tmp_path / "profile") as copy:
        yield copy


@pytest.fixture
def tab(profile):
    """For tests of the phone edition only."""
    tab = profile.tab()
    yield tab
    assert tab.faults == []


@pytest.fixture
def computer(path):
    with Server(path) as running:
        yield running


@pytest.fixture(params=["computer", "phone"])
def host(request):
    return request.getfixturevalue("tab" if request.param == "phone" else "computer")


@pytest.fixture
def server(request):
    return request.getfixturevalue("host" if "host" in request.fixturenames else "computer")


@pytest.fixture
def new_phone(request, server):
    phones = []

    def join(**options):
        if not isinstance(server, Tab):
            phones.append(Phone(request.getfixturevalue("browser"), server, **options))
        elif phones:
            phones.append(request.getfixturevalue("profile").tab(**options))
        else:
            phones.append(server)
            server.look(**options)
            server.open("/")
        return phones[-1]

    yield join
    if not isinstance(server, Tab):
        for phone in phones:
            phone.page.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()
