"""The versions of a match, and how two copies combine. Pure; knows no transport. Private."""
