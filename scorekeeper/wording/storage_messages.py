"""Why the database could not be used, by error code."""

from .language import gettext_noop

MESSAGES = {
    "database_moved": gettext_noop(
        "The database file has been moved or deleted, so nothing was saved. Put it back, or start"
        " the app again."
    ),
    "database_empty": gettext_noop(
        "The database file is empty. Put a copy from the backups folder in its place, or delete it"
        " to start afresh."
    ),
    "database_failed": gettext_noop(
        "The database could not do this, so nothing was saved: %(cause)s."
    ),
    "would_overwrite_database": gettext_noop(
        "%(path)s is part of a database. Choose another file."
    ),
    "not_a_backup": gettext_noop(
        "This file is not a backup from Jazz Scorekeeper. Nothing was changed."
    ),
    "backup_damaged": gettext_noop("This backup is damaged or cut short. Nothing was changed."),
    "backup_missing": gettext_noop("Choose a backup first."),
    "database_locked": gettext_noop(
        "The database is locked by another program, so nothing was saved. Close that program on"
        " the computer."
    ),
    "disk_full": gettext_noop(
        "The computer's disk is full or failing, so nothing was saved. Free some space on it."
    ),
    "folder_forbidden": gettext_noop(
        "Jazz may not use the folder %(path)s, so nothing was saved. Make the folder writable."
    ),
    "not_a_folder": gettext_noop(
        "A file is in the way of the folder %(path)s, so nothing was saved. Move that file."
    ),
    "folder_failed": gettext_noop(
        "The folder %(path)s cannot be used, so nothing was saved: %(cause)s."
    ),
    "phone_storage_full": gettext_noop(
        "This phone's storage is full, so nothing was saved. Free some space on it."
    ),
    "phone_storage_refused": gettext_noop(
        "The browser refuses to store anything, so nothing was saved. Allow this site to store"
        " data, and do not use a private window."
    ),
    "database_read_only": gettext_noop(
        "The data folder cannot be written to, so nothing was saved. Make it writable, or choose"
        " another with --db."
    ),
    "database_damaged": gettext_noop(
        "The database is damaged, or is not a database. It was left untouched. Move it aside, and"
        " put a copy from the backups folder in its place."
    ),
    "database_foreign": gettext_noop(
        "This file is not a Jazz Scorekeeper database. It was left untouched. Choose another file"
        " with --db."
    ),
    "database_newer": gettext_noop(
        "This database was made by a newer release. It was left untouched. Upgrade Jazz"
        " Scorekeeper to open it."
    ),
    "backup_failed": gettext_noop(
        "No copy could be written to %(path)s. Check that the folder is writable and the disk"
        " has room."
    ),
    "hands_not_in_order": gettext_noop("The stored hands are not numbered in order."),
    "results_differ": gettext_noop("The stored results differ from what the hands give."),
    "versions_differ": gettext_noop("The stored match differs from what its history gives."),
    "match_unreadable": gettext_noop("The stored match cannot be read."),
}
