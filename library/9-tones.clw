# Tones and levels

def rms(x, axis=-1, keepdims=False):
    """The root of the mean square, by default of each channel. It includes any offset; `std` leaves that out.
    Stream: per block.
    >>> x = array([1, -7])
    >>> rms(x)
    5"""
    return sqrt(mean(abs2(x), axis, keepdims))

# The fits count time t from -1 to 1 over the record, so a tone is cos(u * t), and has u / pi cycles.

def _record_times(n):
    return linspace(1 - n, n - 1, n) / n

def _dirichlet(u, n):
    "The mean of cos(u * t) over n samples, and its first and second derivative by u."
    below = n * sin(u / n)
    value = sin(u) / below
    slope = (cos(u) - value * cos(u / n)) / below
    return value, slope, -value * (1 - 1 / n**2) - 2 * slope * cos(u / n) / below

def _wave_fit(along, across, power, shared, spread):
    """Fits one wave by least squares. It takes the covariances of the signal with the wave and with the wave's
    derivative by u, and then those of wave and wave, wave and derivative, and derivative and derivative. It gives the
    wave's size. What is left of the signal would move u by pull / stiffness."""
    size = along / power
    pull = real(conj(size) * (across - size * shared))
    stiffness = abs2(size) * (spread - shared**2 / power)
    return size, pull, stiffness

def _sine_fit(x, u, rounds):
    """The four-parameter fit of IEEE 1057, by rounds of Gauss and Newton: x is nearest to a cos(u t) + b sin(u t) and
    an offset. The cosine is even and the sine odd, so each is fitted alone. If it does not settle, u is NaN."""
    n = x.shape[-1]
    t = _record_times(n)
    c, s, ramped = _as_precise_as(cos(u * t), x), _as_precise_as(sin(u * t), x), x * t
    xc, xs = _wide(mean(x * c, -1, True)), _wide(mean(x * s, -1, True))
    xtc, xts = _wide(mean(ramped * c, -1, True)), _wide(mean(ramped * s, -1, True))
    # The products of the waves with each other have closed forms, as cos(u t)**2 is (1 + cos(2 u t)) / 2.
    d, d_u, _ = _dirichlet(u, n)
    e, e_u, e_uu = _dirichlet(2 * u, n)
    tt = (1 - 1 / n**2) / 3
    a, even_pull, even_stiffness = _wave_fit(xc, -xts, (1 + e) / 2 - d**2, e_u / 2 - d * d_u, (tt + e_uu) / 2 - d_u**2)
    b, odd_pull, odd_stiffness = _wave_fit(xs, xtc, (1 - e) / 2, -e_u / 2, (tt - e_uu) / 2)
    step = (even_pull + odd_pull) / (even_stiffness + odd_stiffness)
    if rounds > 1:
        return _sine_fit(x, u + step, rounds - 1)
    return where(abs(step) < 0.03, u + step, nan), a, b

def _strongest_tone(x):
    "Its u, or NaN, and its complex amplitude at the record's middle. x has no offset."
    n = x.shape[-1]
    # The highest peak of the spectrum, at four points a bin, starts the fit.
    power = abs2(fft(x, 4 * n) if iscomplexobj(x) else rfft(x, 4 * n))
    peak = _wide(argmax(power, -1, True))
    cycles = where(peak > 2 * n, peak / 4 - n, peak / 4)
    u, a, b = _sine_fit(x, pi * sign(cycles) * clip(abs(cycles), 0.75, n / 2 - 0.75), 5)
    # Noise reaches about log(n) times its mean power by chance. That mean is taken from the logarithms of the 32 bins
    # on either side, which other tones hardly raise; those of noise lie Euler's constant low. A null must not count.
    height = max(power, -1, True)
    is_near = abs(linspace(0, power.shape[-1] - 1, power.shape[-1]) - peak) <= 4 * 32
    noise = exp(sum(where(is_near, log(power + 1e-4 * height), 0), -1, True) / sum(is_near, -1, True) + 0.5772)
    stands_out = height > (log(n) + 12) * noise
    is_tone = stands_out & (abs(u) >= 0.75 * pi) & (abs(u) <= (n / 2 - 0.75) * pi)
    return where(is_tone, u, nan), (a - 1j * b) / (2 if iscomplexobj(x) else 1)

def tone(x, rate):
    """The strongest tone of each channel: its `frequency`, its peak `amplitude`, and its `phase`, in radians, as a
    cosine at the first sample. They are those of the sine that fits best, beside an offset. It needs about one cycle,
    and 12 samples. If no tone stands out from the noise, they are NaN. The frequency of complex samples has a sign.
    Stream: per block. The phase is that at the block's first sample.
    >>> tone(1 + 2 * cos(2 * pi * 50.3 / 1000 * arange(100) + 0.5), 1000)
    [50.3, 2, 0.5]"""
    assert rate > 0, f"rate is {rate}; use the sample rate, which is positive"
    x = detrend(x, -1, "constant")
    n = x.shape[-1]
    u, line = _strongest_tone(x)
    first = (line * exp(-1j * u * ((n - 1) / n)))[..., 0]
    frequency = u[..., 0] * (rate / n / pi)
    amplitude = abs(first)
    phase = angle(first)
    return frequency, amplitude, phase

def _harmonic_fit(x, orders, u, lines, rounds):
    """Refines u, and the complex amplitudes `lines` of the offset, the tone and its harmonics, which lie along the last
    axis but one. Each round adds what the rest of x still has of each, through a Hann window, which keeps them
    apart."""
    n = x.shape[-1]
    t = _record_times(n)
    c, s = _as_precise_as(cos(u * (orders * t)), x), _as_precise_as(sin(u * (orders * t)), x)
    rest = x - sum(real(lines) * c - imag(lines) * s, -2, True)
    if rounds == 0:
        return lines[..., 0], rest[..., 0, :]
    seen = rest * (1 + cos(pi * t)) * (c - 1j * s)
    # A harmonic within a bin of Nyquist cannot be told from its mirror image.
    sides = where(orders == 0, 1, where(orders * u <= (n / 2 - 1) * pi, 2, 0))
    more, drift = sides * _wide(mean(seen, -1, True)), sides * _wide(mean(seen * t, -1, True))
    # A wrong u turns each line by its order times t. The window's mean of t**2 is 1/3 - 2 / pi**2.
    pull = sum(orders * imag(conj(lines) * drift), -2, True)
    step = pull / sum(orders**2 * abs2(lines), -2, True) / (1 / 3 - 2 / pi**2)
    return _harmonic_fit(x, orders, u + step, lines + more, rounds - 1)

def distortion(x, rate, harmonics=10):
    """How pure the strongest tone of each channel is. `thd` is the RMS of its harmonics over its own, up to the order
    `harmonics` and up to Nyquist. `sinad_db` is its power over that of all else but the offset, `snr_db` the same
    without those harmonics, and `sfdr_db` its power over that of the strongest other line. `enob` is the bits of an
    ideal converter that has this SINAD at full scale. With no tone, or under two cycles, they are NaN.
    Stream: per block.
    >>> distortion(cos(0.3 * arange(200)) + 0.01 * cos(0.9 * arange(200)), 1000).thd
    0.01"""
    assert not iscomplexobj(x), f"it takes real values, not {x}"
    assert rate > 0, f"rate is {rate}; use the sample rate, which is positive"
    is_order = harmonics >= 2 and harmonics <= 1000 and harmonics == floor(harmonics)
    assert is_order, f"harmonics is {harmonics}; give the highest order, from 2 to 1000"
    x = detrend(x, -1, "constant")
    n = x.shape[-1]
    u, line = _strongest_tone(x)
    u = where((u >= 1.95 * pi) & (u <= (n / 2 - 1) * pi), u, nan)[..., None]
    orders = linspace(0, harmonics, harmonics + 1)[:, None]
    lines, rest = _harmonic_fit(x[..., None, :], orders, u, where(orders == 1, line[..., None], 0), 4)
    powers = abs2(lines) / 2
    signal, overtones, noise = powers[..., 1], sum(powers[..., 2:], -1), mean(rest**2, -1)
    spur = maximum(max(powers[..., 2:], -1), max(spectrum(rest, window=flat_top), (-2, -1)))
    thd = where(2 * u[..., 0, 0] <= (n / 2 - 1) * pi, sqrt(overtones / signal), nan)
    sinad_db = 10 * log10(signal / (noise + overtones))
    snr_db = 10 * log10(signal / noise)
    sfdr_db = 10 * log10(signal / spur)
    enob = (sinad_db - 10 * log10(1.5)) / (20 * log10(2))
    return thd, sinad_db, snr_db, sfdr_db, enob

def lock_in(x, rate, frequency, seconds, order=4):
    """The peak `amplitude` and the `phase` of what x has at one frequency, at each sample. The phase is in radians,
    against a cosine that starts at the first sample. `order` low-passes with this time constant smooth them, and each
    adds 6 dB an octave.
    Stream: continuous. The frequency may change while it runs.
    >>> lock_in(3 * cos(2 * pi * 0.25 * arange(400)), 1000, 250, 0.02).amplitude[-1]
    3"""
    assert rate > 0, f"rate is {rate}; use the sample rate, which is positive"
    assert abs(frequency) < rate / 2, f"frequency is {frequency}, and must lie below half the rate of {rate}"
    assert seconds > 0, f"seconds is {seconds}; use a positive time constant"
    assert order >= 1 and order <= 8, f"order is {order}; use 1 to 8"
    low_pass = _exponential_average(rate, seconds)
    sections = [low_pass, low_pass, low_pass, low_pass, low_pass, low_pass, low_pass, low_pass][:order]
    line = sosfilt(sections, _moved_down(x, frequency / rate))
    amplitude = abs(line)
    phase = angle(line)
    return amplitude, phase
