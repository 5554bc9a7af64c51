# Radio and radar

def _moved_down(x, frequency):
    "x with this frequency, in cycles a sample, moved to 0. A real cosine keeps its amplitude."
    return (x if iscomplexobj(x) else 2.0 * x) * oscillator(-frequency, x.shape[-1])

def _decimated(x, factor):
    "x at a lower rate, with no delay. Up to 0.4 of that rate it is flat, and what would alias there is 80 dB down."
    if factor == 1:
        return x
    return resample_poly(x, 1, factor, -1, firwin(28 * factor + 1, 1 / factor, window=("kaiser", 8.3)))

def down_convert(x, rate, centre, decimation):
    """The band around `centre` as complex samples, at 1 / decimation of the rate and with no delay. Within 0.4 of that
    rate on either side it is flat, and aliases are 80 dB down. A real cosine at the centre gives its peak amplitude,
    and its phase at the first sample.
    Stream: continuous. The centre may change while it runs.
    >>> down_convert(2 * cos(2 * pi * 0.25 * arange(400) + 1), 1000, 250, 4)[50]
    1.0806 + 1.6829j"""
    assert rate > 0, f"rate is {rate}; use the sample rate, which is positive"
    is_whole = decimation >= 1 and decimation == floor(decimation)
    assert is_whole, f"decimation is {decimation}; use a whole number from 1 on"
    assert decimation > 1 or iscomplexobj(x), "real samples need a decimation of 2 or more, to drop their mirror image"
    return _decimated(_moved_down(x, centre / rate), decimation)

def channelize(x, channels, taps=16):
    """Splits the last axis into two: bands whose centres are those of `fftfreq(channels)`, and their complex samples,
    at 1 / channels of the rate. Real samples give the bands of `rfftfreq`, in which a cosine has half its amplitude.
    Each output comes from a frame of channels * taps samples. Neighbours cross at -6 dB. With 16 taps a band is flat
    over 0.65 of the spacing, and 80 dB down from 0.68 of the spacing off its centre.
    Stream: continuous.
    >>> round(abs(channelize(3 * oscillator(0.25, 68), 4)), 2)
    [[0, 0], [3, 3], [0, 0], [0, 0]]"""
    assert channels >= 2, f"channels is {channels}; use 2 or more"
    assert taps >= 1, f"taps is {taps}; use 1 or more"
    # Every band's oscillator repeats after `channels` samples, so a frame is folded to that length before one
    # transform.
    weighted = frames(x, channels * taps, channels) * firwin(channels * taps, 1 / channels, window=("kaiser", 8.3))
    folded = sum(reshape(weighted, _joined(x.shape[:-1], (-1, taps, channels))), -2)
    return swapaxes(fft(folded) if iscomplexobj(x) else rfft(folded), -1, -2)

def cfar(x, training=16, guard=2, false_alarms=1e-6):
    """Finds targets along the last axis of powers, such as abs2 of a matched filter's output. Each cell's `threshold`
    follows the mean of `training` cells on either side, beyond `guard` cells that are left out, and `detected` is 1
    where x exceeds it. Complex Gaussian noise of any level does so with the probability `false_alarms`, also near the
    ends, which have fewer cells.
    Stream: continuous.
    >>> x = array([1, 1, 1, 30, 1, 1, 1])
    >>> cfar(x, 2, 0, 0.01).detected
    [0, 0, 0, 1, 0, 0, 0]"""
    assert not iscomplexobj(x), f"it takes powers, not {x}; use abs2()"
    assert training >= 1 and guard >= 0, f"training is {training} and guard {guard}; use at least 1 and 0"
    assert (false_alarms > 0) & (false_alarms < 1), f"false_alarms is {false_alarms}; use a probability between 0 and 1"
    ring = where(abs(arange(-training - guard, training + guard + 1)) > guard, 1.0, 0.0)
    cells = rint(fftconvolve(ones(x.shape[-1]), ring, "same", -1))
    # Noise exceeds k times the sum of so many other cells with the probability (1 + k)**-cells.
    threshold = fftconvolve(x, ring, "same", -1) * expm1(-log(false_alarms) / cells)
    detected = x > threshold
    return detected, threshold
