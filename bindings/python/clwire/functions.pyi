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
def where(condition: _Argument, x: _Argument = ..., y: _Argument = ..., *, device: _Device = ...) -> _Any:
    'x where the condition is not 0, and y elsewhere. Without those two it is `nonzero`.'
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
def gradient(f: _Argument, spacing: _Argument = ..., *, axis: _Argument = ..., device: _Device = ...) -> _Any:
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
def solve(a: _Argument, b: _Argument, *, device: _Device = ...) -> _Any:
    'The x for which a @ x is b. The matrices are the last two axes, of order 256 at most, and the other axes broadcast. b is one vector if it has one axis. A singular matrix is an error that names it.'
def inv(a: _Argument, *, device: _Device = ...) -> _Any:
    'The inverse of each matrix. To apply it, `solve` is quicker and more accurate.'
def cholesky(a: _Argument, upper: _Argument = ..., *, device: _Device = ...) -> _Any:
    "The lower triangle L for which L @ conj(L).T is a, from a's own lower triangle; or with `upper`, conj(L).T from the upper one. A matrix that is not positive definite is an error that names it."
def qr(a: _Argument, mode: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Q with orthonormal columns and an upper triangle R, whose product is a. The mode "complete" makes Q square, and "r" gives R alone.'
class _Eigh(_NamedTuple):
    eigenvalues: _Any
    eigenvectors: _Any
def eigh(a: _Argument, UPLO: _Argument = ..., *, device: _Device = ...) -> _Eigh:
    'The rising eigenvalues of a real symmetric or complex Hermitian matrix, and its eigenvectors as columns. It reads the lower triangle, or with "U" the upper one.'
def eigvalsh(a: _Argument, UPLO: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The eigenvalues of `eigh` alone.'
def svd(a: _Argument, full_matrices: _Argument = ..., compute_uv: _Argument = ..., hermitian: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The singular value decomposition: a is (U * S) @ Vh, and S falls. With `full_matrices` U and Vh are square, and without `compute_uv` it gives S alone.'
class _Lstsq(_NamedTuple):
    x: _Any
    residuals: _Any
    rank: _Any
    s: _Any
def lstsq(a: _Argument, b: _Argument, rcond: _Argument = ..., *, device: _Device = ...) -> _Lstsq:
    'The shortest x for which a @ x is nearest to b; the sum of the squared residuals for each column of b, whatever the rank; the rank; and the singular values. Those up to `rcond` times the greatest count as 0, and by default also those that are lost in rounding. a may have any number of rows. Batches are as for `solve`.'
def polyfit(x: _Argument, y: _Argument, deg: _Argument, rcond: _Argument = ..., full: _Argument = ..., w: _Argument = ..., cov: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The polynomial of degree `deg` that is nearest to y at the places x, highest power first. Each column of y has its own. `w` weights the residuals before they are squared. With no more than `deg` different places, many polynomials are equally near, and NumPy may give another of them.'
def polyval(p: _Argument, x: _Argument, *, device: _Device = ...) -> _Any:
    'The polynomial p, highest power first, at x. The rows of a p with several axes broadcast with x.'
def cov(m: _Argument, y: _Argument = ..., rowvar: _Argument = ..., bias: _Argument = ..., ddof: _Argument = ..., fweights: _Argument = ..., aweights: _Argument = ..., dtype: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The covariance of each row with each, whose values are the observations; without `rowvar`, of the columns. `y` has more variables. It divides by the count less `ddof`, which is 1, or 0 with `bias`. Leading axes are a batch.'
def norm(x: _Argument, ord: _Argument = ..., axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The length of vectors along an axis, or the norm of matrices along two; by default the root of the sum of all squared magnitudes. `ord` is a vector\'s power, such as 1 or inf, and for matrices one of "fro", "nuc", 1, 2, inf and their negatives.'
def sort(a: _Argument, axis: _Argument = ..., kind: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The values in ascending order along an axis, by default the last, or with None those of the flattened array. NaN comes last.'
def argsort(a: _Argument, axis: _Argument = ..., kind: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The positions that `sort` takes its values from. Equal values keep their order, whatever the kind.'
class _Top_K(_NamedTuple):
    values: _Any
    indices: _Any
def top_k(x: _Argument, k: _Argument, *, device: _Device = ...) -> _Top_K:
    'The k greatest values of the last axis, from the greatest down, and their positions. Of equals the earlier comes first, and NaN counts as the greatest.'
def median(a: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The middle value, or the mean of the middle two, over axes as for `sum`. It is NaN if a value is.'
def quantile(a: _Argument, q: _Argument, axis: _Argument = ..., method: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The value that the fraction q of the values lies below, over axes as for `sum`. The axes of q come first. Between two values, the other methods are "lower", "higher", "midpoint" and "nearest".'
def percentile(a: _Argument, q: _Argument, axis: _Argument = ..., method: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'As `quantile`, with q from 0 to 100.'
def searchsorted(a: _Argument, v: _Argument, side: _Argument = ..., *, device: _Device = ...) -> _Any:
    'For each of v, how many of the ascending values a are less, or with the side "right" not greater.'
def interp(x: _Argument, xp: _Argument, fp: _Argument, left: _Argument = ..., right: _Argument = ..., period: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The values at x of the straight lines through the points (xp, fp), where xp ascends. Beyond the ends they are `left` and `right`, by default the end values.'
def medfilt(volume: _Argument, kernel_size: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The running median of an odd number of values, with zeros beyond the ends. It is along the last axis, unless there is a size for each axis; `signal.medfilt` is along all, as in SciPy. NaN counts as the greatest value.'
def median_filter(input: _Argument, size: _Argument = ..., footprint: _Argument = ..., output: _Argument = ..., mode: _Argument = ..., cval: _Argument = ..., origin: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The median of a window over all axes, or over `axes`. Of an even number it is the greater of the middle two. Beyond the ends of a b c d lie: b a with the mode "reflect", c b with "mirror", a a with "nearest", c d with "wrap", and cval with "constant". A positive origin moves the window back.'
def maximum_filter1d(input: _Argument, size: _Argument, axis: _Argument = ..., output: _Argument = ..., mode: _Argument = ..., cval: _Argument = ..., origin: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The running maximum along an axis, with windows and ends as for `median_filter`. It is NaN if a value is.'
def minimum_filter1d(input: _Argument, size: _Argument, axis: _Argument = ..., output: _Argument = ..., mode: _Argument = ..., cval: _Argument = ..., origin: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The running minimum, as `maximum_filter1d`.'
def convolve2d(in1: _Argument, in2: _Argument, mode: _Argument = ..., boundary: _Argument = ..., fillvalue: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The convolution of the last two axes with a kernel, in floating point. The mode "same" gives the image\'s shape, and "valid" the values to which all of the kernel contributes. Beyond the edges lies fillvalue, or with the boundary "wrap" the other side, or with "symm" the reflection.'
def gaussian_filter(input: _Argument, sigma: _Argument, order: _Argument = ..., output: _Argument = ..., mode: _Argument = ..., cval: _Argument = ..., truncate: _Argument = ..., radius: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Smooths all axes, or `axes`, with a bell of standard deviation sigma, in pixels, or with its derivative of some order. A sigma of 0 leaves its axis alone. The edges are as for `median_filter`. The result of integers is floating.'
def uniform_filter(input: _Argument, size: _Argument = ..., output: _Argument = ..., mode: _Argument = ..., cval: _Argument = ..., origin: _Argument = ..., axes: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The mean of a window, which is placed as for `median_filter`. The result of integers is floating.'
def nonzero(a: _Argument, *, device: _Device = ...) -> _Any:
    'For each axis, the positions at which a is not 0, in row-major order. They index as they are: `x[nonzero(x > 0)]` is `x[x > 0]`.'
def flatnonzero(a: _Argument, *, device: _Device = ...) -> _Any:
    'The positions in the flattened array at which it is not 0.'
def bincount(x: _Argument, weights: _Argument = ..., minlength: _Argument = ..., *, device: _Device = ...) -> _Any:
    'How often each integer from 0 to the greatest occurs, which may be up to 2^24 - 1. There are at least `minlength`.'
def find_peaks(x: _Argument, height: _Argument = ..., threshold: _Argument = ..., distance: _Argument = ..., prominence: _Argument = ..., width: _Argument = ..., wlen: _Argument = ..., rel_height: _Argument = ..., plateau_size: _Argument = ..., *, device: _Device = ...) -> _Any:
    "The positions of the local maxima along the last axis, and the properties that SciPy gives for the conditions, such as `properties.peak_heights`, with each peak's `channel`. A condition is the least value, or (least, most), and may be an array that broadcasts to x. Of equal peaks within `distance`, the first stays."
def crossings(x: _Argument, level: _Argument, hysteresis: _Argument = ..., slope: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The fractional positions at which the straight lines between the samples of the last axis reach a level: "rising", "falling" or "both". Each crossing needs the signal to have been over `hysteresis` away, on the side that it comes from, since the last. With channels there is an index for each axis, as from `nonzero`, and the positions come last.'
def records(x: _Argument, at: _Argument, length: _Argument, before: _Argument = ..., *, device: _Device = ...) -> _Any:
    "A record of the last axis for each position, which is rounded up: `before` samples, and then the rest from the position on. Beyond the signal's ends there are zeros. Every channel gives one, unless `at` is a tuple with an index for each axis."
def delay_between(x: _Argument, y: _Argument, rate: _Argument, *, device: _Device = ...) -> _Any:
    "The seconds by which y lags x, to a fraction of a sample: the place of their cross-correlation's highest peak. Their offsets are left out. Of periodic signals it is the shortest such delay. If they are not alike, it is NaN."
class _Pulse(_NamedTuple):
    low: _Any
    high: _Any
    rise_time: _Any
    fall_time: _Any
    width: _Any
    period: _Any
    duty_cycle: _Any
    overshoot: _Any
def pulse(x: _Argument, rate: _Argument, *, device: _Device = ...) -> _Pulse:
    "Measures each channel's first pulse, in the terms of IEEE 181. `low` and `high` are the levels at which x dwells. `rise_time` and `fall_time` are the seconds between 10% and 90% of its first whole edges. `width` runs from the first rise to the next fall and `period` to the next rise, both at 50%; `duty_cycle` is their ratio. `overshoot` is how far x ever exceeds `high`, as a part of the step. What the record does not show is NaN, and so is everything if x spends under half its time near two levels. For a pulse that goes down, give -x."
def down_convert(x: _Argument, rate: _Argument, centre: _Argument, decimation: _Argument, *, device: _Device = ...) -> _Any:
    'The band around `centre` as complex samples, at 1 / decimation of the rate and with no delay. Within 0.4 of that rate on either side it is flat, and aliases are 80 dB down. A real cosine at the centre gives its peak amplitude, and its phase at the first sample.'
def channelize(x: _Argument, channels: _Argument, taps: _Argument = ..., *, device: _Device = ...) -> _Any:
    'Splits the last axis into two: bands whose centres are those of `fftfreq(channels)`, and their complex samples, at 1 / channels of the rate. Real samples give the bands of `rfftfreq`, in which a cosine has half its amplitude. Each output comes from a frame of channels * taps samples. Neighbours cross at -6 dB. With 16 taps a band is flat over 0.65 of the spacing, and 80 dB down from 0.68 of the spacing off its centre.'
class _Cfar(_NamedTuple):
    detected: _Any
    threshold: _Any
def cfar(x: _Argument, training: _Argument = ..., guard: _Argument = ..., false_alarms: _Argument = ..., *, device: _Device = ...) -> _Cfar:
    "Finds targets along the last axis of powers, such as abs2 of a matched filter's output. Each cell's `threshold` follows the mean of `training` cells on either side, beyond `guard` cells that are left out, and `detected` is 1 where x exceeds it. Complex Gaussian noise of any level does so with the probability `false_alarms`, also near the ends, which have fewer cells."
def a_weighting(x: _Argument, rate: _Argument, *, device: _Device = ...) -> _Any:
    "x through the A filter of IEC 61672, which follows the ear at low levels, and has a gain of 1 at 1 kHz. From 5 kS/s on, it keeps within 0.1 dB of the standard's curve up to a third of the rate."
def c_weighting(x: _Argument, rate: _Argument, *, device: _Device = ...) -> _Any:
    'As `a_weighting`, with the C filter, which is nearly flat from 50 Hz to 5 kHz.'
def time_weighting(x: _Argument, rate: _Argument, seconds: _Argument = ..., *, device: _Device = ...) -> _Any:
    "The running RMS of a sound level meter: the root of the exponential average of the squares. IEC 61672's Fast has a time constant of 0.125 seconds, and its Slow 1. A level is 20 * log10 of this over the reference."
class _Octave_Levels(_NamedTuple):
    centres: _Any
    rms: _Any
def octave_levels(x: _Argument, rate: _Argument, fraction: _Argument = ..., low: _Argument = ..., high: _Argument = ..., *, device: _Device = ...) -> _Octave_Levels:
    "The `centres` of the bands of 1 / fraction octave from that of `low` to that of `high`, and each channel's `rms` in each band, along a new last axis. The filters meet class 1 of IEC 61260, and start from rest. A band that reaches past half the rate is left out."
class _Welch(_NamedTuple):
    f: _Any
    Pxx: _Any
def welch(x: _Argument, fs: _Argument = ..., window: _Argument = ..., nperseg: _Argument = ..., noverlap: _Argument = ..., nfft: _Argument = ..., detrend: _Argument = ..., return_onesided: _Argument = ..., scaling: _Argument = ..., axis: _Argument = ..., average: _Argument = ..., *, device: _Device = ...) -> _Welch:
    'The frequencies f, and the power spectral density Pxx there, as the mean over windowed frames of nperseg samples. By default those are 256, and overlap by half. With scaling="spectrum" it is the power, in which a tone reads its RMS squared. The window is as for `firwin`, or else its values. The average "median" ignores rare bursts.'
class _Csd(_NamedTuple):
    f: _Any
    Pxy: _Any
def csd(x: _Argument, y: _Argument, fs: _Argument = ..., window: _Argument = ..., nperseg: _Argument = ..., noverlap: _Argument = ..., nfft: _Argument = ..., detrend: _Argument = ..., return_onesided: _Argument = ..., scaling: _Argument = ..., axis: _Argument = ..., average: _Argument = ..., *, device: _Device = ...) -> _Csd:
    'The frequencies f, and the cross spectral density Pxy: as `welch`, of conj(X) * Y. Its angle is the phase by which y leads x.'
class _Coherence(_NamedTuple):
    f: _Any
    Cxy: _Any
def coherence(x: _Argument, y: _Argument, fs: _Argument = ..., window: _Argument = ..., nperseg: _Argument = ..., noverlap: _Argument = ..., nfft: _Argument = ..., detrend: _Argument = ..., axis: _Argument = ..., *, device: _Device = ...) -> _Coherence:
    "The frequencies f, and the coherence Cxy: the share of y's power there that follows linearly from x, from 0 to 1. It takes many frames, as that of one is always 1."
class _Frequency_Response(_NamedTuple):
    h1: _Any
    h2: _Any
    coherence: _Any
def frequency_response(x: _Argument, y: _Argument, frame: _Argument = ..., hop: _Argument = ..., window: _Argument = ..., *, device: _Device = ...) -> _Frequency_Response:
    "The complex gain from a stimulus x to its response y, at the bins of a frame's transform. Noise on y does not bias the estimate h1, nor noise on x h2, and `coherence` is h1 / h2. By default the frames overlap by half."
class _Stft(_NamedTuple):
    f: _Any
    t: _Any
    Zxx: _Any
def stft(x: _Argument, fs: _Argument = ..., window: _Argument = ..., nperseg: _Argument = ..., noverlap: _Argument = ..., nfft: _Argument = ..., detrend: _Argument = ..., return_onesided: _Argument = ..., boundary: _Argument = ..., padded: _Argument = ..., axis: _Argument = ..., scaling: _Argument = ..., *, device: _Device = ...) -> _Stft:
    'The short-time Fourier transform Zxx, with its frequencies f where x has its axis, and its times t along a new last axis. The boundary extends the signal by half a frame at each end, and `padded` fills the last frame.'
def overlap_add(x: _Argument, hop: _Argument, *, device: _Device = ...) -> _Any:
    'The opposite of `frames`: lays the rows of the last two axes `hop` apart on one axis, and adds where they overlap.'
class _Istft(_NamedTuple):
    t: _Any
    x: _Any
def istft(Zxx: _Argument, fs: _Argument = ..., window: _Argument = ..., nperseg: _Argument = ..., noverlap: _Argument = ..., nfft: _Argument = ..., input_onesided: _Argument = ..., boundary: _Argument = ..., time_axis: _Argument = ..., freq_axis: _Argument = ..., scaling: _Argument = ..., *, device: _Device = ...) -> _Istft:
    'The times t and the signal x whose `stft` is nearest to Zxx. Give it the same settings.'
def zoom_fft(x: _Argument, fn: _Argument, m: _Argument = ..., fs: _Argument = ..., endpoint: _Argument = ..., axis: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The Fourier transform at m frequencies in even steps from fn[0] to fn[1], or from 0 to fn, in the unit of fs. By default they are as many as the samples, and leave out the last.'
class _Envelope_Spectrum(_NamedTuple):
    frequencies: _Any
    rms: _Any
def envelope_spectrum(x: _Argument, rate: _Argument, low: _Argument, high: _Argument, frame: _Argument = ..., window: _Argument = ..., *, device: _Device = ...) -> _Envelope_Spectrum:
    "The spectrum of the envelope of the band from low to high, in which the knocks of a damaged bearing or gear stand out at their rate. It gives the `frequencies`, and the `rms` of the envelope's line at each; the envelope's mean is left out. Lines count fully up to about a third of the band's width. With a `frame` it is the mean over frames that overlap by half."
class _Order_Spectrum(_NamedTuple):
    orders: _Any
    rms: _Any
def order_spectrum(x: _Argument, rpm: _Argument, rate: _Argument, window: _Argument = ..., *, device: _Device = ...) -> _Order_Spectrum:
    'The spectrum of x against the angle of a shaft, whose speed at each sample is `rpm`. It gives the `orders`, in cycles a revolution, and the `rms` of the line at each, which stays sharp while the speed changes. Levels are within 0.1 dB below an eighth of the rate. Where the shaft is at under half its mean speed, x must be free of what would lie beyond twice the last order. If the shaft stands or reverses, the results are NaN.'
def rms(x: _Argument, axis: _Argument = ..., keepdims: _Argument = ..., *, device: _Device = ...) -> _Any:
    'The root of the mean square, by default of each channel. It includes any offset; `std` leaves that out.'
class _Tone(_NamedTuple):
    frequency: _Any
    amplitude: _Any
    phase: _Any
def tone(x: _Argument, rate: _Argument, *, device: _Device = ...) -> _Tone:
    'The strongest tone of each channel: its `frequency`, its peak `amplitude`, and its `phase`, in radians, as a cosine at the first sample. They are those of the sine that fits best, beside an offset. It needs about one cycle, and 12 samples. If no tone stands out from the noise, they are NaN. The frequency of complex samples has a sign.'
class _Distortion(_NamedTuple):
    thd: _Any
    sinad_db: _Any
    snr_db: _Any
    sfdr_db: _Any
    enob: _Any
def distortion(x: _Argument, rate: _Argument, harmonics: _Argument = ..., *, device: _Device = ...) -> _Distortion:
    'How pure the strongest tone of each channel is. `thd` is the RMS of its harmonics over its own, up to the order `harmonics` and up to Nyquist. `sinad_db` is its power over that of all else but the offset, `snr_db` the same without those harmonics, and `sfdr_db` its power over that of the strongest other line. `enob` is the bits of an ideal converter that has this SINAD at full scale. With no tone, or under two cycles, they are NaN.'
class _Lock_In(_NamedTuple):
    amplitude: _Any
    phase: _Any
def lock_in(x: _Argument, rate: _Argument, frequency: _Argument, seconds: _Argument, order: _Argument = ..., *, device: _Device = ...) -> _Lock_In:
    'The peak `amplitude` and the `phase` of what x has at one frequency, at each sample. The phase is in radians, against a cosine that starts at the first sample. `order` low-passes with this time constant smooth them, and each adds 6 dB an octave.'
