"""A file of 36 cards in the order played."""

from ..jazz.errors import JazzError
from ..jazz.rules import Rules
from ..jazz.table import Table, require_whole_hand
from .notation import MAX_CARDS_IN_LIST, parse_card, split_cards
from .text_files import FileRefusedError, Location, Problem, encoding_of, lines_of


def read_record(data: bytes, rules: Rules) -> Table:
    """Play the file's cards with seat 0 leading. A refusal names the line."""
    words = _words(data)
    table, line = Table(rules=rules), 1
    try:
        for line, word in words:  # noqa: B007 - `line` is read when a card is refused
            card = parse_card(word)
            if table.is_over:
                break
            table = table.play(card)
        require_whole_hand(len(words))
    except JazzError as error:
        raise FileRefusedError([Problem(Location(line), error)]) from None
    return table


def _words(data: bytes) -> list[tuple[int, str]]:
    words: list[tuple[int, str]] = []
    for number, line in enumerate(lines_of(data, encoding_of(data)), start=1):
        bare = (word.strip("\"'") for word in split_cards(line.partition("#")[0]))
        words += ((number, word) for word in bare if word)
        if len(words) > MAX_CARDS_IN_LIST:
            break
    return words
