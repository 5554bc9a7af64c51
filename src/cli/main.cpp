#include <cstdio>
#include <filesystem>

#include "error.hpp"
#include "output/output_file.hpp"
#include "subcommand.hpp"

namespace {

int report(const char* message, int status) {
    std::fflush(stdout);
    fmt::print(stderr, "clwire: {}\n", message);
    return status;
}

template <class Character>
int run(int count, Character** arguments) {
    try {
        std::vector<std::string> words;
        for (int i = 1; i < count; ++i) words.push_back(std::filesystem::path(arguments[i]).u8string());
        cli::run_command_line(words);
        cli::flush_standard_output();
        return 0;
    } catch (const cli::UsageError& error) {
        return report(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return report("this computer ran out of memory", 1);
    } catch (const std::exception& error) {
        return report(error.what(), 1);
    }
}

}  // namespace

#ifdef _WIN32
int wmain(int count, wchar_t** arguments) { return run(count, arguments); }
#else
int main(int count, char** arguments) { return run(count, arguments); }
#endif
