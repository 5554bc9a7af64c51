// For debugging: a copy of an argument between two zones of known bytes, which show where a kernel wrote outside it.
#pragma once

#include "array/array.hpp"
#include "kernel/user_program.hpp"

namespace clw {

class GuardZones {
public:
    // Each argument of a run has its own seed, so that copying one's zone into another's shows too.
    GuardZones(Context& context, const Array& array, uint64_t seed);

    // Dense, with the array's type and shape, and undefined content.
    const Array& inside() const { return inside_; }
    // Waits for the kernel. Says where it wrote into the zones; empty if nowhere.
    std::string damage(Context& context, const UserParameter& parameter) const;

private:
    const std::byte* pattern_at(int64_t start) const;

    int64_t zone_bytes_;
    std::vector<uint64_t> pattern_;
    Array inside_;
};

}  // namespace clw
