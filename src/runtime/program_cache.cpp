#include "runtime/program_cache.hpp"

#include <algorithm>

#include "core/hash.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "runtime/driver_cache.hpp"

namespace clw {
namespace {

int64_t programs_in_memory() {
    const double wanted = parse_number(environment("CLWIRE_CACHE_PROGRAMS")).value_or(512);
    return wanted > 1 ? static_cast<int64_t>(std::min(wanted, 1e9)) : 1;
}

// Empty where the driver gives none.
std::string binary_of(const cl::Program& program) {
    try {
        const auto binaries = program.getInfo<CL_PROGRAM_BINARIES>();
        return {binaries.at(0).begin(), binaries.at(0).end()};
    } catch (const cl::Error&) {
        return {};
    }
}

}  // namespace

ProgramCache::ProgramCache(const DeviceInfo& device, cl::Context context)
    : device_(device), context_(std::move(context)), entries_(programs_in_memory()) {}

cl::Program ProgramCache::get(const std::string& source, const std::string& options, Counters& counters) {
    const bool would_stick = options.rfind("-w", 0) == 0 && device_.vendor.find("NVIDIA") != std::string::npos;
    if (would_stick) return get_annotated(no_warnings + source, options.substr(2), counters, nullptr).program;
    return get_annotated(source, options, counters, nullptr).program;
}

ProgramCache::Annotated ProgramCache::get_annotated(const std::string& source, const std::string& options,
                                                    Counters& counters, const Annotate& annotate) {
    const std::string key =
        digest(fmt::format("{}.{}.{}{}\n{}\n{}\n{}", CLWIRE_VERSION_MAJOR, CLWIRE_VERSION_MINOR, CLWIRE_VERSION_PATCH,
                           annotate ? " annotated" : "", identity_of(device_), digest(options), source));
    const std::shared_ptr<Entry> entry = entry_for(key);
    const std::lock_guard lock(entry->building);
    Annotated& built = entry->built;
    if (built.program()) return built;

    const DiskCache disk = DiskCache::from_environment();
    const std::string notes_key = digest(key + " notes");
    const std::optional<std::string> stored = disk.load(key);
    const std::optional<std::string> notes = annotate ? disk.load(notes_key) : "";
    if (stored && notes) built = {load(*stored, options), *notes};
    if (built.program()) {
        ++counters.programs_loaded;
        return built;
    }
    const cl::Program program = compile(source, options);
    const auto compile_other = [&](const std::string& other) { return compile(no_warnings + other, options); };
    built = {program, annotate ? annotate(program, compile_other) : ""};
    ++counters.programs_built;
    const std::string binary = disk.enabled() ? binary_of(program) : "";
    if (binary.empty()) return built;
    disk.store(key, binary);
    if (annotate) disk.store(notes_key, built.notes);
    return built;
}

std::shared_ptr<ProgramCache::Entry> ProgramCache::entry_for(const std::string& key) {
    const std::lock_guard lock(mutex_);
    if (const auto* found = entries_.find(key)) return *found;
    return entries_.insert(key, std::make_shared<Entry>());
}

// No program where the driver rejects the binary.
cl::Program ProgramCache::load(const std::string& binary, const std::string& options) const {
    try {
        cl::Program program(context_, {device_.handle}, cl::Program::Binaries{{binary.begin(), binary.end()}});
        program.build(device_.handle, options.c_str());
        return program;
    } catch (const cl::Error&) {
        return {};
    }
}

cl::Program ProgramCache::compile(const std::string& source, const std::string& options) const {
    cl::Program program(context_, source);
    try {
        program.build(device_.handle, options.c_str());
    } catch (const cl::BuildError& error) {
        if (translate(error).status() != CLW_ERROR_BUILD) throw;
        const std::string cause = driver_cache_fault(device_.platform);
        if (!cause.empty()) fail(CLW_ERROR_BUILD, "no kernel compiles on {}, as {}", device_.name, cause);
        const auto logs = error.getBuildLog();
        fail(CLW_ERROR_BUILD, "the kernel does not compile on {}: {}\n{}", device_.name, describe_cl_code(error.err()),
             logs.empty() ? "" : logs.front().second.c_str());
    }
    return program;
}

}  // namespace clw
