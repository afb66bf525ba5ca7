"""The pages that only a phone has, and what its start must know."""

from flask import Blueprint, jsonify, render_template
from werkzeug import Response

from ...app.evenings import is_in_play
from ...web.host import db

blueprint = Blueprint("about", __name__)


@blueprint.get("/about")
def show() -> str:
    return render_template("phone/about.html")


@blueprint.get("/licences")
def licences() -> str:
    return render_template("phone/licences.html")


@blueprint.get("/in-play")
def in_play() -> Response:
    return jsonify(is_in_play(db()))
