// What a back end is asked for: transforms along one axis, between a load hook and a store hook.
#pragma once

#include <clwire/fft.h>

#include "codegen/folding.hpp"

namespace clw {

enum class FftKind : int32_t {
    forward = CLW_FFT_FORWARD,
    inverse = CLW_FFT_INVERSE,
    real_forward = CLW_FFT_REAL_FORWARD,
    real_inverse = CLW_FFT_REAL_INVERSE,
};

inline bool is_forward(FftKind kind) { return kind == FftKind::forward || kind == FftKind::real_forward; }
inline bool is_real(FftKind kind) { return kind == FftKind::real_forward || kind == FftKind::real_inverse; }

struct Tuning;

struct FftBackend {
    enum class Name { automatic, native, clfft } name = Name::native;
    const Tuning* tuning = nullptr;  // may choose the native style of a length, and if `automatic`, clFFT for it
};

// Tables of this length are made on the host, and longer ones could exhaust its memory.
constexpr int64_t max_fft_length = int64_t{1} << 27;

// Folding within the transform's kernel, over frames or along each transform's own results. The transform's store must
// then be `taking_terms`.
struct Totalling {
    Folding folding;
    int axis = 0;
    int64_t frames_per_total = 1;
    // Along `axis` it has one entry for every frames_per_total frames, or fewer at the end; or for all results.
    StoreHook totals;
};

struct Feeder;

// The hooks have the transform's own types, in one precision, and its own lengths along `axis`: length / 2 + 1 on the
// complex side of a real transform. No shape is empty. They may name the same elements, but overlap in no other way.
struct Transform {
    FftKind kind = FftKind::forward;
    int axis = 0;
    int64_t length = 0;
    LoadHook load;
    StoreHook store;
    std::optional<Totalling> totalling = {};
    std::shared_ptr<const Feeder> feeder = {};
};

// An earlier transform along the same axis, of whose results a load is made, each at its own index. It has no store.
struct Feeder {
    Transform transform;
    Relay results;
};

inline int64_t input_length(FftKind kind, int64_t length) {
    return kind == FftKind::real_inverse ? length / 2 + 1 : length;
}
inline int64_t output_length(FftKind kind, int64_t length) {
    return kind == FftKind::real_forward ? length / 2 + 1 : length;
}

inline ElementType input_type(FftKind kind, ElementType precision) {
    return kind == FftKind::real_forward ? precision : complex_type(precision);
}
inline ElementType output_type(FftKind kind, ElementType precision) {
    return kind == FftKind::real_inverse ? precision : complex_type(precision);
}

}  // namespace clw
