"""The game of Jazz: standard library only, with no input, output or prose. Private."""
