# Filters

def sosfilt(sos, x, axis=-1, zi=None):
    """Filters an axis with second-order sections, from rest. Each row of sos is b0, b1, b2, a0, a1, a2; axes before
    those make a bank, and broadcast with the other axes of x. The result has the precision of x.
    Stream: continuous. The state carries on, also through a change of the coefficients.
    Also: signal.sosfilt
    >>> x = array([1, 0, 0, 0])
    >>> sosfilt([[1, 0, 0, 1, -0.5, 0]], x)
    [1, 0.5, 0.25, 0.125]"""
    builtin

def lfilter(b, a, x, axis=-1, zi=None):
    """Filters an axis with the ratio of two polynomials in 1 / z, from rest. They are factored, and run as `sosfilt`.
    Stream: continuous.
    Also: signal.lfilter
    >>> x = array([1, 2, 3])
    >>> lfilter([1], [1, -1], x)
    [1, 3, 6]"""
    builtin

def sosfiltfilt(sos, x, axis=-1, padtype="odd", padlen=None):
    """`sosfilt` forward and then backward, which squares the gain and leaves no delay. The ends are first extended:
    padtype is "odd", "even", "constant" or None.
    Stream: refused. The backward pass starts at the signal's end; use sosfilt, or fftconvolve(x, taps, "same") with
    symmetric taps for no delay.
    Also: signal.sosfiltfilt
    >>> x = array([0, 0, 4, 0, 0])
    >>> sosfiltfilt([[0.5, 0.5, 0, 1, 0, 0]], x, padlen=1)
    [0, 1, 2, 1, 0]"""
    sos = array(sos) if array(sos).ndim > 1 else array(sos)[None]
    assert sos.shape[-1] == 6, f"sos is {sos}; it needs a row of 6 for each section, and comes before x"
    is_known = padtype is None or padtype == "odd" or padtype == "even" or padtype == "constant"
    assert is_known, f"padtype is {padtype}; use 'odd', 'even', 'constant' or None"
    back = axis if axis < 0 else axis - array(x).ndim
    x = 1.0 * moveaxis(x, axis, -1)
    n = x.shape[-1]
    most = 0 if padtype is None else 3 * (2 * sos.shape[-2] + 1) if padlen is None else padlen
    assert most >= 0, f"padlen is {padlen}; use 0 or more"
    assert n > most, f"the signal must be longer than its extension of {most} samples; give a smaller padlen"
    places = arange(-most, n + most)
    if padlen is None and padtype is not None:
        # An odd order has a shorter extension. The value at its end is held, which a settled filter does not notice.
        edge = most - 3 * min(minimum(sum(sos[..., 2] == 0, -1), sum(sos[..., 5] == 0, -1)))
        places = clip(places, -edge, n - 1 + edge)
    nearest = clip(places, 0, n - 1)
    extended = take(x, nearest if padtype == "constant" else 2 * nearest - places, -1, "clip")
    if padtype == "odd":
        extended = 2 * take(x, nearest, -1, "clip") - extended
    # Each pass starts as if its first sample had always been there.
    gain = prod(sum(sos[..., :3], -1) / sum(sos[..., 3:], -1), -1)[..., None]
    forward = take(sosfilt(sos, extended - extended[..., :1]), flip(places) + most, -1, "clip")
    backward = flip(sosfilt(sos, forward - forward[..., :1]), -1)[..., most : most + n]
    y = _spaced(backward + (forward[..., :1] + extended[..., :1] * gain) * gain, x)
    return astype(moveaxis(y, -1, back), x.dtype)

def filtfilt(b, a, x, axis=-1, padtype="odd", padlen=None, method="pad"):
    """As `sosfiltfilt`, with the polynomials of `lfilter`.
    Stream: refused. The backward pass starts at the signal's end; use lfilter, or fftconvolve(x, taps, "same") with
    symmetric taps for no delay.
    Also: signal.filtfilt
    >>> x = array([0, 0, 4, 0, 0])
    >>> filtfilt([0.5, 0.5], 1, x, padlen=1)
    [0, 1, 2, 1, 0]"""
    assert method == "pad", f"the method {method} is not built; use 'pad'"
    is_known = padtype is None or padtype == "odd" or padtype == "even" or padtype == "constant"
    assert is_known, f"padtype is {padtype}; use 'odd', 'even', 'constant' or None"
    b, a = array(b) if array(b).ndim else [b], array(a) if array(a).ndim else [a]
    back = axis if axis < 0 else axis - array(x).ndim
    x = 1.0 * moveaxis(x, axis, -1)
    n = x.shape[-1]
    edge = 0 if padtype is None else 3 * maximum(size(b, -1), size(a, -1)) if padlen is None else padlen
    assert edge >= 0, f"padlen is {padlen}; use 0 or more"
    assert n > edge, f"the signal must be longer than its extension of {edge} samples; give a smaller padlen"
    places = arange(-edge, n + edge)
    nearest = clip(places, 0, n - 1)
    extended = take(x, nearest if padtype == "constant" else 2 * nearest - places, -1, "clip")
    if padtype == "odd":
        extended = 2 * take(x, nearest, -1, "clip") - extended
    gain = sum(b, -1, True) / sum(a, -1, True)
    forward = flip(lfilter(b, a, extended - extended[..., :1]), -1)
    backward = flip(lfilter(b, a, forward - forward[..., :1]), -1)[..., edge : edge + n]
    y = _spaced(backward + (forward[..., :1] + extended[..., :1] * gain) * gain, x)
    return astype(moveaxis(y, -1, back), x.dtype)

def upfirdn(h, x, up=1, down=1, axis=-1, mode="constant", cval=0):
    """Puts `up` - 1 zeros after each sample, convolves with h, and keeps every `down`th value, without computing the
    others.
    Stream: continuous. A block gives whole groups of `up` outputs, and the flush the rest.
    Also: signal.upfirdn
    >>> x = array([2, 4, 6])
    >>> upfirdn([0.5, 1, 0.5], x, 2)
    [1, 2, 3, 4, 5, 6, 3]"""
    builtin

def resample_poly(x, up, down, axis=None, window=("kaiser", 5.0), padtype="constant", cval=None):
    """Changes the rate by up / down, with no delay. The window is that of `firwin`, or else the taps themselves. The
    axis is by default the last; for `signal.resample_poly` it is the first, as in SciPy.
    Stream: continuous. As `upfirdn`.
    Also: signal.resample_poly
    >>> x = array([2, 4, 6])
    >>> resample_poly(x, 2, 1, window=[0.25, 0.5, 0.25])
    [2, 3, 4, 5, 6, 3]"""
    builtin

def decimate(x, q, n=None, ftype="iir", axis=-1, zero_phase=True):
    """Lowers the rate by the factor q, after a low-pass of order n: Chebyshev's of order 8, or with ftype="fir" a
    windowed one of order 20 q.
    Stream: refused. Its default filters backward too; use ftype="fir" or zero_phase=False, which both run on.
    Also: signal.decimate
    >>> x = ones(30)
    >>> decimate(x, 10)
    [0.9886, 0.9886, 0.9886]"""
    assert ftype == "iir" or ftype == "fir", f"ftype is {ftype}; use 'iir' or 'fir'"
    assert q >= 1, f"q is {q}; use 1 or more"
    x = moveaxis(x, axis, -1)
    if ftype == "iir":
        sos = cheby1(8 if n is None else n, 0.05, 0.8 / q, output="sos")
        if zero_phase:
            least = 6 * sos.shape[-2] + 4
            assert x.shape[-1] >= least, f"it needs {least} samples; use ftype='fir' or zero_phase=False"
        return moveaxis((sosfiltfilt(sos, x) if zero_phase else sosfilt(sos, x))[..., ::q], -1, axis)
    taps = firwin((20 * q if n is None else n) + 1, 1 / q)
    return moveaxis(resample_poly(x, 1, q, -1, taps) if zero_phase else fir(x, taps, q), -1, axis)

def fftconvolve(in1, in2, mode="full", axes=None):
    """As `convolve`, along one axis, by default the last. The mode "same" gives as many values as in1 has.
    Stream: continuous.
    Also: signal.fftconvolve signal.oaconvolve
    >>> x = array([1, 2, 3])
    >>> fftconvolve(x, [1, 1, 1], "same")
    [3, 6, 5]"""
    builtin

def savgol_filter(x, window_length, polyorder, deriv=0, delta=1.0, axis=-1, mode="interp", cval=0):
    """Smooths or differentiates by fitting a polynomial around each sample. With "interp", the fits of the first and
    the last window serve the ends; "mirror", "nearest" and "constant" extend the signal.
    Stream: continuous. The flush gives the last half window.
    Also: signal.savgol_filter
    >>> x = array([0, 1, 4, 9, 16])
    >>> savgol_filter(x, 3, 2, deriv=1)
    [0, 2, 4, 6, 8]"""
    builtin

def detrend(data, axis=-1, type="linear", bp=0):
    """Takes out the least-squares line along an axis, or with type="constant" the mean.
    Stream: refused. The line is that of the whole signal; use a high-pass such as sosfilt(butter(2, 0.001, "highpass",
    output="sos"), x), or detrend each of frames(x, 1024).
    Also: signal.detrend
    >>> x = array([1, 5, 3])
    >>> detrend(x)
    [-1, 2, -1]"""
    is_line = type == "linear" or type == "l"
    assert is_line or type == "constant" or type == "c", f"type is {type}; use 'linear' or 'constant'"
    assert array(bp).ndim == 0 and bp == 0, "break points are not built; detrend each of frames(x, length)"
    x = moveaxis(data, axis, -1)
    rest = x - mean(x, -1, keepdims=True)
    if is_line:
        n = x.shape[-1]
        ramp = linspace(-1, 1, n)
        rest = rest - ramp * (mean(rest * ramp, -1, keepdims=True) * (3.0 * (n - 1) / (n + 1)))
    return moveaxis(rest, -1, axis)

def unwrap(p, discont=None, axis=-1, period=2 * pi):
    """Adds whole periods, so that no step between neighbours is over half of one. Steps under `discont` stay.
    Stream: continuous.
    Also: np.unwrap
    >>> x = array([170, -175, -160])
    >>> unwrap(x, period=360)
    [170, 185, 200]"""
    assert not iscomplexobj(p), f"it takes real values, not {p}; use angle()"
    p = 1.0 * moveaxis(p, axis, -1)
    steps = diff(p)
    turns = ceil((abs(steps) - period / 2) * (1 / period)) * sign(steps)
    if discont is not None:
        turns = where(abs(steps) < discont, 0, turns)
    turns = concatenate((zeros(p.shape[:-1], int8)[..., None], turns), -1)
    return moveaxis(p - period * cumsum(turns, -1), -1, axis)

def delay(x, n):
    """The last axis, n samples later, with zeros before it and its length unchanged. A negative n brings it earlier.
    Stream: continuous.
    >>> x = array([1, 2, 3, 4])
    >>> delay(x, 1)
    [0, 1, 2, 3]"""
    x = array(x)
    if n == 0:
        return x
    silence = zeros(x.shape[:-1], int8)[..., None] * zeros(abs(n), int8)
    silence = astype(silence, x.dtype)
    return concatenate((silence, x), -1)[..., :-n] if n > 0 else concatenate((x, silence), -1)[..., -n:]
