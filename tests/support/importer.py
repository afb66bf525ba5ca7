from contextlib import closing

from harness.server import ROOT
from scorekeeper.store import integrity, matches
from scorekeeper.store.opening import open_database

CASES = ROOT / "tests" / "cases" / "sheets"


class Importer:
    """The `import` command, and what it has stored."""

    def __init__(self, run, path):
        self._run, self.path = run, path

    def __call__(self, sheet, *answers, refused=False):
        """`sheet` is a file's content, or the name of a sample. Gives what was printed."""
        if isinstance(sheet, str) and (sheet.endswith((".csv", ".xlsx"))):
            sheet = (CASES / sheet).read_bytes()
        options = [word for answer in answers for word in ("--read", answer)]
        result = self._run("import", "-", *options, input=sheet)
        assert result.exit_code == refused, result.output
        return result.stderr if refused else result.stdout

    @property
    def matches(self):
        with closing(open_database(self.path)) as db:
            assert integrity.audit(db).faults == []
            return list(matches.oldest_first(db))

    @property
    def totals(self):
        return [match.totals for match in self.matches]
