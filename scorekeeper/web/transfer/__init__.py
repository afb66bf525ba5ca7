"""Matches in and out: files, links, backups and groups."""
