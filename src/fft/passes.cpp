#include "fft/passes.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "fft/host_math.hpp"
#include "fft/radices.hpp"

namespace clw {
namespace {

const char* const file_names[] = {"fft/gpu_pass.cl", "fft/tile_pass.cl", "fft/tile_prime_pass.cl", "fft/cpu_pass.cl"};

// In the order in which the pass's file reads them.
void append_twiddles(HostValues& twiddles, const Pass& pass, int64_t span) {
    const auto append_powers = [&](int power) {
        const HostValues roots = unit_roots(span, power, span * pass.radix);
        twiddles.insert(twiddles.end(), roots.begin(), roots.end());
    };
    if (pass.file == PassFile::tile_prime) {
        const std::vector<int> order = rader_order(pass.radix);
        for (int i = 0; i < 2 * pass.radix; ++i) twiddles.push_back(unit_root(order[i % order.size()], pass.radix));
        for (int power = 0; power < pass.radix && span > 1; ++power) append_powers(power);
    } else if (pass.file == PassFile::cpu) {
        for (int64_t k = 0; k < span; ++k) {
            for (int power = 1; power < pass.radix; ++power)
                twiddles.push_back(unit_root(k * power, span * pass.radix));
        }
    } else {
        for (int power = 1; power < pass.radix && span > 1; power *= 2) append_powers(power);
    }
}

std::string included(const char* file, const std::map<std::string, int64_t>& definitions) {
    std::string before, after;
    for (const auto& [name, value] : definitions) {
        before += fmt::format("#define {} {}\n", name, value);
        after += fmt::format("#undef {}\n", name);
    }
    return fmt::format("{}#include \"{}\"\n{}", before, file, after);
}

}  // namespace

PassWriter::PassWriter(KernelWriter& writer, Recipe& recipe, ElementType type)
    : writer_(writer), recipe_(recipe), type_(type) {
    writer.append("radices", "");
}

std::string PassWriter::write(const std::string& name, const std::vector<Pass>& passes) {
    HostValues twiddles;
    std::string key = "twiddles of";
    int64_t span = 1;
    for (size_t i = 0; i < passes.size(); span *= passes[i++].radix) {
        const Pass& pass = passes[i];
        const char* file = file_names[static_cast<int>(pass.file)];
        pass.file == PassFile::tile_prime ? write_order(pass.radix) : write_butterfly(pass.radix);
        std::map<std::string, int64_t> definitions = pass.definitions;
        definitions.insert({{"RADIX", pass.radix},
                            {"SPAN", span},
                            {"NEXT_RADIX", i + 1 < passes.size() ? passes[i + 1].radix : 0},
                            {"TWIDDLE_OFFSET", static_cast<int64_t>(twiddles.size())}});
        writer_.append(name, included(file, definitions));
        append_twiddles(twiddles, pass, span);
        key += fmt::format(" {} {}", file, pass.radix);
    }
    const auto count = static_cast<int64_t>(twiddles.size());
    return writer_.pointer(recipe_.table(key, type_, {count}, [twiddles] { return twiddles; }), false);
}

// Each radix's function comes after those of its factors.
void PassWriter::write_butterfly(int radix) {
    if (radix <= 2 || !written_.insert(radix).second) return;
    const auto factor = static_cast<int>(divisor_up_to_root(radix, 2));
    if (factor > 1) {
        for (const int part : {factor, radix / factor}) write_butterfly(part);
    }
    std::vector<std::string> roots;
    for (const auto& root : unit_roots(radix, 1, radix)) {
        roots.push_back(
            fmt::format("(real2)({1:.17f}{0}, {2:.17f}{0})", is_double(type_) ? "" : "f", root.real(), root.imag()));
    }
    writer_.append("radices", fmt::format("constant real2 roots{}[] = {{{}}};\n", radix, join(roots, ", ")));
    writer_.append("radices",
                   included("fft/dft.cl", {{"RADIX", radix}, {"FACTOR", factor}, {"COFACTOR", radix / factor}}));
}

void PassWriter::write_order(int prime) {
    if (!written_.insert(prime).second) return;
    writer_.append("radices",
                   fmt::format("constant uchar order{}[] = {{{}}};\n", prime, fmt::join(rader_order(prime), ", ")));
}

}  // namespace clw
