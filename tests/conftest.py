from collections import Counter

import pytest
from click.testing import CliRunner
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from harness.server import Server
from scorekeeper.commands import scorekeeper
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.play.bots import review

from .support import clock
from .support.copies import Copy
from .support.importer import Importer
from .support.user import User

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# All but the first ask for their browser only once they run.
BROWSER_FIXTURES = {"playwright", "host", "new_phone", "unanswered"}
OTHER_PROCESS_FIXTURES = {*BROWSER_FIXTURES, "server", "computer", "files"}


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Some test modules read the date as they are imported."""
    with clock.fixed():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """A hook and not a fixture, so that fixtures of every scope start under the test's clock."""
    has_other_process = OTHER_PROCESS_FIXTURES.intersection(item.fixturenames)
    with clock.real_at_noon() if has_other_process else clock.fixed():
        return (yield)


def pytest_itemcollected(item):
    if BROWSER_FIXTURES.intersection(item.fixturenames) and not item.get_closest_marker("journey"):
        item.add_marker("long")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter, config):
    """Ends the output with what did not run, where it cannot scroll out of sight."""
    yield
    if config.option.markexpr == "not long":
        terminalreporter.line("The long tests were left out. `scripts/test --all` runs them too.")
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.line(f"Skipped {count}: {reason.removeprefix('Skipped: ')}", yellow=True)


@pytest.fixture(scope="session", autouse=True)
def shared_template_cache(tmp_path_factory):
    """Most tests make an app of their own, and each app would compile its templates anew."""
    cache = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(Flask.jinja_options, "bytecode_cache", cache)
        yield


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "jazz.db"


@pytest.fixture
def app(path):
    app = create_app(path)
    app.testing = True
    return app


@pytest.fixture
def user(app):
    """The computer's own browser."""
    return User(app)


@pytest.fixture
def stranger(app):
    """A phone on the Wi-Fi that has not joined."""
    return User(app, host="192.168.1.5:8152", address="192.168.1.20", joins=False)


@pytest.fixture
def server(path):
    with Server(path) as running:
        yield running


@pytest.fixture
def short_reviews(monkeypatch):
    monkeypatch.setattr(review, "_MAX_WORK_IN_SIFTING", 20_000)
    monkeypatch.setattr(review, "_MAX_WORK", 0)
    monkeypatch.setattr(review, "_WORK_A_CARD_IN_A_ROUND", 400)


@pytest.fixture
def run(path):
    def run_command(*arguments, input=None, db=path):
        return CliRunner().invoke(
            scorekeeper,
            [str(each) for each in arguments],
            input=input,
            env={"SCOREKEEPER_DB": str(db)},
            catch_exceptions=False,
        )

    return run_command


@pytest.fixture
def bring(run, path):
    return Importer(run, path)


@pytest.fixture
def ours(tmp_path):
    return Copy(tmp_path / "ours" / "jazz.db")


@pytest.fixture
def theirs(tmp_path):
    return Copy(tmp_path / "theirs" / "jazz.db")
