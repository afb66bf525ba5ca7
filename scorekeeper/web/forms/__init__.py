"""Forms turn what was typed into `jazz` values. The rules themselves are checked there."""
