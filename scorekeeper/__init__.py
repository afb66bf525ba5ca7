"""Jazz Scorekeeper."""
