"""One blueprint for each part of the app."""

from . import (
    api,
    backups,
    entry,
    evenings,
    hand,
    home,
    house_rules,
    ledger,
    new_game,
    options,
    play,
    players,
    receiving,
    replay,
    results,
    review,
    revisions,
    sending,
    standings,
    transfer,
)

BLUEPRINTS = [
    part.blueprint
    for part in (
        *(home, ledger, options, house_rules, entry, hand, revisions),
        *(evenings, standings, players, results),
        *(replay, review, new_game, play),
        *(sending, receiving, transfer, backups, api),
    )
]
