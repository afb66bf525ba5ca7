"""The `scorekeeper` command."""

import io
import sys


def main() -> None:
    # Imported late: the process that thinks for the computer loads this module, and stays small.
    from .commands import scorekeeper

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    scorekeeper(prog_name="scorekeeper")
