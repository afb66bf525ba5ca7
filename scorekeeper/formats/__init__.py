"""Card notation, JSON and CSV. Imports `jazz` only. Private."""
