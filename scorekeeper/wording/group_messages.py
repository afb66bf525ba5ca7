"""Why a group could not be started, joined or changed, by error code."""

from .language import gettext_noop

MESSAGES = {
    "bad_relay": gettext_noop(
        "The relay must be the https address of an ntfy server. Plain http works on localhost only."
    ),
    "no_relay": gettext_noop(
        "This copy of Jazz has no groups. They need the phone edition, on a site that has a relay."
    ),
    "not_group_link": gettext_noop("This is not a link to a group. Nothing was changed."),
    "group_link_damaged": gettext_noop(
        "The link to the group is cut off or damaged. Nothing was changed. Ask for it again."
    ),
    "group_link_as_file": gettext_noop(
        "This is a link to a group, and holds no matches. Open it on a phone, or paste it as a"
        " link."
    ),
    "other_relay": gettext_noop(
        "That group uses the relay %(theirs)s, and this site may only use %(ours)s. Nothing was"
        " changed. Open the link on the site that it came from."
    ),
    "in_a_group": gettext_noop("This phone is in a group already. Leave that one first."),
    "only_watching": gettext_noop("This phone only watches the group, so it cannot change this."),
}
