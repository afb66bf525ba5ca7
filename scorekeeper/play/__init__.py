"""Hands on the screen: games, claims to seats, the bots, replay and the review."""
