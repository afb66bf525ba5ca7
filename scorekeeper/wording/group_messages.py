"""Why a group could not be started, joined or changed, by error code."""

from .words import later

MESSAGES = {
    "bad_relay": later(
        "The relay must be the https address of an ntfy server. Plain http works on localhost only."
    ),
    "no_relay": later(
        "This copy of Jazz has no groups. They need the phone edition, on a site that has a relay."
    ),
    "not_group_link": later("This is not a link to a group. Nothing was changed."),
    "group_link_damaged": later(
        "The link to the group is cut off or damaged. Nothing was changed. Ask for it again."
    ),
    "group_link_as_file": later(
        "This is a link to a group, and holds no matches. Open it on a phone, or paste it as a"
        " link."
    ),
    "other_relay": later(
        "That group uses the relay %(theirs)s, and this site may only use %(ours)s. Nothing was"
        " changed. Open the link on the site that it came from."
    ),
    "in_a_group": later("This phone is in a group already. Leave that one first."),
    "only_watching": later("This phone only watches the group, so it cannot change this."),
}
