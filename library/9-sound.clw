# Sound levels

def _pole(frequency, rate):
    "The digital pole that decays as an analogue one at this frequency does."
    return exp(-2 * pi * frequency / rate)

def _two_high_passes(f, g, rate):
    "A section with the gain of analogue high-passes of the first order at f and g."
    p, q = _pole(f, rate), _pole(g, rate)
    gain = (1 - p) / (2 * pi * f / rate) * (1 - q) / (2 * pi * g / rate)
    return [gain, -2 * gain, gain, 1, -p - q, p * q]

def _two_low_passes(f, gain, rate):
    """A section with that of two analogue low-passes at f, times `gain`. The bilinear transform would fall to 0 at
    Nyquist, so the zeros are placed to match the analogue gain at 0, at 1/6 and at 1/3 of the rate."""
    p = _pole(f, rate)
    # The numerator's squared gain is B0 (1 - s) + B1 s + 4 B2 s (1 - s), where s is sin(pi frequency / rate)**2.
    B0 = (1 - p) ** 4
    at_sixth = (((1 - p) ** 2 + p) / (1 + (rate / 6 / f) ** 2)) ** 2
    at_third = (((1 - p) ** 2 + 3 * p) / (1 + (rate / 3 / f) ** 2)) ** 2
    B1 = B0 + 2 * (at_third - at_sixth)
    B2 = (4 * at_sixth - 3 * B0 - B1) / 3
    even, odd = (sqrt(B0) + sqrt(B1)) / 2, (sqrt(B0) - sqrt(B1)) / 2
    spread = sqrt(even**2 + B2)
    return [gain * (even + spread) / 2, gain * odd, gain * (even - spread) / 2, 1, -2 * p, p * p]

def a_weighting(x, rate):
    """x through the A filter of IEC 61672, which follows the ear at low levels, and has a gain of 1 at 1 kHz. From 5
    kS/s on, it keeps within 0.1 dB of the standard's curve up to a third of the rate.
    Stream: continuous.
    >>> max(a_weighting(sin(2 * pi * 100 / 48000 * arange(48000)), 48000)[24000:])
    0.1104"""
    assert rate >= 2000, f"rate is {rate}; use the sample rate in hertz, from 2000 on"
    low, middle = _two_high_passes(20.598997, 20.598997, rate), _two_high_passes(107.65265, 737.86223, rate)
    return sosfilt([low, middle, _two_low_passes(12194.217, 10 ** (2.000 / 20), rate)], x)

def c_weighting(x, rate):
    """As `a_weighting`, with the C filter, which is nearly flat from 50 Hz to 5 kHz.
    Stream: continuous.
    >>> max(c_weighting(sin(2 * pi * 100 / 48000 * arange(48000)), 48000)[24000:])
    0.9661"""
    assert rate >= 2000, f"rate is {rate}; use the sample rate in hertz, from 2000 on"
    low = _two_high_passes(20.598997, 20.598997, rate)
    return sosfilt([low, _two_low_passes(12194.217, 10 ** (0.062 / 20), rate)], x)

def _exponential_average(rate, seconds):
    "A section: the low-pass of the first order that has this time constant."
    p = exp(-1 / (rate * seconds))
    return [1 - p, 0, 0, 1, -p, 0]

def time_weighting(x, rate, seconds=0.125):
    """The running RMS of a sound level meter: the root of the exponential average of the squares. IEC 61672's Fast has
    a time constant of 0.125 seconds, and its Slow 1. A level is 20 * log10 of this over the reference.
    Stream: continuous.
    >>> x = array([2, 2, 2])
    >>> time_weighting(x, 1, 1)
    [1.59, 1.86, 1.95]"""
    assert rate > 0, f"rate is {rate}; use the sample rate, which is positive"
    assert seconds > 0, f"seconds is {seconds}; use a positive time constant"
    return sqrt(maximum(sosfilt([_exponential_average(rate, seconds)], abs2(1.0 * x)), 0))

def _band_frequency(band, fraction):
    "The centre of a band of IEC 61260, counted from 1 kHz; half a band more is its upper edge."
    return 1000 * 10 ** (0.3 * (band + (1 - fraction % 2) / 2) / fraction)

def _band_at(frequency, fraction):
    "The opposite, which is no whole number."
    return log10(frequency / 1000) / 0.3 * fraction - (1 - fraction % 2) / 2

def _band_edges(first, last, fraction):
    "A list of the lower and the upper edge of each of these bands."
    if first == last:
        return [[_band_frequency(first - 0.5, fraction), _band_frequency(first + 0.5, fraction)]]
    middle = (first + last) // 2
    return _joined(_band_edges(first, middle, fraction), _band_edges(middle + 1, last, fraction))

def _bank_levels(x, rate, first, last, fraction):
    sos = butter(4, _band_edges(first, last, fraction), "bandpass", fs=rate, output="sos")
    return rms(sosfilt(sos, x[..., None, :]))

def _band_levels(x, rate, first, last, fraction, factors):
    """The RMS in these bands. Those that a rate of 1 / factors[0] holds are measured there, for a part of the work, and
    so on with the other factors. None is used up before it has parted some bands from the others."""
    if not factors:
        return _bank_levels(x, rate, first, last, fraction)
    slow = minimum(floor(_band_at(0.4 * rate / factors[0], fraction) - 0.5), last)
    if slow < first:
        return _bank_levels(x, rate, first, last, fraction)
    rest = factors if slow == last else factors[1:]
    low = _band_levels(_decimated(x, factors[0]), rate / factors[0], first, slow, fraction, rest)
    return low if slow == last else concatenate((low, _bank_levels(x, rate, slow + 1, last, fraction)), -1)

def octave_levels(x, rate, fraction=3, low=20, high=20000):
    """The `centres` of the bands of 1 / fraction octave from that of `low` to that of `high`, and each channel's `rms`
    in each band, along a new last axis. The filters meet class 1 of IEC 61260, and start from rest. A band that reaches
    past half the rate is left out.
    Stream: per block. The filters run on.
    >>> round(octave_levels(sin(2 * pi * 1000 / 8000 * arange(16000)), 8000, 1, 1000, 1000).rms, 2)
    [0.71]"""
    assert not iscomplexobj(x), f"it takes real values, not {x}"
    assert rate > 0, f"rate is {rate}; use the sample rate, which is positive"
    is_fraction = fraction >= 1 and fraction <= 48 and fraction == floor(fraction)
    assert is_fraction, f"fraction is {fraction}; use 1 for octaves, 3 for thirds, and so on up to 48"
    assert low > 0 and low <= high, f"low is {low} and high {high}; use positive frequencies, the lower first"
    assert low >= rate * 1e-7, f"low is {low}, under 1e-7 of the rate of {rate}; decimate first"
    first = rint(_band_at(low, fraction))
    last = minimum(rint(_band_at(high, fraction)), floor(_band_at(0.475 * rate, fraction) - 0.5))
    assert first <= last, f"no band from {low} on lies below half the rate of {rate}"
    centres = _band_frequency(arange(first, last + 1), fraction)
    rms = _band_levels(x, rate, first, last, fraction, (2, 4, 4))
    return centres, rms
