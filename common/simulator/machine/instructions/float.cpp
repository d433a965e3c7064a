// Floating-point arithmetic. The approximate instructions are computed to full precision, which
// is within the error that PTX allows them.
#include <cmath>

#include "simulator/machine/half_overflow.hpp"
#include "simulator/machine/instructions/families.hpp"
#include "simulator/machine/instructions/lanewise.hpp"
#include "simulator/machine/instructions/reals.hpp"

namespace clinic::sim {
namespace {

struct Sum {
    template <class T>
    static T apply(T a, T b) {
        return a + b;
    }
};

struct Difference {
    template <class T>
    static T apply(T a, T b) {
        return a - b;
    }
};

struct Product {
    template <class T>
    static T apply(T a, T b) {
        return a * b;
    }
};

struct FusedProduct {
    template <class T>
    static T apply(T a, T b, T c) {
        return std::fma(a, b, c);
    }
};

struct Quotient {
    template <class T>
    static T apply(T a, T b) {
        return a / b;
    }
};

// div.approx multiplies by a reciprocal, which is lost when it is subnormal.
struct FastQuotient {
    template <class T>
    static T apply(T a, T b) {
        return std::fabs(b) > T{0x1p126} ? a * std::copysign(T{0}, b) : a / b;
    }
};

struct Reciprocal {
    template <class T>
    static T apply(T a) {
        return 1 / a;
    }
};

struct Root {
    template <class T>
    static T apply(T a) {
        return std::sqrt(a);
    }
};

struct ReciprocalRoot {
    template <class T>
    static T apply(T a) {
        using Wider = std::conditional_t<sizeof(T) == 4, double, long double>;
        return static_cast<T>(1 / std::sqrt(Wider{a}));
    }
};

struct Magnitude {
    template <class T>
    static T apply(T a) {
        return std::fabs(a);
    }
};

struct Opposite {
    template <class T>
    static T apply(T a) {
        return -a;
    }
};

// Of a number and NaN these give the number, and -0 is less than +0.
struct Least {
    template <class T>
    static T apply(T a, T b) {
        const T equal = bit_cast<T>(bit_cast<Word<T>>(a) | bit_cast<Word<T>>(b));
        return a == b ? equal : ((a < b) | std::isnan(b)) ? a : b;
    }
};

struct Greatest {
    template <class T>
    static T apply(T a, T b) {
        const T equal = bit_cast<T>(bit_cast<Word<T>>(a) & bit_cast<Word<T>>(b));
        return a == b ? equal : ((a > b) | std::isnan(b)) ? a : b;
    }
};

template <class Operation>
struct KeepingNan {
    template <class T>
    static T apply(T a, T b) {
        return std::isunordered(a, b) ? a + b : Operation::apply(a, b);
    }
};

template <double (*function)(double)>
struct Library {
    template <class T>
    static T apply(T a) {
        return static_cast<T>(function(a));
    }
};

template <class T, class... Sources>
T apply_to(T (*function)(Sources...), const std::array<double, 3>& x) {
    const auto at = [&](std::size_t index) { return static_cast<T>(x[index]); };
    if constexpr (sizeof...(Sources) == 1) {
        return function(at(0));
    } else if constexpr (sizeof...(Sources) == 2) {
        return function(at(0), at(1));
    } else {
        return function(at(0), at(1), at(2));
    }
}

// A sum that can be rounded again, to far fewer bits, as if that were its only rounding.
double rounded_to_odd(double a, double b) {
    const double sum = a + b;
    const double from_b = sum - a;
    const double lost = (a - (sum - from_b)) + (b - from_b);
    if (!std::isfinite(sum) || lost == 0 || bit_cast<std::uint64_t>(sum) % 2 == 1) return sum;
    return std::nextafter(sum, lost > 0 ? HUGE_VAL : -HUGE_VAL);
}

// Any type, with any modifiers. A double holds every sum and product of halves exactly.
template <class Operation>
std::uint64_t run_any_form(const Instruction& self, const ScalarInputs& x) {
    const Type type = self.type.element();
    std::uint64_t result = 0;
    for (int shift = 0; shift < self.type.bits(); shift += type.bits()) {
        std::array<double, 3> values{};
        for (int i = 0; i < self.source_count; ++i) {
            values[i] = real_from_bits(x[i] >> shift, type, self.flush);
        }
        double value = type.bytes == 4 ? apply_to(Operation::template apply<float>, values) : 0;
        // Whether the least normal float is flushed depends on what it was rounded from.
        if (type.bytes != 4 || (self.flush && std::fabs(value) == 0x1p-126)) {
            value = apply_to(Operation::template apply<double>, values);
        }
        if (std::is_same_v<Operation, FusedProduct> && type.is_brain)
            value = rounded_to_odd(values[0] * values[1], values[2]);
        result |= real_result(value, type, self) << shift;
    }
    return result;
}

// Gives a number below 2^24 if any source or result is subnormal, or the least normal number. It is
// not inlined, or the compiler could move the arithmetic out of its rounding mode.
template <auto function, std::size_t... index>
[[gnu::noinline]] std::uint32_t compute_floats(const Warp& warp, const Instruction& instruction,
                                               Lanes<std::uint32_t>& values,
                                               std::index_sequence<index...>) {
    return [&values](const auto*... sources) {
        std::uint32_t least = ~0U;
#pragma GCC ivdep
#pragma GCC unroll 4
        for (int lane = 0; lane < warp_size; ++lane) {
            const std::uint32_t value = to_word(function(from_word<float>(sources[lane])...));
            least = std::min(least, (value << 1) - 1);
            ((least = std::min(least, (sources[lane] << 1) - 1)), ...);
            values[lane] = value;
        }
        return least;
    }(warp.words<std::uint32_t>(instruction.sources[index]).data()...);
}

// Flushing matters only near the least normal number, so away from it a float needs no more than
// its rounding mode.
template <class Operation>
void run_normal_floats(Warp& warp, const Instruction& instruction, Mask lanes) {
    constexpr auto function = Operation::template apply<float>;
    alignas(32) Lanes<std::uint32_t> values;
    std::uint32_t least = 0;
    {
        const RoundingMode mode(instruction.rounding);
        least = compute_floats<function>(warp, instruction, values, indices_of(function));
    }
    if (instruction.flush && least < 1U << 24) return run_scalar(warp, instruction, lanes);
    Lanes<std::uint32_t>& target = warp.words<std::uint32_t>(instruction.results[0]);
    if (lanes != all_lanes) return write_some_lanes(target, values, lanes);
    for (int lane = 0; lane < warp_size; lane += 8)
        *reinterpret_cast<Words32*>(&target[lane]) =
            *reinterpret_cast<const Words32*>(&values[lane]);
}

// Says whether the form is plain enough for a vectorised handler.
template <class Operation>
bool decode_any_form(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    const Type type = instruction.type = decoder.take_type();
    decoder.take_rounding();
    instruction.flush = decoder.take("ftz");
    instruction.saturate = decoder.take("sat");
    instruction.rectify = decoder.take("relu");
    const std::size_t sources = indices_of(Operation::template apply<float>).size();
    decoder.require(decoder.operand_count() == sources + 1);
    decoder.add_result(decoder.operand(0));
    for (std::size_t i = 1; i <= sources; ++i) decoder.add_source(decoder.operand(i), type);
    use_scalar(instruction, run_any_form<Operation>);
    watch_for_half_overflow(instruction, type);
    if (type.bytes == 4 && !type.is_half() && !instruction.saturate)
        instruction.execute = run_normal_floats<Operation>;
    return !type.is_half() && !instruction.flush && !instruction.saturate &&
           instruction.rounding == Rounding::nearest;
}

template <class Operation>
void decode_arithmetic(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    if (decode_any_form<Operation>(decoder))
        instruction.execute = for_real<Operation>(instruction.type);
}

template <class Operation>
void decode_extreme(Decoder& decoder) {
    if (!decoder.take("NaN")) return decode_arithmetic<Operation>(decoder);
    decode_any_form<KeepingNan<Operation>>(decoder);
}

// rcp and rsqrt with .approx.ftz.f64 read and write only the upper word.
template <class Operation>
std::uint64_t run_on_upper_word(const Instruction& self, const ScalarInputs& x) {
    constexpr std::uint64_t upper = ~std::uint64_t{0} << 32;
    const std::uint64_t result = run_any_form<Operation>(self, {x[0] & upper});
    return std::isnan(bit_cast<double>(result)) ? std::uint64_t{canonical_nan} << 32
                                                : result & upper;
}

template <class Operation>
void decode_special(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    instruction.cost = Cost::special_function;
    const bool approximate = decoder.take("approx");
    decode_arithmetic<Operation>(decoder);
    if (approximate && instruction.flush && instruction.type.bytes == 8) {
        use_scalar(instruction, run_on_upper_word<Operation>);
    }
}

template <double (*function)(double)>
void decode_transcendental(Decoder& decoder) {
    decoder.instruction().cost = Cost::special_function;
    decoder.require(decoder.take("approx"));
    decode_any_form<Library<function>>(decoder);
}

void decode_division(Decoder& decoder) {
    if (decoder.take("approx")) return decode_special<FastQuotient>(decoder);
    decoder.take("full");
    decode_special<Quotient>(decoder);
}

template <class W>
W copy_sign(W sign, W size) {
    constexpr W sign_bit = W{1} << (sizeof(W) * 8 - 1);
    return (sign & sign_bit) | (size & ~sign_bit);
}

void decode_copy_sign(Decoder& decoder) {
    const Type type = decoder.take_type();
    decoder.add_operands({type, type});
    decoder.instruction().execute =
        type.bytes == 4 ? lanewise<copy_sign<std::uint32_t>> : lanewise<copy_sign<std::uint64_t>>;
}

void decode_test(Decoder& decoder) {
    Instruction& instruction = decoder.instruction();
    instruction.mode = decoder.require_one_of(
        {"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
    instruction.type = decoder.take_type();
    decoder.add_operands({instruction.type});
    use_scalar(instruction, [](const Instruction& self, const ScalarInputs& x) -> std::uint64_t {
        const double value = real_from_bits(x[0], self.type);
        const bool finite = std::isfinite(value);
        const bool subnormal = finite && value != real_from_bits(x[0], self.type, true);
        const std::array<bool, 6> answers = {finite,
                                             std::isinf(value),
                                             !std::isnan(value),
                                             std::isnan(value),
                                             finite && !subnormal,
                                             subnormal};
        return truth(answers[self.mode]);
    });
}

}  // namespace

void add_float_opcodes(OpcodeTable& table) {
    table.real.insert({{"add", decode_arithmetic<Sum>},
                       {"sub", decode_arithmetic<Difference>},
                       {"mul", decode_arithmetic<Product>},
                       {"fma", decode_arithmetic<FusedProduct>},
                       {"mad", decode_arithmetic<FusedProduct>},
                       {"abs", decode_arithmetic<Magnitude>},
                       {"neg", decode_arithmetic<Opposite>},
                       {"min", decode_extreme<Least>},
                       {"max", decode_extreme<Greatest>},
                       {"div", decode_division},
                       {"rcp", decode_special<Reciprocal>},
                       {"sqrt", decode_special<Root>},
                       {"rsqrt", decode_special<ReciprocalRoot>},
                       {"sin", decode_transcendental<::sin>},
                       {"cos", decode_transcendental<::cos>},
                       {"tanh", decode_transcendental<::tanh>},
                       {"ex2", decode_transcendental<::exp2>},
                       {"lg2", decode_transcendental<::log2>},
                       {"copysign", decode_copy_sign},
                       {"testp", decode_test}});
}

}  // namespace clinic::sim
