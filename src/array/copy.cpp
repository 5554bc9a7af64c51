#include "array/copy.hpp"

#include "array/compute.hpp"
#include "array/pending_checks.hpp"
#include "codegen/map.hpp"
#include "runtime/transfer.hpp"

namespace clw {

void copy(Context& context, const Array& from, const Array& to) {
    if (is_complex(from.type) && !is_complex(to.type)) {
        fail(CLW_ERROR_TYPE,
             "a copy from {} to {} would lose the imaginary parts; slice clw_array_as_pairs for one part",
             info(from.type).name, info(to.type).name);
    }
    if (to.count() == 0 || same_elements(from, to)) return;
    Array source = apart_from(context, from, to);
    Array target = to;
    set_pending_checks(to, pending_checks_of(source));
    if (source.type == target.type && is_dense(source.layout) && is_dense(target.layout)) {
        context.queue().enqueueCopyBuffer(source.storage->buffer, target.storage->buffer, source.first_byte(),
                                          target.first_byte(), target.bytes());
        return;
    }
    merge_axes({&source.layout, &target.layout});
    compute(context, PlanKey("copy"), {&source, &target}, [](Recipe& recipe, const std::vector<Operand>& operands) {
        add_map(recipe, converted(load_from(operands[0]), operands[1].type), store_to(operands[1]));
    });
}

Array dense_copy(Context& context, const Array& array) {
    Array dense = allocate(context, array.type, array.shape());
    copy(context, array, dense);
    return dense;
}

Array apart_from(Context& context, const Array& input, const Array& result) {
    return may_overlap(input, result) ? dense_copy(context, input) : input;
}

void fill(Context& context, const Array& array, std::complex<double> value) {
    const Bytes pattern = encode(array.type, {value});
    if (array.count() == 0) return;
    set_pending_checks(array, {});
    // The driver's fill needs no compile, but NVIDIA's hangs or faults on elements past 2^31.
    if (is_dense(array.layout) && array.layout.offset + array.count() <= Recipe::narrow_limit) {
        const cl_int status =
            clEnqueueFillBuffer(context.queue()(), array.storage->buffer(), pattern.data(), pattern.size(),
                                array.first_byte(), array.bytes(), 0, nullptr, nullptr);
        if (status != CL_SUCCESS) throw cl::Error(status, "clEnqueueFillBuffer");
        return;
    }
    Array one = allocate(context, array.type, {});
    write_array(context, one, pattern.data());
    one.layout = {array.shape(), std::vector<int64_t>(array.shape().size()), 0};
    copy(context, one, array);
}

void write_array(Context& context, const Array& array, const void* data) {
    const Array dense = is_dense(array.layout) ? array : allocate(context, array.type, array.shape());
    upload(context, *dense.storage, dense.first_byte(), data, dense.bytes());
    set_pending_checks(dense, {});
    copy(context, dense, array);
}

void read_array(Context& context, const Array& array, void* data) {
    const Array dense = is_dense(array.layout) ? array : dense_copy(context, array);
    download(context, *dense.storage, dense.first_byte(), data, dense.bytes());
    settle(pending_checks_of(dense));
}

}  // namespace clw
