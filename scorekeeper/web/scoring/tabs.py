"""The tabs of the entry form."""

from ...jazz.entries import Captured, Entry, Plays, Scores, Totals, is_from_piles, without_read_play
from .entry_forms import CardsForm, EntryForm, PointsForm, RecordForm, ScoresForm
from .photo_form import PhotoForm

_FORMS: dict[type, type[EntryForm]] = {
    Totals: PointsForm,
    Scores: ScoresForm,
    Captured: CardsForm,
    Plays: RecordForm,
}
TABS = {form.tab: form for form in _FORMS.values()} | {PhotoForm.tab: PhotoForm}


def tab_for(entry: Entry) -> str:
    """Where the entry can be corrected."""
    return _FORMS[type(without_read_play(entry))].tab


def tab_after(entry: Entry) -> str:
    """The tab to open for the next hand, after this entry."""
    if isinstance(entry, Captured) and entry.is_whole_pack:
        return RecordForm.tab if entry.revoked else PhotoForm.tab
    # Only a photograph gives everyone's tricks.
    has_all_tricks = isinstance(entry, Captured | Totals) and None not in entry.tricks
    return PhotoForm.tab if has_all_tricks or is_from_piles(entry) else tab_for(entry)
