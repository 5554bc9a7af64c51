# Signals

def frames(x, length, hop=None):
    """Turns the last axis into two: frames that start `hop` apart, and their samples. By default they lie end to end. A
    remainder is left out.
    Stream: continuous. A result has the frames that its block completes, which may be none.
    >>> x = array([0, 1, 2, 3, 4, 5, 6])
    >>> frames(x, 4, 2)
    [[0, 1, 2, 3], [2, 3, 4, 5]]"""
    builtin

def spectrum(x, frame=0, hop=0, average=0, window=hanning, window_parameter=nan, scale=power, sample_rate=1):
    """`clw_spectrum` of the last axis, which becomes two: spectra, and their bins. The scale is a code, or one of
    `power density amplitude_rms power_db density_db`.
    Stream: continuous. With an `average`, which counts across blocks. `average=0` gives one spectrum a block, of the
    frames that it completes, and `frame=0` that of the block itself.
    >>> x = array([1, 0, -1, 0, 1, 0, -1, 0])
    >>> spectrum(x, 4, 2, 3, rectangle)
    [[0, 0.5, 0]]"""
    builtin

def fir(x, taps, decimation=1):
    """Filters the last axis: `scipy.signal.lfilter(taps, 1, x)[..., ::decimation]`. The other axes of x and the taps
    broadcast. An output depends on the samples under the taps alone: a spike or a NaN elsewhere costs it nothing.
    Stream: continuous. New taps apply at once, to the samples that were kept.
    >>> x = array([2, 4, 6, 8, 10])
    >>> fir(x, [0.5, 0.5], 2)
    [1, 5, 9]"""
    builtin

def convolve(a, v, mode="full"):
    """The convolution of the last axes, in floating point. The mode "same" gives as many values as the longer has, and
    "valid" those to which all of the shorter contributes. Otherwise as `fir`.
    Stream: continuous. An output comes when its last sample has, and the flush gives the rest.
    Also: np.convolve
    >>> x = array([1, 2, 3, 4])
    >>> convolve(x, [1, 0, -1], "same")
    [2, 2, 2, -3]"""
    builtin

def correlate(a, v, mode="valid"):
    """As `convolve`, with v reversed and conjugated.
    Stream: continuous. The signal must be `a`.
    Also: np.correlate
    >>> x = array([1, 2, 4, 8])
    >>> correlate(x, [1, 0, -1])
    [-3, -6]"""
    builtin

def resample(x, positions, cubic=False):
    """The values at fractional sample numbers of the last axis: linear, or Catmull-Rom with the end samples repeated.
    Positions beyond the ends give the end samples.
    Stream: refused. To lower the rate of a stream, use fir(x, taps, decimation). Records on an axis of their own can be
    resampled.
    >>> x = array([0, 10, 30])
    >>> resample(x, [0.5, 1.25])
    [5, 15]"""
    builtin

def hilbert(x, N=None, axis=-1, taps=None):
    """The analytic signal along an axis, by an FFT of length N. Its magnitude is the envelope. With an odd number of
    `taps` a FIR filter makes it instead, with no delay, and to within 0.1% from 3 / taps of the rate to as near
    Nyquist.
    Stream: refused. Give taps, as in hilbert(x, taps=101), which runs on.
    Also: signal.hilbert
    >>> x = array([1, 0, -1, 0])
    >>> hilbert(x)
    [1, 1j, -1, -1j]"""
    assert not iscomplexobj(x), f"it takes real values, not {x}; use real(), imag() or abs()"
    x = moveaxis(x, axis, -1)
    if taps is not None:
        assert N is None, "give N or taps, not both"
        assert taps >= 3 and taps % 2 == 1, f"taps is {taps}; use an odd number from 3 on"
        k = arange(taps) - taps // 2
        ideal = k % 2 * 2 / (pi * where(k == 0, 1, k))
        taper = 0.42 + 0.5 * cos(2 * pi * k / (taps + 1)) + 0.08 * cos(4 * pi * k / (taps + 1))
        later = fftconvolve(x, ideal * taper, "same", -1)
        return moveaxis(x + 1j * later, -1, axis)
    if N is not None:
        x = irfft(rfft(x, N), N)
    # The imaginary part has each frequency a quarter turn later. The inverse drops what that makes of DC and Nyquist.
    return moveaxis(x + 1j * irfft(rfft(x) * -1j, size(x, -1)), -1, axis)

def per_block(x):
    """x itself. In a stream, it says that x may depend on where the blocks are cut, as a block's mean does.
    Stream: pointwise. Where it meets the signal in a block that has no such value, the latest one stands in, or NaN
    before the first.
    >>> x = array([1, 2, 6])
    >>> per_block(x)
    [1, 2, 6]"""
    builtin
