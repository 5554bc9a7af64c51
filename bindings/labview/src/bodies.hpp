// The nodes that are more than one call of the C API. Their parameters are those of generator/description.py.
#pragma once

#include <memory>
#include <mutex>

#include "call.hpp"

namespace clw::labview {

// lifetime.cpp
void open_context(Call& call, const std::string& device, int32_t lifetime, clw_handle* context);
void release(Call& call, clw_handle handle);
void shut_down(Call& call);
void borrow_context(Call& call, clw_handle context, void** opencl_context, void** opencl_device, void** opencl_queue,
                    clw_handle* loan);
void borrow_array(Call& call, clw_handle array, void** opencl_buffer, int64_t* offset_bytes, clw_handle* loan);
// The node's own context on the default device. It lasts until the VI stops, and for as long as the pointer.
class Evaluation;
struct Automatic : Owned {
    std::mutex turn;  // for the evaluation
    std::shared_ptr<Evaluation> evaluation;
};
std::shared_ptr<Automatic> automatic_context(NodeId node);
void drop_automatic_context(NodeId node);

// texts.cpp
std::string text_of(clw_handle object, const std::string& name);
void error_message(Call& call, clw_status status, const TextOutput& text);
void get_text(Call& call, clw_handle object, const std::string& name, const TextOutput& text);
void function_text(Call& call, const std::string& function, const std::string& property, const TextOutput& text);
void device_text(Call& call, int32_t device, const std::string& property, const TextOutput& text);

// arrays.cpp
void array_info(Call& call, clw_handle array, int32_t* type, const Output& shape);
void array_write(Call& call, clw_handle context, const Input& data, clw_handle* array);
void array_read(Call& call, clw_handle array, const Output& data);
void array_read_scalar(Call& call, clw_handle array, double* re, double* im);

// kernels.cpp
void kernel_set_values(Call& call, clw_handle kernel, const std::string& name, const Input& values);
void kernel_run(Call& call, clw_handle kernel, const Input& global, const Input& local);
void kernel_run_offset(Call& call, clw_handle kernel, const Input& offset, const Input& global, const Input& local);

// formulas.cpp
void formula_run(Call& call, clw_handle formula, const std::string& name, clw_handle* result);
void formula_run_many(Call& call, clw_handle formula, const std::string& names, const Results& results);

// evaluate.cpp
// The wizard's form has a number for its `state`, in the place of the node's instance data.
void evaluate(Call& call, const std::string& text, const Input& x, const std::string& names, const Input& numbers,
              int32_t mode, double* dt, const Output& y, std::optional<int32_t> state = std::nullopt);

// streams.cpp
void stream_create(Call& call, const Input& contexts, const std::string& text, const std::string& input, int32_t type,
                   const Input& shape, int32_t axis, const std::string& names, int32_t depth, clw_handle* stream);
void stream_info(Call& call, clw_handle stream, int32_t* type, const Output& shape, int32_t* axis);
void stream_push(Call& call, clw_handle stream, const Input& data, double timeout_ms);
void stream_peek(Call& call, clw_handle stream, const std::string& name, double timeout_ms, int32_t* type,
                 const Output& shape, double* block, int32_t* ended, int32_t* timed_out);
void stream_pop(Call& call, clw_handle stream, const std::string& name, double timeout_ms, const Output& data,
                double* block, int32_t* ended, int32_t* timed_out);

// events.cpp
void stream_notify(Call& call, clw_handle stream, uint32_t event);

// jobs.cpp
template <int32_t Kind>
void fft_job(Call& call, clw_handle context, const Input& input, int32_t length, const Output& output);
void spectrum_job(Call& call, clw_handle context, const Input& samples, double sample_rate, int32_t frame, int32_t hop,
                  int32_t window, double window_parameter, int32_t scale, const Output& spectrum, double* df);
void matrix_product_job(Call& call, clw_handle context, const Input& a, const Input& b, const Output& product);

}  // namespace clw::labview
