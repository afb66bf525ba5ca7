"""The one way in for matches from elsewhere: all of a file, or nothing.

A sheet (`from_sheet`) and a hand-over (`from_file`) both become copies of matches. A `Planner`
works out what those change, with no lock. The player sees the `Plan`, and `apply` writes it.
"""

from .from_file import plan_file, plan_handover
from .from_sheet import plan_sheet
from .plan import Plan
from .planner import apply, import_copies
from .twins import join, join_twins, same_table, twin_of

__all__ = [
    "Plan",
    "apply",
    "import_copies",
    "join",
    "join_twins",
    "plan_file",
    "plan_handover",
    "plan_sheet",
    "same_table",
    "twin_of",
]
