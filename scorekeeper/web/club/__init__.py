"""The club's book: evenings, standings, players and money."""
