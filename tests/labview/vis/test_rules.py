"""The rules themselves: they pass VIs that LabVIEW saved, and refuse damaged copies.

CLWIRE_SAMPLE_VIS has real VIs with no library node. CLWIRE_REAL_VIS may name a folder of real wrappers.
"""

import os
import unittest
from pathlib import Path

import rules
from damage import DAMAGES, damaged_copies
from reader import read
from wrapper import wrapper

ALL = {damage.__name__ for damage, _ in DAMAGES}
NEED_A_NODE = {"argument_unwired", "row_missing_from_the_options", "no_link_to_the_library"}
LARGEST = 100_000  # bytes; pylabview is slow


class Rules(unittest.TestCase):
    def check(self, vis, damages):
        """Each VI passes, and each of the damages is done to one and is noticed."""
        done = set()
        for vi in vis:
            self.assertEqual(rules.broken_rules(vi), {}, vi.name)
            for name, rule, copy in damaged_copies(vi, skipped=done | (ALL - damages)):
                self.assertIn(rule, rules.broken_rules(copy), f"{name} in {vi.name}")
                done.add(name)
        self.assertEqual(done, damages)

    def check_folder(self, variable, damages):
        paths = sorted(Path(os.environ[variable]).rglob("*.vi"), key=lambda path: path.stat().st_size)
        self.check((read(path) for path in paths if path.stat().st_size < LARGEST), damages)

    def test_on_one_of_ours(self):
        self.check([wrapper("fft_dbl_1d").vi], ALL - {"straight_table_on_a_branch"})

    def test_on_real_vis(self):
        self.check_folder("CLWIRE_SAMPLE_VIS", ALL - NEED_A_NODE - {"wire_that_ends_too_low"})

    @unittest.skipUnless("CLWIRE_REAL_VIS" in os.environ, "CLWIRE_REAL_VIS names no folder of real wrapper VIs")
    def test_on_real_wrappers(self):
        self.check_folder("CLWIRE_REAL_VIS", ALL)
