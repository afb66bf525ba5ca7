"""What players do: one function and one transaction each, for every way in. Private."""
