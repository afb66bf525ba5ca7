"""Why matches could not be sent, received or joined, by error code."""

from .language import gettext_noop

MESSAGES = {
    "not_handover": gettext_noop(
        "This is not a link or a file sent from Jazz Scorekeeper. Nothing was changed."
    ),
    "handover_cut_off": gettext_noop(
        "The link or file is cut off. Nothing was changed. Copy all of it, or send it as a file."
    ),
    "handover_damaged": gettext_noop(
        "The link or file is damaged. Nothing was changed. Send it again."
    ),
    "handover_newer": gettext_noop(
        "This was sent from a newer release. Nothing was changed. Update Jazz Scorekeeper first."
    ),
    "handover_too_large": gettext_noop(
        "This unpacks to more than the limit of %(limit)s MB. Nothing was changed. Send one season"
        " at a time."
    ),
    "handover_match_too_large": gettext_noop(
        "The match of %(date)s with %(names)s is over the limit of %(limit)s changes or"
        " %(megabytes)s MB. Nothing was changed. Send the other matches without it."
    ),
    "history_full": gettext_noop(
        "The match of %(date)s with %(names)s would pass the limit of %(limit)s changes. Nothing"
        " was changed."
    ),
    "handover_against_rules": gettext_noop(
        "A match in this breaks the rules, so nothing was changed. %(refusal)s"
    ),
    "handover_other_match": gettext_noop(
        "This holds another match under the id of the one on %(date)s with %(names)s. Nothing was"
        " changed."
    ),
    "not_twins": gettext_noop("These two no longer look like the same match."),
}
