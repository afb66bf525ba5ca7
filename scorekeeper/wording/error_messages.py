"""Why something was refused, by error code."""

from .language import gettext_noop

MESSAGES = {
    # An entry or a card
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
    # A match, a player or money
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
        "Hand %(number)s was counted another way. Delete it, or correct it to scores only,"
        " before you change the rules."
    ),
    "player_has_left": gettext_noop(
        "Someone in hand %(number)s has left the table. Who played it?"
    ),
    "not_at_table": gettext_noop("%(name)s is not at the table for hand %(number)s."),
    "match_full": gettext_noop(
        "A match holds at most %(most)s people, counting those who have left. End it, and start a"
        " new one."
    ),
    "too_few_at_table": gettext_noop("At least %(least)s must stay at the table."),
    "name_or_newcomer": gettext_noop("Was the name wrong, or has someone taken over?"),
    "place_needed": gettext_noop("Choose where the newcomer sits."),
    "newcomer_needed": gettext_noop("Type the newcomer’s name."),
    "field_not_names": gettext_noop("%(field)s must be a list of names."),
    "debts_changed": gettext_noop(
        "The list has changed since you opened it, so nothing was noted. Look at it again."
    ),
    "file_garbled": gettext_noop(
        "Another program has opened this file with the wrong encoding, and garbled it. Import the"
        " file as it was before that program saved it."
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
    "hand_taken_back": gettext_noop("Hand %(number)s has been deleted since you last saw it."),
    "not_last_hand": gettext_noop("Only the last hand can be deleted, and that is hand %(last)s."),
    "match_finished": gettext_noop("Every hand of this match has been scored: it has %(hands)s."),
    "match_ended": gettext_noop("This match was ended early. Reopen it to go on."),
    "seats_changed": gettext_noop(
        "The players have been changed since you opened this page. Try again."
    ),
    "digital_match": gettext_noop(
        "This match is played on the screen, so its hands cannot be changed."
    ),
    "record_fixes_seats": gettext_noop(
        "The players cannot sit in that order. The play of hand %(number)s has been entered, and"
        " shows who plays after whom."
    ),
    # A photograph
    "picture_needed": gettext_noop("Spread the piles, so that a corner of every card shows."),
    "next_picture_needed": gettext_noop("Now the next pile. With two, the third is the rest."),
    "pile_owner_needed": gettext_noop("Whose is the pile marked “?”"),
    "card_hidden": gettext_noop("A card is hidden in the pile marked “?”."),
    "heap_owner_needed": gettext_noop("Whose are the cards marked “?”"),
    "same_piles_again": gettext_noop("These are the piles of hand %(number)s. Is that right?"),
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
    "piles_too_close": gettext_noop("Two piles lie on each other. Move them apart, and try again."),
    "many_in_doubt": gettext_noop(
        "Many cards are hidden or hard to read. Spread them more, and come closer. If that does not"
        " help, the app does not know this pack."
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
    # A game on the screen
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
    # A group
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
    # Handing over
    "not_handover": gettext_noop(
        "This is not a link or a file sent from Jazz Scorekeeper. Nothing was changed."
    ),
    "handover_cut_off": gettext_noop(
        "The link or file is cut off. Nothing was changed. Copy all of it, or send it as a file."
    ),
    "handover_damaged": gettext_noop(
        "The link or file is damaged. Nothing was changed. Send it again."
    ),
    "handover_newer": gettext_noop(
        "This was sent from a newer release. Nothing was changed. Update Jazz Scorekeeper first."
    ),
    "handover_too_large": gettext_noop(
        "This unpacks to more than the limit of %(limit)s MB. Nothing was changed. Send one season"
        " at a time."
    ),
    "handover_match_too_large": gettext_noop(
        "The match of %(date)s with %(names)s is over the limit of %(limit)s changes or"
        " %(megabytes)s MB. Nothing was changed. Send the other matches without it."
    ),
    "history_full": gettext_noop(
        "The match of %(date)s with %(names)s would pass the limit of %(limit)s changes. Nothing"
        " was changed."
    ),
    "handover_against_rules": gettext_noop(
        "A match in this breaks the rules, so nothing was changed. %(refusal)s"
    ),
    "handover_other_match": gettext_noop(
        "This holds another match under the id of the one on %(date)s with %(names)s. Nothing was"
        " changed."
    ),
    "not_twins": gettext_noop("These two no longer look like the same match."),
    # A file of scores
    "file_refused": gettext_noop("The file was refused, and nothing was changed."),
    "file_missing": gettext_noop("Choose a file first."),
    "file_too_large": gettext_noop("The file is over the limit of %(limit)s MB. Split it by year."),
    "upload_expired": gettext_noop("The uploaded file is no longer here. Choose it again."),
    "not_text": gettext_noop("This is not a text file. Save it as UTF-8 and try again."),
    "is_other_workbook": gettext_noop(
        "This kind of file cannot be read. Save it as .xlsx with no password, or as CSV."
    ),
    "workbook_unreadable": gettext_noop(
        "The workbook is damaged. Save it again, as .xlsx or as CSV."
    ),
    "workbook_too_large": gettext_noop(
        "The workbook unpacks to more than %(limit)s MB. Split it, or save it as CSV."
    ),
    "workbook_row_too_long": gettext_noop(
        "A row of the workbook has more than %(limit)s cells. Save it again, as .xlsx or as CSV."
    ),
    "workbook_too_intricate": gettext_noop(
        "The workbook has more than %(limit)s texts, styles and other parts. Save it as CSV."
    ),
    "too_many_rows": gettext_noop("The file has more than %(limit)s rows. Split it by year."),
    "line_too_long": gettext_noop(
        "The row is longer than %(limit)s characters. Is a closing quote missing?"
    ),
    "is_database": gettext_noop("This is a database or a backup. Bring a hand-by-hand CSV export."),
    "is_results": gettext_noop(
        "This is a results summary, which holds no hands. Bring the hand-by-hand CSV export."
    ),
    "no_header": gettext_noop(
        "No row with the players' names was found. Put the names above their columns."
    ),
    "no_hands": gettext_noop("The sheet has no hands: there are no figures for %(names)s."),
    "title_or_player": gettext_noop(
        "“%(column)s” is read as a title, since its figures do not complete the hands. That leaves"
        " %(given)s players, and a match has three to five. If it is a player, check the figures or"
        " add an initial to the name."
    ),
    "too_many_players": gettext_noop(
        "A match has at most %(most)s players, and “%(name)s” is one more."
    ),
    "third_player_unknown": gettext_noop(
        "Only two players have figures here. Fill in those of the third, who is one of: %(names)s."
    ),
    "workbook_strict": gettext_noop(
        "The workbook is saved as Strict Open XML. Save it as an ordinary workbook, or as CSV."
    ),
    "formulas_without_values": gettext_noop(
        "The figures are formulas with no saved values. Open the workbook in a spreadsheet, and"
        " save it again."
    ),
    "nobody_in_seat": gettext_noop("%(column)s has a figure, but that seat has no player."),
    "not_a_hand": gettext_noop("“%(text)s” is not a hand."),
    "unknown_topic": gettext_noop(
        "“%(text)s” must be TOPIC=ANSWER, where TOPIC is one of: %(allowed)s."
    ),
    "columns_missing": gettext_noop("The header lacks these columns: %(columns)s."),
    "column_repeated": gettext_noop("The header has the column %(column)s twice."),
    "row_too_long": gettext_noop(
        "The row has more cells than the header. Put quotes round any value that holds the"
        " delimiter."
    ),
    "row_unreadable": gettext_noop("The row cannot be read. Is a closing quote missing?"),
    "unknown_choice": gettext_noop("%(column)s is “%(text)s”, and must be one of: %(allowed)s."),
    "not_a_date": gettext_noop("“%(text)s” is not a date. Write it as 2026-12-25 or 25.12.2026."),
    "ambiguous_date": gettext_noop(
        "The date “%(text)s” is ambiguous: either number could be the month. Write it as"
        " 2026-12-25 or 25.12.2026."
    ),
    "hand_number_out_of_range": gettext_noop("There is no hand %(number)s in this match."),
    "hand_missing": gettext_noop("Hand %(number)s of this match is missing."),
    "hand_repeated": gettext_noop("Hand %(number)s of this match is in the file twice."),
    "row_of_another_match": gettext_noop(
        "The players, date or kind differ from line %(line)s, which is in the same match."
    ),
    "figure_differs": gettext_noop(
        "%(column)s is %(claimed)s in the file, but the hand gives %(actual)s. Correct the row, or"
        " empty that column."
    ),
    "stored_players_differ": gettext_noop(
        "The match with this id is another: that of %(date)s, with %(names)s."
    ),
    "bad_delimiter": gettext_noop(
        "“%(text)s” cannot be a delimiter. Use a comma, a semicolon or tab."
    ),
    # The database
    "database_moved": gettext_noop(
        "The database file has been moved or deleted, so nothing was saved. Put it back, or start"
        " the app again."
    ),
    "database_empty": gettext_noop(
        "The database file is empty. Put a copy from the backups folder in its place, or delete it"
        " to start afresh."
    ),
    "database_failed": gettext_noop(
        "The database could not do this, so nothing was saved: %(cause)s."
    ),
    "would_overwrite_database": gettext_noop(
        "%(path)s is part of a database. Choose another file."
    ),
    "not_a_backup": gettext_noop(
        "This file is not a backup from Jazz Scorekeeper. Nothing was changed."
    ),
    "backup_damaged": gettext_noop("This backup is damaged or cut short. Nothing was changed."),
    "backup_missing": gettext_noop("Choose a backup first."),
    "database_locked": gettext_noop(
        "The database is locked by another program, so nothing was saved. Close that program on"
        " the computer."
    ),
    "disk_full": gettext_noop(
        "The computer's disk is full or failing, so nothing was saved. Free some space on it."
    ),
    "folder_forbidden": gettext_noop(
        "Jazz may not use the folder %(path)s, so nothing was saved. Make the folder writable."
    ),
    "not_a_folder": gettext_noop(
        "A file is in the way of the folder %(path)s, so nothing was saved. Move that file."
    ),
    "folder_failed": gettext_noop(
        "The folder %(path)s cannot be used, so nothing was saved: %(cause)s."
    ),
    "phone_storage_full": gettext_noop(
        "This phone's storage is full, so nothing was saved. Free some space on it."
    ),
    "phone_storage_refused": gettext_noop(
        "The browser refuses to store anything, so nothing was saved. Allow this site to store"
        " data, and do not use a private window."
    ),
    "database_read_only": gettext_noop(
        "The data folder cannot be written to, so nothing was saved. Make it writable, or choose"
        " another with --db."
    ),
    "database_damaged": gettext_noop(
        "The database is damaged, or is not a database. It was left untouched. Move it aside, and"
        " put a copy from the backups folder in its place."
    ),
    "database_foreign": gettext_noop(
        "This file is not a Jazz Scorekeeper database. It was left untouched. Choose another file"
        " with --db."
    ),
    "database_newer": gettext_noop(
        "This database was made by a newer release. It was left untouched. Upgrade Jazz"
        " Scorekeeper to open it."
    ),
    "backup_failed": gettext_noop(
        "No copy could be written to %(path)s. Check that the folder is writable and the disk"
        " has room."
    ),
    "hands_not_in_order": gettext_noop("The stored hands are not numbered in order."),
    "results_differ": gettext_noop("The stored results differ from what the hands give."),
    "versions_differ": gettext_noop("The stored match differs from what its history gives."),
    "match_unreadable": gettext_noop("The stored match cannot be read."),
    # A request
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
