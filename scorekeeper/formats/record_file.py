"""A file of 36 cards in the order played."""

from ..jazz.errors import JazzError
from ..jazz.rules import Rules
from ..jazz.table import Table, require_whole_hand
from .notation import parse_card, split_cards
from .problems import FileRefusedError, Problem
from .text_files import decode


def read_record(data: bytes, rules: Rules) -> Table:
    """Play the file's cards with seat 0 leading. A refusal names the line."""
    words = [
        (number, word.strip("\"'"))
        for number, line in enumerate(decode(data).split("\n"), start=1)
        for word in split_cards(line.partition("#")[0])
    ]
    table, line = Table(rules=rules), 1
    try:
        for line, word in words:  # noqa: B007 - `line` is read when a card is refused
            card = parse_card(word)
            if table.is_over:
                break
            table = table.play(card)
        require_whole_hand(len(words))
    except JazzError as error:
        raise FileRefusedError([Problem(line, error)]) from None
    return table
