"""What stands between a photograph and a verdict, by error code."""

from .language import gettext_noop

MESSAGES = {
    "picture_needed": gettext_noop("Fan out the piles, so that a corner of every card shows."),
    "next_picture_needed": gettext_noop("Now the next pile. With two, the third is the rest."),
    "pile_owner_needed": gettext_noop("Whose is the pile marked “?”"),
    "owner_needed": gettext_noop("Who has the %(card_name)s?"),
    "confirm_no_trick": gettext_noop("No pile was seen for %(name)s. No trick?"),
    "picture_dark": gettext_noop(
        "The picture is too dark. Give the cards more light, or use the flash."
    ),
    "picture_blurred": gettext_noop(
        "The picture is blurred. Hold the phone still, and let it focus."
    ),
    "no_cards_seen": gettext_noop(
        "No cards were seen. Lay them face up with their corners showing, and come closer."
    ),
    "wrong_pack": gettext_noop(
        "There are cards below six here. Jazz is played with six to ace only."
    ),
    "cards_twice": gettext_noop("Many cards were seen twice. Are two packs mixed?"),
    "cards_scattered": gettext_noop(
        "The cards do not lie in three fans. Let each pile overlap, and keep the piles apart."
    ),
    "piles_too_close": gettext_noop(
        "It is not clear where one pile ends. Close the gaps in each, and move them further apart."
    ),
    "corners_unclear": gettext_noop(
        "Many corners are too small or soft to read. Come closer, or take one pile at a time."
    ),
    "too_few_seen": gettext_noop(
        "Only %(count)s of the 36 cards could be read. Spread them more, or come closer."
    ),
    "pile_not_whole_tricks": gettext_noop(
        "A pile shows %(card_count)s, which is not whole tricks. Is a card hidden, or in the wrong"
        " pile?"
    ),
    "answers_do_not_fit": gettext_noop(
        "Those answers do not give whole tricks. Take the picture again."
    ),
}
