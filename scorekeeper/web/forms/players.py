"""The forms about players."""

from .base import Form
from .fields import Parsed


class MergeForm(Form):
    name = Parsed(str)
    into = Parsed(str)
