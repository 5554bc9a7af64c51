"""CSV and LVM, as programs and people save them."""

import lvm_read
import numpy as np
from desk import Desk

CLEAN = "time,left,right\n0,1.5,2\n0.001,-2.25,1000\n0.002,3.125,4\n0.003,1234.5,4\n"
VALUES = np.array([[1.5, -2.25, 3.125, 1234.5], [2, 1000, 4, 4]])
BODY = CLEAN.split("\n", 1)[1]
UNTIMED = "".join(line.split(",", 1)[1] + "\n" for line in CLEAN.splitlines())


def lvm(segments, separator="\t", decimal=".", x_columns="One", interval=0.001):
    """Each segment has its own header, and its times start again."""
    lines = [["LabVIEW Measurement", ""], ["Separator", "Tab" if separator == "\t" else "Comma"]]
    lines += [["Decimal_Separator", decimal], ["X_Columns", x_columns], ["***End_of_Header***", ""]]
    for rows in segments:
        lines += [["", ""], ["Channels", 2, "", ""], ["Y_Unit_Label", "V", "g", ""]]
        lines += [["Delta_X", f"{interval:.6f}", f"{interval:.6f}", ""], ["***End_of_Header***", ""]]
        lines += [["X_Value", "left", "right", "Comment"]]
        lines += [["" if x_columns == "No" else f"{i * interval:.6f}", *row] for i, row in enumerate(rows)]
    return "".join(separator.join(str(cell).replace(".", decimal) for cell in line) + "\r\n" for line in lines)


class Everyday(Desk):
    def check(self, text, *words, name="a.csv", rate="1000"):
        with self.subTest(text=text):
            self.same(self.read(self.write(name, text), *words), VALUES)
            listed = [(row["name"], row["rate"]) for row in self.channels(name, *words)[:2]]
            self.assertEqual(listed, [("left", rate), ("right", rate)])

    def test_csv_as_it_is_saved(self):
        german = CLEAN.replace(",", ";").replace(".", ",")
        for text in [
            CLEAN,
            "\ufeff" + german.replace("\n", ";\r\n") + ";;;\r\n",
            german.replace(";", "\t").replace("\n", "\r").rstrip(),
            "# " + CLEAN.replace(",", "   ").replace("-", "−"),
            "sep=,\nBench 4,\nDate:,2024\n\n" + CLEAN.replace("\n0.002", "\n\n  \n,,\n0.002") + "End of data\n",
            "".join('"' + line.replace(";", '","') + '"\n' for line in german.splitlines()),
            "run 1,run 1,run 1\n" + CLEAN,
            "time,left,right\n-,-,-\n" + BODY,
            "Zeit,left,right\nms,V,bar\n" + BODY.replace("0.00", ""),
            "when,left [V],right (m/s^2),note\n" + "".join(
                f"2024-01-0{1 + (i > 1)} {clock},{line},ok\n"
                for i, (clock, line) in enumerate(
                    zip(["23:59:59.998", "23:59:59.999", "00:00:00", "00:00:00.001"], UNTIMED.splitlines()[1:])
                )
            ),
            "Sample rate: 1 kHz\n" + "".join(f"{i - 1 if i else ''},{r}\n" for i, r in enumerate(UNTIMED.splitlines())),
        ]:  # fmt: skip
            self.check(text)
        self.check(CLEAN, name="no extension")
        self.check(UNTIMED, rate="")
        self.same(self.read(self.write("a.csv", ",0,1\n" + BODY.replace("0.00", ""))), VALUES)
        self.check(CLEAN.replace("time", "x"), "--time", "x")

    def test_units(self):
        for heading in ("t,a,b\ns,V,m/s^2\n", "t,a,b\n[s],[V],[m/s^2]\n", "t_s,a (V),b [m/s^2]\n"):
            rows = self.channels(self.write("a.csv", heading + BODY))
            self.assertEqual([(row["name"], row["unit"]) for row in rows], [("a", "V"), ("b", "m/s^2"), ("t", "s")])

    def test_what_can_be_read_in_two_ways_names_the_option(self):
        self.unreadable(self.write("a.csv", "1,5\n2,25\n"), '"2,25"', "--separator comma", "--decimal comma")
        self.same(self.read("a.csv", "--decimal", "comma"), np.array([1.5, 2.25]))
        self.same(self.read("a.csv", "--separator", ","), np.array([[1.0, 2], [5, 25]]))
        self.same(self.read(self.write("a.csv", "volts\n1,5\n2,05\n")), np.array([1.5, 2.05]))
        self.unreadable(self.write("a.csv", "a\tb\n999\t2\n1,234\t3\n"), "1,234", "--decimal")
        self.unreadable(self.write("a.csv", "a,b\n1,5,2,5\n3,5,4,5\n"), "2 headings in line 1, and 4 cells")
        self.unreadable(self.write("a.csv", "1,2,3\n" + CLEAN), "line 2", "--skip-rows 2")
        self.check("1,2,3\n" + CLEAN, "--skip-rows", 2)

    def test_a_faulty_cell_is_reported_wherever_it_is(self):
        for cell in ("n/a", "#DIV/0!", "about 3", "(3)", '"1,234.5"'):
            for old, line in (("1.5", 2), ("3.125", 4), ("1234.5", 5)):
                self.unreadable(self.write("a.csv", CLEAN.replace(old, cell)), "cannot read left", f"line {line} has")
        self.same(self.read("a.csv", "--select", "right"), VALUES[1])
        for text in (
            "v\nn/a\n1.5\n2.5\n",
            "v\nabout 1.5\n2.5\n",
            "v\n１\n2.5\n",
            "v\n0.5\nn/a\n2.5\n",
            "v\n0.5\n1.5\n#N/A\n",
        ):
            self.unreadable(self.write("a.csv", text), "line")
        self.same(self.read(self.write("a.csv", 'v\n""\n1\n\n""\n2\n')), np.array([np.nan, 1, np.nan, 2]))
        self.assertTrue(np.isnan(self.read(self.write("a.csv", CLEAN.replace("-2.25", "")))[0, 1]))
        self.assertIn('"left" has 1 empty cell, from line 3', self.errors)
        self.unreadable(self.write("a.csv", CLEAN[:-2]), "3 samples in right; 4 samples in left")
        self.unreadable(self.write("a.csv", "time,left\n"), "no row of numbers")
        self.unreadable(self.write("a.csv", "1.5," * 70000), "more than 65536 columns")
        self.unreadable(self.write("a.csv", "1" * (5 << 20)), "line 1 of a.csv is longer")

    def test_times(self):
        def table(times, form="{:.6f}"):
            return self.write("a.csv", "time,a\n" + "".join(f"{form.format(time)},1.5\n" for time in times))

        self.assertEqual(self.channels(table(7 + np.arange(3000) / 51200))[0]["rate"], "51200")
        self.assertEqual(self.channels(table(np.arange(3000) * 3e-3, "{:g}"))[0]["rate"], "333.3333333")
        self.refused(["spectrum", table(np.r_[0:50, 49:99])], '"time" steps by 0 s at line 52')
        self.refused(["spectrum", table(np.r_[0:50, 50:110:1.2])], '"time" changes its step')
        self.refused(["spectrum", table(np.r_[0:50, 51:99])], '"time" steps by 2 s at line 52', "--rate")
        self.refused(["run", "--formula", "x * rate", "--input", "x=a.csv"], "not evenly sampled")
        self.assertIn("at 4 Hz", self.output("spectrum", "a.csv", "--rate", 4, "--frame", 64))
        self.same(self.read("a.csv", "--select", "time"), np.r_[0:50, 51:99].astype(float))

    def test_a_channel_in_each_row(self):
        values = self.random.normal(size=(2, 100))
        text = "".join("\t".join(map(str, row)).replace(".", ",") + "\t\r\n" for row in values)
        self.unreadable(self.write("a.txt", text), "100 channels of 2 samples", "--layout planar")
        self.same(self.read("a.txt", "--layout", "planar", "--block", 64), values)
        self.same(self.read("a.txt", "--layout", "interleaved"), values.T)
        self.write("a.csv", "a,1.5,2\nb,3,n/a\nc,,4")
        self.same(self.read("a.csv", "--layout", "planar", "--select", "a"), np.array([1.5, 2]))
        for name, cause in (("b", 'cell 3 of its row is "n/a"'), ("c", "an empty cell before cell 3")):
            self.unreadable("a.csv", cause, words=["--layout", "planar", "--select", name])

    def test_its_own_tables(self):
        values = self.random.normal(size=(2, 100))
        np.save(self.folder / "a.npy", values)
        self.compute("x", "a.npy", "--output", "a.csv")
        self.same(self.read("a.csv"), values)
        self.same(self.read("a.csv", "--iq", "x"), values[0] + 1j * values[1])
        self.output("spectrum", "a.csv", "--frame", 64, "--csv", "p.csv")
        self.same(self.read("p.csv"), np.loadtxt(self.folder / "p.csv", delimiter=",", skiprows=1).T)

    def test_lvm(self):
        for options in ({}, {"decimal": ",", "x_columns": "No"}, {"separator": ","}):
            self.check(lvm([VALUES.T[:2], VALUES.T[2:]], **options), name="a.lvm")
            oracle = lvm_read.read(str(self.folder / "a.lvm"), False, False)
            first = 0 if "x_columns" in options else 1
            self.same(np.vstack([oracle[i]["data"] for i in range(2)]).T[first : first + 2], VALUES)
        self.assertEqual([row["unit"] for row in self.channels("a.lvm")[:2]], ["V", "g"])

    def test_lvm_takes_the_rate_from_the_times_where_its_header_is_rounded(self):
        rows = np.ones((3000, 2))
        self.assertEqual(self.channels(self.write("a.lvm", lvm([rows], interval=1 / 51200)))[0]["rate"], "51200")
        self.channels(self.write("a.lvm", lvm([rows], interval=1 / 51200, x_columns="No")))
        self.assertIn("0.000020 has two digits", self.errors)

    def test_lvm_channels_of_two_rates(self):
        rows = [[1.0, 5.0], [2.0, ""]]
        self.unreadable(self.write("a.lvm", lvm([rows, rows])), "2 samples in right; 4 samples in left")
        self.same(self.read("a.lvm", "--select", "right"), np.array([5.0, 5.0]))
        self.unreadable(self.write("a.lvm", lvm([rows])[:60]), "cut off")


class Full(Desk):
    def test_seeded_tables(self):
        for seed in range(150):
            random = np.random.default_rng(seed)
            values = random.normal(size=(random.integers(1, 4), random.choice([5, 40, 1500])))
            values = np.round(values * 10.0 ** random.integers(-3, 5), 7)
            separator, decimal = [",.", ";,", ";.", "\t.", "\t,", " .", "|."][random.integers(7)]
            rows = [["Logger", "X200"], ["Operator:", "anyone"], []][: random.integers(2) * 3]
            rows += [["time", *(f"c{i}" for i in range(len(values)))], ["s", *"V" * len(values)]][
                : random.integers(1, 3)
            ]
            for i, row in enumerate(values.T):
                rows += [[str(value).replace(".", decimal) for value in (i / 250, *row)]] + [[]] * (
                    random.random() < 0.1
                )
            end = separator * random.integers(2) + random.choice(["\n", "\r\n", "\r"])
            self.write("a.csv", "".join(separator.join(row) + end for row in rows))
            with self.subTest(seed=seed):
                self.same(self.read("a.csv"), values.squeeze())
                self.assertEqual([self.channels("a.csv")[0][key] for key in ("name", "rate")], ["c0", "250"])
