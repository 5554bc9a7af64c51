// A user's compiled source, with what each of its kernels declares.
#pragma once

#include "kernel/declared_type.hpp"
#include "kernel/source.hpp"
#include "runtime/context.hpp"

namespace clw {

struct UserParameter {
    enum class Kind { value, global, constant, local };

    std::string name;
    Kind kind = Kind::value;
    bool is_const = false;
    std::string type_name;  // as the source has it, without the pointer's star
    DeclaredType type;

    bool takes_array() const { return kind == Kind::global || kind == Kind::constant; }
    bool is_writable() const { return kind == Kind::global && !is_const; }
};

// "global const float* x", and with a typedef "global sample* x (short2)"
std::string describe(const UserParameter& parameter);

struct Signature {
    std::string symbol;  // the kernel's name to the driver
    std::vector<UserParameter> parameters;
};

struct UserProgram {
    cl::Program program;
    std::map<std::string, Signature> kernels;
    std::string log;
};

// From the program cache where it can be. Takes no turn in the context, so other calls go on while it compiles.
UserProgram build_user_program(Context& context, const UserSource& source, const BuildOptions& options);
// Lines to put before a source, against the faults of this device's compiler.
std::string definitions_for(const DeviceInfo& device);

}  // namespace clw
