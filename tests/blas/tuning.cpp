// The tuner, and the file through which it steers the router.
#include <fstream>
#include <sstream>

#include "blas/scenario.hpp"

using namespace test;
namespace fs = std::filesystem;

namespace {

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

std::string content_of(const fs::path& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

void put(const fs::path& path, const std::string& content) { std::ofstream(path, std::ios::binary) << content; }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    REQUIRE(has(text, from));
    return text.replace(text.find(from), from.size(), to);
}

// Gives each step's line.
std::vector<std::string> run_to_end(clw_handle tuner) {
    std::vector<std::string> lines;
    double progress = number(tuner, "progress");
    CHECK(progress == 0);
    for (int32_t done = 0; done == 0;) {
        OK(clw_tuner_step(tuner, &done));
        lines.push_back(text(tuner, "latest"));
        CHECK(number(tuner, "progress") > progress);
        progress = number(tuner, "progress");
    }
    CHECK(progress == 1);
    return lines;
}

std::string route_of_dot(clw_handle context) {
    const clw_handle x = create(context, CLW_F32, {3}, {1, 2, 3});
    clw_handle result = 0;
    OK(clw_dot(x, x, &result));
    CHECK(read(result) == Values{14});
    return text(context, "route");
}

struct Tuned {
    TemporaryFolder folder;
    ScopedVariable variable{"CLWIRE_TUNING_DIR", folder.path.u8string()};
    Context context;

    clw_handle tuner(const char* problems, double seconds = 3600) const {
        clw_handle made = 0;
        OK(clw_tuner_create(context, problems, seconds, &made));
        return made;
    }
    fs::path file() const { return fs::u8path(text(tuner(""), "file")); }
};

}  // namespace

TEST_CASE_FIXTURE(Tuned, "a winner is stored, routes this context and later ones, and can be forgotten") {
    const std::string untuned = route_of_dot(context);
    const clw_handle made = tuner(" F32  dot ");
    const std::vector<std::string> lines = run_to_end(made);
    CHECK(lines.size() == 4);
    for (const std::string& line : lines) CHECK_MESSAGE((has(line, "dot f32: ") && has(line, " ms")), line);
    CHECK(has(text(made, "report"), "dot f32: "));
    CHECK(has(route_of_dot(context), "tuned for \"dot f32\""));
    CHECK(route_of_dot(Context()) == route_of_dot(context));

    const std::string sound = content_of(file());
    const auto route_with = [&](const std::string& content) {
        put(file(), content);
        return route_of_dot(Context());
    };
    const auto with_choice = [&](const std::string& entry) {
        return sound.substr(0, sound.find("\"choices\"")) + R"("choices": {"dot f32": )" + entry + "}}";
    };
    CHECK(route_with(with_choice(R"({"backend": "clblast"})")) == "clblast: tuned for \"dot f32\"");
    CHECK(route_with("\xEF\xBB\xBF" + with_choice("{\"backend\": \"Native \",\r\n\"variant\": \"8 groups a unit\"}")) ==
          "native: tuned for \"dot f32\", 8 groups a unit");
    CHECK(has(route_with(with_choice(R"({"backend": "native", "variant": "0 groups a unit"})")),
              "\"dot f32\" is ignored"));
    const std::pair<std::string, const char*> faults[] = {
        {"", "damaged"},
        {sound.substr(0, sound.size() / 2), "damaged"},
        {with_choice("7"), "damaged"},
        {std::string(100000, '[') + std::string(100000, ']'), "not a tuning file"},
        {replaced(sound, "\"version\": 1", "\"version\": " + std::string(100000, '[') + std::string(100000, ']')),
         "version"},
        {sound + std::string(2 << 20, ' '), "over 1 MiB"},
        {replaced(sound, "\"version\": 1", "\"version\": 2"), "version"},
        {replaced(sound, R"("device": ")", R"("device": "another )"), "another device or driver"},
    };
    for (const auto& [content, cause] : faults) {
        const std::string route = route_with(content);
        CHECK_MESSAGE((has(route, untuned + "; the tuning file ") && has(route, cause)), route);
    }

    OK(clw_tuning_reset(context));
    CHECK(!fs::exists(file()));
    CHECK(route_of_dot(context) == untuned);
}

TEST_CASE_FIXTURE(Tuned, "tuning replaces a file that is ignored, and keeps a copy") {
    put(file(), "notes");
    run_to_end(tuner("dot f32"));
    CHECK(content_of(file() += ".old") == "notes");
    CHECK(!has(route_of_dot(context), "ignored"));
}

TEST_CASE_FIXTURE(Tuned, "no measurement starts after the budget") {
    const clw_handle made = tuner("dot f32, gemv", 1e-6);
    CHECK(run_to_end(made).size() == 1);
    CHECK(has(text(made, "report"), "not reached within the budget"));
    CHECK(!fs::exists(file()));
}

TEST_CASE_FIXTURE(Tuned, "a candidate that gives a wrong result cannot win") {
    fs::copy("cl", folder.path / "cl", fs::copy_options::recursive);
    const fs::path kernel = folder.path / "cl/blas/values.cl";
    put(kernel, replaced(content_of(kernel), "{ return a * b; }", "{ return a > 0.99f ? 2 : a * b; }"));
    const ScopedVariable kernels("CLWIRE_KERNEL_DIR", (folder.path / "cl").u8string());
    for (const std::string& line : run_to_end(tuner("dot f32")))
        CHECK_MESSAGE(has(line, "wrong result") == has(line, "native"), line);
    CHECK(route_of_dot(context) == "clblast: tuned for \"dot f32\"");
}

TEST_CASE_FIXTURE(Tuned, "bad arguments and a folder that cannot be written are explained") {
    clw_handle made = 0;
    int32_t done = 0;
    FAILS(clw_tuner_create(context, "gem", 1, &made), CLW_ERROR_ARGUMENT, "\"gem\", which names none of: gemm");
    FAILS(clw_tuner_create(context, nullptr, 0, &made), CLW_ERROR_ARGUMENT, "budget_seconds is 0");
    FAILS(clw_tuner_step(context, &done), CLW_ERROR_HANDLE, "must be a tuner");
    put(folder.path / "file", "");
    const ScopedVariable blocked("CLWIRE_TUNING_DIR", (folder.path / "file/below").u8string());
    made = tuner("dot f32");
    clw_status status = CLW_OK;
    while (status == CLW_OK && done == 0) status = clw_tuner_step(made, &done);
    FAILS(status, CLW_ERROR_FILE, "cannot be written");
}

TEST_CASE_FIXTURE(Tuned, "every candidate for the single types' products gives the right result" * full_only()) {
    for (const char* schedule : {"cpu", "gpu"}) {
        OK(clw_set_text(context, "schedule", schedule));
        for (const std::string& line : run_to_end(tuner("gemm f32, gemv c64, trsm c64")))
            CHECK_MESSAGE(has(line, " ms"), line);
    }
}
