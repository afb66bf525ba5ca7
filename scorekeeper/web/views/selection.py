"""What is on a screen that can be shared: a match, or a period, perhaps of one player."""

from typing import Any, NamedTuple

from flask import request, url_for

from ...app.players import shown_name
from ...club.periods import Scope
from ...formats.file_names import file_name
from ...jazz.match import Match
from ...wording.words import isolated, match_name
from ..host import db
from ..responses import local_path
from .periods import Named, chosen_period, counts_digital
from .shared import load_match

_IN_QUERY = ("period", "from", "to", "name", "digital", "next")


class Selection(NamedTuple):
    match: Match | None
    period: Named
    player: str
    query: dict[str, str]
    """What asks for the same again, and where the player came from."""

    @property
    def scope(self) -> Scope:
        return Scope(self.period.dates, self.player, self.query.get("digital") != "off")

    @property
    def counts_digital(self) -> bool:
        """In the standings. Those matches are sent and exported unless `digital` is off."""
        return counts_digital()

    @property
    def title(self) -> str:
        if self.match:
            return match_name(self.match)
        return ", ".join(filter(None, [isolated(self.player), self.period.title]))

    @property
    def came_from(self) -> str:
        if self.match:
            return url_for("ledger.show", match_id=self.match.id)
        return local_path(self.query.get("next"))

    def url(self, endpoint: str, **more: Any) -> str:
        values: dict[str, Any] = {"match_id": self.match.id} if self.match else {**self.query}
        return url_for(endpoint, **(values | more))

    def file_name(self, ending: str) -> str:
        if match := self.match:
            # With its id, since the same three may play several matches in an evening.
            return f"{file_name(str(match.date), *match.players)}-{match.id}{ending}"
        return file_name(self.player, self.period.in_file_name) + ending


def selected(match_id: str | None = None) -> Selection:
    query = {key: request.args[key] for key in _IN_QUERY if request.args.get(key)}
    player = shown_name(db(), query["name"]) if "name" in query else ""
    return Selection(load_match(match_id) if match_id else None, chosen_period(), player, query)
