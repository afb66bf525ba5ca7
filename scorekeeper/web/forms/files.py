"""The forms that bring a file in."""

from flask_wtf.file import FileField

from .base import Form
from .fields import Parsed


class UploadForm(Form):
    file = FileField()
    upload = Parsed(str)
