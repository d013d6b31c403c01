"""Runs Turnwright from this folder, first installing it into a private environment.

python start.py demo
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
ENVIRONMENT = HERE / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str = "") -> None:
    """Does nothing if this very list of requirements has been installed in this place."""
    requirements = [(HERE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    digest = hashlib.sha256(b"".join([*requirements, bytes(HERE)])).hexdigest()
    stamp = ENVIRONMENT / f"installed{extra}.txt"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing Turnwright into .venv; this happens once.", file=sys.stderr)
    try:
        if not stamp.with_name("pyvenv.cfg").exists() or not PYTHON.exists():
            venv.create(ENVIRONMENT, with_pip=True, clear=True)
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        target = f".[{extra}]" if extra else "."
        subprocess.run(
            [*pip, "-c", "constraints.txt", "-e", target], cwd=HERE, stdout=sys.stderr, check=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not install Turnwright: {error}")
    stamp.write_text(digest)


def run(module: str, arguments: list[str], folder: Path | None = None) -> int:
    try:
        return subprocess.call([str(PYTHON), "-m", module, *arguments], cwd=folder)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Turnwright needs Python 3.11 or newer, from python.org.")
    install()
    sys.exit(run("turnwright", sys.argv[1:]))
