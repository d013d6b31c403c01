"""What differs between SQLite and PostgreSQL."""

import os
import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.db import connection

from turnwright.engine.errors import TurnwrightError

_SECONDS_TO_WAIT_FOR_A_WRITER = 60
_MIGRATION_LOCK = int.from_bytes(b"turnwrit")


class Sqlite:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def settings(self) -> dict[str, Any]:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": self._folder / "turnwright.sqlite3",
            # A writer takes the lock before it reads, so that two cannot build on the same turn.
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": _SECONDS_TO_WAIT_FOR_A_WRITER},
        }

    @contextmanager
    def alone(self) -> Iterator[None]:
        from filelock import FileLock

        with FileLock(self._folder / "migrating.lock"):
            yield

    def back_up(self, folder: Path) -> None:
        with closing(sqlite3.connect(folder / f"{_stamp()}.sqlite3")) as copy:
            connection.connection.backup(copy)


class Postgres:
    def __init__(self, url: str) -> None:
        try:
            import psycopg
        except ImportError:
            raise TurnwrightError(
                'PostgreSQL needs its extra: pip install ".[postgres]".'
            ) from None
        try:
            self._parts = psycopg.conninfo.conninfo_to_dict(url)
        except psycopg.Error:
            raise TurnwrightError(
                "TURNWRIGHT_DATABASE_URL is not a postgresql:// address."
            ) from None
        if "dbname" not in self._parts:
            raise TurnwrightError("TURNWRIGHT_DATABASE_URL must end in a database's name.")

    def settings(self) -> dict[str, Any]:
        options = dict(self._parts)
        return {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": options.pop("dbname"),
            "OPTIONS": options,
            "CONN_MAX_AGE": 300,
            "CONN_HEALTH_CHECKS": True,
        }

    @contextmanager
    def alone(self) -> Iterator[None]:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_MIGRATION_LOCK])

    def back_up(self, folder: Path) -> None:
        from psycopg.conninfo import make_conninfo

        parts = dict(self._parts)
        # Other users of the machine can see a command's arguments.
        secret = {"PGPASSWORD": str(parts.pop("password"))} if "password" in parts else {}
        command = [
            "pg_dump",
            "-Fc",
            "-f",
            str(folder / f"{_stamp()}.dump"),
            make_conninfo("", **parts),
        ]
        try:
            subprocess.run(command, env=os.environ | secret, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            raise TurnwrightError(
                "The database needs a backup before its upgrade, and pg_dump failed or is absent."
            ) from None


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"
