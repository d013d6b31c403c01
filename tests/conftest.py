import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from hypothesis import settings
from support.databases import fresh_store

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("quick")


class CommandLine:
    """Runs `turnwright` in a process of its own, on a data folder of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.env = os.environ | fresh_store(folder)

    def start(self, *arguments, program=("-m", "turnwright")):
        return subprocess.Popen(
            [sys.executable, *program, *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            encoding="utf-8",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def __call__(self, *arguments, input=""):
        process = self.start(*arguments)
        out, err = process.communicate(input)
        assert (process.returncode, err) == (0, "")
        return out

    @contextmanager
    def serving(self, *options):
        """Runs the desk on a free port of loopback, and gives its address."""
        with self.start("serve", "--port", 0, "--no-browser", *options) as server:
            try:
                yield re.search(r"http\S+", server.stdout.readline())[0]
            finally:
                server.kill()

    def refusal(self, *arguments, input=""):
        process = self.start(*arguments)
        out, err = process.communicate(input)
        assert (process.returncode, out, err.count("\n")) == (1, "", 1), err
        return err


@pytest.fixture
def cli(tmp_path):
    return CommandLine(tmp_path)
