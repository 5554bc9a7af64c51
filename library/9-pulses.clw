# Pulses and delays

def _peak_of_correlation(cross, w, lag, rounds):
    "Newton's method on the correlation between samples, which is the sum of the cross spectrum's waves."
    turned = cross * exp(1j * w * lag)
    lag = lag - _wide(sum(w * imag(turned), -1, True) / sum(w**2 * real(turned), -1, True))
    return lag if rounds == 1 else _peak_of_correlation(cross, w, lag, rounds - 1)

def delay_between(x, y, rate):
    """The seconds by which y lags x, to a fraction of a sample: the place of their cross-correlation's highest peak.
    Their offsets are left out. Of periodic signals it is the shortest such delay. If they are not alike, it is NaN.
    Stream: per block.
    >>> delay_between(sinc((arange(400) - 100) / 2), sinc((arange(400) - 125.5) / 2), 1000)
    0.0255"""
    assert not iscomplexobj(x) and not iscomplexobj(y), "it takes real values; use real() or abs()"
    assert rate > 0, f"rate is {rate}; use the sample rate, which is positive"
    x, y = detrend(x, -1, "constant"), detrend(y, -1, "constant")
    x, y = x / sqrt(sum(x**2, -1, True)), y / sqrt(sum(y**2, -1, True))
    n = 2 * maximum(x.shape[-1], y.shape[-1])
    cross = conj(rfft(x, n)) * rfft(y, n)
    likeness = 2 * irfft(cross, 2 * n)  # from -1 to 1, at every half sample
    place = _wide(argmax(likeness, -1, True)) / 2
    start = where(place >= y.shape[-1], place - n, place)
    lag = _peak_of_correlation(cross, linspace(0, pi, n // 2 + 1), start, 3)
    # Noise alone has no peak of 7.5 times its correlation's RMS. Nor have alike tones, whose peak is high instead.
    height = max(likeness, -1, True)
    is_alike = (height > 7.5 * rms(likeness, -1, True)) | (height > 0.7)
    return where(is_alike & (abs(lag - start) <= 0.5), lag / rate, nan)[..., 0]

def _state_level(u, counts, first_bin, extreme):
    """The level at which u dwells in one half of its range, which is 0 to 1: the mean around the fullest of that half's
    50 bins. If it dwells nowhere, it is the extreme."""
    half = counts[..., first_bin : first_bin + 50]
    is_near = abs(u - (argmax(half, -1, True) + first_bin + 0.5) / 100) <= 0.04
    near = sum(is_near, -1, True)
    return where(4 * near >= sum(half, -1, True), sum(where(is_near, u, 0), -1, True) / near, extreme)

def _crossing(u, before, level):
    "The fractional place at which u passes a level, from the sample before that; NaN if there is none."
    place = int32(clip(before, 0, u.shape[-1] - 2))
    start, end = take_along_axis(u, place), take_along_axis(u, place + 1)
    return where(isfinite(before), before + _wide((level - start) / (end - start)), nan)

def _rising_edge(u, start):
    """The first time after `start` that u goes all the way from 0.1 to 0.9: where it passes 0.5, and how many samples
    it takes. So noise around any one of those levels makes no edge."""
    places = linspace(0, u.shape[-1] - 1, u.shape[-1])
    low = min(where((u <= 0.1) & (places >= start), places, inf), -1, True)
    high = min(where((u >= 0.9) & (places > low), places, inf), -1, True)
    last_low = max(where((u <= 0.1) & (places < high), places, -inf), -1, True)
    middle = min(where((u >= 0.5) & (places > last_low) & isfinite(high), places, inf), -1, True)
    return _crossing(u, middle - 1, 0.5), _crossing(u, high - 1, 0.9) - _crossing(u, last_low, 0.1)

def pulse(x, rate):
    """Measures each channel's first pulse, in the terms of IEEE 181. `low` and `high` are the levels at which x dwells.
    `rise_time` and `fall_time` are the seconds between 10% and 90% of its first whole edges. `width` runs from the
    first rise to the next fall and `period` to the next rise, both at 50%; `duty_cycle` is their ratio. `overshoot` is
    how far x ever exceeds `high`, as a part of the step. What the record does not show is NaN, and so is everything if
    x spends under half its time near two levels. For a pulse that goes down, give -x.
    Stream: per block.
    >>> pulse(array([0, 0, 0, 2, 4, 4, 4, 0, 0, 0, 0, 2, 4, 4]), 1)
    [0, 4, 1.6, 0.8, 3.5, 8, 0.4375, 0]"""
    assert not iscomplexobj(x), f"it takes real values, not {x}; use abs()"
    assert rate > 0, f"rate is {rate}; use the sample rate, which is positive"
    least, most = 1.0 * min(x, -1, True), 1.0 * max(x, -1, True)
    u = (x - least) / (most - least)
    counts = histogram(u, 100, 0, 1)
    base, top = _state_level(u, counts, 0, 0), _state_level(u, counts, 50, 1)
    has_states = mean(minimum(abs(u - base), abs(u - top)) <= 0.1 * (top - base), -1, True) >= 0.5
    step = where(has_states, top - base, nan)
    # A falling edge is a rising one of the signal upside down.
    both = stack(((u - base) / step, (top - u) / step), -2)
    first, durations = _rising_edge(both, 0)
    rise = first[..., :1, :]
    following = (_rising_edge(both, rise)[0] - rise)[..., 0] / rate
    low = (least + (most - least) * (top - step))[..., 0]
    high = (least + (most - least) * (base + step))[..., 0]
    rise_time, fall_time = durations[..., 0, 0] / rate, durations[..., 1, 0] / rate
    period, width = following[..., 0], following[..., 1]
    duty_cycle = width / period
    overshoot = ((1 - top) / step)[..., 0]
    return low, high, rise_time, fall_time, width, period, duty_cycle, overshoot
