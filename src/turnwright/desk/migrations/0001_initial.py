import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import turnwright.desk.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("store", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Draft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.TextField()),
                ("name", models.TextField()),
                ("data", models.BinaryField()),
                ("note", models.TextField(default="")),
                ("previous", models.BinaryField(null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "stored",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="store.storedgame",
                    ),
                ),
                ("format", models.TextField(default="xenforo")),
                ("limit", models.PositiveIntegerField(null=True)),
                ("public_token", models.TextField(null=True, unique=True)),
                (
                    "clock",
                    models.TextField(
                        choices=[
                            ("", "No deadline"),
                            ("interval", "A fixed time after each update"),
                            ("day", "At midnight UTC"),
                            ("quorum", "A fixed time after half have ordered"),
                            ("game", "As this game's own rules say"),
                        ],
                        default="",
                    ),
                ),
                ("hours", models.FloatField(default=48)),
                (
                    "publishing",
                    models.TextField(
                        choices=[
                            ("", "I publish each turn myself"),
                            ("answered", "Publish, unless any question is unanswered"),
                            ("defaults", "Publish, taking the defaults of questions that have one"),
                        ],
                        default="",
                    ),
                ),
                ("timed_from", models.TextField(default="")),
                ("due_at", models.DateTimeField(null=True)),
                ("paused_at", models.DateTimeField(null=True)),
                ("extended", models.BooleanField(default=False)),
                ("outcome", models.TextField(default="")),
                ("webhook", models.TextField(default="")),
                ("announced", models.TextField(default="")),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("picture", models.BinaryField(null=True)),
                ("not_before", models.DateTimeField()),
                ("trouble", models.TextField(default="")),
                (
                    "table",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="desk.table"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlayerLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("nation", models.TextField()),
                ("token", models.TextField(default=turnwright.desk.models.new_token, unique=True)),
                (
                    "table",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="desk.table"),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "nation"), name="one_link")
                ],
            },
        ),
    ]
