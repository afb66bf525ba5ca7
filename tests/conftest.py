import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from scorekeeper.commands import scorekeeper
from scorekeeper.hosts.server.factory import create_app
from scorekeeper.play.bots import rating

from .support.server import Server
from .support.user import User

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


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
    monkeypatch.setattr(rating, "_MOST_WORK_IN_SIFTING", 20_000)
    monkeypatch.setattr(rating, "_MOST_WORK", 0)
    monkeypatch.setattr(rating, "_WORK_A_CARD_IN_A_ROUND", 400)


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
