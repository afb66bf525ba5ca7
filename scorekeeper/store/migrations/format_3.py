"""Format 3, of release 3.0: the stake, seasons and merges become versions."""

import json
import unicodedata

from sqlite_utils import Database

from .frozen import MERGED, MIGRATED, TYPED, run_script, version

_SCHEMA = """
CREATE TABLE facts (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    field TEXT NOT NULL,
    value TEXT NOT NULL,
    parents TEXT NOT NULL,
    salt INTEGER NOT NULL,
    at INTEGER NOT NULL,
    request_key TEXT UNIQUE
);
CREATE INDEX facts_by_field ON facts (field)
"""
_KEYBOARD_SIGNS = str.maketrans(
    dict.fromkeys("’‘‛ʼʻ`´′", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐–—", "-")
)


def plain_table_names(db: Database) -> None:
    db.rename_table("ratings", "reviews")
    db.rename_table("requests", "idempotency_keys")


def looser_name_keys(db: Database) -> None:
    """The keys are derived, so `opening` works them out again after any migration."""


def copied_matches(db: Database) -> None:
    """Before this, a setting noted the last match in the last backup, and those still open."""
    db.execute("ALTER TABLE matches ADD copied INTEGER NOT NULL DEFAULT 0")
    last, then_open = json.loads(_take_setting(db, "last_copy") or "[0, []]")
    where = "seq <= ? AND seq NOT IN (SELECT value FROM json_each(?))"
    db.execute(f"UPDATE matches SET copied = 1 WHERE {where}", [last, json.dumps(then_open)])


def facts_as_versions(db: Database) -> None:
    run_script(db, _SCHEMA)
    amount, unit = json.loads(_take_setting(db, "stake") or '[0, ""]')
    facts = {"stake 0001-01-01": f"{amount} {unit}".strip()} if amount else {}
    for season in db.table("seasons").rows_where(order_by="name"):
        facts[f"season {season['name']}"] = f"{season['first']} {season['last']}"
    leads_to: dict[str, str] = {}
    typed: dict[tuple[str, int], str] = {}
    for merge in db.table("merges").rows_where(order_by="rowid"):
        if _key(merge["name"]) != _key(merge["into_name"]):
            facts[f"name {merge['name']}"] = merge["into_name"]
            leads_to[_key(merge["name"])] = _key(merge["into_name"])
            for match_id, (origin, spelling) in json.loads(merge["renamed"]).items():
                typed.setdefault((match_id, origin), spelling)
    db.table("facts").insert_all(version(*fact, "", MIGRATED, 0) for fact in facts.items())
    for (match_id, origin), spelling in typed.items():
        player = _key(spelling)
        for _ in leads_to:
            player = leads_to.get(player, player)
        _mark_as_merged(db, match_id, f"name{origin}", spelling, player)
    db.table("seasons").drop()
    db.table("merges").drop()


def _mark_as_merged(db: Database, match_id: str, field: str, spelling: str, player: str) -> None:
    """Release 2.0 wrote a merge as a typed name. Written again as a merge, it can be undone."""
    for match in list(db.table("matches").rows_where("id = ?", [match_id])):
        versions = list(db.table("versions").rows_where("match = ?", [match["seq"]]))
        names = [each for each in versions if each["field"] == field]
        replaced = {parent for each in names for parent in each["parents"].split()}
        outdated = {each["value"] for each in names if each["id"] in replaced}
        heads = [
            each
            for each in names
            if each["id"] not in replaced
            and (each["parents"] or each["salt"] or each["value"] not in outdated)
        ]
        if len(heads) == 1 and _key(heads[0]["value"]) == player:
            was = version(field, spelling, heads[0]["id"], TYPED, heads[0]["at"])
            now = version(field, heads[0]["value"], str(was["id"]), MERGED, heads[0]["at"])
            db.table("versions").insert_all(
                row | {"match": match["seq"], "position": at, "revision": match["last_revision"]}
                for at, row in enumerate((was, now), start=len(versions))
            )


def _take_setting(db: Database, name: str) -> str:
    values = [row["value"] for row in db.table("settings").rows_where("name = ?", [name])]
    db.table("settings").delete_where("name = ?", [name])
    return "".join(values)


def _key(name: str) -> str:
    """Equal for two spellings that release 3.0 took for one."""
    letters = (
        each for each in name.translate(_KEYBOARD_SIGNS) if unicodedata.category(each) != "Cf"
    )
    folded = unicodedata.normalize(
        "NFKC", unicodedata.normalize("NFKC", "".join(letters)).casefold()
    )
    return (
        " ".join(folded.split())
        .replace("i\u0307", "i")
        .replace("ı", "i")
        .translate(_KEYBOARD_SIGNS)
    )
