#include "blas/matrix.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clw::blas {
namespace {

int64_t& row_step(Matrix& matrix) { return *(matrix.elements.layout.strides.end() - 2); }
int64_t& column_step(Matrix& matrix) { return matrix.elements.layout.strides.back(); }

void resize(Matrix& matrix, int64_t rows, int64_t columns) {
    *(matrix.elements.layout.shape.end() - 2) = matrix.below = rows;
    matrix.elements.layout.shape.back() = matrix.above = columns;
}

// Row i of a lower triangle starts after i (i + 1) / 2 elements. That of an upper one has its column 0 at
// i * order - i (i + 1) / 2.
Matrix unpacked(const Operand& operand, bool upper, int64_t order) {
    const int64_t step = operand.layout.strides.back();
    Matrix matrix = as_column(operand);
    resize(matrix, order, order);
    row_step(matrix) = upper ? order * step : 0;
    column_step(matrix) = step;
    matrix.row_curve = upper ? -step : step;
    return matrix;
}

// A[i][j] is at [i][below + j - i], which is linear in i and j.
Matrix unbanded(const Operand& operand, int64_t columns, int64_t below, int64_t above) {
    Matrix matrix = general(operand);
    resize(matrix, matrix.rows(), columns);
    matrix.elements.layout.offset += below * column_step(matrix);
    row_step(matrix) -= column_step(matrix);
    matrix.below = std::min(below, matrix.rows());
    matrix.above = std::min(above, columns);
    return matrix;
}

// A matrix's kernel arguments.
class Access {
public:
    Access(const Matrix& matrix, bool specialise, bool writable)
        : type_(matrix.elements.type),
          writable_(writable),
          buffer_(std::make_shared<Argument>(Argument{Argument::Kind::buffer, matrix.elements.slot, 0, {}})),
          offset_(std::make_shared<Argument>(
              Argument{Argument::Kind::offset, matrix.elements.slot, matrix.elements.layout.offset, {}})) {
        for (const int64_t stride : matrix.elements.layout.strides) {
            steps_.push_back(specialise && stride == 1 ? nullptr : index_parameter(stride));
        }
        for (const int64_t value : {matrix.row_curve, matrix.column_curve, matrix.below, matrix.above}) {
            form_.push_back(index_parameter(value));
        }
        for (const bool flag : {matrix.mirrored, matrix.hermitian, matrix.unit_diagonal}) {
            form_.push_back(index_parameter(flag));
        }
    }

    std::string address(KernelWriter& w, const Index& index) const {
        use_values(w, type_);
        const std::string data = w.pointer(buffer_, type_, writable_);
        return fmt::format("({} + ({}))", data, position(w, index, index.size()));
    }

    // The first four arguments of structure.cl's functions.
    std::string element(KernelWriter& w, const Index& index) const {
        use_values(w, type_);
        const size_t batch = index.size() - 2;
        std::string text = w.pointer(buffer_, type_, writable_);
        text += ", (form_t){" + position(w, index, batch);
        for (const size_t axis : {batch, batch + 1}) text += ", " + step(w, axis);
        for (const Parameter& field : form_) text += ", " + w.argument(field);
        return fmt::format("{}}}, {}, {}", text, index[batch], index[batch + 1]);
    }

private:
    std::string step(KernelWriter& w, size_t axis) const { return steps_[axis] ? w.argument(steps_[axis]) : "1"; }

    std::string position(KernelWriter& w, const Index& index, size_t axes) const {
        std::string text = w.argument(offset_);
        for (size_t axis = 0; axis < axes; ++axis) text += fmt::format(" + {} * {}", index[axis], step(w, axis));
        return text;
    }

    ElementType type_;
    bool writable_;
    Parameter buffer_, offset_;
    std::vector<Parameter> steps_, form_;
};

Space space_of(const Matrix& matrix) {
    Space space{matrix.elements.type, matrix.elements.layout.shape, matrix.elements.layout.strides, {}};
    for (int64_t& step : space.steps) step = std::abs(step);
    if (matrix.row_curve != 0) *(space.steps.end() - 2) = matrix.rows() * std::abs(matrix.row_curve);
    if (matrix.column_curve != 0) space.steps.back() = matrix.columns() * std::abs(matrix.column_curve);
    return space;
}

}  // namespace

Matrix general(const Operand& operand) {
    Matrix matrix{operand};
    resize(matrix, matrix.rows(), matrix.columns());
    return matrix;
}

Matrix as_column(const Operand& vector) {
    Operand column = vector;
    column.layout.shape.push_back(1);
    column.layout.strides.push_back(0);
    return general(column);
}

Matrix stored_in(const Operand& operand, const Call& call, int64_t order) {
    const bool upper = call.triangle == CLW_TRIANGLE_UPPER;
    Matrix matrix;
    if (call.format == Format::full) {
        matrix = general(operand);
    } else if (call.format == Format::packed) {
        matrix = unpacked(operand, upper, order);
    } else if (call.kind == Kind::general) {
        matrix = unbanded(operand, call.columns, call.below, call.above);
    } else {
        const int64_t band = operand.layout.shape.back() - 1;
        matrix = unbanded(operand, from_end(operand.layout.shape, 2), upper ? 0 : band, upper ? band : 0);
    }
    if (call.kind != Kind::general) (upper ? matrix.below : matrix.above) = 0;
    matrix.structured = call.kind != Kind::general || call.format != Format::full;
    matrix.hermitian = call.kind == Kind::hermitian;
    matrix.mirrored = matrix.hermitian || call.kind == Kind::symmetric;
    matrix.unit_diagonal = call.diagonal == CLW_DIAGONAL_UNIT;
    return matrix;
}

Matrix transposed(Matrix matrix) {
    Shape& shape = matrix.elements.layout.shape;
    std::swap(*(shape.end() - 2), shape.back());
    std::swap(row_step(matrix), column_step(matrix));
    std::swap(matrix.row_curve, matrix.column_curve);
    std::swap(matrix.below, matrix.above);
    return matrix;
}

Matrix conjugated_if(bool wanted, Matrix matrix) {
    matrix.conjugated = matrix.conjugated != wanted;
    return matrix;
}

Matrix with_op(const Matrix& matrix, int32_t op) {
    return op == CLW_OP_NONE ? matrix : conjugated_if(op == CLW_OP_CONJUGATE_TRANSPOSE, transposed(matrix));
}

Matrix block(Matrix matrix, int64_t row, int64_t column, int64_t rows, int64_t columns) {
    const int64_t below = matrix.below, above = matrix.above;
    matrix.elements.layout.offset += row * row_step(matrix) + column * column_step(matrix);
    resize(matrix, rows, columns);
    if (!matrix.structured || row != column) return conjugated_if(matrix.conjugated, general(matrix.elements));
    matrix.below = std::min(below, rows);
    matrix.above = std::min(above, columns);
    return matrix;
}

void use_values(KernelWriter& writer, ElementType type) {
    writer.use(
        fmt::format("#define REAL {}\n#define PARTS {}\n#include \"blas/values.cl\"\n#include \"blas/structure.cl\"\n",
                    info(info(type).part).cl_name, is_complex(type) ? 2 : 1));
}

KernelWriter kernel_on(Recipe& recipe, ElementType type) {
    KernelWriter writer(recipe);
    use_values(writer, type);
    return writer;
}

LoadHook load_matrix(const Matrix& matrix, bool specialise) {
    const auto read = [access = Access(matrix, specialise && !matrix.structured, false), structured = matrix.structured,
                       type = matrix.elements.type](KernelWriter& w, const Index& index) {
        return w.let(type,
                     structured ? "read_element(" + access.element(w, index) + ")" : "*" + access.address(w, index));
    };
    return conjugated_if(matrix.conjugated, LoadHook{space_of(matrix), read});
}

StoreHook blend_into(const Matrix& matrix, const LoadHook& alpha, const LoadHook& beta) {
    return {space_of(matrix), [=, access = Access(matrix, false, true), structured = matrix.structured](
                                  KernelWriter& w, const Index& index, const std::string& value) {
                const std::string target = structured ? access.element(w, index) : access.address(w, index);
                const std::string factor = alpha.read(w, {});
                const std::string weight = beta.read(w, {});
                w.line(fmt::format("{}({}, {}, {}, {});", structured ? "blend_element" : "blend", target, factor, value,
                                   weight));
            }};
}

LoadHook conjugated_if(bool wanted, const LoadHook& load) {
    if (!is_complex(load.type)) return load;
    return {{load.type, load.shape, load.steps, {}},
            [load, flag = index_parameter(wanted)](KernelWriter& w, const Index& index) {
                const std::string value = load.read(w, index);
                return w.let(load.type, fmt::format("conjugated_if({}, {})", w.argument(flag), value));
            }};
}

std::function<std::string(KernelWriter&, const Index&)> address_in(const Matrix& matrix) {
    return [access = Access(matrix, false, true)](KernelWriter& w, const Index& index) {
        return access.address(w, index);
    };
}

}  // namespace clw::blas
