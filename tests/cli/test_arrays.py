"""npy and SigMF, against NumPy and the sigmf package; and the formats that are refused."""

import io
import json
import tarfile
import zipfile

import numpy as np
import scipy.io
import sigmf
from desk import Desk


def saved(array, **options):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, **options)
    return file.getvalue()


def npy_header(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": "<f8", "fortran_order": False, "shape": shape})
    return file.getvalue()


class Arrays(Desk):
    def check_npy(self, dtype, shape, order, **options):
        values = self.random.uniform(0, 100, shape) + 1j * self.random.uniform(0, 100, shape)
        values = np.array(values if "c" in dtype else np.real(values), dtype, order=order)
        with self.subTest(dtype=dtype, shape=shape, order=order):
            self.same(self.read(self.write("a.npy", saved(values, **options))), values.astype(dtype.lstrip(">")))

    def recording(self, datatype, data, captures=({"core:frequency": 433.92e6},), **fields):
        known = {"core:datatype": datatype, "core:sample_rate": 6400, "core:version": "1.2.0"}
        captures = [{"core:sample_start": 10 * i, **capture} for i, capture in enumerate(captures)]
        fields = {f"core:{key}": value for key, value in fields.items()}
        notes = [{"core:sample_start": 0, "core:label": "a"}]
        self.write("a.sigmf-data", data)
        return self.write(
            "a.sigmf-meta", json.dumps({"annotations": notes, "global": known | fields, "captures": captures})
        )

    def check_sigmf(self, datatype, channels):
        part, _, order = datatype[1:].partition("_")
        dtype = f"{'>' if order == 'be' else '<'}{part[0]}{int(part[1:]) // 8}"
        name = self.recording(datatype, self.random.uniform(0, 120, 48).astype(dtype).tobytes(), num_channels=channels)
        with self.subTest(datatype=datatype):
            expected = sigmf.fromfile(self.folder / name).read_samples().T
            np.testing.assert_allclose(self.read(name), expected, rtol=2e-7)


class Everyday(Arrays):
    def test_npy(self):
        self.check_npy("f8", (), "C")
        self.check_npy(">i2", (6,), "C", version=(2, 0))
        self.check_npy(">c8", (2, 6), "F", version=(3, 0))
        self.check_npy("f8", (2, 3, 4), "F")

    def test_npy_with_a_channel_in_each_column(self):
        values = self.random.normal(size=(100, 2))
        self.write("a.npy", saved(values))
        self.same(self.read("a.npy"), values)
        self.same(self.read("a.npy", "--layout", "interleaved", "--select", 1), values[:, 1])
        self.refused(["spectrum", "a.npy"], "100 channels of 2 samples", "--layout interleaved")
        self.assertIn("2 channels of 100", self.output("spectrum", "a.npy", "--layout", "interleaved", "--frame", 64))
        self.write("a.npy", saved(values.ravel()))
        self.same(self.read("a.npy", "--iq", "x"), values[:, 0] + 1j * values[:, 1])

    def test_npy_that_cannot_be_read(self):
        self.unreadable(self.write("a.npy", saved(np.zeros(3, "f4,i4"))), "holds records")
        self.unreadable(self.write("a.npy", saved(np.array([None]))), 'dtype "|O"')
        self.unreadable(self.write("a.npy", saved(np.zeros((3, 0)))), "holds no samples")
        self.unreadable(self.write("a.npy", b"\x93NUMPY\x02\x00\xff\xff\xff\xff{}"), "damaged")
        for shape in [(2**40,), (2**40, 2**40), (2**31, 2), (2**64,), (-1,)]:
            self.unreadable(self.write("a.npy", npy_header(shape) + bytes(64)), "a.npy is ")
        self.unreadable(self.write("a.npy", saved(np.arange(9.0))[:-20]), "--allow-cut-off")
        self.same(self.read("a.npy", "--allow-cut-off"), np.arange(6.0))

    def test_sigmf(self):
        for datatype, channels in (("cu8", 1), ("ci16_be", 2), ("rf64_le", 2)):
            self.check_sigmf(datatype, channels)

    def test_sigmf_brings_its_rate_and_centre_by_any_of_its_names(self):
        tone = np.exp(-2j * np.pi * 1200 / 6400 * np.arange(640)).astype("c8")
        self.recording("cf32_le", b"head" + tone.tobytes(), [{"core:frequency": 433.92e6, "core:header_bytes": 4}])
        with tarfile.open(self.folder / "a.sigmf", "w", format=tarfile.PAX_FORMAT) as archive:
            for name in ("a.sigmf-meta", "a.sigmf-data"):
                archive.add(self.folder / name, f"{'long' * 30}/{name}")
        for name in ("a.sigmf-meta", "a.sigmf-data", "a.sigmf"):
            self.assertRegex(self.output("spectrum", name, "--frame", 64), r"channel 0 +433918800 +-?0.00")
        self.refused(["spectrum", "a.sigmf-meta", "--csv", "a.sigmf-data"], "would overwrite")
        self.refused(["run", "--formula", "x", "--input", "x=a.sigmf-data", "--raw", "a.sigmf-meta"], "would overwrite")

    def test_sigmf_that_cannot_be_read(self):
        self.unreadable(self.recording("cf32", bytes(64)), '"cf32"')
        self.unreadable(self.recording("ci8", bytes(63)), "cut off")
        self.unreadable(self.recording("ci8", bytes(64), num_channels=1e18), "core:num_channels")
        self.unreadable(self.recording("ci8", bytes(64), sample_rate="fast"), "core:sample_rate")
        self.recording("ci8", bytes(64), [{"core:frequency": 1e6}, {"core:frequency": 2e6}])
        self.refused(["spectrum", "a.sigmf-meta"], "1000000 Hz and then to 2000000 Hz")
        self.unreadable(self.write("a.sigmf-meta", '{"global": '), "no valid JSON")
        self.unreadable(self.write("a.sigmf-meta", "[" * (30 << 20)), "too intricate")
        self.unreadable(self.write("b.sigmf-data", bytes(64)), "cannot read b.sigmf-meta")

    def test_other_formats_are_refused_by_name(self):
        values = self.random.normal(size=(1, 5000))
        scipy.io.savemat(self.folder / "five", {"x": values}, appendmat=False)
        scipy.io.savemat(self.folder / "four.mat", {"rate": 1000.0, "x": values}, format="4")
        np.savez(self.folder / "a.npz", values)
        with zipfile.ZipFile(self.folder / "a.xlsx", "w") as archive:
            archive.writestr("sheet", "1")
        names = {"five": "MATLAB", "four.mat": "MATLAB", "a.npz": "NumPy archive", "a.xlsx": "spreadsheet"}
        names[self.write("b", b"\x89HDF\r\n\x1a\n" + bytes(99))] = "HDF5"
        names[self.write("a.tdms_index", b"TDSh" + bytes(99))] = "index of a TDMS file"
        names[self.write("a.txt", "1\n2\n".encode("utf-16"))] = "UTF-16"
        for name, kind in names.items():
            self.unreadable(name, kind, "does not read")
            self.unreadable(name, kind, "does not read", words=["--type", "u8"])

    def test_a_header_is_never_taken_for_samples(self):
        files = {"NumPy": saved(np.ones(99)), "TDMS": b"TDSm" + bytes(99), "LVM": b"LabVIEW Measurement\t\n"}
        for kind, content in (files | {"text": b"volts\n1.5\n2.5\n"}).items():
            self.unreadable(self.write("a.bin", content), kind, "leave out --type", words=["--type", "u8"])
            self.refused(["spectrum", "-", "--type", "u8"], kind, input=content)
        self.same(self.read("a.bin", "--type", "u8", "--offset", 0), np.frombuffer(content, "u1"))

    def test_samples_are_never_taken_for_a_header(self):
        for first in (-1, -1025, 1025, -257):
            values = np.r_[first, 0, self.random.integers(-99, 99, 5000)].astype("i2")
            self.unreadable(self.write("a.bin", values.tobytes()), "For raw samples, give --type")
            self.assertEqual(self.channels("a.bin", "--type", "i16")[0]["samples"], "5002")


class WithoutFp64(Arrays):
    def test_doubles_are_read_in_single(self):
        tone = 2 * np.sin(2 * np.pi * np.arange(640) / 8)
        self.same(self.read(self.write("a.npy", saved(tone))), tone.astype("f4"))
        self.assertIn("no double precision", self.errors)
        printed = self.output("spectrum", "a.npy", "--frame", 64, "--rate", 6400)
        self.assertRegex(printed, r"single precision[^$]*channel 0 +800 +3.01")
        self.refused(["spectrum", "a.npy", "--precision", "double"], "has no double precision")


class Full(Arrays):
    def test_the_peak_of_a_long_spectrum_that_rises_with_ripples(self):
        bins = np.arange(500_001)
        amplitudes = (1 + bins / 5e5) * (1 + 0.01 * (bins % 2))
        amplitudes[123_456] = 10
        self.write("a.npy", saved(np.fft.irfft(amplitudes)))
        printed = self.output("spectrum", "a.npy", "--frame", "all", "--window", "rectangle", "--rate", "1M")
        found = [float(line.split()[-2]) for line in printed.split("rms)\n")[1].splitlines()]
        np.testing.assert_allclose(found, [123_456, 500_000], atol=1)

    def test_npy(self):
        for dtype in ("i1", "u1", "i2", ">u2", ">i4", "u4", "i8", ">u8", "f4", ">f4", ">f8", "c8", "c16", ">c16"):
            for shape, order in (((70001,), "C"), ((3, 70001), "C"), ((3, 70001), "F"), ((2, 1, 3, 5), "F")):
                self.check_npy(dtype, shape, order)

    def test_sigmf(self):
        parts = ["i8", "u8", *(f"{p}_{o}" for p in ("f32", "f64", "i32", "u32", "i16", "u16") for o in ("le", "be"))]
        for part in parts:
            self.check_sigmf("r" + part, 3)
            self.check_sigmf("c" + part, 1)
