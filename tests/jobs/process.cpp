#include "jobs/process.hpp"

#include <clwire/base.h>
#include <doctest/doctest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <vector>

#include "layer/layer.hpp"

namespace test {
namespace {

constexpr int streams[] = {STDOUT_FILENO, STDERR_FILENO};
constexpr const char* role_variable = "CLWIRE_TEST_ROLE";

// As the process began. An OpenCL loader may cut up the values that it reads, and a copy would then find no driver.
const std::vector<std::string> first_environment = [] {
    std::vector<std::string> entries;
    for (char** entry = environ; *entry; ++entry) entries.emplace_back(*entry);
    return entries;
}();

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::transform(texts.begin(), texts.end(), pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

void flush() {
    std::cout.flush();
    std::fflush(nullptr);
}

}  // namespace

Capture::Capture() : file_(std::tmpfile()), originals_{dup(streams[0]), dup(streams[1])} {
    flush();
    for (const int stream : streams) dup2(fileno(file_), stream);
}

std::string Capture::end() {
    if (!file_) return "";
    flush();
    for (int i = 0; i < 2; ++i) dup2(originals_[i], streams[i]), close(originals_[i]);
    std::fseek(file_, 0, SEEK_SET);
    std::string text;
    for (char line[1024]; std::fgets(line, sizeof line, file_);) {
        if (!std::strstr(line, " generated.\n")) text += line;
    }
    std::fclose(file_);
    file_ = nullptr;
    return text;
}

pid_t start_copy(const std::string& role) {
    std::string name = doctest::getContextOptions()->currentTest->m_name;
    std::replace(name.begin(), name.end(), ',', '?');
    std::vector<std::string> arguments{"/proc/self/exe", "--minimal", "--test-case=" + name};
    std::vector<std::string> variables{role_variable + ("=" + role)};
    variables.insert(variables.end(), first_environment.begin(), first_environment.end());
    flush();
    pid_t process = 0;
    REQUIRE(posix_spawn(&process, arguments[0].c_str(), nullptr, nullptr, pointers_to(arguments).data(),
                        pointers_to(variables).data()) == 0);
    return process;
}

std::string role() {
    const char* value = std::getenv(role_variable);
    return value ? value : "";
}

std::string ending_of(pid_t process) {
    int status = 0;
    REQUIRE(waitpid(process, &status, 0) == process);
    return WIFEXITED(status) ? "exit " + std::to_string(WEXITSTATUS(status))
                             : "signal " + std::to_string(WTERMSIG(status));
}

bool passes_in_own_process() {
    if (!role().empty()) return false;
    CHECK(ending_of(start_copy("alone")) == "exit 0");
    return true;
}

int64_t setting(const char* variable, int64_t otherwise) {
    const char* value = std::getenv(variable);
    return value ? std::stoll(value) : otherwise;
}

std::string leaks_at_shutdown() {
    std::string text = clw_shutdown() == CLW_OK ? "" : "the shutdown failed; ";
    for (const auto& [kind, count] : layer::live_objects()) text += kind + " " + std::to_string(count) + "; ";
    for (const std::string& function : layer::take_misuses()) text += function + " used a released object; ";
    return text.empty() ? "none" : text;
}

}  // namespace test
