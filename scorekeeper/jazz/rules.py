"""House rules. Each is off unless a table chooses it, and the rules of play never change."""

from dataclasses import dataclass, fields, replace

from .errors import RuleError

LIMIT = 100
MAX_HANDS = 60
LAST_TRICK_BONUS = 5
POINTS_FOR_EIGHT = 8


@dataclass(frozen=True)
class Rules:
    hands: int = 12
    hundred_loses: bool = False
    """Condition C applies from the limit itself."""
    last_trick: int = 0
    """What the winner of the last trick adds."""
    eights: int = 0
    """What each eight counts in a hand with no trump."""

    def __post_init__(self) -> None:
        if type(self.hands) is not int or not 1 <= self.hands <= MAX_HANDS:
            raise RuleError("bad_length", most=MAX_HANDS)
        if type(self.hundred_loses) is not bool:
            raise RuleError("bad_rule", rule="hundred_loses", off="false", on="true")
        for rule, on in (("last_trick", LAST_TRICK_BONUS), ("eights", POINTS_FOR_EIGHT)):
            if type(getattr(self, rule)) is not int or getattr(self, rule) not in (0, on):
                raise RuleError("bad_rule", rule=rule, off=0, on=on)

    @property
    def most_points(self) -> int:
        """The highest total that condition C spares."""
        return LIMIT - 1 if self.hundred_loses else LIMIT

    @property
    def counting(self) -> "Rules":
        """The rules that bear on a single hand."""
        return replace(self, hands=JAZZ.hands)

    @property
    def differences(self) -> dict[str, int | bool]:
        """The house rules that are in force."""
        chosen = {rule: getattr(self, rule) for rule in RULE_NAMES}
        return {rule: value for rule, value in chosen.items() if value != getattr(JAZZ, rule)}


RULE_NAMES = tuple(field.name for field in fields(Rules))
JAZZ = Rules()
SWISS = Rules(hundred_loses=True, last_trick=LAST_TRICK_BONUS, eights=POINTS_FOR_EIGHT)


def even_length(players: int) -> int:
    """The length nearest the usual one in which everyone deals, and sits out, equally often."""
    return round(JAZZ.hands / players) * players
