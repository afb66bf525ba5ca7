"""All SQL. Takes and returns `jazz` values. Private."""
