"""Writes a file of each kind into a folder, after the byte that readers.cpp takes for its format."""

import io
import json
import sys
import tarfile
from pathlib import Path

import numpy as np
from nptdms import ChannelObject, TdmsWriter

sys.path.append(str(Path(__file__).parent.parent / "cli"))
import test_tdms  # noqa: E402
from tdms_files import Segment, random_file, scales  # noqa: E402
from test_arrays import saved  # noqa: E402
from test_text import CLEAN, VALUES, lvm  # noqa: E402


def tdms():
    yield from (random_file(np.random.default_rng(seed)) for seed in range(8))
    table = {"Pre_Scaled_Values": [0.0, 1.0], "Scaled_Values": [1.0, 5.0]}
    steps = [("Table", table), ("Polynomial", {"Coefficients": [1.0, 2.0]}), ("RTD", test_tdms.RTD | test_tdms.WIRES)]
    steps += [("Thermocouple", {"Thermocouple_Type": 10073})]
    steps += [("Add", {"Left_Operand_Input_Source": 1, "Right_Operand_Input_Source": 0})]
    for step in steps:
        properties = scales(test_tdms.LINEAR, step)
        yield Segment().daqmx("a", 3, [("i2", 0, 0), ("u1", 1, 1)], [2, 2], properties).holding(bytes(24))
    yield Segment().daqmx("a", 3, [("u1", 0, 9)], [2], {"wf_increment": 0.5}, digital=True).holding(bytes(12))
    file = io.BytesIO()
    with TdmsWriter(file) as writer:
        channels = {"Time": np.arange(3).astype("datetime64[us]"), "a": np.ones(3), "notes": ["a", "b"]}
        writer.write_segment([ChannelObject("g", name, values) for name, values in channels.items()])
    yield file.getvalue()


def csv():
    yield CLEAN
    yield "sep=;\nSample rate:;1 kHz\n\n" + CLEAN.replace(",", ";").replace(".", ",") + "end"
    yield "X,CH1,Start,Increment,\r\nSequence,Volt,-3e-3,5e-6\r\n0,1,\r\n1,2,\r\n"
    yield 'Data,"A","B"\n"t (ms)","a [V]","a [V]"\n2024-01-01 10:00:00.5,1,2\n2024-01-01 10:00:01,2,3\n'
    yield "# a\n1,5\n2,05\n"


def sigmf():
    fields = {"core:datatype": "ci16_le", "core:sample_rate": 1e6, "core:num_channels": 2, "core:trailing_bytes": 8}
    captures = [{"core:frequency": 1e9, "core:header_bytes": 8}]
    return json.dumps({"global": fields, "captures": captures, "annotations": [{"a": 1}]}).encode()


def archive():
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as tar:
        for name, content in (("ä.sigmf-meta", sigmf()), ("a.sigmf-data", bytes(64))):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return file.getvalue()[:3072]


kinds = [
    tdms(),
    map(str.encode, csv()),
    [lvm([VALUES.T, VALUES.T], x_columns=columns).encode() for columns in ("One", "No")],
    [saved(np.ones((2, 3), ">i2")), saved(np.ones((2, 3, 2), "c8", order="F"))],
    [sigmf()],
    [archive()],
]
for kind, files in enumerate(kinds):
    for number, content in enumerate(files):
        Path(sys.argv[1], f"seed-{kind}-{number}").write_bytes(bytes([kind]) + content)
