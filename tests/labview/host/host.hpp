// A program that behaves as LabVIEW does. It shares no code with the library, and finds everything in it by name.
#pragma once

#include <array>
#include <complex>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "manager.hpp"

namespace host {

using Csg = std::complex<float>;
using Cdb = std::complex<double>;
using Sizes = std::vector<int32_t>;

// The first use loads the library by its path.
void* symbol(const std::string& name);
void unload();

// Calls any export, with exactly these types.
template <class... Arguments>
int32_t call_export(const std::string& name, Arguments... arguments) {
    return reinterpret_cast<int32_t (*)(Arguments...)>(symbol(name))(arguments...);
}

struct Type {
    int32_t code;
    const char* suffix;
};

// clang-format off
constexpr Type type_of(int8_t) { return {1, "i8"}; }
constexpr Type type_of(int16_t) { return {2, "i16"}; }
constexpr Type type_of(int32_t) { return {3, "i32"}; }
constexpr Type type_of(int64_t) { return {4, "i64"}; }
constexpr Type type_of(uint8_t) { return {5, "u8"}; }
constexpr Type type_of(uint16_t) { return {6, "u16"}; }
constexpr Type type_of(uint32_t) { return {7, "u32"}; }
constexpr Type type_of(uint64_t) { return {8, "u64"}; }
constexpr Type type_of(float) { return {9, "sgl"}; }
constexpr Type type_of(double) { return {10, "dbl"}; }
constexpr Type type_of(Csg) { return {12, "csg"}; }
constexpr Type type_of(Cdb) { return {13, "cdb"}; }
// clang-format on

// An array's handle. Its block moves each time that it is passed.
class Block {
public:
    Block(int32_t type, int32_t rank) : rank_(rank), offset_(manager_data_offset(type, rank)) {}
    ~Block() { manager_free(handle_); }
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

    Handle in() const { return manager_move(handle_), handle_; }
    Handle* out() { return manager_move(handle_), &handle_; }
    Sizes sizes() const;

protected:
    void assign(const Sizes& sizes, const void* data, size_t bytes);
    size_t count() const;
    void copy_to(void* data, size_t bytes) const;

private:
    Handle handle_ = nullptr;
    int32_t rank_;
    size_t offset_;
};

template <class T>
class Array : public Block {
public:
    // A NULL handle.
    explicit Array(int32_t rank = 1) : Block(type_of(T()).code, rank) {}
    Array(const Sizes& sizes, const std::vector<T>& values) : Array(static_cast<int32_t>(sizes.size())) {
        assign(sizes, values.data(), values.size() * sizeof(T));
    }
    explicit Array(const std::vector<T>& values) : Array({static_cast<int32_t>(values.size())}, values) {}

    std::vector<T> values() const {
        std::vector<T> result(count());
        copy_to(result.data(), result.size() * sizeof(T));
        return result;
    }
    // "fft_dbl_2d" for "fft".
    std::string node(const std::string& stem) const {
        return stem + "_" + type_of(T()).suffix + "_" + std::to_string(sizes().size()) + "d";
    }
};

inline Array<int32_t> integers(const Sizes& values) { return Array<int32_t>(values); }

class Text : public Array<uint8_t> {
public:
    Text() = default;
    explicit Text(const std::string& text) : Array(std::vector<uint8_t>(text.begin(), text.end())) {}
    std::string text() const;
};

// A Boolean at 0, a code at 4 and a string's handle at 8.
class ErrorCluster {
public:
    ErrorCluster() { set(false, 0, ""); }
    ~ErrorCluster() { manager_free(field<Handle>(8)); }
    ErrorCluster(const ErrorCluster&) = delete;
    ErrorCluster& operator=(const ErrorCluster&) = delete;

    void set(bool status, int32_t code, const std::string& source);
    bool status() const { return bytes_[0] != 0; }
    int32_t code() const { return field<int32_t>(4); }
    std::string source() const;
    void* address() { return bytes_.data(); }

private:
    template <class T>
    T field(size_t offset) const {
        T value;
        std::memcpy(&value, &bytes_[offset], sizeof value);
        return value;
    }
    // The padding after the Boolean is not zero.
    alignas(8) std::array<unsigned char, 16> bytes_{0, 0xFF, 0xFF, 0xFF};
};

// A top-level VI with one error wire, and one node for each function that it calls.
class Vi {
public:
    Vi() = default;
    ~Vi() { stop(); }  // NOLINT(bugprone-exception-escape): a missing export may end the test

    // Runs clw_lv_NAME on a new thread, with the error wire and the node's instance data after these arguments.
    // Arrays, and C and C++ strings, go as LabVIEW's handles.
    template <class... Arguments>
    int32_t operator()(const std::string& name, const Arguments&... arguments) {
        return run(
            [&] { return call_export("clw_lv_" + name, passed(held(arguments))..., error.address(), instance(name)); });
    }
    int32_t run(const std::function<int32_t()>& call);
    // Calls the Abort callback of one node.
    void abort(const std::string& name);
    // The VI goes idle: its cleanups run, and its nodes are unreserved.
    void stop();

    // "ok", or the error's code and source; and clears it.
    std::string take_error();
    uint32_t open(int32_t lifetime = 0);
    double number(uint32_t object, const char* name);

    ErrorCluster error;

private:
    template <class T>
    static const T& held(const T& value) {
        return value;
    }
    static Text held(const char* text) { return Text(text); }
    static Text held(const std::string& text) { return Text(text); }
    template <class T>
    static auto passed(const T& value) {
        if constexpr (std::is_base_of_v<Block, T>) {
            return value.in();
        } else {
            return value;
        }
    }
    void** instance(const std::string& name);

    std::mutex mutex_;
    std::map<std::string, void*> instances_;
};

}  // namespace host
