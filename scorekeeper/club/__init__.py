"""Players, evenings, seasons, ratings and debts. Pure, like `jazz`. Private."""
