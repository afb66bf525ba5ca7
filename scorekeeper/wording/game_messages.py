"""Why a move in a game on the screen was refused, by error code."""

from .language import gettext_noop

MESSAGES = {
    "game_moved_on": gettext_noop("The game has moved on. Here it is as it stands."),
    "only_in_free_play": gettext_noop("That is only possible when playing on from a replay."),
    "computers_turn": gettext_noop("It is the computer's turn."),
    "seat_on_other_phone": gettext_noop("It is %(name)s's turn, on another phone."),
    "seat_taken": gettext_noop("%(name)s's seat is already taken."),
    "last_person": gettext_noop(
        "%(name)s is the last person at the table. One seat needs a person."
    ),
    "played_face_up": gettext_noop("This hand is played face up, so there are no seats to take."),
    "not_the_lesson": gettext_noop("That card is allowed too, but for this lesson play %(card)s."),
    "computer_busy": gettext_noop(
        "The computer is thinking at other tables. Try again in a moment."
    ),
}
