"""Who pays whom, in as few payments as can be found.

A group whose totals add up to zero settles in one payment fewer than it has members. So the
fewest payments come from the most such groups.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from heapq import heappop, heappush
from itertools import combinations
from typing import NamedTuple

# Up to this many players every way to split them is tried.
MAX_FOR_EXACT = 14
_MAX_GROUP_SOUGHT = 4
_MAX_FOR_SEARCH = 40

Totals = dict[str, int]


class Transfer(NamedTuple):
    payer: str
    receiver: str
    amount: int


def transfers_for_totals(totals: Mapping[str, int], stake: int) -> list[Transfer]:
    owing = {name: total * stake for name, total in sorted(totals.items()) if total * stake}
    found = [payment for group in _groups(owing) for payment in _settle_group(group)]
    return sorted(found, key=lambda payment: (payment.payer, -payment.amount))


def transfers_for_balances(balances: Mapping[str, Decimal]) -> list[tuple[str, str, Decimal]]:
    """Scales the decimal balances to integers first."""
    owing = {name: amount for name, amount in balances.items() if amount}
    places = max((-int(each.as_tuple().exponent) for each in owing.values()), default=0)
    whole = tuple((name, int(each.scaleb(places))) for name, each in owing.items())
    return [
        (payer, receiver, Decimal(amount).scaleb(-places))
        for payer, receiver, amount in _remembered(whole)
    ]


@lru_cache(maxsize=32)
def _remembered(totals: tuple[tuple[str, int], ...]) -> list[Transfer]:
    return transfers_for_totals(dict(totals), 1)


def _groups(owing: Totals) -> Iterator[Totals]:
    # Taking out two who match is never wrong.
    unmatched: dict[int, deque[str]] = defaultdict(deque)
    for name, amount in list(owing.items()):
        if unmatched[-amount]:
            yield {each: owing.pop(each) for each in (unmatched[-amount].popleft(), name)}
        else:
            unmatched[amount].append(name)
    # Larger groups are a guess, for large parties only.
    for size in range(3, _MAX_GROUP_SOUGHT + 1) if len(owing) <= _MAX_FOR_SEARCH else ():
        for names in combinations(list(owing), size):
            is_free = len(owing) > MAX_FOR_EXACT and all(name in owing for name in names)
            if is_free and not sum(owing[name] for name in names):
                yield {name: owing.pop(name) for name in names}
    yield from _best_split(owing) if len(owing) <= MAX_FOR_EXACT else [owing]


def _best_split(owing: Totals) -> Iterator[Totals]:
    """Line the players up so that the running sum is zero as often as it can be."""
    names = list(owing)
    sums, zeros, last = [0], [0], [0]
    for subset in range(1, 1 << len(names)):
        members = (at for at in range(len(names)) if subset >> at & 1)
        best = max(members, key=lambda at: zeros[subset ^ 1 << at])
        sums.append(sums[subset ^ 1 << best] + owing[names[best]])
        zeros.append(zeros[subset ^ 1 << best] + (sums[subset] == 0))
        last.append(best)
    subset, group = len(sums) - 1, {}
    while subset:
        group[names[last[subset]]] = owing[names[last[subset]]]
        subset ^= 1 << last[subset]
        if not sums[subset]:
            yield group
            group = {}


def _settle_group(group: Totals) -> Iterator[Transfer]:
    """Whoever owes most pays whoever is owed most."""
    payers = sorted((owes, at, name) for at, (name, owes) in enumerate(group.items()) if owes < 0)
    receivers = sorted((-due, at, name) for at, (name, due) in enumerate(group.items()) if due > 0)
    while payers and receivers:
        payer, receiver = heappop(payers), heappop(receivers)
        amount = -max(payer[0], receiver[0])
        for heap, (left, at, name) in ((payers, payer), (receivers, receiver)):
            if left + amount:
                heappush(heap, (left + amount, at, name))
        yield Transfer(payer[-1], receiver[-1], amount)
