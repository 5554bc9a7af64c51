"""Every function of the catalogue, with its keyword arguments."""

import re
from ctypes import c_double
from pathlib import Path

import numpy as np
import scipy.stats
from reference import FormulaCase, noise

from clwire import IQ16, Array, Context, Formula
from clwire._catalogue import catalogue
from clwire._native import create

HERE = Path(__file__)

random = np.random.default_rng(6)
INPUTS = {
    "a": noise(random, "f4", (3, 16)),
    "b": noise(random, "f4", (16,)),
    "c": noise(random, "f4", (4, 3, 8)),
    "z": noise(random, "c8", (3, 16)),
    "w": noise(random, "c8", (4, 4, 4)),
    "i": noise(random, "i2", (3, 16)),
    "u": noise(random, "u2", (16,)),
    "iq": noise(random, IQ16, (2, 100)),
    "long": noise(random, "f4", (2, 700)),
    "taps": noise(random, "f4", (300,)),
    "odd": np.array([0, -0.0, 0.5, 1.5, -2.5, 3e9, -3e9, 300, -1e30, np.inf, -np.inf, np.nan], "f4"),
    "gain": 0.3,
}


def listed(text):
    return [expression.strip() for expression in re.split(r"[;\n]", text) if expression.strip()]


REAL = listed("""
    a + b; a - gain; a * b; a / (3 + b); a // 0.3; a % 0.3; a % -0.7; (a + 3) ** b; a ** 2; a ** -3; 2 ** a; -a ** 2
    2 ** -a * 3; 1 - a - b * 2 / 4 / 8; abs(a); abs2(a); angle(a); conj(a); real(a); imag(a); exp(a); log(a + 3)
    log2(a + 3); log10(a + 3); sqrt(a + 3); square(a); sin(a); cos(a); tan(a / 2); sinh(a); cosh(a); tanh(a)
    power(x1=a + 3, x2=b); arcsin(a / 3); arccos(a / 3); arctan(a); arcsinh(a); arccosh(a + 4); arctanh(a / 3); exp2(a)
    expm1(a * 1e-6); log1p(a * 1e-6); erf(a); sinc(a); sinc(a * 0); sign(a); floor(a); ceil(a); trunc(a); rint(a)
    deg2rad(a); rad2deg(a); round(a); round(a, decimals=2); arctan2(a, b); hypot(a, b); minimum(a, b); maximum(a, 0.5)
    where(condition=a > b, x=a, y=gain); clip(a, a_min=-1, a_max=b + 1); a * pi + e; abs(z); abs2(z); angle(z); real(z)
    imag(z); z.real; z.imag; a * sqrt(2) * cos(gain); i / 4; a * len(a) + a.size - a.ndim * a.shape[-1]
    per_block(a) * size(c, axis=1) + iscomplexobj(z)
""")
COMPLEX = listed("""
    z + a; z - 1j; z * z[0]; z / z[0]; 1 / z; z ** 2; z ** -1; z ** 0.5; power(z, z[0]); 2 ** z; conj(z); exp(z); log(z)
    log2(z); log10(z); sqrt(z); square(z); sin(z); cos(z); tan(z); sinh(z); cosh(z); tanh(z); exp(1j * a); -z
    where(a > 0, z, b); complex64(i); z * oscillator(frequency=0.123, n=16); z * oscillator(-gain, 16); iq[0, :16] + z
""")
WHOLE = listed("""
    i + u; u - 200 + i; i * u * 1000; i // 7; i // -7; i % 7; i % -7; i // (i - i); i % (i - i); i ** 3
    (i + 200) ** (u % 2 + 1)
    i << 3; i >> 2; i & 0x0FF0; i | 5; i ^ u; ~i; -i; abs(i); abs2(i); sign(i); i + 1 << 2 & 0xFF | 1; a < b; a <= 0
    i > u; i >= 0; i == u; i != 3; z == z[0]; (a > 0) & (b > 0); (a > 0) | (b > 0); ~(a > 0); (a > 0) + (b > 0)
    logical_and(i, a > 0); logical_or(i > 0, a > 0); logical_xor(i > 0, u > 50); logical_not(i > 0); where(i > 0, i, 1)
    int8(a * 100); int16(a * 3e4); int32(a * 4); int64(a * 4); uint8(a * 200); uint16(a * 5e4); uint32(a * 4)
    int64(uint64(a * 4)); uint8(i); int8(i * 3); minimum(i, u); clip(i, -5, 50)
    ~minimum(a > 0, b > 0); ~max(stack((a > 0.5, a < 0)), 0); ~concatenate(((a > 0)[:1], (a > 1)[1:]))
""")
SPECIAL = listed("""
    isnan(odd); isinf(odd); isfinite(odd); isnan(complex64(odd)); isinf(complex64(odd)); isfinite(complex64(odd))
    int8(odd); uint8(odd); int32(odd); uint32(odd); int64(odd); odd == odd; odd != odd; odd < inf; odd > nan
    isnan(maximum(odd, 0)); isnan(minimum(0, odd)); isnan(clip(odd, 0, 1)); isnan(sign(odd)); int16(rint(odd))
    int16(round(odd)); logical_not(odd)
""")
MADE = listed("""
    arange(5); arange(2, 7); arange(start=9, stop=0, step=-4); arange(0, 1, 0.3); linspace(0, 1); zeros(shape=(2, 3))
    linspace(start=-1, stop=2, num=7, endpoint=False); linspace(3, 4, 1); ones(3); array(object=[[1, 2.5], [3, -4]])
    fftfreq(n=5, d=0.1); fftfreq(6); rfftfreq(n=7, d=2); rfftfreq(8); window(hanning, 9); window(2, n=6)
    window(name=gaussian, n=8, parameter=0.3); b[:3] * [1, -2, 0.5]
""")
MOVED = listed("""
    a[1]; a[-1, ::-3]; a[:, None, 2:9:2]; c[..., :2]; c[newaxis, 1:, ..., -1]; a[:, 5:2]; a[:, -99:99]; c.T
    reshape(c, shape=(6, -1)); reshape(a.T, 48); transpose(c); transpose(c, axes=(1, 2, 0))
    swapaxes(c, axis1=0, axis2=-2)
    concatenate((a, a[:1] * 2)); concatenate(arrays=(a, i), axis=-1); stack((b, a[0]), axis=1)
    take(a, [47, -48, -3, 5])
    take(a, [99, -3, 5], mode="clip"); take(b, i, mode="wrap"); full((2, 3), fill_value=1.5)
    take(c, indices=i[:2, :2] // 20, axis=2); roll(a, 5); roll(c, shift=-11, axis=-1); diff(a); diff(c, n=2, axis=0)
    fftshift(b[:7]); ifftshift(b[:7]); fftshift(c, axes=1); ifftshift(c, axes=(0, 1)); frames(a, 5)
    frames(a, length=6, hop=4); frames(b, 17); resample(a, [-1, 0, 0.25, 7.5, 15, 20]); resample(a, positions=a * 5 + 7)
    resample(a, linspace(-0.5, 15.5, 21), cubic=True)
""")
REDUCED = listed("""
    sum(c, axis=(0, 2), keepdims=True); sum(i); mean(z, axis=0); min(a, axis=1); max(i, 0, keepdims=True); argmin(c)
    argmax(i // 50, axis=-1, keepdims=True); var(z, axis=1, ddof=1); std(c + 100, axis=0, keepdims=True); cumsum(i)
    cumsum(c, axis=1); histogram(long, bins=7, low=-1.5, high=1); a @ transpose(a); z @ b
""")
TRANSFORMED = listed("""
    fft(z); ifft(a, n=4, axis=0); rfft(i, n=12); irfft(z[:, :9]); fft2(w); ifft2(w, s=(4, 4), axes=(0, 2)); rfft2(c)
    irfft2(w, s=(4, 7)); fftn(w); ifftn(w, axes=(1, 2)); rfftn(c, s=(2, 8), axes=(0, 2)); irfftn(w[0]); hilbert(a)
    spectrum(iq, frame=16, hop=8, average=3, window=gaussian, window_parameter=0.3, scale=density_db, sample_rate=1e3)
    spectrum(a); fir(z, taps=[0.5, 1, -2], decimation=3); fir(long, taps); convolve(a, b[:4], mode="same")
    correlate(a=z, v=z[0, :5])
""")


# With the length of v, which may exceed that of a.
MODES = [("full", 3), ("same", 4), ("same", 9), ("valid", 8)]


class Manual(FormulaCase):
    def test_element_wise(self):
        for rows in (REAL, COMPLEX, WHOLE, SPECIAL, ["float64(a) / 3", "complex128(z) / 3", "float32(i) * 1.5"]):
            with self.subTest(rows[0]):
                self.check_rows(rows, INPUTS)

    def test_making_arrays(self):
        self.check_joined(MADE, INPUTS)

    def test_changes_of_index(self):
        self.check_joined(MOVED, INPUTS)

    def test_reductions(self):
        self.check_each(REDUCED, INPUTS)

    def test_transforms(self):
        self.check_each(TRANSFORMED, INPUTS)

    def test_modes_of_convolution(self):
        calls = [f'{f}(b[:6], a[0, :{n}], "{mode}")' for f in ("convolve", "correlate") for mode, n in MODES]
        self.check_joined(calls, INPUTS)

    def test_statements(self):
        self.check("t = a * 2; t += b  # and then\nt *= t\nt -= 1; t /= 4\npi = t + pi\ny = pi", INPUTS)

    def test_state_is_kept_until_reset(self):
        formula = Formula("state held = -inf\nheld = maximum(held, x)")
        for run, x in enumerate(INPUTS["a"]):
            np.testing.assert_array_equal(formula(x=x), INPUTS["a"][: run + 1].max(0))
        formula.reset()
        np.testing.assert_array_equal(formula(x=x), x)

    def test_windows_are_those_of_clw_window(self):
        header = (HERE.parents[2] / "include/clwire/spectrum.h").read_text(encoding="utf-8")
        codes = {name.lower(): int(code) for name, code in re.findall(r"CLW_WINDOW_(\w+) (\d+)", header)}
        self.assertEqual(list(codes), re.search(r"or one of `(.*?)`", catalogue()["window"]["help"])[1].split())
        with Context() as context:
            calls = ", ".join(f"window({name}, 12{', 8' if name == 'kaiser' else ''})" for name in codes)
            for code, row in zip(codes.values(), Formula(f"stack(({calls}))")(), strict=True):
                parameter = c_double(8 if code == codes["kaiser"] else np.nan)
                np.testing.assert_array_equal(
                    row, Array(context, create("window", context.handle, code, parameter, 12, 9))
                )

    def test_random_numbers(self):
        text = """y = stack((uniform(low=-1, high=3, size=20000, seed=seed), uniform(size=20000, seed=seed),
                             normal(loc=5, scale=2, size=20000, seed=seed), normal(size=20000, seed=seed)))"""
        laws = [scipy.stats.uniform(-1, 4), scipy.stats.uniform(), scipy.stats.norm(5, 2), scipy.stats.norm()]
        formula = Formula(text)
        runs = [formula(seed=seed) for seed in (1, 1, 2)]
        np.testing.assert_array_equal(runs[0], runs[1])
        for row, law in zip(runs[0], laws, strict=True):
            self.assertGreater(scipy.stats.kstest(row, law.cdf).pvalue, 1e-4)
        # Neither two calls, two seeds nor neighbours are correlated, within five standard deviations.
        rows = np.concatenate([runs[0], runs[2], np.roll(runs[0], 1, axis=1)])
        self.assertLess(np.abs(np.corrcoef(rows) - np.eye(len(rows))).max(), 5 / np.sqrt(20000))

    def test_the_catalogue_has_no_function_that_is_left_out(self):
        names = set(catalogue())
        self.assertGreater(len(names), 100)
        files = ("test_manual.py", "test_pasted.py", "test_design.py", "test_filters.py", "test_order.py", "test_lists.py")
        tests = "".join(HERE.with_name(name).read_text(encoding="utf-8") for name in files)
        self.assertEqual(names - set(re.findall(r"(\w+)\(", tests)), set())
