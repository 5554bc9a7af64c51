/* Windows and averaged spectra, as LabVIEW defines and scales them. */
#ifndef CLWIRE_SPECTRUM_H
#define CLWIRE_SPECTRUM_H

#include "base.h"

#define CLW_SCALE_POWER 0
#define CLW_SCALE_DENSITY 1
#define CLW_SCALE_AMPLITUDE_RMS 2
#define CLW_SCALE_POWER_DB 3
#define CLW_SCALE_DENSITY_DB 4

#define CLW_WINDOW_RECTANGLE 0
#define CLW_WINDOW_HANNING 1
#define CLW_WINDOW_HAMMING 2
#define CLW_WINDOW_BLACKMAN_HARRIS 3
#define CLW_WINDOW_EXACT_BLACKMAN 4
#define CLW_WINDOW_BLACKMAN 5
#define CLW_WINDOW_FLAT_TOP 6
#define CLW_WINDOW_BLACKMAN_HARRIS_4 7
#define CLW_WINDOW_BLACKMAN_HARRIS_7 8
#define CLW_WINDOW_LOW_SIDELOBE 9
#define CLW_WINDOW_BLACKMAN_NUTTALL 11
#define CLW_WINDOW_TRIANGLE 30
#define CLW_WINDOW_BARTLETT_HANNING 31
#define CLW_WINDOW_BOHMAN 32
#define CLW_WINDOW_PARZEN 33
#define CLW_WINDOW_WELCH 34
#define CLW_WINDOW_KAISER 60          /* parameter: beta, which has no default; 0 is a rectangle */
#define CLW_WINDOW_DOLPH_CHEBYSHEV 61 /* parameter: side lobes in dB below the main lobe, 60 by default */
#define CLW_WINDOW_GAUSSIAN 62        /* parameter: standard deviation over length + 1, 0.2 by default */

/* Windowed, averaged spectra of every channel. The result has the input's other axes, then spectra, then bins:
   frame/2+1 of real input; of complex input, frame, two-sided with DC first. Each spectrum averages the power of
   `average` frames (0: all); a remainder is left out. Too few samples give no spectra, not an error. frame 0 is the
   whole axis, hop 0 is frame, a NaN parameter the default. Only the densities need a sample_rate above 0. */
CLW_API clw_status clw_spectrum(clw_handle samples, int32_t axis, int32_t frame, int32_t hop, int32_t average,
                                int32_t window, double window_parameter, int32_t scale, double sample_rate,
                                clw_handle* output);

/* The unscaled, periodic window itself, as CLW_F32 or CLW_F64. */
CLW_API clw_status clw_window(clw_handle context, int32_t window, double window_parameter, int32_t length, int32_t type,
                              clw_handle* output);

#endif
