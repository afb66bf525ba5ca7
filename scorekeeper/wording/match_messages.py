"""Why a change to a match or a player was refused, by error code."""

from .words import later

MESSAGES = {
    "name_empty": later("Every player needs a name."),
    "name_too_long": later("A name can have up to %(limit)s characters, not %(length)s."),
    "name_unprintable": later("A name cannot hold control characters."),
    "name_repeated": later("Two players are called %(name)s. Add an initial to tell them apart."),
    "unknown_player": later("“%(name)s” is not one of the players."),
    "table_size": later("A match has %(least)s to %(most)s players, not %(given)s."),
    "no_such_seat": later("Nobody sits in seat %(number)s."),
    "bad_length": later("hands must be a whole number from 1 to %(most)s."),
    "bad_rule": later("%(rule)s must be %(off)s or %(on)s."),
    "unknown_rule": later("“%(text)s” is not a house rule. There are: %(rules)s."),
    "more_hands_played": later("The match cannot be shorter than the %(played)s hands played."),
    "hand_contradicts_rules": later(
        "Hand %(number)s was counted another way. Take it back, or correct it to scores only,"
        " before you change the rules."
    ),
    "dealer_fixes_players": later(
        "The dealer decides who played hand %(number)s. Correct the hand to change both."
    ),
    "match_changed": later("The match has been changed since you last saw it."),
    "match_joined": later("This match has been joined with another copy of it."),
    "hand_disputed": later("Two copies disagree about hand %(number)s. Settle that first."),
    "period_backwards": later("The first day, %(first)s, is after the last, %(last)s."),
    "bad_stake": later("“%(text)s” cannot be a stake. Use a whole amount, or nothing."),
    "bad_amount": later(
        "“%(text)s” is not an amount. Use digits, with up to %(decimals)s decimals."
    ),
    "amount_ambiguous": later("“%(text)s” can be read in two ways. Which do you mean?"),
    "more_than_owed": later("That is more than %(payer)s owes %(receiver)s, which is %(amount)s."),
    "would_reprice": later("This would change what is owed for matches that are finished."),
    "pays_self": later("A payment goes from one player to another."),
    "pays_nothing": later("A payment must be more than 0."),
    "facts_full": later(
        "The club’s stakes, payments, seasons and names would pass the limit of %(limit)s changes."
        " Nothing was changed."
    ),
    "name_taken": later(
        "Another player is called %(name)s. If they are one person, merge the two spellings."
    ),
    "name_merged": later("%(name)s is an earlier spelling of %(other)s. Choose another name."),
    "match_outside_period": later("That match was played on %(date)s, outside the period."),
    "party_size": later("Tick %(least)s to %(most)s people, not %(given)s."),
    "seated_since": later("These have been seated since this page was opened: %(names)s."),
    "season_unnamed": later("A season needs a name."),
    "season_exists": later(
        "There is already a season called %(name)s, from %(first)s to %(last)s. Give this one"
        " another name, or tap Change the dates on that one."
    ),
    "no_such_season": later("There is no such season."),
    "no_such_player": later("Nobody by that name has played."),
    "sat_together": later(
        "%(name)s and %(other)s sat in the same match on %(date)s, so they cannot be one player."
    ),
    "no_such_match": later("There is no such match."),
    "match_deleted": later("This match was deleted."),
    "no_such_hand": later("Hand %(number)s has not been scored."),
    "no_such_game": later("There is no such game."),
    "no_record": later("No cards were recorded for this hand."),
    "hand_out_of_order": later("Hand %(number)s is out of order: the next is hand %(expected)s."),
    "hand_differs": later("Hand %(number)s is already saved, with a different entry."),
    "hand_changed": later("Hand %(number)s has been changed since you last saw it."),
    "hand_taken_back": later("Hand %(number)s has been taken back since you last saw it."),
    "not_last_hand": later("Only the last hand can be taken back, and that is hand %(last)s."),
    "match_finished": later("Every hand of this match has been scored: it has %(hands)s."),
    "match_ended": later("This match was ended early. Reopen it to go on."),
    "seats_changed": later("The seats have been swapped since you opened this page. Try again."),
    "digital_match": later("This match is played on the screen, so its hands cannot be changed."),
    "record_fixes_seats": later(
        "Seats cannot be swapped: hand %(number)s was recorded card by card, and that fixes who"
        " plays after whom."
    ),
    "record_fixes_dealer": later(
        "Hand %(number)s was recorded card by card, and that fixes its dealer. Enter it again to"
        " change who dealt."
    ),
}
