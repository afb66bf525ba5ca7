"""Why matches could not be sent, received or joined, by error code."""

from .words import later

MESSAGES = {
    "not_handover": later(
        "This is not a link or a file sent from Jazz Scorekeeper. Nothing was changed."
    ),
    "handover_cut_off": later(
        "The link or file is cut off. Nothing was changed. Copy all of it, or send it as a file."
    ),
    "handover_damaged": later("The link or file is damaged. Nothing was changed. Send it again."),
    "handover_newer": later(
        "This was sent from a newer release. Nothing was changed. Update Jazz Scorekeeper first."
    ),
    "handover_too_large": later(
        "This unpacks to more than the limit of %(limit)s MB. Nothing was changed. Send one season"
        " at a time."
    ),
    "handover_match_too_large": later(
        "The match of %(date)s with %(names)s is over the limit of %(limit)s changes or"
        " %(megabytes)s MB. Nothing was changed. Send the other matches without it."
    ),
    "history_full": later(
        "The match of %(date)s with %(names)s would pass the limit of %(limit)s changes. Nothing"
        " was changed."
    ),
    "handover_against_rules": later(
        "A match in this breaks the rules, so nothing was changed. %(refusal)s"
    ),
    "handover_other_match": later(
        "This holds another match under the id of the one on %(date)s with %(names)s. Nothing was"
        " changed."
    ),
    "not_twins": later("These two no longer look like the same match."),
}
