"""TDMS, against npTDMS."""

import logging

import numpy as np
from desk import Desk
from nptdms import ChannelObject, TdmsFile, TdmsWriter
from nptdms.log import log_manager
from tdms_files import UNKNOWN, Segment, random_file, scales

log_manager.set_level(logging.ERROR)

LINEAR = ("Linear", {"Slope": 1e-7, "Y_Intercept": 2e-4})
STRAIN = {"Poisson_Ratio": 0.3, "Gage_Resistance": 350.0, "Lead_Wire_Resistance": 1.2, "Gage_Factor": 2.1}
STRAIN |= {"Initial_Bridge_Voltage": 1e-4, "Bridge_Shunt_Calibration_Gain_Adjustment": 1.01, "Voltage_Excitation": 2.5}
WIRES = {"Lead_Wire_Resistance": 0.5, "Resistance_Configuration": 2}
RTD = {"Current_Excitation": 1e-3, "R0_Nominal_Resistance": 100.0, "A": 3.9083e-3, "B": -5.775e-7, "C": -4.183e-12}
THERMISTOR = {"Excitation_Value": 2.5, "R1_Reference_Resistance": 5e3, "Temperature_Offset": 273.15}
THERMISTOR |= {"A": 1.3e-3, "B": 2.3e-4, "C": 1e-7}


def spanning(low, high):
    return "Linear", {"Slope": (high - low) / 65536, "Y_Intercept": (high + low) / 2}


class Tdms(Desk):
    def oracle(self, name):
        return [channel for group in TdmsFile.read(self.folder / name).groups() for channel in group.channels()]

    def check_random_files(self, seeds):
        for seed in seeds:
            self.write("a.tdms", random_file(np.random.default_rng(seed)))
            expected = {channel.name: channel[:] for channel in self.oracle("a.tdms") if len(channel)}
            with self.subTest(seed=seed):
                words = ["run", "--formula", "; ".join(f"{name}_ = {name}" for name in expected)]
                for name in expected:
                    words += ["--input", f"{name}=a.tdms", "--select", f"{name}={name}"]
                    words += ["--output", f"{name}_={name}.npy"]
                self.output(*words)
                for name, values in expected.items():
                    self.same(np.load(self.folder / f"{name}.npy"), values.astype(values.dtype.newbyteorder("=")))

    def save(self, name, *segments):
        with TdmsWriter(self.folder / name) as writer:
            for segment in segments:
                writer.write_segment([ChannelObject(*channel) for channel in segment])
        return name


class Everyday(Tdms):
    def test_segments_of_every_kind(self):
        self.check_random_files(range(4))

    def test_names_units_and_rate_reach_the_spectrum(self):
        tone = 2 * np.sin(2 * np.pi * 3200 / 51200 * np.arange(640))
        volts, accelerations = ({"wf_increment": 1 / 51200, "unit_string": unit} for unit in ("V", "m/s^2"))
        parts = [[("run", "it's µ", part, volts), ("run", "g", part, accelerations)] for part in np.split(tone, 10)]
        self.save("a.tdms", *parts, [("notes", "text", ["a", "bc"])])
        first = {"channel": "0", "name": "run/it's µ", "unit": "V", "type": "F64", "samples": "640", "rate": "51200"}
        self.assertEqual(self.channels("a.tdms")[0], first)
        printed = self.output("spectrum", "a.tdms", "--frame", 64, "--csv", "a.csv")
        self.assertRegex(printed, r"run/g +3200 +3.01 dB re 1 \(m/s\^2\) rms")
        self.assertIn("no numbers in notes/text", self.errors)
        self.assertIn("run/it's µ (dB re 1 V rms)", (self.folder / "a.csv").read_text())

    def test_channels_are_chosen_by_name_group_or_number(self):
        values = self.random.normal(size=(4, 6))
        names = [("one", "a"), ("one", "b, c"), ("two", "a"), ("two", "Gear Box")]
        self.save("a.tdms", [(*name, row) for name, row in zip(names, values)])
        for selection, rows in {"two/a,0": [2, 0], "two": [2, 3], "b, c": 1, "gear box,gear_box": [3, 3]}.items():
            self.same(self.read("a.tdms", "--select", selection), values[rows])
        self.unreadable("a.tdms", "channels 0 and 2", words=["--select", "a"])
        self.unreadable("a.tdms", 'no channel "d"', "two/Gear Box", words=["--select", "d"])

    def test_channels_that_differ_are_named(self):
        fast, slow = {"wf_increment": 0.001}, {"wf_increment": 0.5}
        self.save("a.tdms", [("g", "a", np.ones(6), fast), ("g", "b", np.ones(6), slow), ("g", "c", np.ones(4), fast)])
        self.unreadable("a.tdms", "4 samples in c; 6 samples in a, b")
        self.unreadable("a.tdms", "1000 Hz in a; 2 Hz in b", words=["--select", "a,b"])
        self.save("a.tdms", [("g", "a", np.ones(6), fast)], [("g", "a", np.ones(6), slow)])
        self.refused(["spectrum", "a.tdms"], "wf_increment of", "changes")

    def test_a_channel_of_times_gives_the_rate(self):
        stamps = np.datetime64("2024-05-01T10:00:00", "us") + np.arange(600) * np.timedelta64(2500, "us")
        for times in (stamps, np.arange(600) / 400):
            self.save("a.tdms", [("g", "Time", times), ("g", "a", np.ones(600))])
            self.assertEqual(self.channels("a.tdms")[1]["rate"], "400")
            self.save("a.tdms", [("g", "Time", np.delete(times, 70)), ("g", "a", np.ones(599))])
            self.refused(["spectrum", "a.tdms"], '"Time" steps by', "at sample 70")

    def test_daqmx_scales(self):
        bridges = (10183, 10184, 10185, 10188, 10189, 10271, 10272)
        thermocouples = (10047, 10055, 10072, 10073, 10077, 10082, 10085, 10086)
        chains = [
            [LINEAR],
            [("Polynomial", {"Coefficients": [1e-3, 3e-4, 1e-14, -2e-18]}), LINEAR],
            [("Table", {"Pre_Scaled_Values": [2e4, 0.0, -1e4], "Scaled_Values": [1.0, 5.0, -3.0]})],
            *([LINEAR, ("Strain", STRAIN | {"Configuration": code})] for code in bridges),
            [spanning(0.03, 0.3), ("RTD", RTD | WIRES)],
            [spanning(0.5, 2), ("Thermistor", THERMISTOR | WIRES | {"Excitation_Type": 10322})],
            *([spanning(-5e3, 5e4), ("Thermocouple", {"Thermocouple_Type": code})] for code in thermocouples),
            *(
                [spanning(-200, 1700), ("Thermocouple", {"Thermocouple_Type": code, "Scaling_Direction": 1})]
                for code in thermocouples
            ),
        ]
        for order in "<>":
            segment = Segment(order)
            widths = [2 * len(chains), 6]
            for number, chain in enumerate(chains):
                segment.daqmx(f"c{number}", 20, [("i2", 0, 2 * number)], widths, scales(*chain))
            for kind in ("Add", "Subtract"):
                both = (kind, {"Left_Operand_Input_Source": 2, "Right_Operand_Input_Source": 1})
                segment.daqmx(kind, 20, [("i4", 1, 0), ("u2", 1, 4)], widths, scales(LINEAR, both, first=2))
            values = [self.random.bytes(40 * sum(widths)) for _ in range(2)]
            self.write("a.tdms", segment.holding(values[0]) + Segment(order, True, False).holding(values[1]))
            expected = [channel[:] for channel in self.oracle("a.tdms")]
            np.testing.assert_allclose(self.read("a.tdms"), expected, rtol=1e-9)

    def test_digital_lines(self):
        segment = Segment()
        for bit in (0, 5, 9):
            segment.daqmx(f"line{bit}", 6, [("u1", 0, bit)], [4], scales(), digital=True)
        self.write("a.tdms", segment.holding(self.random.bytes(24)))
        self.same(self.read("a.tdms"), np.array([channel[:] for channel in self.oracle("a.tdms")]))

    def test_a_scale_that_cannot_be_applied_is_not_left_out(self):
        circle = ("Linear", {"Slope": 1.0, "Y_Intercept": 0.0, "Input_Source": 1})
        for step, cause in [(("Reciprocal", {}), '"Reciprocal"'), (("Linear", {}), "Slope"), (circle, "without end")]:
            self.write("a.tdms", Segment().daqmx("a", 4, [("i2", 0, 0)], [2], scales(step)).holding(bytes(8)))
            self.unreadable("a.tdms", "cannot read a of a.tdms", cause)

    def test_a_crash(self):
        values = self.random.normal(size=24).tobytes()
        for interleaved, length in ((False, 7), (True, 9)):
            segment = Segment(interleaved=interleaved).channel("a", "f8", 6).channel("b", "f8", 6)
            self.write("a.tdms", segment.holding(values[:96]) + segment.holding(values[96:-37], UNKNOWN))
            expected = np.array([channel[:length] for channel in self.oracle("a.tdms")])
            self.same(self.read("a.tdms"), expected)
            self.assertIn("never closed", self.errors)
            self.write("a.tdms", (segment.holding(values[:96]) + segment.holding(values[96:]))[:-37])
            self.unreadable("a.tdms", "is cut off", "--allow-cut-off")
            self.same(self.read("a.tdms", "--allow-cut-off"), expected)
        for tail in (bytes(500), b"TDS", segment.holding(values[96:])[:50]):
            self.write("a.tdms", segment.holding(values[:96]) + tail)
            self.assertEqual(self.channels("a.tdms")[1]["samples"], "6")
            self.assertIn("is cut off", self.errors)

    def test_a_last_chunk_that_its_writer_made_shorter(self):
        self.write("a.tdms", Segment().channel("a", "f8", 4).channel("b", "f8", 4).holding(np.arange(12.0).tobytes()))
        self.same(self.read("a.tdms"), np.array([channel[:] for channel in self.oracle("a.tdms")]))

    def test_absurd_sizes(self):
        good = Segment().channel("a", "f8", 2).holding(bytes(16))
        files = [Segment().channel("a", "f8", count).holding(bytes(16)) for count in (2**40, 2**61, 2**64 - 1)]
        files += [Segment().channel("a", "f8", 2**43).holding(bytes(16), UNKNOWN)]
        files += [good[:at] + b"\xff\xff\xff\x7f" + good[at + 4 :] for at in (20, 28, 32, len(good) - 20)]
        files += [Segment().daqmx("a", 2**40, [("i2", 0, 0)], [2**32 - 1], {}).holding(bytes(16))]
        files += [Segment().daqmx("a", 4, [("i2", 0, 2**31)], [4], {}).holding(bytes(16))]
        for content in files:
            self.unreadable(self.write("a.tdms", content), "a.tdms is damaged")


class Full(Tdms):
    def test_segments_of_every_kind(self):
        self.check_random_files(range(4, 150))
