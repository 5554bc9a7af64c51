// Writes the passes of an FFT kernel, the butterflies that they call, and their table of twiddles.
#pragma once

#include <map>
#include <set>

#include "codegen/kernel_writer.hpp"

namespace clw {

// Each is a file in cl/fft, which is included once for the pass.
enum class PassFile { gpu, tile, tile_prime, cpu };

struct Pass {
    int radix = 1;
    PassFile file = PassFile::gpu;
    std::map<std::string, int64_t> definitions = {};  // for that file, besides RADIX, SPAN and the like
};

class PassWriter {
public:
    PassWriter(KernelWriter& writer, Recipe& recipe, ElementType type);

    // Writes the file "generated/NAME", and gives the name of its twiddles.
    std::string write(const std::string& name, const std::vector<Pass>& passes);

    // Defines dftRADIX, once.
    void write_butterfly(int radix);

private:
    void write_order(int prime);

    KernelWriter& writer_;
    Recipe& recipe_;
    ElementType type_;
    std::set<int> written_;
};

}  // namespace clw
