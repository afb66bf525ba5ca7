"""All SQL, in a file a subject. Private.

`saving` writes a match to the tables that hold it. `connection`, `opening`, `migrations`,
`integrity`, `backups` and `restoring` look after the database as a whole.
"""
