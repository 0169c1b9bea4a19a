from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0002_late_byes_and_team_checkpoints'),
    ]

    operations = [
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('key', models.CharField(max_length=64, primary_key=True, serialize=False)),
                ('sender', models.CharField(db_index=True, max_length=64)),
                ('created_at', models.DateTimeField(db_index=True)),
                ('answer', models.JSONField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name='change',
            name='revision',
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='change',
            name='topics',
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name='team',
            name='member_ids',
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name='team',
            name='retired_member_id',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name='change',
            index=models.Index(fields=['tournament', 'revision'], name='changes_by_revision'),
        ),
    ]
