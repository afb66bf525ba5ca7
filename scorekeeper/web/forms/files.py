"""The forms that bring a file in."""

from flask_wtf.file import FileField
from werkzeug.datastructures import MultiDict

from ...sheets.findings import ANSWERS, Answers, parse_answers
from .base import Form
from .fields import Parsed


class UploadForm(Form):
    file = FileField()
    upload = Parsed(str)


def answers_in(values: MultiDict[str, str]) -> Answers:
    """A sheet decides what is asked, so these are not fields of a form."""
    given = [f"{key}={value}" for key, value in values.items() if key.partition("@")[0] in ANSWERS]
    return parse_answers(given)
