"""Why a change to a match or a player was refused, by error code."""

from .language import gettext_noop

MESSAGES = {
    "name_empty": gettext_noop("Every player needs a name."),
    "name_too_long": gettext_noop("A name can have up to %(limit)s characters, not %(length)s."),
    "name_unprintable": gettext_noop("A name cannot hold control characters."),
    "name_repeated": gettext_noop(
        "Two players are called %(name)s. Add an initial to tell them apart."
    ),
    "unknown_player": gettext_noop("“%(name)s” is not one of the players."),
    "table_size": gettext_noop("A match has %(least)s to %(most)s players, not %(given)s."),
    "no_such_seat": gettext_noop("Nobody sits in seat %(number)s."),
    "bad_length": gettext_noop("hands must be a whole number from 1 to %(most)s."),
    "bad_rule": gettext_noop("%(rule)s must be %(off)s or %(on)s."),
    "unknown_rule": gettext_noop("“%(text)s” is not a house rule. There are: %(rules)s."),
    "more_hands_played": gettext_noop(
        "The match cannot be shorter than the %(played)s hands played."
    ),
    "hand_contradicts_rules": gettext_noop(
        "Hand %(number)s was counted another way. Take it back, or correct it to scores only,"
        " before you change the rules."
    ),
    "dealer_fixes_players": gettext_noop(
        "The dealer decides who played hand %(number)s. Correct the hand to change both."
    ),
    "match_changed": gettext_noop("The match has been changed since you last saw it."),
    "match_joined": gettext_noop("This match has been joined with another copy of it."),
    "hand_disputed": gettext_noop("Two copies disagree about hand %(number)s. Settle that first."),
    "period_backwards": gettext_noop("The first day, %(first)s, is after the last, %(last)s."),
    "bad_stake": gettext_noop("“%(text)s” cannot be a stake. Use a whole amount, or nothing."),
    "bad_amount": gettext_noop(
        "“%(text)s” is not an amount. Use digits, with up to %(decimals)s decimals."
    ),
    "amount_ambiguous": gettext_noop("“%(text)s” can be read in two ways. Which do you mean?"),
    "more_than_owed": gettext_noop(
        "That is more than %(payer)s owes %(receiver)s, which is %(amount)s."
    ),
    "would_reprice": gettext_noop("This would change what is owed for matches that are finished."),
    "pays_self": gettext_noop("A payment goes from one player to another."),
    "pays_nothing": gettext_noop("A payment must be more than 0."),
    "facts_full": gettext_noop(
        "The club’s stakes, payments, seasons and names would pass the limit of %(limit)s changes."
        " Nothing was changed."
    ),
    "name_taken": gettext_noop(
        "Another player is called %(name)s. If they are one person, merge the two spellings."
    ),
    "name_merged": gettext_noop(
        "%(name)s is an earlier spelling of %(other)s. Choose another name."
    ),
    "match_outside_period": gettext_noop("That match was played on %(date)s, outside the period."),
    "party_size": gettext_noop("Tick %(least)s to %(most)s people, not %(given)s."),
    "seated_since": gettext_noop("These have been seated since this page was opened: %(names)s."),
    "season_unnamed": gettext_noop("A season needs a name."),
    "season_exists": gettext_noop(
        "There is already a season called %(name)s, from %(first)s to %(last)s. Give this one"
        " another name, or tap Change the dates on that one."
    ),
    "no_such_season": gettext_noop("There is no such season."),
    "no_such_player": gettext_noop("Nobody by that name has played."),
    "sat_together": gettext_noop(
        "%(name)s and %(other)s sat in the same match on %(date)s, so they cannot be one player."
    ),
    "no_such_match": gettext_noop("There is no such match."),
    "match_deleted": gettext_noop("This match was deleted."),
    "no_such_hand": gettext_noop("Hand %(number)s has not been scored."),
    "no_such_game": gettext_noop("There is no such game."),
    "no_record": gettext_noop("No cards were recorded for this hand."),
    "hand_out_of_order": gettext_noop(
        "Hand %(number)s is out of order: the next is hand %(expected)s."
    ),
    "hand_differs": gettext_noop("Hand %(number)s is already saved, with a different entry."),
    "hand_changed": gettext_noop("Hand %(number)s has been changed since you last saw it."),
    "hand_taken_back": gettext_noop("Hand %(number)s has been taken back since you last saw it."),
    "not_last_hand": gettext_noop(
        "Only the last hand can be taken back, and that is hand %(last)s."
    ),
    "match_finished": gettext_noop("Every hand of this match has been scored: it has %(hands)s."),
    "match_ended": gettext_noop("This match was ended early. Reopen it to go on."),
    "seats_changed": gettext_noop(
        "The seats have been swapped since you opened this page. Try again."
    ),
    "digital_match": gettext_noop(
        "This match is played on the screen, so its hands cannot be changed."
    ),
    "record_fixes_seats": gettext_noop(
        "Seats cannot be swapped: hand %(number)s was recorded card by card, and that fixes who"
        " plays after whom."
    ),
    "record_fixes_dealer": gettext_noop(
        "Hand %(number)s was recorded card by card, and that fixes its dealer. Enter it again to"
        " change who dealt."
    ),
}
