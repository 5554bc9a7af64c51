// What the layer's entry points consult. Each function takes the layer's one lock.
#pragma once

#include <CL/cl.h>
#include <dlfcn.h>

#include "layer/layer.hpp"

// The loader's function of this name.
#define REAL(name)                                                                             \
    [] {                                                                                       \
        static const auto real = reinterpret_cast<decltype(&::name)>(dlsym(RTLD_NEXT, #name)); \
        return real;                                                                           \
    }()

namespace layer {

struct Verdict {
    cl_int code = CL_SUCCESS;
    Effect effect = Effect::one_call;
};

// Counts a call that names these objects, and says whether it fails.
Verdict admit(const char* function, const std::vector<void*>& objects);

// What is made from a lost object is lost.
void add_object(void* object, const char* kind, const std::vector<void*>& parents);
// False for an object that is not live.
bool add_references(void* object, int count);
bool is_live(void* object);
void set_bytes(cl_mem buffer, int64_t bytes);
int64_t live_bytes();
// A launch uses the buffers that are its kernel's arguments, though the kernel holds no reference to them.
void set_argument(cl_kernel kernel, cl_uint position, void* value);

// A hollow program is never built, and its kernels exist in the layer alone.
void set_hollow(cl_program program);
bool is_hollow(void* object);
void* new_hollow_kernel();

const Limits& limits();

}  // namespace layer
