#include "checks/known_answers.hpp"

#include <doctest/doctest.h>

#include <filesystem>
#include <set>

#include "core/system.hpp"
#include "core/text.hpp"

using namespace clw;

namespace {

std::set<std::string> planned_kernels;

// Ends the call before anything is compiled, unless a later plan waits for the length of a list.
void note_kernels(Context& /*context*/, const std::vector<KernelKind>& kernels) {
    for (const KernelKind& kernel : kernels) planned_kernels.insert(kernel.name);
    if (!kernels.empty() && kernels.back().name.rfind("compact_flags", 0) != 0) fail(CLW_ERROR_CANCELLED, "noted");
}

}  // namespace

TEST_CASE("each kernel has a known answer, which does run that kernel") {
    const auto device = std::make_shared<OpenDevice>(choose_device(""));
    device->examiner = note_kernels;
    std::set<std::string> vouched;
    for (const checks::KnownAnswer& known : checks::known_answers()) {
        if (*known.kernels == '\0') continue;
        planned_kernels.clear();
        for (const char* schedule : {"gpu", "cpu"}) {
            Context context(device);
            context.set_option("schedule", schedule);
            context.set_option("blas.backend", "native");
            CHECK_THROWS_WITH(context.call([&] { known.relative_error(context); }), "noted");
        }
        for (const std::string& kernel : split(known.kernels, ' ')) {
            CHECK_MESSAGE(planned_kernels.count(kernel) == 1, std::string(known.name), " does not run ", kernel);
            vouched.insert(kernel);
        }
    }
    const std::string heading = "\nKERNEL void ";
    for (const auto& file : std::filesystem::recursive_directory_iterator("cl")) {
        const std::string source = read_file(file.path()).value_or("");
        const size_t found = source.find(heading), start = found + heading.size();
        if (found == std::string::npos) continue;
        const std::string kernel = source.substr(start, source.find('(', start) - start);
        CHECK_MESSAGE(vouched.count(kernel) == 1, "src/checks/known_answers.cpp has nothing for ", kernel);
    }
}
