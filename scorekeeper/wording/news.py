"""What received matches bring."""

from flask_babel import gettext as _

from ..app.receiving import News, Receipt
from ..jazz.edits import for_current_seats
from ..jazz.match import Match
from ..sync import fields
from .changes import field_title
from .imports import match_count
from .words import listed


def summary(receipt: Receipt) -> str:
    new = sum(each.before is None for each in receipt.news)
    counts = [
        (new, _("New: %(matches)s.", matches=match_count(new))),
        (
            changed := len(receipt.news) - new,
            _("Changed: %(matches)s.", matches=match_count(changed)),
        ),
        (known := receipt.unchanged, _("Already here: %(matches)s.", matches=match_count(known))),
    ]
    return " ".join(words for count, words in counts if count) or _("Nothing to add.")


def remarks(news: News) -> list[str]:
    """How a match differs from the copy that was here."""
    return [*_changes(news.before, news.after), *disputes(news.after)] or [
        _("Only its history grows.") if news.before else _("New")
    ]


def disputes(match: Match) -> list[str]:
    if fields.DELETED in match.disputes:
        return [_("This match was deleted, but a hand was entered in it elsewhere.")]
    if not match.disputes or match.deleted:
        return []
    hands = map(fields.hand_field, match.disputed_hands)
    others = sorted(each for each in match.disputes if isinstance(each, str))
    titles = dict.fromkeys(map(field_title, (*hands, *others)))
    return [_("In dispute: %(what)s.", what=listed(list(titles)))]


def _changes(before: Match | None, after: Match) -> list[str]:
    if before is None:
        return [_("Match deleted")] if after.deleted else []
    both = range(1, min(len(before.hands), len(after.hands)) + 1)
    shared = [number for number in both if number not in after.disputes]
    seated = [for_current_seats(after, row.entry, before.seating) for row in before.rows]
    corrected = [n for n in shared if seated[n - 1] != after.row(n).entry]
    rescored = [n for n in shared if n not in corrected and _scores(before, n) != _scores(after, n)]
    old, new = fields.values_of(before), fields.values_of(after)
    changed = [field for field in new if old[field] != new[field]]
    changed = [field for field in changed if field not in (fields.ENDED, *after.disputes)]
    lines = [
        (range(len(before.hands) + 1, len(after.hands) + 1), _("New hands: %(what)s.", what="{}")),
        (corrected, _("Corrected hands: %(what)s.", what="{}")),
        (rescored, _("Scored anew by the changed rules: %(what)s.", what="{}")),
        (range(len(after.hands) + 1, len(before.hands) + 1), _("Taken back: %(what)s.", what="{}")),
        (list(dict.fromkeys(map(field_title, changed))), _("Changed: %(what)s.", what="{}")),
    ]
    said = [line.format(", ".join(map(str, what))) for what, line in lines if what]
    if before.ended != after.ended:
        said.append(_("Match ended early") if after.ended else _("Match reopened"))
    if before.deleted != after.deleted:
        said.append(_("Match deleted") if after.deleted else _("Match brought back"))
    return said


def _scores(match: Match, number: int) -> dict[int, int]:
    return dict(zip(match.seating, match.row(number).scores, strict=True))
