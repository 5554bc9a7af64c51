// What is particular to the DLL.
#include <windows.h>

#include <clocale>

#include "support/fft_case.hpp"

using namespace test;

namespace {

std::filesystem::path library_path() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(GetModuleHandleW(L"clwire.dll"), path.data(), static_cast<DWORD>(path.size())));
    return path;
}

template <class Function>
Function* exported(HMODULE module, const char* name) {
    return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(module, name)));
}

// By a node whose result LabVIEW must allocate.
int32_t ask_message() {
    void* output = nullptr;
    return exported<int32_t(int32_t, void*, void*, void*)>(GetModuleHandleW(L"clwire.dll"), "clw_lv_error_message")(
        CLW_ERROR_TYPE, &output, nullptr, nullptr);
}

}  // namespace

TEST_CASE("the tests run on the DLL from the zip") {
    CHECK(library_path().parent_path().parent_path().filename() == "unzipped");
}

TEST_CASE("the version resource has the library's version") {
    std::vector<char> resource(GetFileVersionInfoSizeW(library_path().c_str(), nullptr));
    REQUIRE(GetFileVersionInfoW(library_path().c_str(), 0, static_cast<DWORD>(resource.size()), resource.data()));
    VS_FIXEDFILEINFO* info = nullptr;
    UINT bytes = 0;
    REQUIRE(VerQueryValueW(resource.data(), L"\\", reinterpret_cast<void**>(&info), &bytes));
    Shape version(3);
    OK(clw_version(&version[0], &version[1], &version[2]));
    CHECK(version ==
          Shape{HIWORD(info->dwFileVersionMS), LOWORD(info->dwFileVersionMS), HIWORD(info->dwFileVersionLS)});
}

TEST_CASE("clFFT loads no library from the search path") {
    const Context context({{"fft.backend", "clfft"}});
    check_fft(context, {CLW_FFT_FORWARD, CLW_C64, {5, 16}});
    CHECK(GetModuleHandleW(L"StatTimer.dll") == nullptr);
    CHECK(LoadLibraryW(L"StatTimer.dll") != nullptr);  // so it was there to be found
}

TEST_CASE("a decimal comma spoils no kernel, and is left alone") {
    REQUIRE(std::setlocale(LC_ALL, "German_Germany") != nullptr);
    for (const char* backend : {"native", "clfft"}) {
        check_fft(Context({{"fft.backend", backend}}), {CLW_FFT_FORWARD, CLW_C64, {8192}});
    }
    CHECK(std::string(std::localeconv()->decimal_point) == ",");
    std::setlocale(LC_ALL, "C");
}

TEST_CASE("outside LabVIEW, a node that needs its memory manager says so") {
    CHECK(ask_message() == CLW_ERROR_UNSUPPORTED);
}

TEST_CASE("of several run-time engines, a node takes the one that calls it, and never guesses") {
    const TemporaryFolder folder;
    std::vector<HMODULE> engines;
    for (const char* version : {"2021", "2023"}) {
        std::filesystem::create_directory(folder.path / version);
        std::filesystem::copy(ENGINE, folder.path / version / "lvrt.dll");
        engines.push_back(LoadLibraryW((folder.path / version / "lvrt.dll").c_str()));
    }
    int32_t status = -1;
    exported<void(void (*)(void*), void*)>(engines[1], "manager_call")(
        [](void* result) { *static_cast<int32_t*>(result) = ask_message(); }, &status);
    CHECK(status == CLW_OK);
    CHECK(ask_message() == CLW_ERROR_UNSUPPORTED);
    CHECK(exported<int()>(engines[0], "manager_resizes")() == 0);
    CHECK(exported<int()>(engines[1], "manager_resizes")() == 1);
    for (HMODULE engine : engines) FreeLibrary(engine);
}

TEST_CASE("a wait leaves no handle behind") {
    const Context context;
    const int32_t length = 4;
    clw_handle stream = 0;
    const clw_handle lane = context;
    OK(clw_stream_create(&lane, 1, "x", "", CLW_F32, &length, 1, -1, "", 0, &stream));
    const auto next_handle_after_waiting = [&] {
        CHECK(clw_stream_wait(stream, 1, 30) == CLW_ERROR_TIMEOUT);
        HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
        CloseHandle(event);
        return event;
    };
    CHECK(next_handle_after_waiting() == next_handle_after_waiting());
}
