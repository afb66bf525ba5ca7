"""Why a move in a game on the screen was refused, by error code."""

from .words import later

MESSAGES = {
    "game_moved_on": later("The game has moved on. Here it is as it stands."),
    "only_in_free_play": later("That is only possible when playing on from a replay."),
    "computers_turn": later("It is the computer's turn."),
    "computer_busy": later("The computer is thinking at other tables. Try again in a moment."),
}
