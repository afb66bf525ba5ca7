"""Playing on the screen, the guided hand, and replay."""
