# Written from the library's catalogue by the build's target `generated`.
from collections.abc import Sequence as _Sequence
from typing import Any as _Any, NamedTuple as _NamedTuple, TypeAlias as _TypeAlias
from numpy.typing import DTypeLike as _DTypeLike
from ._context import Device as _Device
from ._script import Input as _Input
_Argument: _TypeAlias = _Input | _Sequence[_Input] | _DTypeLike | None
def abs(x: _Argument, *, device: _Device = ...) -> _Any:
    'The magnitude, of real or complex values.'
def abs2(x: _Argument, *, device: _Device = ...) -> _Any:
    "The square of the magnitude, which is a sample's power. It takes no root, and so is faster than `abs`."
def angle(z: _Argument, *, device: _Device = ...) -> _Any:
    'The phase in radians, from -pi to pi.'
def conj(x: _Argument, *, device: _Device = ...) -> _Any:
    'The complex conjugate.'
def real(val: _Argument, *, device: _Device = ...) -> _Any:
    'The real part, as `val.real`.'
def imag(val: _Argument, *, device: _Device = ...) -> _Any:
    'The imaginary part, as `val.imag`.'
def square(x: _Argument, *, device: _Device = ...) -> _Any:
    'Each value times itself.'
def power(x1: _Argument, x2: _Argument, *, device: _Device = ...) -> _Any:
    '`x1 ** x2`.'
def sqrt(x: _Argument, *, device: _Device = ...) -> _Any:
    'The square root. It takes complex values too.'
def exp(x: _Argument, *, device: _Device = ...) -> _Any:
    'e to the power of x. It takes complex values too.'
def exp2(x: _Argument, *, device: _Device = ...) -> _Any:
    '2 to the power of x.'
def expm1(x: _Argument, *, device: _Device = ...) -> _Any:
    '`exp(x) - 1`, with all its digits where x is small.'
def log(x: _Argument, *, device: _Device = ...) -> _Any:
    'The natural logarithm. It takes complex values too.'
def log2(x: _Argument, *, device: _Device = ...) -> _Any:
    'The logarithm to base 2. It takes complex values too.'
def log10(x: _Argument, *, device: _Device = ...) -> _Any:
    'The logarithm to base 10. It takes complex values too.'
def log1p(x: _Argument, *, device: _Device = ...) -> _Any:
    '`log(1 + x)`, with all its digits where x is small.'
def sin(x: _Argument, *, device: _Device = ...) -> _Any:
    'The sine of radians. It takes complex values too.'
def cos(x: _Argument, *, device: _Device = ...) -> _Any:
    'The cosine of radians. It takes complex values too.'
def tan(x: _Argument, *, device: _Device = ...) -> _Any:
    'The tangent of radians. It takes complex values too.'
def arcsin(x: _Argument, *, device: _Device = ...) -> _Any:
    'The inverse sine, in radians.'
def arccos(x: _Argument, *, device: _Device = ...) -> _Any:
    'The inverse cosine, in radians.'
def arctan(x: _Argument, *, device: _Device = ...) -> _Any:
    'The inverse tangent, in radians.'
def arctan2(x1: _Argument, x2: _Argument, *, device: _Device = ...) -> _Any:
    'The angle of the point that lies x1 up and x2 across, from -pi to pi.'
def hypot(x1: _Argument, x2: _Argument, *, device: _Device = ...) -> _Any:
    '`sqrt(x1**2 + x2**2)`, without overflow on the way.'
def sinh(x: _Argument, *, device: _Device = ...) -> _Any:
    'The hyperbolic sine. It takes complex values too.'
def cosh(x: _Argument, *, device: _Device = ...) -> _Any:
    'The hyperbolic cosine. It takes complex values too.'
def tanh(x: _Argument, *, device: _Device = ...) -> _Any:
    'The hyperbolic tangent. It takes complex values too.'
def arcsinh(x: _Argument, *, device: _Device = ...) -> _Any:
    'The inverse hyperbolic sine.'
def arccosh(x: _Argument, *, device: _Device = ...) -> _Any:
    'The inverse hyperbolic cosine.'
def arctanh(x: _Argument, *, device: _Device = ...) -> _Any:
    'The inverse hyperbolic tangent.'
def erf(x: _Argument, *, device: _Device = ...) -> _Any:
    'The error function.'
def sinc(x: _Argument, *, device: _Device = ...) -> _Any:
    '`sin(pi * x) / (pi * x)`, and 1 at 0.'
def deg2rad(x: _Argument, *, device: _Device = ...) -> _Any:
    'Degrees as radians.'
def rad2deg(x: _Argument, *, device: _Device = ...) -> _Any:
    'Radians as degrees.'
def sign(x: _Argument, *, device: _Device = ...) -> _Any:
    '-1, 0 or 1.'
def floor(x: _Argument, *, device: _Device = ...) -> _Any:
    'Rounds down.'
def ceil(x: _Argument, *, device: _Device = ...) -> _Any:
    'Rounds up.'
def trunc(x: _Argument, *, device: _Device = ...) -> _Any:
    'Rounds toward zero.'
def rint(x: _Argument, *, device: _Device = ...) -> _Any:
    'Rounds to the nearest whole number, and of two to the even one.'
def round(a: _Argument, decimals: _Argument = ..., *, device: _Device = ...) -> _Any:
    'As `rint`, to so many decimal places. A negative number rounds to tens, hundreds and so on.'
def bitwise_xor(x1: _Argument, x2: _Argument, *, device: _Device = ...) -> _Any:
    'The exclusive or of the bits of integers.'
def where(condition: _Argument, x: _Argument, y: _Argument, *, device: _Device = ...) -> _Any:
    'x where the condition is not 0, and y elsewhere.'
def minimum(x1: _Argument, x2: _Argument, *, device: _Device = ...) -> _Any:
    'The lesser of two values. A NaN wins.'
def maximum(x1: _Argument, x2: _Argument, *, device: _Device = ...) -> _Any:
    'The greater of two values. A NaN wins.'
def clip(a: _Argument, a_min: _Argument = ..., a_max: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Limits values to a range. A bound of None limits nothing.'
def logical_and(x1: _Argument, x2: _Argument, *, device: _Device = ...) -> _Any:
    'Whether both are other than 0.'
def logical_or(x1: _Argument, x2: _Argument, *, device: _Device = ...) -> _Any:
    'Whether either is other than 0.'
def logical_xor(x1: _Argument, x2: _Argument, *, device: _Device = ...) -> _Any:
    'Whether just one is other than 0.'
def logical_not(x: _Argument, *, device: _Device = ...) -> _Any:
    'Whether a value is 0.'
def isnan(x: _Argument, *, device: _Device = ...) -> _Any:
    'Whether a value is NaN.'
def isinf(x: _Argument, *, device: _Device = ...) -> _Any:
    'Whether a value is infinite.'
def isfinite(x: _Argument, *, device: _Device = ...) -> _Any:
    'Whether a value is neither NaN nor infinite.'
def iscomplexobj(x: _Argument, *, device: _Device = ...) -> _Any:
    'Whether the type of x is complex. The answer is one setting, so `if` can choose by it.'
def int8(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to I8. Floating values round toward zero and saturate; other integers wrap.'
def int16(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to I16. Floating values round toward zero and saturate; other integers wrap.'
def int32(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to I32. Floating values round toward zero and saturate; other integers wrap.'
def int64(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to I64. Floating values round toward zero and saturate; other integers wrap.'
def uint8(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to U8. Floating values round toward zero and saturate; other integers wrap.'
def uint16(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to U16. Floating values round toward zero and saturate; other integers wrap.'
def uint32(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to U32. Floating values round toward zero and saturate; other integers wrap.'
def uint64(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to U64. Floating values round toward zero and saturate; other integers wrap.'
def float32(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to F32, which is single.'
def float64(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to F64, which is double.'
def complex64(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to C64, a pair of singles.'
def complex128(x: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to C128, a pair of doubles.'
def astype(x: _Argument, dtype: _Argument, *, device: _Device = ...) -> _Any:
    'Converts to a type: one of those above, `bool`, or `int`, `float` and `complex` for the widest. None changes nothing.'
def int(x: _Argument, *, device: _Device = ...) -> _Any:
    'A number rounded toward zero, for use as a length or an index. Of an array it is `int64`.'
def float(x: _Argument, *, device: _Device = ...) -> _Any:
    'A number or an array as floating point, in the precision that arithmetic would give it.'
def array(object: _Argument, dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'A list of numbers, or of arrays of one shape, as one array.'
def full(shape: _Argument, fill_value: _Argument, dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'An array that has one value everywhere.'
def zeros(shape: _Argument, dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'An array of 0.'
def ones(shape: _Argument, dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'An array of 1.'
def arange(start: _Argument = ..., stop: _Argument = ..., step: _Argument = ..., dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The values from start, in steps, that lie before stop. `arange(n)` counts from 0 to n - 1.'
def linspace(start: _Argument, stop: _Argument, num: _Argument = ..., endpoint: _Argument = ..., dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'num values in even steps from start to stop. Without `endpoint`, stop itself is left out.'
def oscillator(frequency: _Argument, n: _Argument, *, device: _Device = ...) -> _Any:
    '`exp(2j * pi * frequency * arange(n))`, with the frequency in cycles a sample. It keeps its phase in 64-bit integers, and so stays clean for any number of samples.'
def window(name: _Argument, n: _Argument, parameter: _Argument = ..., *, device: _Device = ...) -> _Any:
    "LabVIEW's window of n points, periodic and unscaled. The name is a code of `clw_window`, or one of `rectangle hanning hamming blackman_harris exact_blackman blackman flat_top blackman_harris_4 blackman_harris_7 low_sidelobe blackman_nuttall triangle bartlett_hanning bohman parzen welch kaiser dolph_chebyshev gaussian`. The parameter is Kaiser's beta, which has no default, Dolph-Chebyshev's side lobes in dB, or the Gaussian's width."
def uniform(low: _Argument = ..., high: _Argument = ..., *, size: _Argument, seed: _Argument = ..., device: _Device = ...) -> _Any:
    'Random values from low to high, in an array of the shape `size`. They are the same at every run, until the seed changes. Each call in a text has its own.'
def normal(loc: _Argument = ..., scale: _Argument = ..., *, size: _Argument, seed: _Argument = ..., device: _Device = ...) -> _Any:
    'Gaussian noise of the mean `loc` and the standard deviation `scale`. Otherwise as `uniform`.'
def zeros_like(a: _Argument, dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'An array of 0 with the shape and the type of a.'
def ones_like(a: _Argument, dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'An array of 1 with the shape and the type of a.'
def eye(N: _Argument, M: _Argument = ..., k: _Argument = ..., dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'A matrix of N rows and M columns, with 1 on the diagonal that lies k above the main one.'
def diag(v: _Argument, k: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The diagonal of a matrix, or the matrix that has a vector there. It lies k above the main one.'
def len(a: _Argument, *, device: _Device = ...) -> _Any:
    "The length of the first axis, or the number of a tuple's items."
def size(a: _Argument, axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The number of elements: in all, or along an axis or a tuple of them.'
def reshape(a: _Argument, shape: _Argument, *, device: _Device = ...) -> _Any:
    'The same elements, in row-major order, under another shape. One length may be -1, which is what the others leave.'
def transpose(a: _Argument, axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Puts the axes in this order, or reverses them, as `a.T` does.'
def swapaxes(a: _Argument, axis1: _Argument, axis2: _Argument, *, device: _Device = ...) -> _Any:
    'Exchanges two axes.'
def concatenate(arrays: _Argument, axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Joins arrays along an axis that they have.'
def stack(arrays: _Argument, axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Joins arrays of one shape along a new axis.'
def take(a: _Argument, indices: _Argument, axis: _Argument = ..., mode: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The elements at integer indices along an axis, or of the flattened array. Negative indices count from the end, and one that is out of range is an error of the read. With the mode "clip", all are moved to the nearest end, and with "wrap" they go round.'
def roll(a: _Argument, shift: _Argument, axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Moves the elements onward, and brings those that leave the end to the start.'
def diff(a: _Argument, n: _Argument = ..., axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The differences between neighbours, taken n times over.'
def ravel(a: _Argument, *, device: _Device = ...) -> _Any:
    'The elements in row-major order, along one axis.'
def squeeze(a: _Argument, axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Drops axes of length 1: those named, or all.'
def expand_dims(a: _Argument, axis: _Argument, *, device: _Device = ...) -> _Any:
    'Adds axes of length 1, at these places of the result.'
def moveaxis(a: _Argument, source: _Argument, destination: _Argument, *, device: _Device = ...) -> _Any:
    'Moves axes, and keeps the order of the others.'
def flip(m: _Argument, axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Reverses the elements along these axes, or along all.'
def tile(A: _Argument, reps: _Argument, *, device: _Device = ...) -> _Any:
    'Repeats the whole array along each axis. A tuple of counts is for the last axes.'
def repeat(a: _Argument, repeats: _Argument, axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Repeats each element so many times, along an axis or in the flattened array.'
def pad(array: _Argument, pad_width: _Argument, mode: _Argument = ..., constant_values: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Adds elements before and after each axis: one width for all, (before, after), or such a pair for each axis. The other modes are "edge", "reflect", "symmetric" and "wrap".'
def take_along_axis(arr: _Argument, indices: _Argument, axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'From each row along the axis, the elements at that row of the indices, as `argmax` with `keepdims` gives them.'
def sum(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The sum. Over one axis, a tuple of them, or all; `keepdims` leaves those with length 1. It is compensated, so its error does not grow with the number of values.'
def mean(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The mean, over axes as for `sum`.'
def var(a: _Argument, axis: _Argument = ..., ddof: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The variance: the sum of the squared deviations, over their number less `ddof`.'
def std(a: _Argument, axis: _Argument = ..., ddof: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The standard deviation, which is the root of `var`.'
def min(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The least value, over axes as for `sum`. A NaN wins.'
def max(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The greatest value, over axes as for `sum`. A NaN wins.'
def argmin(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The position of the first least value, along an axis or in the flattened array.'
def argmax(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The position of the first greatest value, along an axis or in the flattened array.'
def cumsum(a: _Argument, axis: _Argument = ..., dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The running sum, along an axis or through the flattened array.'
def histogram(x: _Argument, bins: _Argument, low: _Argument, high: _Argument, *, device: _Device = ...) -> _Any:
    "I64 counts of the last axis in equal bins, whose edges are NumPy's. The last bin includes `high`; NaN and values outside are left out."
def prod(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The product, over axes as for `sum`.'
def ptp(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The greatest value less the least, over axes as for `sum`.'
def count_nonzero(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'How many values are other than 0, over axes as for `sum`.'
def any(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Whether some value is other than 0, over axes as for `sum`.'
def all(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Whether every value is other than 0, over axes as for `sum`.'
def nanmean(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The mean of the values that are not NaN, over axes as for `sum`.'
def nanmin(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The least value that is not NaN, over axes as for `sum`.'
def nanmax(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The greatest value that is not NaN, over axes as for `sum`.'
def dot(a: _Argument, b: _Argument, *, device: _Device = ...) -> _Any:
    'The sums of the products along the last axis of a, and the only or the first axis of b, which has at most two. Unlike `@`, it keeps integers exact.'
def outer(a: _Argument, b: _Argument, *, device: _Device = ...) -> _Any:
    'Each element of a, in a row of its own, times each element of b.'
def trace(a: _Argument, offset: _Argument = ..., axis1: _Argument = ..., axis2: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The sum of a diagonal of the matrices that the two axes make.'
def trapezoid(y: _Argument, x: _Argument = ..., dx: _Argument = ..., axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The integral along an axis by the trapezoidal rule, over the places x or in steps of dx.'
def cumulative_trapezoid(y: _Argument, x: _Argument = ..., dx: _Argument = ..., axis: _Argument = ..., initial: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The running integral, as `trapezoid`. With `initial=0` it starts with 0, and so is as long as y.'
def gradient(f: _Argument, spacing: _Argument = ..., axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    "The slope along an axis by central differences, and by one-sided ones at the ends. The spacing is a step, or the samples' places. Above rank 1 it needs `axis`."
def fft(a: _Argument, n: _Argument = ..., axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The Fourier transform along an axis, unscaled and with DC first. With n, the axis is first cut or padded with zeros to that length.'
def ifft(a: _Argument, n: _Argument = ..., axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The inverse of `fft`, which divides by the length.'
def rfft(a: _Argument, n: _Argument = ..., axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The bins 0 to n // 2 of the transform of real values.'
def irfft(a: _Argument, n: _Argument = ..., axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The inverse of `rfft`: n real values, by default twice the bins less one.'
def fft2(a: _Argument, s: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`fft` along two axes, with their lengths in s.'
def ifft2(a: _Argument, s: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`ifft` along two axes, with their lengths in s.'
def rfft2(a: _Argument, s: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`rfft` along two axes, with their lengths in s. The last of them is the real one.'
def irfft2(a: _Argument, s: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`irfft` along two axes, with their lengths in s. The last of them is the real one.'
def fftn(a: _Argument, s: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`fft` along several axes, by default all, with their lengths in s.'
def ifftn(a: _Argument, s: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`ifft` along several axes, by default all, with their lengths in s.'
def rfftn(a: _Argument, s: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`rfft` along several axes, by default all, with their lengths in s. The last of them is the real one.'
def irfftn(a: _Argument, s: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`irfft` along several axes, by default all, with their lengths in s. The last of them is the real one.'
def fftshift(x: _Argument, axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Moves DC to the middle. Above rank 1 it needs `axes`, so that channels are not shifted by mistake.'
def ifftshift(x: _Argument, axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The inverse of `fftshift`.'
def fftfreq(n: _Argument, d: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The frequency of each bin of `fft`, for n samples that are d apart.'
def rfftfreq(n: _Argument, d: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The frequency of each bin of `rfft`, for n samples that are d apart.'
def frames(x: _Argument, length: _Argument, hop: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Turns the last axis into two: frames that start `hop` apart, and their samples. By default they lie end to end. A remainder is left out.'
def spectrum(x: _Argument, frame: _Argument = ..., hop: _Argument = ..., average: _Argument = ..., window: _Argument = ..., window_parameter: _Argument = ..., scale: _Argument = ..., sample_rate: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`clw_spectrum` of the last axis, which becomes two: spectra, and their bins. The scale is a code, or one of `power density amplitude_rms power_db density_db`.'
def fir(x: _Argument, taps: _Argument, decimation: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Filters the last axis: `scipy.signal.lfilter(taps, 1, x)[..., ::decimation]`. The other axes of x and the taps broadcast. An output depends on the samples under the taps alone: a spike or a NaN elsewhere costs it nothing.'
def convolve(a: _Argument, v: _Argument, mode: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The convolution of the last axes, in floating point. The mode "same" gives as many values as the longer has, and "valid" those to which all of the shorter contributes. Otherwise as `fir`.'
def correlate(a: _Argument, v: _Argument, mode: _Argument = ..., *, device: _Device = ...) -> _Any:
    'As `convolve`, with v reversed and conjugated.'
def resample(x: _Argument, positions: _Argument, cubic: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The values at fractional sample numbers of the last axis: linear, or Catmull-Rom with the end samples repeated. Positions beyond the ends give the end samples.'
def hilbert(x: _Argument, N: _Argument = ..., axis: _Argument = ..., taps: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The analytic signal along an axis, by an FFT of length N. Its magnitude is the envelope. With an odd number of `taps` a FIR filter makes it instead, with no delay, and to within 0.1% from 3 / taps of the rate to as near Nyquist.'
def per_block(x: _Argument, *, device: _Device = ...) -> _Any:
    "x itself. In a stream, it says that x may depend on where the blocks are cut, as a block's mean does."
def sosfilt(sos: _Argument, x: _Argument, axis: _Argument = ..., zi: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Filters an axis with second-order sections, from rest. Each row of sos is b0, b1, b2, a0, a1, a2; axes before those make a bank, and broadcast with the other axes of x. The result has the precision of x.'
def lfilter(b: _Argument, a: _Argument, x: _Argument, axis: _Argument = ..., zi: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Filters an axis with the ratio of two polynomials in 1 / z, from rest. They are factored, and run as `sosfilt`.'
def sosfiltfilt(sos: _Argument, x: _Argument, axis: _Argument = ..., padtype: _Argument = ..., padlen: _Argument = ..., *, device: _Device = ...) -> _Any:
    '`sosfilt` forward and then backward, which squares the gain and leaves no delay. The ends are first extended: padtype is "odd", "even", "constant" or None.'
def filtfilt(b: _Argument, a: _Argument, x: _Argument, axis: _Argument = ..., padtype: _Argument = ..., padlen: _Argument = ..., method: _Argument = ..., *, device: _Device = ...) -> _Any:
    'As `sosfiltfilt`, with the polynomials of `lfilter`.'
def upfirdn(h: _Argument, x: _Argument, up: _Argument = ..., down: _Argument = ..., axis: _Argument = ..., mode: _Argument = ..., cval: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Puts `up` - 1 zeros after each sample, convolves with h, and keeps every `down`th value, without computing the others.'
def resample_poly(x: _Argument, up: _Argument, down: _Argument, axis: _Argument = ..., window: _Argument = ..., padtype: _Argument = ..., cval: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Changes the rate by up / down, with no delay. The window is that of `firwin`, or else the taps themselves. The axis is by default the last; for `signal.resample_poly` it is the first, as in SciPy.'
def decimate(x: _Argument, q: _Argument, n: _Argument = ..., ftype: _Argument = ..., axis: _Argument = ..., zero_phase: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Lowers the rate by the factor q, after a low-pass of order n: Chebyshev\'s of order 8, or with ftype="fir" a windowed one of order 20 q.'
def fftconvolve(in1: _Argument, in2: _Argument, mode: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    'As `convolve`, along one axis, by default the last. The mode "same" gives as many values as in1 has.'
def savgol_filter(x: _Argument, window_length: _Argument, polyorder: _Argument, deriv: _Argument = ..., delta: _Argument = ..., axis: _Argument = ..., mode: _Argument = ..., cval: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Smooths or differentiates by fitting a polynomial around each sample. With "interp", the fits of the first and the last window serve the ends; "mirror", "nearest" and "constant" extend the signal.'
def detrend(data: _Argument, axis: _Argument = ..., type: _Argument = ..., bp: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Takes out the least-squares line along an axis, or with type="constant" the mean.'
def unwrap(p: _Argument, discont: _Argument = ..., axis: _Argument = ..., period: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Adds whole periods, so that no step between neighbours is over half of one. Steps under `discont` stay.'
def delay(x: _Argument, n: _Argument, *, device: _Device = ...) -> _Any:
    'The last axis, n samples later, with zeros before it and its length unchanged. A negative n brings it earlier.'
def butter(N: _Argument, Wn: _Argument, btype: _Argument = ..., analog: _Argument = ..., output: _Argument = ..., fs: _Argument = ..., *, device: _Device = ...) -> _Any:
    'A Butterworth filter of order N, which is 3 dB down at Wn. That is in the unit of fs, or else a fraction of half the rate; a "bandpass" or "bandstop" takes [low, high], and axes before the last make a bank. The output "sos" is for `sosfilt`, "ba" gives the polynomials b and a, and "zpk" the zeros, poles and gain.'
def cheby1(N: _Argument, rp: _Argument, Wn: _Argument, btype: _Argument = ..., analog: _Argument = ..., output: _Argument = ..., fs: _Argument = ..., *, device: _Device = ...) -> _Any:
    'As `butter`, with a ripple of rp dB in the pass band, which ends at Wn.'
def cheby2(N: _Argument, rs: _Argument, Wn: _Argument, btype: _Argument = ..., analog: _Argument = ..., output: _Argument = ..., fs: _Argument = ..., *, device: _Device = ...) -> _Any:
    'As `butter`, with an attenuation of at least rs dB in the stop band, which starts at Wn.'
def ellip(N: _Argument, rp: _Argument, rs: _Argument, Wn: _Argument, btype: _Argument = ..., analog: _Argument = ..., output: _Argument = ..., fs: _Argument = ..., *, device: _Device = ...) -> _Any:
    'An elliptic filter: as `cheby1`, and with an attenuation of at least rs dB in the stop band.'
def bessel(N: _Argument, Wn: _Argument, btype: _Argument = ..., analog: _Argument = ..., output: _Argument = ..., norm: _Argument = ..., fs: _Argument = ..., *, device: _Device = ...) -> _Any:
    'As `butter`, with the flattest delay. With the norm "mag" it is 3 dB down at Wn, with "phase" it has Butterworth\'s asymptote, and with "delay" a delay of 1 / Wn.'
def iirnotch(w0: _Argument, Q: _Argument, fs: _Argument = ..., *, device: _Device = ...) -> _Any:
    'b and a of a second-order notch at w0, which is w0 / Q wide at -3 dB.'
def tf2sos(b: _Argument, a: _Argument, *, device: _Device = ...) -> _Any:
    'The second-order sections of the polynomials b and a.'
def firwin(numtaps: _Argument, cutoff: _Argument, width: _Argument = ..., window: _Argument = ..., pass_zero: _Argument = ..., scale: _Argument = ..., fs: _Argument = ..., *, device: _Device = ...) -> _Any:
    'FIR taps by the window method. Pass and stop bands take turns at the cut-offs, where the gain is 1/2. `pass_zero` says whether the first passes, or names the type as for `butter`. The window is a name or ("kaiser", beta); a `width` of the transition chooses Kaiser\'s.'
def kaiser_beta(a: _Argument, *, device: _Device = ...) -> _Any:
    'The beta of the Kaiser window that gives an attenuation of a dB.'
class _Kaiserord(_NamedTuple):
    numtaps: _Any
    beta: _Any
def kaiserord(ripple: _Argument, width: _Argument, *, device: _Device = ...) -> _Kaiserord:
    'The taps and the beta that `firwin` needs for errors `ripple` dB down, and a transition whose width is this fraction of half the rate.'
class _Freqz(_NamedTuple):
    w: _Any
    h: _Any
def freqz(b: _Argument, a: _Argument = ..., worN: _Argument = ..., whole: _Argument = ..., plot: _Argument = ..., fs: _Argument = ..., include_nyquist: _Argument = ..., *, device: _Device = ...) -> _Freqz:
    'The frequencies w, in the unit of fs, and the complex gain h of the polynomials b and a there. worN is those frequencies, or their count from 0 to half the rate, or with `whole` to the rate.'
class _Sosfreqz(_NamedTuple):
    w: _Any
    h: _Any
def sosfreqz(sos: _Argument, worN: _Argument = ..., whole: _Argument = ..., fs: _Argument = ..., *, device: _Device = ...) -> _Sosfreqz:
    'As `freqz`, of second-order sections.'
