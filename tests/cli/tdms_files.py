"""TDMS files in the layouts that npTDMS reads and does not write."""

import struct

import numpy as np

CODES = {"i1": 1, "i2": 2, "i4": 3, "i8": 4, "u1": 5, "u2": 6, "u4": 7, "u8": 8, "f4": 9, "f8": 10}
CODES |= {"c8": 0x08000C, "c16": 0x10000D}
DAQMX_CODES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8"]
UNKNOWN = 2**64 - 1


class Segment:
    def __init__(self, order="<", interleaved=False, new_list=True):
        self.order, self.objects = order, []
        self.flags = 0x40 * (order == ">") | 0x20 * interleaved | 0x04 * new_list

    def pack(self, form, *values):
        return struct.pack(self.order + form, *values)

    def text(self, words):
        return self.pack("I", len(words.encode())) + words.encode()

    def add(self, name, index, properties=None, group="g"):
        entry = self.text(f"/'{group}'/'{name}'") + index + self.pack("I", len(properties or {}))
        for key, value in (properties or {}).items():
            entry += self.text(key)
            if isinstance(value, str):
                entry += self.pack("I", 0x20) + self.text(value)
            else:
                entry += self.pack("II", 7, value) if isinstance(value, int) else self.pack("Id", 10, value)
        self.objects.append(entry)
        return self

    def channel(self, name, dtype, count, properties=None, group="g"):
        return self.add(name, self.pack("IIIQ", 20, CODES[dtype], 1, count), properties, group)

    def as_before(self, name):
        return self.add(name, self.pack("I", 0))

    def without_values(self, name):
        return self.add(name, self.pack("I", 0xFFFFFFFF))

    def daqmx(self, name, count, scalers, widths, properties, digital=False):
        """A scaler is its type, its buffer, and its offset in a row."""
        index = self.pack("IIIQI", 0x126A if digital else 0x1269, 0xFFFFFFFF, 1, count, len(scalers))
        for number, (dtype, buffer, offset) in enumerate(scalers):
            index += self.pack("IIIBI" if digital else "IIIII", DAQMX_CODES.index(dtype), buffer, offset, 0, number)
        self.flags |= 0xA0
        return self.add(name, index + self.pack(f"{len(widths) + 1}I", len(widths), *widths), properties)

    def holding(self, values, length=None):
        metadata = self.pack("I", len(self.objects)) + b"".join(self.objects) if self.objects else b""
        flags = self.flags | 0x02 * bool(metadata) | 0x08 * bool(values)
        sizes = self.pack("IQQ", 4713, length or len(metadata) + len(values), len(metadata))
        return b"TDSm" + struct.pack("<I", flags) + sizes + metadata + values


def scales(*steps, first=1):
    """The properties of scales, each a type and its settings. A list is a setting with a size."""
    properties = {"NI_Scaling_Status": "unscaled", "NI_Number_Of_Scales": first + len(steps)}
    for number, (kind, settings) in enumerate(steps, first):
        properties[f"NI_Scale[{number}]_Scale_Type"] = kind
        for key, value in {"Input_Source": number - 1, **settings}.items():
            name = f"NI_Scale[{number}]_{kind}_{key}"
            if isinstance(value, list):
                properties |= {f"{name}[{i}]": each for i, each in enumerate(value)} | {f"{name}_Size": len(value)}
            else:
                properties[name] = value
    return properties


def random_file(random):
    """Segments of every kind, in which channels come, go, rest and change their counts."""
    types = {f"c{i}": str(random.choice(list(CODES))) for i in range(random.integers(1, 5))}
    counts, listed, content = {}, {}, b""
    for _ in range(random.integers(1, 12)):
        new_list = not listed or random.random() < 0.3
        segment = Segment(str(random.choice(["<", ">"])), new_list=new_list)
        listed = {} if new_list else listed
        for name in map(str, random.permutation(list(types))[: random.integers(new_list, len(types) + 1)]):
            choice = random.random() if name in counts else 0
            listed[name] = choice < 0.85
            if choice < 0.5:
                counts[name] = int(random.choice([3, 3, 3, 1, 40]))
                segment.channel(name, types[name], counts[name])
            else:
                (segment.as_before if listed[name] else segment.without_values)(name)
        active = [name for name in listed if listed[name]]
        # npTDMS cannot read complex values that are interleaved.
        may_interleave = len({counts[name] for name in active}) == 1 and all(types[name][0] != "c" for name in active)
        interleaved = may_interleave and random.random() < 0.6
        segment.flags |= 0x20 * interleaved
        values = b""
        for _ in range(random.integers(1, 4)):
            arrays = [random.uniform(0, 100, counts[name]).astype(segment.order + types[name]) for name in active]
            values += np.rec.fromarrays(arrays).tobytes() if interleaved else b"".join(a.tobytes() for a in arrays)
        content += segment.holding(values)
    return content
