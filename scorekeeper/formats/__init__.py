"""What the app reads and writes as text: card notation, JSON and the hand-over file. Private."""
