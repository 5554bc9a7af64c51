"""Plans jobs for a device that poses as a vendor's GPU, and gives their kernels to that vendor's compiler.

CLWIRE_TEST_JOB narrows them to those whose name has that text.
"""

import os
import re
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from ctypes import c_double
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from clwire import Context, Formula, Stream, _native, to_device

VENDOR = os.environ["CLWIRE_TEST_DEVICE"]
SOURCES = Path(os.environ["CLWIRE_TEST_SOURCES"])
ROOT = Path(os.environ["CLWIRE_TEST_COMPILERS"]) / "usr"
LIBRARIES = ROOT / "lib/x86_64-linux-gnu"

JOBS = [
    *(("fft(x)", "c8", (64, n)) for n in (16, 100, 149, 1000, 1024, 4096, 8192, 65536)),
    *(("rfft(x)", "f4", (64, n)) for n in (4096, 16384)),
    ("irfft(x)", "c8", (64, 2049)),
    ("fft(x)", "c16", (64, 1024)),
    ("fft2(x)", "c8", (512, 512)),
    *((f"spectrum(x, {n}, {n // 2})", dtype, (2, 1 << 20)) for n in (1024, 4096, 8192) for dtype in ("i2", "c8")),
    ("uint8(20 * log10(abs(x - 3) + 1))", "i2", (64, 4096)),
    ("x * sin(0.1234 * arange(4096))", "f4", (64, 4096)),
    ("sqrt(mean(x * x, -1))", "i4", (64, 4096)),
    ("argmax(x, 0)", "f4", (4096, 64)),
    ("cumsum(x, -1)", "f4", (4, 65536)),
    ("histogram(x, 256, -1, 1)", "f4", (4, 65536)),
    ("fir(x, ones(255), 4)", "f4", (4, 65536)),
    ("fir(x, ones(255))", "f4", (4, 65536)),
    ("fir(x * oscillator(0.1, 65536), ones(1024), 64)", "i2", (4, 65536)),
    ("x.T * 0.5", "i2", (65536, 16)),
    ("(x - mean(x, -1, keepdims=True)) / std(x, -1, keepdims=True)", "f4", (256, 2048)),
    ("argmax(abs(ifft(fft(x) * x[0])), -1)", "c8", (64, 1024)),
    ("abs(hilbert(x))", "f4", (64, 4096)),
    ("x @ conj(x).T", "c8", (64, 65536)),
    ("sosfilt(butter(8, 0.1, output='sos'), x)", "f4", (4, 65536)),
    ("resample_poly(x, 147, 160)", "f4", (4, 65536)),
    *(("sort(x)", "f4", (4, n)) for n in (20, 2048, 65536)),
    *(("argsort(x)", dtype, (4, 65536)) for dtype in ("f4", "f8")),
    *(("median(x, -1)", "f4", (64, n)) for n in (2048, 4096)),
    *((f"median_filter(x, {n})", "i2", (512, 512)) for n in (3, 5)),
    *((f"gaussian_filter(x, {sigma})", "f4", (512, 512)) for sigma in (2, 8)),
    ("find_peaks(x, width=0, wlen=99).peaks", "f4", (4, 65536)),
    *(("x @ x", dtype, (n, n)) for dtype, n in [("f4", 32), ("f4", 512), ("f4", 2048), ("c8", 2048), ("f8", 2048)]),
    ("x @ x[0]", "f4", (2048, 2048)),
    *(("trsm", dtype, (64, 64)) for dtype in ("f4", "c16")),
    *((text, "f4", (64, 16, 16)) for text in ("cholesky(x)", "qr(x, 'r')", "eigh(x).eigenvectors", "svd(x).Vh")),
    *((text, "c8", (64, 12, 12)) for text in ("solve(x, x[..., :1])", "eigvalsh(x)")),
]


@dataclass
class Usage:
    spilled_bytes: int = 0  # of a work-item on AMD, and of a thread on Intel
    waves: int = 2  # that registers and local memory leave one of AMD's SIMD units


# A target and a part of a job's name, with what that may use.
EXCUSED = [
    # 256 work-items hold 8192 values. A second kernel would cost another trip through memory.
    ("gfx906", "fft(x) of complex64 (64, 8192)", Usage(0, 1)),
    ("gfx906", "rfft(x) of float32 (64, 16384)", Usage(0, 1)),
    ("gfx906", "spectrum(x, 8192, 4096) of complex64", Usage(0, 1)),
    # Each work-item has a column of a matrix in local memory; in Jacobi's method two, and two of V.
    ("gfx906", "eigvalsh(x) of complex64", Usage(0, 1)),
    ("gfx906", "svd(x).Vh of float32", Usage(0, 0)),
    # A column of 65 taps stays in registers.
    *((target, "gaussian_filter(x, 8)", Usage(most)) for target, most in (("tgllp", 16384), ("dg2", 576))),
    # Up to eight registers, with only four keys to a work-item, or with all of a peak's properties in one map.
    ("dg2", "argsort(x) of float32", Usage(64)),
    ("dg2", "find_peaks", Usage(256)),
    ("tgllp", "find_peaks", Usage(2048)),
    # The least scratch memory that this compiler asks for.
    ("tgllp", "spectrum(x, 1024, 512) of complex64", Usage(1024)),
]


def output_of(*command, cwd=None):
    environment = {"PATH": os.environ["PATH"], "LD_LIBRARY_PATH": str(LIBRARIES)}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise AssertionError(done.stdout + done.stderr)
    return done.stdout + done.stderr


def rounding_of(source):
    return ["-cl-fp32-correctly-rounded-divide-sqrt"] if "#define ROUNDS_DIVISION" in source.read_text() else []


def by_amd(source, target):
    """A compute unit of GCN has 4 SIMD units and 64 KiB. Two of RDNA's share twice that."""
    assembly = output_of(
        ROOT / "lib/llvm-15/bin/clang",
        *("-x", "cl", "-cl-std=CL1.2", "-target", "amdgcn-amd-amdhsa", f"-mcpu={target}", "-O3", "-w", "-S", "-o", "-"),
        f"--rocm-device-lib-path={LIBRARIES}/amdgcn/bitcode",
        *rounding_of(source),
        source,
    )
    figures = dict(re.findall(r"; (\w+): (\d+)", assembly))
    scratch, local, waves = (int(figures[name]) for name in ("ScratchSize", "LDSByteSize", "Occupancy"))
    items = int(re.search(r"#define GROUP_SIZE (\d+)", source.read_text())[1])
    lanes, local_bytes = (64, 1 << 16) if target.startswith("gfx9") else (32, 1 << 17)
    by_local_memory = local_bytes // max(local, 1) * -(-items // lanes) // 4
    return Usage(scratch, min(waves, by_local_memory))


def by_intel(source, target):
    with tempfile.TemporaryDirectory() as folder:
        command = ("compile", "-file", source, "-device", target, "--format", "zebin", "-output_no_suffix")
        output_of(ROOT / "bin/ocloc", *command, "-output", "kernel", cwd=folder)
        notes = next(file for file in Path(folder).iterdir() if file.suffix in ("", ".bin")).read_bytes()
    assert b"execution_env" in notes, "the binary does not describe its kernel"
    return Usage(sum(map(int, re.findall(rb"usage:\s+\w+\s+size:\s+(\d+)", notes))))


COMPILE, TARGETS = {"amd": (by_amd, ("gfx1030", "gfx906")), "intel": (by_intel, ("tgllp", "dg2"))}[VENDOR]


def plan(text, x, context):
    if text == "trsm":  # which no formula calls
        a = to_device(x, context)
        _native.create("trsm", 0, 0, 0, 0, c_double(1), c_double(0), a.handle, a.handle)
    elif "find_peaks" in text:  # No kernel runs here to count a list, and a stream plans without.
        Stream(text, x.dtype, x.shape, device=context, list_room=4096)
    else:
        Formula(text, device=context)(x=x)


def sources_of_jobs():
    """Each new source, with the name of the job that asked for it."""
    found = {}
    with Context(fft_backend="native", blas_backend="native") as context:
        for text, dtype, shape in JOBS:
            name = f"{text} of {np.dtype(dtype)} {shape}"
            if (VENDOR == "intel" and dtype in ("f8", "c16")) or os.environ.get("CLWIRE_TEST_JOB", "") not in name:
                continue
            plan(text, np.zeros(shape, dtype), context)
            for source in set(SOURCES.iterdir()) - set(found):
                found[source] = name + ", " + re.search(r"^KERNEL void (\w+)", source.read_text(), re.M)[1]
    return found


class Compilers(unittest.TestCase):
    def test_that_a_spill_is_seen(self):
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "spills.cl")
            source.write_text("""#define GROUP_SIZE 256
                kernel void spills(global int* x) {
                    int own[1000];
                    for (int i = 0; i < 1000; ++i) own[i] = x[i + get_global_id(0)];
                    for (int i = 0; i < x[0]; ++i) x[i] = own[x[i]]++;
                }""")
            self.assertGreaterEqual(COMPILE(source, TARGETS[0]).spilled_bytes, 4000)

    def test_kernels(self):
        names = sources_of_jobs()
        self.assertTrue(names)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            runs = {
                (name, to, source): pool.submit(COMPILE, source, to) for source, name in names.items() for to in TARGETS
            }
            for (name, target, _), run in runs.items():
                with self.subTest(f"{target}: {name}"):
                    usage = run.result()
                    print(f"\n{target}: {name}: {usage}", end="", flush=True)
                    allowed = next((most for where, job, most in EXCUSED if where == target and job in name), Usage())
                    self.assertLessEqual(usage.spilled_bytes, allowed.spilled_bytes)
                    self.assertGreaterEqual(usage.waves, allowed.waves)
