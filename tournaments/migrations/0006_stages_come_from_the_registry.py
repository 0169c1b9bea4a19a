import tournaments.models.tournament
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0005_one_meaning_for_each_name'),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name='round',
            name='known_round',
        ),
        migrations.AlterField(
            model_name='round',
            name='stage',
            field=models.CharField(choices=tournaments.models.tournament.stage_choices, max_length=20, verbose_name='stage'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.CheckConstraint(condition=models.Q(('number__gte', 1), ('state__in', ['draft', 'open', 'closed'])), name='known_round'),
        ),
    ]
