"""examples/archive.py, with its two workers on this machine."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np


class Cluster(unittest.TestCase):
    def test_each_recording_gets_its_own_findings(self):
        with tempfile.TemporaryDirectory() as folder:
            for take in range(1, 7):
                phases = 2 * np.pi * np.array([[take], [2 * take]]) * 500 / 51200 * np.arange(4096)
                np.save(Path(folder, f"take {take}.npy"), np.float32(take * np.sqrt(2) * np.sin(phases)))
            printed = subprocess.check_output([sys.executable, "-B", "examples/archive.py", folder], text=True)
        expected = [f"take {n}.npy: {500 * n} Hz, RMS {n}.000; {1000 * n} Hz, RMS {n}.000" for n in range(1, 7)]
        self.assertEqual(printed.splitlines(), expected)
