"""One blueprint for each part of the app."""

from . import (
    api,
    backups,
    entry,
    home,
    house_rules,
    ledger,
    new_game,
    options,
    play,
    players,
    replay,
    review,
    revisions,
    transfer,
)

BLUEPRINTS = [
    part.blueprint
    for part in (
        *(home, ledger, options, house_rules, entry, revisions),
        *(replay, review, new_game, play, players, transfer, backups, api),
    )
]
