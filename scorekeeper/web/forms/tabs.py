"""The tabs of the entry form."""

from ...jazz.entries import Captured, Entry, Plays, Scores, Totals
from .cards import CardsForm, RecordForm
from .entry import EntryForm, PointsForm, ScoresForm

_FORMS: dict[type, type[EntryForm]] = {
    Totals: PointsForm,
    Scores: ScoresForm,
    Captured: CardsForm,
    Plays: RecordForm,
}
TABS = {form.tab: form for form in _FORMS.values()}


def tab_for(entry: Entry) -> str:
    return _FORMS[type(entry)].tab
