"""Verdicts and refusals in words: the reader's language in a request, English elsewhere."""
