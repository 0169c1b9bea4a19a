"""Renaming a model leaves its permissions under the old name, and a backup could not be restored with them."""

from typing import Any

from django.db import migrations


def move_permissions(apps: Any, schema_editor: Any) -> None:
    permissions = apps.get_model("auth", "Permission").objects
    for old in permissions.filter(content_type__app_label="tournaments", codename__endswith="_place"):
        verb = old.codename.removesuffix("_place")
        new, _ = permissions.get_or_create(
            content_type=old.content_type,
            codename=f"{verb}_roundslot",
            defaults={"name": f"Can {verb} round slot"},
        )
        new.user_set.add(*old.user_set.all())
        new.group_set.add(*old.group_set.all())
        old.delete()


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("tournaments", "0006_stages_come_from_the_registry"),
    ]

    operations = [migrations.RunPython(move_permissions, migrations.RunPython.noop)]
