"""Lists, whose lengths depend on the data: on whole signals, and across the edges of a stream's blocks."""

import warnings

import numpy as np
from both_schedules import CONTEXTS, BothSchedules, noise
from scipy import signal
from streaming import StreamCase, cut, open_stream, random_cuts, whole

import clwire

random = np.random.default_rng(2020)


def pulses(*shape):
    """Smooth, with plateaus, and with no two tops alike."""
    x = signal.lfilter(np.hanning(9), 1, random.normal(size=shape))
    return np.take_along_axis(x, np.cumsum(random.random(shape) < 0.8, -1).clip(0, shape[-1] - 1), -1).astype("f4")


def crossings_of(x, level, hysteresis, sign):
    found, is_armed = [], False
    distances = sign * (x.astype("f8") - level)
    for i, distance in enumerate(distances):
        if is_armed and distance >= 0:
            found.append(i - distance / (distance - distances[i - 1]))
        is_armed = distance < -hysteresis or (is_armed and distance < 0)
    return found


class Peaks(BothSchedules):
    def check_peaks(self, x, **conditions):
        rows = x.reshape(-1, x.shape[-1])
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of prominences that are 0
            each = [signal.find_peaks(row, **conditions) for row in rows]
        for schedule, context in CONTEXTS.items():
            with self.subTest(schedule=schedule, shape=x.shape, dtype=x.dtype, conditions=conditions):
                peaks, properties = clwire.find_peaks(x, **conditions, device=context)
                np.testing.assert_array_equal(peaks, np.concatenate([found for found, _ in each]))
                channel = properties.pop("channel")
                channel = np.ravel_multi_index(channel, x.shape[:-1]) if x.ndim > 2 else channel
                np.testing.assert_array_equal(channel, np.repeat(range(len(rows)), [len(found) for found, _ in each]))
                self.assertEqual(set(properties), set(each[0][1]))
                for name, values in properties.items():
                    np.testing.assert_allclose(
                        values, np.concatenate([own[name] for _, own in each]), 2e-7, err_msg=name
                    )


class Everyday(Peaks):
    def test_masks(self):
        x = noise(random, "f4", 3, 7000)
        self.check(
            "A = x[x > 1]; B = np.where(x > 1)[1]; C = len(A); D = sum(A > 2) + diff(B)[0]; E = x[:, x[0] > 9]", x=x
        )

    def test_one_formula_takes_lists_of_any_length(self):
        formula, x = (
            clwire.Formula("y = x[x < n]; total = sum(y); twice = 2 * y", results=["total", "twice"]),
            np.arange(20000),
        )
        for n in (3, 0, 20000, 500, 1, 20000):
            total, twice = formula(x=x, n=n)
            self.assertEqual((total, twice.tolist()), (n * (n - 1) // 2, list(range(0, 2 * n, 2))))

    def test_peaks(self):
        self.check_peaks(pulses(2, 900), height=0.5, distance=12, prominence=1, width=(None, 9), plateau_size=1)

    def test_crossings_and_records(self):
        x = pulses(500)
        at = clwire.crossings(x, 0.5, hysteresis=1)
        np.testing.assert_allclose(at, crossings_of(x, 0.5, 1, 1), 0, 1e-6)
        padded = np.pad(x, 100)
        np.testing.assert_array_equal(
            clwire.records(x, at, 90, 30), [padded[i + 70 : i + 160] for i in np.ceil(at).astype(int)]
        )

    def test_mistakes(self):
        x = np.arange(12.0).reshape(3, 4)
        for text, message in [
            ("max(x[x > 99])", "column 1: max: the list is empty"),
            ("x[x > 9][2]", "too short for this index"),
            ("x[x > 9] + x[x > 8]", "the lengths 2 and 3 clash"),
            ("x[x[0] > 1]", r"the mask has shape \[4\]"),
            ("flatnonzero(take(x, int32(x) + 1) > 99)", "index 12 is outside"),
            ("bincount(int32(x[0]) - 1)", "has the value -1"),
            ("find_peaks(x, distance=0).peaks", "distance is 0; use 1 or more"),
            ("find_peaks(x, height=[1, 2, 3]).peaks", "clash"),
            ("find_peaks(x)[1].widths", r"no result `widths` \(the results: channel\)"),
            ("find_peaks(x, height=1)", "has several results, so name one: peaks, properties"),
            ("signal.find_peaks(x)", "without its prefix"),
            ("crossings(x, 0, hysteresis=-1)", "hysteresis must be 0 or more"),
            ("records(x, x[0] > 1, 2)", "flatnonzero"),
        ]:
            self.check_refused(text, message, x=x)


class Full(Peaks):
    def test_masks_of_every_density_and_shape(self):
        for shape in [(1,), (8191,), (5, 8193), (300, 31), (17_000_001,)]:
            for share in (0, 0.001, 0.5, 1):
                self.check("A = flatnonzero(m)", m=random.random(shape) < share)
        self.check("A = flatnonzero(m); B = m[m]", m=np.zeros((0, 3), bool))

    def test_masks_among_other_indices(self):
        x = noise(random, "i2", 4, 5, 6)
        text = """m = x[..., 0] > 0
A = x[m]; B = x[:, x[0] > 0]; C = x[..., x[0, 0] > 0, None]; D = x[1, :, x[0, 0] > 0]; E = x[m, 2]
F = x[nonzero(m)]; G = x[[True, False, False, True], ::2]; H = x[m][x[m] > 9]; I = x[m][:, ::-1].T; J = x[m][[0, -1]]"""
        self.check(text, x=x)

    def test_work_on_lists(self):
        text = """y = x[x > level]
A = sum(y); B = cumsum(y); C = sort(y); D = concatenate((y, [1], y)); E = y[::-1]; F = arange(len(y)) * y; G = diff(y)
H = mean(y); I = median(y); J = std(y); K = y[:, None] * x[:3]; L = zeros(len(y) + 1); M = searchsorted(C, x)
N = bincount(y.astype(int32), minlength=2); O = y[y < 1.5]; P = y[:2]; Q = 1 if len(y) > 0 else 2; R = any(y > 0)"""
        x = noise(random, "f8", 400)
        for level in (0.0, np.sort(x)[-2], 99.0):
            self.check(text, 1e-13, x=x, level=float(level))
        text = """y = x[x > 0]; p = flatnonzero(x > 0)
A = np.fft.rfft(y); B = convolve(y, [1, 2]); C = y[-1]; D = argmax(y); E = polyfit(p, y, 1); F = medfilt(y, 3)
G = lfilter([1], [1, -0.5], y); H = resample_poly(y, 2, 3); I = interp(arange(400), p, y); J = gradient(y); K = y @ y"""
        self.check(text, 1e-11, x=x)

    def test_every_condition_of_peaks(self):
        x = pulses(3, 5000)
        for conditions in [
            {},
            {"height": (None, 1.0), "threshold": (0.01, 0.2)},
            {"height": np.linspace(-2, 3, 5000), "plateau_size": (2, 3)},
            {"distance": 1},
            {"distance": 40.5, "prominence": (1.0, 4.0)},
            {"prominence": 0, "wlen": 20.5},
            {"width": 3, "rel_height": 1.0},
            {"width": (None, None), "rel_height": 0.0, "wlen": 2},
        ]:
            self.check_peaks(x, **conditions)
        self.check_peaks(noise(random, "i2", 2, 3, 400) // 9, plateau_size=1, width=0)
        self.check_peaks(2**30 + noise(random, "i4", 400), prominence=9)
        for length in (1, 2, 3):
            self.check_peaks(noise(random, "f8", 30, length), prominence=0, distance=2)

    def test_peaks_of_odd_values_and_far_bases(self):
        x = pulses(3000)
        x[random.integers(3000, size=30)], x[100], x[2000] = np.nan, np.inf, -np.inf
        self.check_peaks(x, prominence=0.5)
        n = np.arange(70000)
        self.check_peaks(n / 1000 + np.sin(n), prominence=0, width=0, distance=7)
        self.check_peaks(np.r_[0, np.ones(60000), 0, 2, 2].astype("u1"), plateau_size=1, width=1)

    def test_conditions_for_each_channel(self):
        x, heights = pulses(3, 900), np.array([[0.0], [1], [2]])
        peaks, properties = clwire.find_peaks(x, height=heights)
        for channel in range(3):
            np.testing.assert_array_equal(
                peaks[properties["channel"] == channel], signal.find_peaks(x[channel], heights[channel, 0])[0]
            )

    def test_crossings_of_every_slope(self):
        x = pulses(3, 3000)
        for context in CONTEXTS.values():
            for slope, signs in {"rising": [1], "falling": [-1], "both": [1, -1]}.items():
                for hysteresis in (0, 1.5):
                    channels, at = clwire.crossings(x, 0.25, hysteresis, slope, device=context)
                    for channel, row in enumerate(x):
                        wanted = sorted(t for sign in signs for t in crossings_of(row, 0.25, hysteresis, sign))
                        np.testing.assert_allclose(at[channels == channel], wanted, 0, 1e-6)

    def test_positions_keep_their_fractions_far_out(self):
        x = np.zeros(20_000_002, "i2")
        x[-1] = 4
        self.assertEqual(clwire.evaluate("crossings(x, 1) / rate", x=x, rate=2).tolist(), [10_000_000.125])


class Streams(StreamCase):
    def check_events(self, text, names, x, longest, axis=-1, signals=2):
        """Lists grow their room as they need, which may compile."""
        expected = whole(self.context, text, {"x": x}, names)
        self.assertTrue(all(each.size for each in expected), text)
        stream = open_stream(self.context, text, x, longest, axis=axis, names=names)
        for _ in range(signals):
            cuts = random_cuts(random, x.shape[axis], longest)
            for name, parts, wanted in zip(names, self.run_signal(stream, x, cuts, axis, True), expected, strict=True):
                along = max(range(wanted.ndim), key=lambda i: len({part.shape[i] for part in parts}))
                self.assert_close(np.concatenate(parts, along), wanted, f"{name} of {text}\nin blocks of {cuts}", 1e-6)


class EverydayStreams(Streams):
    def test_triggered_records(self):
        self.check_events(
            "t = crossings(x, 1, 0.5); r = records(x, t, 40, 25); y = t + max(r, -1)", ["t", "r", "y"], pulses(600), 16
        )

    def test_peaks(self):
        self.check_events(
            "p, q = find_peaks(x, distance=20, prominence=1, wlen=31); h = x[p]",
            ["p", "q.left_bases", "h"],
            pulses(600),
            16,
        )

    def test_a_list_past_its_room_is_an_error_and_the_block_can_come_again(self):
        stream = clwire.Stream("flatnonzero(x)", "u1", [100], list_room=10)
        stream.push(np.eye(100, dtype="u1")[7])
        with self.assertRaisesRegex(clwire.Error, "line 1, column 1: flatnonzero: .*list of 100.*set list_room higher"):
            stream.push(np.ones(100, "u1"))
        stream.set(list_room=100)
        stream.push(np.ones(100, "u1"))
        self.assertEqual([stream.pop().tolist() for _ in range(2)], [[7], list(range(100, 200))])

    def test_what_a_stream_cannot_do_is_refused_first(self):
        x = np.zeros((2, 50), "f4")
        for text, message in [
            ("find_peaks(x, prominence=1).peaks", "need wlen"),
            ("diff(find_peaks(x).peaks)", "several channels mixed"),
            ("x[x > 0]", "per_block"),
            ("x[0][flatnonzero(x[0])[:-1]]", "take the samples first"),
            ("find_peaks(x[0], height=std(x)).peaks", "std: .*per_block"),
            ("sort(x[0][x[0] > 0])", "per_block"),
        ]:
            self.check_refused(text, x, 16, message)


class FullStreams(Streams):
    def test_every_condition_of_peaks(self):
        x = pulses(1500)
        for conditions, name in [
            ("plateau_size=(2, 4)", "left_edges"),
            ("height=convolve(x, ones(9) / 8, 'same')", "peak_heights"),
            ("threshold=0.05, distance=3", "left_thresholds"),
            ("distance=150", "channel"),
            ("height=-1, distance=25, width=2, wlen=60", "right_ips"),
        ]:
            for longest in (1, 7, 400):
                self.check_events(f"p, q = find_peaks(x, {conditions})", ["p", f"q.{name}"], x, longest)

    def test_peaks_that_wait_long(self):
        n = np.arange(6000)
        stairs = np.r_[(n * np.sin(n / 3)), np.full(3000, 9000), -n[:50]].astype("f4")
        self.check_events("p = find_peaks(x, distance=30).peaks; r = records(x, p, 9, 4)", ["p", "r"], stairs, 100)

    def test_work_on_lists(self):
        x = pulses(2000)
        for text in [
            "y = x[x > 1]",
            "y = cumsum(diff(flatnonzero(x > 1)))",
            "p = find_peaks(x).peaks; y = p + (x[p - 1] - x[p + 1]) / (x[p - 1] - 2 * x[p] + x[p + 1] - 1)",
            "p = find_peaks(x[:-9]).peaks[3:]; y = x[p[:, None] + arange(-2, 5)]",
            "p = find_peaks(x).peaks; y = records(x, p[max(records(x, p, 50), -1) < 3], 5, 300)",
            "up = crossings(x, 1, 1); y = up[1:] - up[:-1]",
            "z = concatenate(([-9], x, [-9])); y = crossings(z, 1, slope='falling') - crossings(z, 1)",
            "y = records(x, 4 * crossings(fir(x, ones(8), 4), 0), 20, -3)",
            "y = mean(frames(x[x > 0], 5), -1)",
            "y = find_peaks(x[x > 0]).peaks",
            "s = abs(rfft(frames(x, 32))); y = s[nonzero(s > 20)] + nonzero(s > 20)[0]",
            "p, q = find_peaks(abs(rfft(frames(x, 32))), prominence=5); y = 100 * q.channel + p",
        ]:
            for longest in (5, 300):
                self.check_events(text, ["y"], x, longest)

    def test_channels_come_in_order_of_time(self):
        x = pulses(3, 900)
        for text in [
            "p, q = find_peaks(x, distance=15); c = q.channel; r = x[c, p]",
            "c, p = crossings(x, 0, 1); r = records(x, (c, p), 30, 9)",
        ]:
            expected = whole(self.context, text, {"x": x}, ["c", "p", "r"])
            stream = open_stream(self.context, text, x, 50, names=["c", "p", "r"])
            runs = [
                [np.concatenate(parts) for parts in self.run_signal(stream, x, random_cuts(random, 900, 50), -1, True)]
                for _ in range(2)
            ]
            for first, second, wanted in zip(*runs, expected, strict=True):
                np.testing.assert_array_equal(first, second)
                np.testing.assert_array_equal(first[np.argsort(runs[0][0], kind="stable")], wanted)

    def test_a_block_without_events_spoils_no_state(self):
        text = "h = x[x > 0]; n = len(h); total = sum(h); state level = 0.0; level += mean(h) + median(h) + max(h)"
        blocks = cut(np.array([1, 3, 0, 0, 0, 2], "f4"), [2, 2, 2])
        results = list(clwire.stream(text, blocks, results=["n", "total", "level"]))
        self.assertEqual(results, [(2, 4, 7), (0, 0, 7), (1, 2, 13)])

    def test_the_flush_counts_the_last_events(self):
        text = "state n = 0; n += len(find_peaks(x, distance=9).peaks)"
        self.assertEqual(list(clwire.stream(text, [np.array([0.0, 1, 0]), np.array([2.0, 0])])), [0, 0, 1])

    def test_with_list_room_no_block_compiles(self):
        x = pulses(4000)
        text = "p = find_peaks(x, height=1, distance=9).peaks; y = records(x, p, 30, 5)"
        stream = clwire.Stream(text, "f4", [500], results=["y"], device=self.context, list_room=300)
        (parts,) = self.run_signal(stream, x, random_cuts(random, 4000, 500))
        np.testing.assert_array_equal(np.concatenate(parts), whole(self.context, text, {"x": x})[0])

    def test_positions_that_a_stream_cannot_serve_are_errors(self):
        x = np.eye(1, 20000, 19000, "f4")[0]
        for shift, message in [
            (-9000, "position 10000 lies too far before its event"),
            (5000, "index 24000 is outside the signal"),
        ]:
            with self.assertRaisesRegex(clwire.Error, message):
                list(clwire.stream(f"x[flatnonzero(x) + {shift}]", cut(x, [1000] * 20)))
