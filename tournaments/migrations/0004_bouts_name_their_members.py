"""A stored bout was [a, b, calls]. It gains the ids of its two members, found by name; 0 where there is none."""

from typing import Any

from django.db import migrations


def member_id(members: list[str], name: str) -> int:
    return members.index(name) + 1 if name in members and name != "-" else 0


def add_ids(apps: Any, schema_editor: Any) -> None:
    fights = apps.get_model("tournaments", "Fight").objects
    for fight in fights.filter(bouts__isnull=False).select_related("a", "b").iterator():
        bouts = [
            [a, b, calls, member_id(fight.a.members, a), member_id(fight.b.members, b)]
            for a, b, calls in fight.bouts
        ]
        fights.filter(pk=fight.pk).update(bouts=bouts)


def drop_ids(apps: Any, schema_editor: Any) -> None:
    fights = apps.get_model("tournaments", "Fight").objects
    for fight in fights.filter(bouts__isnull=False).iterator():
        fights.filter(pk=fight.pk).update(bouts=[bout[:3] for bout in fight.bouts])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_receipts_topics_and_member_ids")]

    operations = [migrations.RunPython(add_ids, drop_ids)]
