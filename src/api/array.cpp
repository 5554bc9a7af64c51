#include <clwire/array.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "array/copy.hpp"
#include "array/views.hpp"

using namespace clw;
using namespace clw::api;

namespace {

void check_host_side(const Array& array, const void* data, int64_t bytes) {
    if (bytes != array.bytes()) {
        fail(CLW_ERROR_SHAPE, "bytes is {}, but the array is {}, which has {} bytes", bytes, describe(array),
             array.bytes());
    }
    if (bytes > 0) required(static_cast<const char*>(data), "data");
}

void with_array(clw_handle handle, const std::function<void(Context&, const Array&)>& work) {
    const auto object = find<ArrayObject>(handle, "array");
    object->context->call([&] { work(*object->context, object->array()); });
}

void make_view(clw_handle handle, clw_handle* view, const std::function<Array(const Array&)>& make) {
    const auto object = find<ArrayObject>(handle, "array");
    required(view, "view");
    *view = add_array(*object, make(object->array()));
}

}  // namespace

clw_status clw_array_create(clw_handle context, int32_t type, const int32_t* shape, int32_t rank, clw_handle* array) {
    return guard(__func__, [&] {
        required(array, "array");
        clw_handle created = 0;
        produce(*find<ContextObject>(context, "context"), &created, "array", [&](Context& in, const auto&) {
            Array zeros = allocate(in, element_type(type), shape_from(shape, rank));
            fill(in, zeros, 0);
            return zeros;
        });
        *array = created;
    });
}

clw_status clw_array_info(clw_handle array, int32_t* type, int32_t shape[8], int32_t* rank) {
    return guard(__func__, [&] {
        const auto object = find<ArrayObject>(array, "array");
        const Array values = object->array();
        give_info(values.type, values.shape(), type, shape, rank);
    });
}

clw_status clw_array_write(clw_handle array, const void* data, int64_t bytes) {
    return guard(__func__, [&] {
        with_array(array, [&](Context& context, const Array& target) {
            check_host_side(target, data, bytes);
            write_array(context, target, data);
        });
    });
}

clw_status clw_array_read(clw_handle array, void* data, int64_t bytes) {
    return guard(__func__, [&] {
        with_array(array, [&](Context& context, const Array& source) {
            check_host_side(source, data, bytes);
            read_array(context, source, data);
        });
    });
}

clw_status clw_array_fill(clw_handle array, double re, double im) {
    return guard(__func__, [&] {
        with_array(array, [&](Context& context, const Array& target) { fill(context, target, {re, im}); });
    });
}

clw_status clw_array_copy(clw_handle source, int32_t type, clw_handle* result) {
    return guard(__func__, [&] {
        const auto object = find<ArrayObject>(source, "source");
        produce(*object, result, "result", [&](Context& context, const std::optional<Array>& given) {
            const Array values = object->array();
            const ElementType wanted = type != 0 ? element_type(type) : given.value_or(values).type;
            Array target = result_array(context, given, wanted, values.shape(), "result");
            copy(context, values, target);
            return target;
        });
    });
}

clw_status clw_array_slice(clw_handle array, int32_t axis, int32_t start, int32_t count, int32_t step,
                           clw_handle* view) {
    return guard(__func__, [&] {
        make_view(array, view, [&](const Array& whole) { return slice(whole, axis, start, count, step); });
    });
}

clw_status clw_array_transpose(clw_handle array, int32_t axis_a, int32_t axis_b, clw_handle* view) {
    return guard(__func__,
                 [&] { make_view(array, view, [&](const Array& whole) { return transpose(whole, axis_a, axis_b); }); });
}

clw_status clw_array_reshape(clw_handle array, const int32_t* shape, int32_t rank, clw_handle* view) {
    return guard(__func__, [&] {
        make_view(array, view, [&](const Array& whole) { return reshape(whole, shape_from(shape, rank)); });
    });
}

clw_status clw_array_as_complex(clw_handle array, clw_handle* view) {
    return guard(__func__, [&] { make_view(array, view, as_complex); });
}

clw_status clw_array_as_pairs(clw_handle array, clw_handle* view) {
    return guard(__func__, [&] { make_view(array, view, as_pairs); });
}
