"""`clwire run` in blocks, and the files that it writes, against SciPy and npTDMS."""

import base64
import io
import os
import signal
import subprocess
from xml.etree import ElementTree

import numpy as np
import scipy.io.wavfile
import scipy.signal
from desk import COMMAND, Desk
from nptdms import TdmsFile
from PIL import Image
from tdms_files import Segment

FILTER = "convolve(x, [0.25, 0.5, 0.25], 'same')"
SVG = "{http://www.w3.org/2000/svg}"


class Streaming(Desk):
    def setUp(self):
        super().setUp()
        self.x = self.random.normal(size=(2, 2500)).astype("f4")
        self.filtered = scipy.signal.convolve(self.x, [[0.25, 0.5, 0.25]], "same")
        scipy.io.wavfile.write(self.folder / "a.wav", 8000, self.x.T)

    def close(self, actual, expected):
        np.testing.assert_allclose(actual, expected, atol=1e-5)
        self.assertEqual(np.shape(actual), np.shape(expected))

    def in_blocks(self, formula, *words, name="a.wav"):
        printed = self.compute(formula, name, "--block", 1024, "--plan", *words)
        self.assertIn("streamed in blocks of 1024", printed)
        return printed

    def tdms(self, name):
        return TdmsFile.read(self.folder / name)["results"].channels()

    def plot(self, name):
        root = ElementTree.parse(self.folder / name).getroot()
        return root, {text.text: text for text in root.iter(SVG + "text")}


class Everyday(Streaming):
    def test_every_format_holds_the_whole_result(self):
        words = [word for kind in ("npy", "wav", "tdms", "csv") for word in ("--output", f"y.{kind}")]
        words += ["--raw", "y.bin", "--names", "it's,=b", "--unit", "V"]
        for run in (self.in_blocks, lambda formula, *words: self.compute(formula, "a.wav", *words)):
            self.assertIn("result: F32, shape (2, 2500), in y.wav", run(FILTER, *words))
            y = np.load(self.folder / "y.npy")
            self.close(y, self.filtered)
            self.same(np.fromfile(self.folder / "y.bin", "f4"), y.ravel())
            self.same(np.loadtxt(self.folder / "y.csv", "f4", delimiter=",", skiprows=1).T, y)
            self.assertTrue((self.folder / "y.csv").read_text().startswith("it's (V),'=b (V)\n"))
            rate, sound = scipy.io.wavfile.read(self.folder / "y.wav")
            self.same(sound.T, y)
            channels = self.tdms("y.tdms")
            self.same(np.array([channel[:] for channel in channels]), y)
            self.assertEqual([channel.name for channel in channels], ["it's", "=b"])
            self.assertEqual([channels[1].properties[key] for key in ("wf_increment", "unit_string")], [1 / 8000, "V"])
            self.assertEqual(rate, 8000)
        self.same(self.read("y.tdms"), y)

    def test_what_is_printed_does_not_show_the_blocks(self):
        self.assertIn(self.compute("x", "a.wav"), self.compute("x", "a.wav", "--block", 64, "--plan"))

    def test_a_last_statement_may_have_several_results(self):
        self.assertIn("result.Pxx: F32, shape (2, 129)", self.compute("welch(x, rate)", "a.wav", "--csv", "p.csv"))
        self.assertTrue((self.folder / "p.csv").read_text().startswith("result.f,result.Pxx[0],result.Pxx[1]\n"))
        table = np.loadtxt(self.folder / "p.csv", delimiter=",", skiprows=1).T
        self.close(table, np.vstack(scipy.signal.welch(self.x, 8000)))
        self.in_blocks("x[0, ::2], x[1]", "--output", "y.tdms")
        self.assertEqual(
            [(each.name, len(each)) for each in self.tdms("y.tdms")], [("result.0", 1250), ("result.1", 2500)]
        )
        self.in_blocks("x[1], x[0]", "--output", "y.npy")
        self.same(np.load(self.folder / "y.npy"), self.x[::-1])
        self.refused(["run", "--input", "x=a.wav", "--output", "y.npy", "--formula", "welch(x)"], "name one: f, Pxx")

    def test_results_have_their_own_rates(self):
        formula = "half = x[0, ::2]; late = x[0, 1250:]; slow = x[0, ::4800]"
        self.in_blocks(formula, "--output", "half,late,slow=y.tdms", "--output", "half=y.npy")
        self.assertEqual([each.properties["wf_increment"] for each in self.tdms("y.tdms")], [1 / 4000, 1 / 8000, 0.6])
        self.same(np.load(self.folder / "y.npy"), self.x[0, ::2])
        self.compute("x[:, ::2]", "a.wav", "--output", "y.wav")
        self.assertEqual(scipy.io.wavfile.read(self.folder / "y.wav")[0], 4000)
        words = ["run", "--input", "x=a.wav", "--output", "y.wav", "--formula"]
        self.refused([*words, "x[:, ::3]"], "2666.666667 Hz", "--output-rate")
        self.output(*words, "x[:, :100]")
        self.assertEqual(scipy.io.wavfile.read(self.folder / "y.wav")[0], 8000)
        self.refused([*words, "abs(rfft(x))"], "is not known", "--output-rate")
        self.output(*words, "abs(rfft(x))", "--output-rate", "1k")
        self.assertEqual(scipy.io.wavfile.read(self.folder / "y.wav")[0], 1000)

    def test_what_blocks_would_change_is_computed_whole(self):
        x = self.x
        centred = x - x.mean()
        cases = {"mean(x)": x.mean(), "x - mean(x)": centred, "x - per_block(mean(x))": centred}
        for formula, expected in (cases | {"state n = 0; n += 1; x * n": x}).items():
            with self.subTest(formula=formula):
                printed = self.compute(formula, "a.wav", "--block", 1024, "--plan", "--output", "y.npy")
                self.assertIn("read whole, because", printed)
                self.close(np.load(self.folder / "y.npy"), expected)

    def test_a_list_has_the_order_of_the_whole_signal(self):
        self.in_blocks("x[0][x[0] > 2]", "--output", "y.npy")
        self.same(np.load(self.folder / "y.npy"), self.x[0][self.x[0] > 2])
        printed = self.compute("find_peaks(x, height=2)[0]", "a.wav", "--block", 1024, "--plan", "--output", "y.npy")
        self.assertIn("a list is ordered by channel", printed)
        peaks = [scipy.signal.find_peaks(channel, height=2)[0] for channel in self.x]
        self.same(np.load(self.folder / "y.npy"), np.concatenate(peaks))

    def test_two_long_inputs_and_a_short_one(self):
        np.save(self.folder / "gain.npy", np.float32([[2], [3]]))
        words = ["--input", "y=a.wav", "--select", "y=1", "--input", "gain=gain.npy"]
        self.in_blocks(
            "def f(a):\n    return a * gain\nz = f(x)\nz - y", *words, "--output", "a.npy", "--output", "z=z.npy"
        )
        self.close(np.load(self.folder / "z.npy"), self.x * [[2], [3]])
        self.close(np.load(self.folder / "a.npy"), self.x * [[2], [3]] - self.x[1])

    def test_standard_input(self):
        x = self.random.normal(size=(2, 100_000)).astype("f4")
        raw, words = x.T.tobytes(), ["--type", "f32", "--channels", 2]
        self.same(self.read("-", *words, "--block", 1024, input=raw), x)
        self.same(self.read("-", *words, "--offset", 8, formula="x[:, ::-1]", input=b"12345678" + raw), x[:, ::-1])
        self.refused(["run", "--formula", "x", "--input", "x=-", *words], "cut off", input=raw[:-1])
        spectrum = ["--frame", 64, "--csv", "-", *words]
        tables = [self.output("spectrum", name, *spectrum, input=raw) for name in ("-", self.write("a.bin", raw))]
        self.close(*(np.loadtxt(table.splitlines()[1:], delimiter=",") for table in tables))
        self.refused(["spectrum", "-"], "Give --type", input=raw)
        with (self.folder / "a.bin").open() as file:
            self.refused(["spectrum", "-", *words, "--csv", "a.bin"], "would overwrite", stdin=file)

    def test_a_density_is_at_the_rate_of_the_file(self):
        expected = scipy.signal.welch(self.x, 8000, nperseg=64, noverlap=0, detrend=False)[1]
        density = self.read("a.wav", formula="spectrum(x, 64, scale=density,  # per Hz)\n)[:, 0]")
        np.testing.assert_allclose(density, expected, rtol=1e-5)
        given = self.read("a.wav", formula="spectrum(x, 64, scale=density, sample_rate=1)[:, 0]")
        np.testing.assert_allclose(given, 8000 * expected, rtol=1e-5)
        for formula in ("spectrum(x[:, ::2], 64, scale=density)", "x = x[:, ::2]; spectrum(x, 64, scale=density_db)"):
            self.refused(["run", "--formula", formula, "--input", "x=a.wav"], "Add sample_rate=rate")

    def test_lines(self):
        self.x[0, 2000] = 20
        scipy.io.wavfile.write(self.folder / "a.wav", 8000, self.x.T)
        self.in_blocks("x", "--output", "y.svg", "--names", "<a>,b")
        root, texts = self.plot("y.svg")
        self.assertLessEqual({"Time (ms)", "<a>", "b", "a.wav"}, set(texts))
        points = np.loadtxt(root.findall(SVG + "polyline")[-1].get("points").split(), delimiter=",")
        top = points[points[:, 1].argmin()]
        np.testing.assert_allclose(top, [float(texts["250"].get("x")), float(texts["20"].get("y")) - 4.5], atol=0.2)
        self.refused(["run", "--formula", "x * 1j", "--input", "x=a.wav", "--output", "y.svg"], "abs()")

    def test_a_spectrogram(self):
        tones = np.sin(2 * np.pi * np.repeat([1000, 3000], 1280) / 8000 * np.arange(2560)).astype("f4")
        scipy.io.wavfile.write(self.folder / "a.wav", 8000, tones)
        formula = "f = rfftfreq(64, 1 / rate); spectrum(x, 64, 64, 1)"
        self.in_blocks(formula, "--output", "y.svg")
        self.compute(formula, "a.wav", "--output", "f.svg", "--axis", "f")
        for name, label in (("y.svg", "Index"), ("f.svg", "3000")):
            root, texts = self.plot(name)
            self.assertLessEqual({"Time (ms)", label}, set(texts))
            png = root.find(SVG + "image").get("{http://www.w3.org/1999/xlink}href").split(",")[1]
            brightness = np.array(Image.open(io.BytesIO(base64.b64decode(png, validate=True))).convert("L"))
            self.same(brightness[::-1].argmax(axis=0), np.repeat([8, 24], 20))

    def test_a_name_that_promises_another_format_is_refused(self):
        words = ["run", "--formula", "x", "--input", "x=a.wav"]
        self.refused([*words, "--raw", "y.npy"], "--output writes one")
        self.refused([*words, "--output", "y.mat"], ".npy, .wav, .tdms, .csv or .svg")

    def test_an_interrupt_leaves_no_file_behind(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            words = [COMMAND, "run", "--formula", "x", "--input", "x=-", "--type", "f32", "--output", "y.npy"]
            with subprocess.Popen(
                words, cwd=self.folder, stdin=subprocess.PIPE, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)
            ) as process:
                # The pipe takes this only once blocks are being written.
                process.stdin.write(bytes(24 << 20))
                process.stdin.flush()
                self.assertGreater(next(self.folder.glob(".*.part")).stat().st_size, 0)
                process.send_signal(number)
                self.assertEqual(process.wait(), -number)
            self.assertEqual([path.name for path in self.folder.iterdir()], ["a.wav"])


class Full(Streaming):
    def test_filters_and_a_change_of_rate(self):
        formula = "resample_poly(sosfilt(butter(4, 900, fs=rate, output='sos'), x), 160, 147)"
        self.in_blocks(formula, "--rate", 44100, "--output", "y.wav")
        rate, y = scipy.io.wavfile.read(self.folder / "y.wav")
        low = scipy.signal.sosfilt(scipy.signal.butter(4, 900, fs=44100, output="sos"), self.x)
        self.close(y.T, scipy.signal.resample_poly(low, 160, 147, axis=-1))
        self.assertEqual(rate, 48000)
        for formula, expected in (("resample_poly(x, 320, 441)", 32000), ("resample_poly(x[:, ::4], 160, 147)", 12000)):
            self.compute(formula, "a.wav", "--rate", 44100, "--output", "y.tdms")
            self.assertAlmostEqual(self.tdms("y.tdms")[0].properties["wf_increment"] * expected, 1, 14)

    def test_every_type_is_written(self):
        for dtype in ("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8", "c8", "c16"):
            x = (self.random.uniform(0, 99, (2, 2500)) * (1 + 2j if dtype[0] == "c" else 1)).astype(dtype)
            np.save(self.folder / "x.npy", x)
            self.in_blocks("x", "--output", "y.tdms", name="x.npy")
            self.same(np.array([channel[:] for channel in self.tdms("y.tdms")]), x)
            if dtype[0] in "fc" or dtype in ("i2", "i4"):
                self.in_blocks("x", "--rate", 100, "--output", "y.wav", name="x.npy")
                self.same(scipy.io.wavfile.read(self.folder / "y.wav")[1].copy().view(dtype).T, x)

    def peak_memory(self, name, *words):
        command = [COMMAND, "run", "--formula", FILTER, "--input", f"x={name}", *words]
        # A child's peak starts at its parent's size, so the command is the child of a shell.
        process = subprocess.Popen(
            ["sh", "-c", '"$@"; exit', "sh", *command], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = status
        self.assertEqual(status, 0)
        return usage.ru_maxrss << 10

    def test_ten_times_the_file_takes_the_same_memory(self):
        x = self.random.normal(size=(2, 100)).astype("f4")
        segment = Segment().channel("a", "f4", 100).channel("b", "f4", 100).holding(x.tobytes())
        peaks = []
        for thousands in (40, 40, 400):
            with (self.folder / "a.tdms").open("wb") as file:
                file.writelines(segment * 1000 for _ in range(thousands))
            peaks.append(self.peak_memory("a.tdms", "--output", "y.npy", "--output", "y.tdms"))
        self.assertLess(peaks[2], peaks[1] + (16 << 20))
        y = np.load(self.folder / "y.npy", mmap_mode="r").reshape(2, -1, 100)
        steady = scipy.signal.convolve(np.tile(x, 3), [[0.25, 0.5, 0.25]], "same")[:, None, 100:200]
        self.assertEqual(y.shape[1], 400_000)
        self.assertLess(np.abs(y[:, 1:-1] - steady).max(), 1e-5)
