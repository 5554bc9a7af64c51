// Moving elements between LabVIEW's arrays and the device's.
#include <algorithm>

#include "bodies.hpp"

namespace clw::labview {
namespace {

struct Info {
    explicit Info(clw_handle array) : shape(CLW_MAX_RANK) {
        int32_t rank = 0;
        check(clw_array_info(array, &type, shape.data(), &rank));
        shape.resize(rank);
    }
    int32_t type = 0;
    Shape shape;
};

void require_type(const Info& array, int32_t type, const char* name) {
    if (array.type == type) return;
    const ElementType& actual = element_type(array.type);
    fail(CLW_ERROR_TYPE, "array is {}, but {} is {}; use the node for {}{}, or convert with clw_lv_array_copy",
         describe(array.type, array.shape), name, element_type(type).name, actual.suffix,
         array.type == CLW_IQ16 ? " on a view from clw_lv_array_as_pairs" : "");
}

void require_fit(clw_handle context, const Input& data, clw_handle array) {
    const Info target(array);
    if (context != 0 && context != context_of(array)) {
        fail(CLW_ERROR_HANDLE, "array (handle {}) belongs to context {}, but context is {}; wire 0 for a new array",
             array, context_of(array), context);
    }
    require_type(target, data.type, data.name);
    if (in_rank(target.shape, data.shape.size()) == data.shape) return;
    fail(CLW_ERROR_SHAPE, "{} is {}, but array is {}; when the size changes, release the array and wire 0", data.name,
         describe(data.type, data.shape), describe(target.type, target.shape));
}

template <class Part>
void read_parts(clw_handle array, const ElementType& type, double* re, double* im) {
    Part parts[2] = {};
    check(clw_array_read(array, parts, type.bytes()));
    *re = static_cast<double>(parts[0]);
    *im = static_cast<double>(parts[1]);
}

}  // namespace

void array_info(Call& /*call*/, clw_handle array, int32_t* type, const Output& shape) {
    const Info info(array);
    auto* lengths = static_cast<int32_t*>(shape.resize({static_cast<int32_t>(info.shape.size())}));
    std::copy(info.shape.begin(), info.shape.end(), lengths);
    *type = info.type;
}

void array_write(Call& call, clw_handle context, const Input& data, clw_handle* array) {
    Owned created;
    if (*array != 0) {
        require_fit(context, data, *array);
    } else {
        check(clw_array_create(context, data.type, data.shape.data(), static_cast<int32_t>(data.shape.size()),
                               &created.handle));
    }
    const clw_handle target = *array != 0 ? *array : created.handle;
    call.set_subject(target);
    call.stop_if_aborted();
    check(clw_array_write(target, data.data, data.bytes()));
    created.handle = 0;
    *array = target;
}

void array_read(Call& call, clw_handle array, const Output& data) {
    const Info source(array);
    require_type(source, data.type, data.name);
    const std::optional<Shape> shape = in_rank(source.shape, data.rank);
    if (!shape) {
        fail(CLW_ERROR_SHAPE, "array is {}, but {} is {}D; read it in more dimensions, or in 1D row after row",
             describe(source.type, source.shape), data.name, data.rank);
    }
    void* elements = data.resize(*shape);
    try {
        call.stop_if_aborted();
        check(clw_array_read(array, elements, count_of(*shape, data.name) * element_type(data.type).bytes()));
    } catch (const Failure&) {
        data.resize(Shape(data.rank));  // or whatever was in the memory would pass for a result
        throw;
    }
}

void array_read_scalar(Call& /*call*/, clw_handle array, double* re, double* im) {
    const Info source(array);
    if (count_of(source.shape, "array") != 1) {
        fail(CLW_ERROR_SHAPE, "array is {}, but must have one element; use a clw_lv_array_read node for its type",
             describe(source.type, source.shape));
    }
    const ElementType& type = element_type(source.type);
    // clang-format off
    switch (source.type) {
        case CLW_I8: return read_parts<int8_t>(array, type, re, im);
        case CLW_I16: case CLW_IQ16: return read_parts<int16_t>(array, type, re, im);
        case CLW_I32: return read_parts<int32_t>(array, type, re, im);
        case CLW_I64: return read_parts<int64_t>(array, type, re, im);
        case CLW_U8: return read_parts<uint8_t>(array, type, re, im);
        case CLW_U16: return read_parts<uint16_t>(array, type, re, im);
        case CLW_U32: return read_parts<uint32_t>(array, type, re, im);
        case CLW_U64: return read_parts<uint64_t>(array, type, re, im);
        case CLW_F32: case CLW_C64: return read_parts<float>(array, type, re, im);
        default: return read_parts<double>(array, type, re, im);
    }
    // clang-format on
}

}  // namespace clw::labview
