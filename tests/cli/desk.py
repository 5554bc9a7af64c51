"""Running the command in a temporary folder."""

import os
import re
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

COMMAND = os.environ.get("CLWIRE_COMMAND", "clwire")


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))


class Desk(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.random = np.random.default_rng(1)

    def write(self, name, content):
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def attempt(self, *words, **options):
        result = subprocess.run([COMMAND, *map(str, words)], cwd=self.folder, capture_output=True, **options)
        self.errors = result.stderr.decode()
        return result

    def output(self, *words, **options):
        result = self.attempt(*words, **options)
        self.assertEqual(result.returncode, 0, self.errors)
        return result.stdout.decode()

    def compute(self, formula, name, *words, **options):
        return self.output("run", "--formula", formula, "--input", f"x={name}", *words, **options)

    def read(self, name, *words, formula="x", **options):
        """The file's samples, as the command reads them."""
        self.compute(formula, name, "--output", "read.npy", *words, **options)
        return np.load(self.folder / "read.npy")

    def channels(self, name, *words):
        """The rows of `clwire info`, by heading."""
        heading, *lines = self.output("info", name, *words).split("\n\n")[1].splitlines()
        starts = [match.start() for match in re.finditer(r"rate \(Hz\)|\w+", heading)]
        keys = ["channel", "name", "unit", "type", "samples", "rate"]
        return [{key: line[start:].split("  ")[0] for key, start in zip(keys, starts)} for line in lines]

    def refused(self, words, *parts, **options):
        result = self.attempt(*words, **options)
        self.assertIn(result.returncode, (1, 2), self.errors)
        for part in parts:
            self.assertIn(part, self.errors)

    def unreadable(self, name, *parts, words=()):
        """Both subcommands refuse it, before they open a device and in little memory."""
        self.refused(["spectrum", name, *words], *parts, preexec_fn=cap_memory)
        self.refused(["run", "--formula", "x", "--input", f"x={name}", *words], *parts, preexec_fn=cap_memory)

    def same(self, actual, expected):
        np.testing.assert_array_equal(actual, expected, strict=True)
