"""Worked cases, computed from the rules by a separate program."""

import csv
import json
from pathlib import Path

HERE = Path(__file__).parent


def _numbers(text):
    return [None if word == "-" else int(word) for word in text.split()] or [None] * 3


TOTALS = [
    {
        "name": row["note"],
        "points": _numbers(row["points"]),
        "tricks": _numbers(row["tricks"]),
        "trump": row["trump"] or None,
        "condition": row["condition"],
        "scores": _numbers(row["scores"]),
    }
    for row in csv.DictReader((HERE / "totals.csv").read_text("utf-8").splitlines())
]

PLAYED = [
    case | {"plays": case["plays"].split(), "captured": [p.split() for p in case["captured"]]}
    for case in map(json.loads, (HERE / "played-hands.jsonl").read_text("utf-8").splitlines())
]

ORDINARY = PLAYED[0]


def by_name(case):
    return case["name"]
