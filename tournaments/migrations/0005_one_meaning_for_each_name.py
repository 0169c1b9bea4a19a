from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_bouts_name_their_members")]

    operations = [
        migrations.RenameModel("Place", "RoundSlot"),
        migrations.RenameField("Tournament", "settings", "document_header"),
        migrations.RenameField("Fight", "note", "reason"),
        migrations.RenameField("Report", "verdict", "fight_result"),
        migrations.AlterField(
            "RoundSlot",
            "round",
            models.ForeignKey("tournaments.Round", models.CASCADE, "slots", db_index=False),
        ),
        migrations.AlterField(
            "RoundSlot",
            "fight",
            models.ForeignKey("tournaments.Fight", models.CASCADE, "slots", null=True),
        ),
    ]
