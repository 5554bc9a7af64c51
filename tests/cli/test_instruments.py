"""Files that instruments and LabVIEW wrote, in the folder CLWIRE_INSTRUMENT_FILES, against their usual readers."""

import os
from pathlib import Path

import lvm_read
import numpy as np
from desk import Desk
from nptdms import TdmsFile


def columns_of_numbers(path):
    """From the first line on that starts with a number, and without the times or indices in the first column."""
    lines = [line.rstrip(",") for line in path.read_text().splitlines()]
    first = next(i for i, line in enumerate(lines) if line[:1] in set("-0123456789"))
    return np.loadtxt(lines[first:], delimiter=",", ndmin=2).T[1:]


class Instruments(Desk):
    def files(self, extension):
        if not os.environ.get("CLWIRE_INSTRUMENT_FILES"):
            self.skipTest("CLWIRE_INSTRUMENT_FILES names no folder")
        found = sorted(Path(os.environ["CLWIRE_INSTRUMENT_FILES"]).resolve().rglob("*" + extension))
        self.assertTrue(found)
        return found

    def test_tdms(self):
        for path in self.files(".tdms"):
            for group in TdmsFile.read(path).groups():
                for channel in group.channels():
                    self.same(self.read(path, "--select", f"{group.name}/{channel.name}"), channel[:])

    def test_lvm(self):
        for path in self.files(".lvm"):
            segment = lvm_read.read(str(path), False, False)[0]
            columns = zip(segment["Channel names"], segment["data"].T)
            expected = [values for name, values in columns if name != "X_Value" and not np.isnan(values).all()]
            self.same(self.read(path), np.array(expected))

    def test_csv(self):
        for path in self.files(".csv"):
            self.same(self.read(path), columns_of_numbers(path).squeeze())
            self.assertNotEqual(self.channels(path)[0]["rate"], "")

    def test_npy(self):
        for path in self.files(".npy"):
            self.same(self.read(path), np.load(path))
