/* Fourier transforms. */
#ifndef CLWIRE_FFT_H
#define CLWIRE_FFT_H

#include "base.h"

#define CLW_FFT_FORWARD 0
#define CLW_FFT_INVERSE 1
#define CLW_FFT_REAL_FORWARD 2
#define CLW_FFT_REAL_INVERSE 3

/* numpy.fft's fftn, ifftn, rfftn and irfftn over 1 to 3 axes (axis_count 0: the last); all other axes are channels.
   length, unless 0, is the transform's length on the last listed axis: it pads or cuts. Integers compute in single,
   but those of 64 bits in double where the device has it. */
CLW_API clw_status clw_fft(clw_handle input, int32_t kind, const int32_t* axes, int32_t axis_count, int32_t length,
                           clw_handle* output);

#endif
