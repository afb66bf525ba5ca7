"""The app inside a phone's browser, and the static site that gets it there."""
