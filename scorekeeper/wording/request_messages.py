"""Why a request was refused, by error code."""

from .words import later

MESSAGES = {
    "code_needed": later(
        "The table code is needed. It is in the window where Jazz was started, and under Invite on"
        " a phone that has joined, with a QR code to scan. The command “scorekeeper code” prints it"
        " too."
    ),
    "wrong_code": later("That is not the table code. Check it on the computer or a joined phone."),
    "too_many_wrong_codes": later("Too many wrong codes. Wait a minute, then try again."),
    "form_expired": later("This form has expired. Go back, reload the page and send it again."),
    "bad_form": later("The form could not be read. Reload the page and try again."),
    "bad_page": later("There is no such page of matches."),
    "bad_request": later("The request could not be read."),
    "not_found": later("There is no such page."),
    "method_not_allowed": later("This address does not take that kind of request."),
    "too_large": later("The request is too large: the limit is %(limit)s KB."),
    "server_error": later(
        "Something went wrong in the app. Look at the ledger before you try again."
    ),
    "json_needed": later("Send the header Content-Type: application/json."),
    "not_json": later("The body must be one JSON object."),
    "json_too_deep": later("The JSON is nested too deeply: the limit is %(limit)s levels."),
    "not_one_entry": later("An entry needs exactly one of points, captured, plays and scores."),
    "unknown_field": later("“%(field)s” does not belong here."),
    "not_three": later("%(field)s must be a list of three, in seat order."),
    "not_one_each": later("%(field)s must be a list of %(size)s, one for each player."),
    "field_not_object": later("%(field)s must be a JSON object."),
    "field_not_number": later("%(field)s takes only whole numbers of up to nine digits."),
    "field_not_flag": later("%(field)s takes only true or false."),
    "field_not_text": later("%(field)s takes only text."),
    "field_not_cards": later("%(field)s takes only lists of cards."),
    "key_too_long": later("An Idempotency-Key can have up to %(limit)s characters."),
    "unknown_level": later("“%(text)s” is not a level. Use easy, medium or expert."),
    "bad_budget": later("seconds must be 0 or more, and iterations 1 or more."),
    "unknown_seat": later("A seat is 0, 1 or 2, not “%(text)s”."),
}
