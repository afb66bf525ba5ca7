"""Why a move in a game on the screen was refused, by error code."""

from .words import later

MESSAGES = {
    "game_moved_on": later("The game has moved on. Here it is as it stands."),
    "only_in_free_play": later("That is only possible when playing on from a replay."),
    "computers_turn": later("It is the computer's turn."),
    "seat_on_other_phone": later("It is %(name)s's turn, on another phone."),
    "seat_taken": later("%(name)s's seat is already taken."),
    "last_person": later("%(name)s is the last person at the table. One seat needs a person."),
    "played_face_up": later("This hand is played face up, so there are no seats to take."),
    "not_the_lesson": later("That card is allowed too, but for this lesson play %(card)s."),
    "computer_busy": later("The computer is thinking at other tables. Try again in a moment."),
}
