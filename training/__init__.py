"""Draws playing cards, and trains the card reader on them: `python -m training`."""
