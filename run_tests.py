"""Installs what the tests need and runs them. Arguments go on to pytest."""

import sys

from start import HERE, install, run

if __name__ == "__main__":
    install("dev")
    sys.exit(run("pytest", ["-n", "auto", "--maxprocesses", "4", *sys.argv[1:]], HERE))
