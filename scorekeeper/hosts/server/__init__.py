"""The app on a computer, for the phones round it."""
