#include <future>
#include <regex>

#include "kernels.hpp"

using namespace test;
namespace fs = std::filesystem;

namespace {

constexpr const char* put_value = "kernel void put(global int* out) { out[0] = VALUE; }\n";

double value_from(clw_handle kernel) {
    const clw_handle out = bind_new(kernel, "out", CLW_I32, {1});
    OK(run(kernel, {1}));
    return read(out)[0].real();
}

clw_status from_file(clw_handle context, const fs::path& path, clw_handle* kernel, const std::string& options = "") {
    return clw_kernel_create_from_file(context, path.u8string().c_str(), nullptr, options.c_str(), kernel);
}

// A line that no driver has seen. One that finds a source in a cache of its own may give no log.
std::string new_line() { return "constant uint unique = " + std::to_string(std::random_device()()) + "U;\n"; }

std::string replaced(const std::string& text, const char* pattern, const char* by) {
    return std::regex_replace(text, std::regex(pattern), by);
}

}  // namespace

TEST_CASE("text as Windows saves it is the clean text") {
    const Context context;
    const std::string clean = "// 5 us\n#define VALUE \\\n    7\n" + std::string(put_value);
    CHECK(value_from(make_kernel(context, clean)) == 7);
    const double built = number(context, "programs_built") + number(context, "programs_loaded");
    for (const std::string& text :
         {replaced(clean, "\n", "\r\n"), replaced(clean, "\n", "\r"), "\xEF\xBB\xBF" + clean}) {
        CHECK(value_from(make_kernel(context, text)) == 7);
    }
    CHECK(number(context, "programs_built") + number(context, "programs_loaded") == built);
    for (const char* unit : {"\xC2\xB5s", "\xB5s"}) {
        const std::string text = replaced(replaced(clean, "us", unit), " ", "\t");
        CHECK(value_from(make_kernel(context, text + "/* " + unit + " */ // \xB5")) == 7);
    }
}

TEST_CASE("a compile error has the user's own file and line") {
    const Context context;
    const TemporaryFolder folder;
    save(folder.path / "good.h", "// one\r\n// two\r\n// three");
    save(folder.path / "bad.h", "\xEF\xBB\xBF#include \"good.h\"\nint f(void) { return missing_here; }\n");
    const std::string options = "-DA=1 -D B -I \"" + folder.path.u8string() + "\"";
    const auto compile = [&](const std::string& text) { return try_kernel(context, text, "", options); };
    const std::string mistake = "kernel void k(global int* x) { x[0] = missing; }";
    FAILS(compile("\r\r" + mistake), CLW_ERROR_BUILD, "source:3:");
    FAILS(compile("#include \"clwire.cl\"\r\n/*\r\n*/ #include <good.h> /*\r\n*/\r\n" + mistake), CLW_ERROR_BUILD,
          "source:5:");
    FAILS(compile("#if 0\n#include \"good.h\"\n#endif\n" + mistake), CLW_ERROR_BUILD, "source:4:");
    FAILS(compile("\n\n\n#include \"bad.h\"\n"), CLW_ERROR_BUILD, "bad.h:2:");
    FAILS(compile("\n#include \"absent.h\"\n"), CLW_ERROR_BUILD, "absent.h cannot be read");
    FAILS(compile("#define NAME \"good.h\"\n#include NAME\n"), CLW_ERROR_BUILD, "a macro will not do");
    FAILS(compile("\n/* open\n" + mistake), CLW_ERROR_BUILD, "never closed");
}

TEST_CASE("sources and options that cannot work are refused") {
    const Context context;
    clw_handle kernel = 0;
    FAILS(try_kernel(context, ""), CLW_ERROR_BUILD, "has no kernel");
    FAILS(try_kernel(context, "int f(void); kernel void k(global int* x) { x[0] = f(); }"), CLW_ERROR_BUILD, "compile");
    FAILS(clw_kernel_create(context, nullptr, "", "", &kernel), CLW_ERROR_ARGUMENT, "source is NULL");
    FAILS(clw_kernel_create(context, put_value, "", "", nullptr), CLW_ERROR_ARGUMENT, "kernel is NULL");
    FAILS(try_kernel(context, std::string((16 << 20) + 1, ' ')), CLW_ERROR_LIMIT, "16.0 MiB");
    FAILS(try_kernel(context, put_value, "", "-DVALUE=1 -D"), CLW_ERROR_BUILD, "ends in -D");
    FAILS(try_kernel(context, put_value, "", "-DVALUE=1 + 2"), CLW_ERROR_BUILD, "has \"+\"");
    FAILS(try_kernel(context, put_value, "", "-D \"VALUE=1"), CLW_ERROR_BUILD, "not closed");
    FAILS(try_kernel(context, put_value, "", "-DVALUE=1 -cl-" + std::string(600, 'x')), CLW_ERROR_LIMIT, "512");
    FAILS(try_kernel(context, put_value, "", "-DVALUE=1 -cl-no-such-option"), CLW_ERROR_BUILD, "compile");
}

TEST_CASE("recursion is refused, and what only looks like it is not") {
    const Context context;
    FAILS(try_kernel(context, R"(
        int fib(int n) { return n < 2 ? 1 : fib(n - 1) + fib(n - 2); }
        kernel void k(global int* x) { x[0] = fib(x[1]); })"),
          CLW_ERROR_BUILD, "but fib calls fib;");
    FAILS(try_kernel(context, R"(
        #include "clwire.cl"
        int odd(int n);
        __attribute__((noinline)) int even(int n) { if (n == '}') { return 1; } return n ? odd (n - 1) : 1; }
        int odd(int n) { return n ? even(n - 1) : 0; }
        kernel void a(global int* x) { x[0] = even(x[1]); })"),
          CLW_ERROR_BUILD, "but even calls odd calls even;");
    CHECK(value_from(make_kernel(context, R"(
        #define NAMED(x) my_##x
        #define VALUE NAMED(outer)(1) + twice(twice(1))
        int NAMED(inner)(int n) { return n; }
        int NAMED(outer)(int n) { return NAMED(inner)(n); }
        int twice(int n) {  // twice(n)
        #if 0
            twice(n);
        #endif
            return 2 * n + 0 * sizeof("twice(n) ");
        }
        )" + std::string(put_value))) == 5);
}

TEST_CASE("a kernel without arguments runs, or the message says that it needs one") {
    const Context context;
    const char* source = "kernel void nothing(void) {}";
    const clw_status status = try_kernel(context, source);
    if (status == CLW_OK) {
        OK(run(make_kernel(context, source), {1}));
    } else {
        FAILS(status, CLW_ERROR_BUILD, "give each kernel one");
    }
}

TEST_CASE("options define macros, and warnings are in the build log") {
    const Context context;
    const std::string source = new_line() + "char narrow(void) { return 1000; }\n" + put_value;
    CHECK(text(make_kernel(context, source, "put", "-DVALUE=1 -w"), "build_log").find("1000") == std::string::npos);
    const clw_handle kernel = make_kernel(context, source, "put", "-D \"VALUE=ONE + 2\"\r\n-DONE -cl-mad-enable");
    CHECK(value_from(kernel) == 3);
    if (!logs_warnings(context)) return;
    CHECK(text(kernel, "build_log").find("source:2:") != std::string::npos);
    FAILS(try_kernel(context, source, "put", "-DVALUE=1 -Werror"), CLW_ERROR_BUILD, "source:2:");
}

TEST_CASE("a file finds its includes, on paths that are not ASCII, and a changed include is compiled") {
    const Context context;
    const TemporaryFolder temporary;
    const fs::path folder = temporary.path / fs::u8path("Me\xC3\x9F\x64\x61ten \xE6\xB8\xAC\xE5\xAE\x9A");
    const fs::path main = folder / fs::u8path("\xC2\xB5.cl");
    save(main,
         "#include \"sub/\xC3\xA4.h\"\n#include \"once.h\"\n// #include \"absent.h\"\n"
         "/*\n#include \"absent.h\"\n*/\n#ifdef NEVER\n#include \"absent.h\"\n#endif\n" +
             std::string(put_value));
    save(folder / "sub" / fs::u8path("\xC3\xA4.h"),
         "#ifndef A\n#define A\n#include \"../once.h\"\n#include \"value.h\"\n#endif");
    save(folder / "once.h", "#pragma once\n#include \"sub/\xC3\xA4.h\"\nint ten(void) { return 10; }\n");
    clw_handle kernel = 0;
    for (const int value : {1, 2}) {
        save(folder / "sub" / "value.h", "#define VALUE ten() + " + std::to_string(value));
        OK(from_file(context, main, &kernel));
        CHECK(value_from(kernel) == 10 + value);
    }
}

TEST_CASE("files that cannot serve are named") {
    const Context context;
    const TemporaryFolder folder;
    clw_handle kernel = 0;
    FAILS(from_file(context, folder.path / "absent.cl", &kernel), CLW_ERROR_FILE, "absent.cl");
    FAILS(from_file(context, folder.path, &kernel), CLW_ERROR_FILE, "not a file");
    save(folder.path / "wide.cl", std::string("\xFF\xFEk\0e\0", 6));
    FAILS(from_file(context, folder.path / "wide.cl", &kernel), CLW_ERROR_FILE, "save it as UTF-8");
    save(folder.path / "loop.cl", "#include \"loop.cl\"\n");
    FAILS(from_file(context, folder.path / "loop.cl", &kernel), CLW_ERROR_BUILD, "includes itself");
    for (int level = 0; level < 40; ++level) {
        const std::string line = "#include \"" + std::to_string(level + 1) + "\"\n";
        save(folder.path / std::to_string(level), line + line);
    }
    FAILS(from_file(context, folder.path / "0", &kernel), CLW_ERROR_LIMIT, "10000 #include lines");
    CHECK(kernel == 0);
#ifndef _WIN32
    const fs::path odd = folder.path / "a\"\n#error text\\";
    save(odd, put_value);
    OK(from_file(context, odd, &kernel, "-DVALUE=4"));
    CHECK(value_from(kernel) == 4);
#endif
}

TEST_CASE("one source compiles once, and its checks hold from the disk cache, which may be damaged") {
    const TemporaryFolder folder;
    const ScopedVariable cache("CLWIRE_CACHE_DIR", folder.path.string());
    const std::string source = new_line() + R"(
        char narrow(void) { return 1000; }
        typedef ushort level;
        kernel void put(global int* out, level x) { out[0] = x; }
        kernel void other(int x) {})";
    const auto session = [&](double built, double loaded) {
        OK(clw_shutdown());
        const Context context;
        auto second = std::async(std::launch::async, [&] { return try_kernel(context, source, "other"); });
        const clw_handle kernel = make_kernel(context, source, "put");
        OK(second.get());
        CHECK(number(context, "programs_built") == built);
        CHECK(number(context, "programs_loaded") == loaded);
        CHECK(text(kernel, "arguments") == "global int* out\nlevel x (ushort)");
        FAILS(clw_set_number(kernel, "out", 1), CLW_ERROR_TYPE, "clw_set_array");
        FAILS(clw_set_number(kernel, "x", 65536), CLW_ERROR_ARGUMENT, "65535");
        FAILS(clw_set_array(kernel, "out", create(context, CLW_F32, {1})), CLW_ERROR_TYPE, "CLW_I32");
        OK(clw_set_number(kernel, "x", 65535));
        CHECK(value_from(kernel) == 65535);
        return text(kernel, "build_log");
    };
    const std::string log = session(1, 0);
    CHECK((log.find("1000") != std::string::npos) == logs_warnings(Context()));
    CHECK(session(0, 1) == log);
    const std::vector<fs::path> files(fs::directory_iterator(folder.path / "programs"), fs::directory_iterator());
    REQUIRE(!files.empty());
    for (const fs::path& file : files) {
        fs::resize_file(file, fs::file_size(file) / 2);
        session(1, 0);
    }
}
