"""Why a request was refused, by error code."""

from .language import gettext_noop

MESSAGES = {
    "code_needed": gettext_noop(
        "The table code is needed. It is in the window where Jazz was started, and under Invite on"
        " a phone that has joined, with a QR code to scan. The command “scorekeeper code” prints it"
        " too."
    ),
    "wrong_code": gettext_noop(
        "That is not the table code. Check it on the computer or a joined phone."
    ),
    "too_many_wrong_codes": gettext_noop("Too many wrong codes. Wait a minute, then try again."),
    "form_expired": gettext_noop(
        "This form has expired. Go back, reload the page and send it again."
    ),
    "bad_form": gettext_noop("The form could not be read. Reload the page and try again."),
    "bad_page": gettext_noop("There is no such page of matches."),
    "bad_request": gettext_noop("The request could not be read."),
    "not_found": gettext_noop("There is no such page."),
    "method_not_allowed": gettext_noop("This address does not take that kind of request."),
    "too_large": gettext_noop("The request is too large: the limit is %(limit)s KB."),
    "server_error": gettext_noop(
        "Something went wrong in the app. Look at the ledger before you try again."
    ),
    "json_needed": gettext_noop("Send the header Content-Type: application/json."),
    "not_json": gettext_noop("The body must be one JSON object."),
    "json_too_deep": gettext_noop("The JSON is nested too deeply: the limit is %(limit)s levels."),
    "not_one_entry": gettext_noop(
        "An entry needs exactly one of points, captured, plays and scores."
    ),
    "unknown_field": gettext_noop("“%(field)s” does not belong here."),
    "not_three": gettext_noop("%(field)s must be a list of three, in seat order."),
    "not_one_each": gettext_noop("%(field)s must be a list of %(size)s, one for each player."),
    "field_not_object": gettext_noop("%(field)s must be a JSON object."),
    "field_not_number": gettext_noop("%(field)s takes only whole numbers of up to nine digits."),
    "field_not_flag": gettext_noop("%(field)s takes only true or false."),
    "field_not_text": gettext_noop("%(field)s takes only text."),
    "field_not_cards": gettext_noop("%(field)s takes only lists of cards."),
    "key_too_long": gettext_noop("An Idempotency-Key can have up to %(limit)s characters."),
    "unknown_level": gettext_noop("“%(text)s” is not a level. Use easy, medium or expert."),
    "bad_budget": gettext_noop("seconds must be 0 or more, and iterations 1 or more."),
    "unknown_seat": gettext_noop("A seat is 0, 1 or 2, not “%(text)s”."),
}
