#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <csignal>

#include "jobs/jobs.hpp"
#include "jobs/process.hpp"
#include "support/support.hpp"

namespace fs = std::filesystem;

namespace {

const fs::path* fatal_folder = nullptr;

bool is_in_fatal_folder(int file) {
    std::error_code ignored;
    return fatal_folder &&
           fs::read_symlink("/proc/self/fd/" + std::to_string(file), ignored).parent_path() == *fatal_folder;
}

// Each shutdown sends the next job to the disk cache again.
void run_jobs(int rounds) {
    for (int round = 0; round < rounds; ++round) {
        for (const char* name : {"fft", "kernel", "views"})
            CHECK(test::Run::of(test::job_named(name)).describe() == "right");
        OK(clw_shutdown());
    }
}

// A copy's role is what it does, a colon, and the cache's folder.
void play_role() {
    const std::string role = test::role();
    const std::string part = role.substr(0, role.find(':')), folder = role.substr(part.size() + 1);
    const test::ScopedVariable cache("CLWIRE_CACHE_DIR", folder);
    const test::ScopedVariable bound("CLWIRE_CACHE_MB", part == "evicts" ? "0.001" : "");
    const fs::path programs = fs::canonical(folder) / "programs";
    if (part == "dies") fatal_folder = &programs;
    run_jobs(3);
    fatal_folder = nullptr;
}

}  // namespace

// In place of the C library's, so that a process can be killed in the very middle of a file.
extern "C" ssize_t writev(int file, const iovec* pieces, int count) {
    if (is_in_fatal_folder(file)) {
        for (int i = 0; i < count; ++i) syscall(SYS_write, file, pieces[i].iov_base, pieces[i].iov_len / 2);
        std::raise(SIGKILL);
    }
    return syscall(SYS_writev, file, pieces, count);
}

TEST_CASE("processes share a cache, while one empties it and others are killed as they write") {
    if (!test::role().empty()) return play_role();
    const test::TemporaryFolder folder;
    const auto start = [&](const std::string& part) { return test::start_copy(part + ":" + folder.path.u8string()); };
    const auto count_files = [&] { return std::distance(fs::directory_iterator(folder.path / "programs"), {}); };

    CHECK(test::ending_of(start("dies")) == "signal 9");
    CHECK(count_files() == 1);
    for (const pid_t process : {start("works"), start("works")}) CHECK(test::ending_of(process) == "exit 0");
    CHECK(test::ending_of(start("dies")) == "exit 0");  // it had nothing to write

    fs::remove_all(folder.path / "programs");
    const pid_t dies = start("dies"), works = start("works"), evicts = start("evicts");
    const std::string ending = test::ending_of(dies);
    CHECK((ending == "signal 9" || ending == "exit 0"));
    for (const pid_t process : {works, evicts}) CHECK(test::ending_of(process) == "exit 0");

    // A draft that was left behind counts toward the bound, and goes in its turn.
    fs::remove_all(folder.path / "programs");
    CHECK(test::ending_of(start("dies")) == "signal 9");
    const fs::path draft = fs::directory_iterator(folder.path / "programs")->path();
    CHECK(test::ending_of(start("evicts")) == "exit 0");
    CHECK(!fs::exists(draft));
}
