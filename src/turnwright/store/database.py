"""Starts Django on the GM's database, and brings its tables up to date."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock
from platformdirs import user_data_path

from turnwright.engine.errors import TurnwrightError

_SECONDS_TO_WAIT_FOR_A_WRITER = 60


def home() -> Path:
    return Path(os.environ.get("TURNWRIGHT_HOME") or user_data_path("turnwright", appauthor=False))


def connect() -> None:
    """Call it before importing the models."""
    if settings.configured:
        return
    try:
        # The database holds every secret of every game.
        home().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise TurnwrightError(f"Cannot keep data in {home()}: {error.strerror}.") from None
    settings.configure(
        DATABASES={"default": _sqlite()},
        INSTALLED_APPS=["turnwright.store"],
        DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
        TIME_ZONE="UTC",
    )
    django.setup()
    try:
        _migrate()
    except DatabaseError as error:
        raise TurnwrightError(f"Cannot open the database in {home()}: {error}.") from None


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": home() / "turnwright.sqlite3",
        # A writer takes the lock before it reads, so that two cannot build on the same turn.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": _SECONDS_TO_WAIT_FOR_A_WRITER},
    }


def _migrate() -> None:
    if _is_current(MigrationExecutor(connection)):
        return
    with FileLock(home() / "migrating.lock"):
        executor = MigrationExecutor(connection)
        if _is_current(executor):
            return
        if executor.loader.applied_migrations:
            _back_up()
        executor.migrate(executor.loader.graph.leaf_nodes())


def _is_current(executor: MigrationExecutor) -> bool:
    loader = executor.loader
    applied = (key for key in loader.applied_migrations if key[0] in loader.migrated_apps)
    if any(key not in loader.graph.nodes for key in applied):
        raise TurnwrightError(f"The database in {home()} needs a newer Turnwright; upgrade it.")
    return not executor.migration_plan(loader.graph.leaf_nodes())


def _back_up() -> None:
    folder = home() / "backups"
    folder.mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S}.sqlite3")) as copy:
        connection.connection.backup(copy)
