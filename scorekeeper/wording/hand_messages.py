"""Why an entry or a card was refused, by error code."""

from .language import gettext_noop

MESSAGES = {
    "totals_missing": gettext_noop("Enter at least two totals."),
    "scores_missing": gettext_noop("Tap who lost, or who won alone."),
    "all_totals_needed": gettext_noop("Enter all three totals."),
    "no_rest": gettext_noop(
        "These two already make %(total)s, and the pack holds only %(expected)s."
    ),
    "negative_points": gettext_noop("%(name)s cannot have a negative total."),
    "fraction": gettext_noop("%(text)s is not a whole number."),
    "not_a_number": gettext_noop("“%(text)s” is not a number. Use digits only."),
    "one_point": gettext_noop("%(name)s cannot have a total of 1: no card is worth 1 point."),
    "tricks_needed": gettext_noop(
        "%(name)s has 0 points, so the number of tricks is needed: no trick and a worthless"
        " trick score differently."
    ),
    "tricks_out_of_range": gettext_noop(
        "%(name)s cannot have %(tricks)s tricks: a hand has %(all_tricks)s."
    ),
    "points_without_trick": gettext_noop("%(name)s cannot have %(points)s points without a trick."),
    "wrong_trick_sum": gettext_noop(
        "The tricks add up to %(total)s, and a hand has %(all_tricks)s."
    ),
    "too_few_tricks_left": gettext_noop(
        "The tricks given add up to %(total)s of %(all_tricks)s, which leaves too few for everyone"
        " with points."
    ),
    "too_many_points": gettext_noop(
        "%(name)s cannot have %(points)s points in %(trick_count)s: the most is %(limit)s."
    ),
    "too_few_points": gettext_noop(
        "%(name)s cannot have %(points)s points in %(trick_count)s: the least is %(limit)s."
    ),
    "impossible_scores": gettext_noop(
        "No hand scores %(scores)s. It is +1, +1, −2 or +2, −1, −1 in any order, or 0, 0, 0."
    ),
    "last_trick_needed": gettext_noop("Say who took the last trick: it counts %(points)s."),
    "last_trick_without_trick": gettext_noop(
        "%(name)s has no trick, and cannot have taken the last."
    ),
    "sat_out": gettext_noop(
        "%(name)s sits out this hand, and can have no %(field)s. Is the dealer right?"
    ),
    "played_but_blank": gettext_noop(
        "%(name)s plays this hand, but has no %(field)s. Is the dealer right?"
    ),
    "no_such_piles": gettext_noop("No deal gives these points with these numbers of tricks."),
    "confirm_no_trump": gettext_noop("Did everyone follow suit in all twelve tricks?"),
    "trump_needed": gettext_noop("Choose the trump first: the cards' values depend on it."),
    "unknown_trump": gettext_noop("“%(text)s” is not a trump. Use S, H, D, C or none."),
    "unknown_card": gettext_noop(
        "“%(text)s” is not a card. Write rank, then suit: AS, 10H, JD, 6C."
    ),
    "card_list_too_long": gettext_noop(
        "A list of %(count)s cards is too long: the limit is %(limit)s."
    ),
    "repeated_card": gettext_noop("%(card)s is listed twice."),
    "missing_cards": gettext_noop(
        "Missing: %(cards)s. Give all 36 cards, or just the ones that carry points."
    ),
    "uneven_piles": gettext_noop("A pile must be whole tricks of three cards, but %(piles)s."),
    "pile_and_tricks_differ": gettext_noop(
        "%(name)s cannot have %(card_count)s in %(trick_count)s."
    ),
    "too_few_cards": gettext_noop("Too few cards: %(count)s of the 36 in a hand."),
    "too_many_cards": gettext_noop("Too many cards: %(count)s, and a hand has 36."),
    "already_played": gettext_noop(
        "%(card)s in trick %(trick)s is repeated: it was already played."
    ),
    "revoke": gettext_noop(
        "%(name)s played %(card)s in trick %(trick)s, but did not follow %(suit)s in trick"
        " %(failed_in)s. That is a revoke."
    ),
    "must_follow": gettext_noop("%(name)s still has %(suit)s, and must follow suit."),
    "not_held": gettext_noop("%(name)s does not hold %(card)s."),
    "hand_over": gettext_noop("The hand is over: all 36 cards have been played."),
    "wrong_holding_size": gettext_noop(
        "The player to move holds %(expected)s cards, not %(count)s."
    ),
    "holds_void_suit": gettext_noop(
        "The player to move cannot hold %(card)s after not following that suit in trick"
        " %(failed_in)s."
    ),
    "no_such_deal": gettext_noop("No deal fits these cards and the suits that the players lack."),
    "no_legal_play": gettext_noop(
        "No legal play gives these piles with this trump. Check the piles, the trump and the"
        " dealer; or someone may have revoked."
    ),
    "search_timed_out": gettext_noop(
        "No way to play these piles was found in time. There may still be one."
    ),
    "points_change_scores": gettext_noop("These points change the scores that were saved."),
    "entries_disagree": gettext_noop("The entries for this hand do not score the same: %(cards)s."),
}

# The likely cause of a wrong sum.
CAUSES = {
    "plain_jack": gettext_noop("Was the trump jack counted as 2? It is worth 20."),
    "plain_nine": gettext_noop("Was the trump nine counted as 0? It is worth 14."),
    "plain_jack_and_nine": gettext_noop(
        "Were both the trump jack (20) and the trump nine (14) counted as plain cards?"
    ),
    "jack_missed": gettext_noop("Was the trump jack missed? It is worth 20."),
    "second_jack": gettext_noop("Was a plain jack counted as the trump jack? That is 18 too many."),
    "second_nine": gettext_noop("Was a plain nine counted as the trump nine? That is 14 too many."),
    "picture_missed": gettext_noop("Was a king (4), a queen (3) or a jack (2) missed?"),
    "picture_doubled": gettext_noop("Was a king (4), a queen (3) or a jack (2) counted twice?"),
    "ace_missed": gettext_noop("Was an ace missed?"),
    "ten_missed": gettext_noop("Was a ten missed?"),
    "ace_doubled": gettext_noop("Was an ace counted twice?"),
    "ten_doubled": gettext_noop("Was a ten counted twice?"),
    "last_trick_bonus": gettext_noop("Plain Jazz has no points for the last trick."),
    "last_trick_missed": gettext_noop("Were the points for the last trick left out?"),
    "last_trick_doubled": gettext_noop("Was the last trick counted twice?"),
    "eights_missed": gettext_noop("Was an eight missed? They count when there is no trump."),
    "had_trump": gettext_noop("That is the sum of a hand with a trump."),
}
