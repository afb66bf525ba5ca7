"""The schema, as the steps that lead to it: one file a format.

A released file never changes, and imports nothing of the app but `frozen`. So it gives the same
result in every later release. To change the schema, add a file.
"""

from sqlite_utils import Migrations

from . import format_1, format_2, format_3, format_4

migrations = Migrations("scorekeeper")

# Each database notes the names of these functions.
for step in (
    format_1.first_schema,
    format_2.versions_and_house_rules,
    format_3.plain_table_names,
    format_3.looser_name_keys,
    format_3.copied_matches,
    format_3.facts_as_versions,
    format_4.deletions_alone,
    format_4.friendly_matches,
):
    migrations()(step)
