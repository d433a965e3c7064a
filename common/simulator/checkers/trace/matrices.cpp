#include "simulator/checkers/trace/matrices.hpp"

#include <fmt/format.h>

#include "simulator/machine/instructions/fragments.hpp"
#include "simulator/machine/validity.hpp"

namespace clinic::sim::trace {
namespace {

Matrix matrix_in(const Warp& warp, const char* name, const Fragment& fragment,
                 const Operands& operands, int first) {
    const int width = bits_of(fragment.type);
    Matrix matrix{name, fragment.columns, std::vector<std::string>(fragment.size()),
                  std::vector<int>(fragment.size())};
    for (std::size_t element = 0; element < fragment.places.size(); ++element) {
        const Operand& operand = operands[first + element / fragment.per_register()];
        const std::size_t shift = element % fragment.per_register() * width;
        for (int lane = 0; lane < warp_size; ++lane) {
            const std::size_t place = fragment.places[element][lane];
            const std::uint64_t bits = warp.read(operand, lane) >> shift & low_bits(width);
            const std::uint64_t undefined = undefined_bits(*warp.frame, operand, lane) >> shift;
            const double value = value_of(fragment.type, bits);
            matrix.values[place] = (undefined & low_bits(width)) != 0 ? "?"
                                   : is_whole(fragment.type)          ? fmt::format("{:.0f}", value)
                                                             : fmt::format("{:.7g}", value);
            matrix.holders[place] = static_cast<int>(element) * warp_size + lane;
        }
    }
    return matrix;
}

}  // namespace

void add_source_matrices(const Warp& warp, const Instruction& instruction,
                         std::vector<Matrix>& to) {
    const MatrixForm& form = *instruction.matrix;
    const Operands& sources = instruction.sources;
    if (instruction.multiply_adds != 0) {
        to.push_back(matrix_in(warp, "A", form.a, sources, 0));
        to.push_back(matrix_in(warp, "B", form.b, sources, form.a.registers));
        to.push_back(matrix_in(warp, "C", form.c, sources, form.a.registers + form.b.registers));
    } else if (instruction.result_count == 0) {
        to.push_back(matrix_in(warp, "Stored, row by row as in memory", form.a, sources,
                               instruction.source_count - form.a.registers));
    }
}

void add_result_matrix(const Warp& warp, const Instruction& instruction, std::vector<Matrix>& to) {
    const MatrixForm& form = *instruction.matrix;
    if (instruction.multiply_adds != 0) {
        to.push_back(matrix_in(warp, "A × B + C", form.d, instruction.results, 0));
    } else if (instruction.result_count != 0 && form.d.registers == 0) {
        to.push_back(
            matrix_in(warp, "Loaded, row by row as in memory", form.a, instruction.results, 0));
    }
}

}  // namespace clinic::sim::trace
