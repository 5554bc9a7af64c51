#include "api/guard.hpp"

#include <map>
#include <mutex>

#include "core/attachments.hpp"
#include "runtime/open_device.hpp"

namespace clw::api {
namespace {

constexpr size_t remembered_threads = 1024;

// Only plain numbers are thread-local: a thread-local destructor would outlive an unloaded DLL.
thread_local clw_status latest_status = CLW_OK;
thread_local uint64_t latest_failure = 0;

struct Messages {
    std::mutex mutex;
    uint64_t failures = 0;
    std::map<uint64_t, std::string> of_threads;  // each thread's latest, by the number of the failure
    std::map<clw_status, std::string> newest;
};

Error current_error() {
    try {
        throw;
    } catch (const Error& error) {
        return error;
    } catch (const cl::Error& error) {
        return translate(error);
    } catch (const std::bad_alloc&) {
        return {CLW_ERROR_OUT_OF_MEMORY, "the host is out of memory"};
    } catch (const std::exception& error) {
        return {CLW_ERROR_INTERNAL, std::string("internal error: ") + error.what()};
    } catch (...) {
        return {CLW_ERROR_INTERNAL, "internal error of an unknown kind"};
    }
}

const char* general_text(clw_status status) {
    // clang-format off
    switch (status) {
        case CLW_OK: return "No error.";
        case CLW_ERROR_ARGUMENT: return "An argument has a value that the function does not accept.";
        case CLW_ERROR_HANDLE: return "A handle is released, unknown or of the wrong kind.";
        case CLW_ERROR_TYPE: return "An element type does not fit the operation.";
        case CLW_ERROR_SHAPE: return "A shape or size does not fit the operation.";
        case CLW_ERROR_NO_DEVICE: return "No matching OpenCL device was found.";
        case CLW_ERROR_UNSUPPORTED: return "The device or the chosen back end cannot do this.";
        case CLW_ERROR_OUT_OF_MEMORY: return "There is not enough memory.";
        case CLW_ERROR_BUILD: return "A kernel does not compile.";
        case CLW_ERROR_FORMULA: return "A formula has a mistake.";
        case CLW_ERROR_TIMEOUT: return "A wait timed out.";
        case CLW_ERROR_CANCELLED: return "A wait was cancelled.";
        case CLW_ERROR_DEVICE_LOST: return "The device was lost; open a new context.";
        case CLW_ERROR_DRIVER: return "The OpenCL driver reported an error.";
        case CLW_ERROR_FILE: return "A file cannot be read or written.";
        case CLW_ERROR_LIMIT: return "A stated limit of clwire was passed.";
        case CLW_ERROR_INTERNAL: return "An internal error of clwire.";
        default: return "This is not a status of clwire.";
    }
    // clang-format on
}

}  // namespace

clw_status record_failure(const char* function) noexcept {
    try {
        const Error error = current_error();
        auto& messages = immortal<Messages>();
        const std::lock_guard lock(messages.mutex);
        messages.of_threads.erase(latest_failure);
        if (messages.of_threads.size() >= remembered_threads) messages.of_threads.erase(messages.of_threads.begin());
        latest_failure = ++messages.failures;
        messages.of_threads[latest_failure] = messages.newest[error.status()] =
            function + (": " + std::string(error.what()));
        latest_status = error.status();
        return error.status();
    } catch (...) {
        latest_status = CLW_OK;
        return CLW_ERROR_OUT_OF_MEMORY;
    }
}

void record_success() noexcept {
    latest_status = CLW_OK;
    prepare_thread_for_exit();
}

std::string error_message(clw_status status) {
    auto& messages = immortal<Messages>();
    const std::lock_guard lock(messages.mutex);
    const auto own = messages.of_threads.find(latest_failure);
    if (status != CLW_OK && status == latest_status && own != messages.of_threads.end()) return own->second;
    const auto newest = messages.newest.find(status);
    return newest != messages.newest.end() ? newest->second : general_text(status);
}

}  // namespace clw::api
