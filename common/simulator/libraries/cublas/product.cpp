#include "simulator/libraries/cublas/product.hpp"

#include <cmath>

namespace clinic::sim::library::blas {
namespace {

// One matrix of a batch, as the host sees it.
class View {
public:
    View(Memory& memory, const Matrices& all, std::int64_t index, std::int64_t rows,
         std::int64_t columns, Intent intent)
        : type_(all.type), rows_(rows), columns_(columns), leading_(all.leading) {
        if (all.operation != CblasNoTrans) std::swap(rows_, columns_);
        Extent extent = extent_of(all.name, all.start, all.type);
        element_bytes_ = extent.element_bytes;
        extent.axes = {{rows_, 1}, {columns_, leading_}};
        extent.start = all.is_pointer_array ? pointer_in(memory, all, index)
                                            : static_cast<const char*>(all.start) +
                                                  index * all.stride * element_bytes_;
        data_ = static_cast<char*>(memory.reach(extent, intent));
    }

    template <class T>
    T* as() const {
        return type_ == type_of<T> ? reinterpret_cast<T*>(data_) : nullptr;
    }

    // Packed, in the type that the sums are made in.
    template <class T>
    std::vector<T> load() const {
        std::vector<T> numbers(rows_ * columns_);
        for_each_entry([&](std::size_t i, char* place) {
            numbers[i] = narrowed<T>(load_number(type_, place));
        });
        return numbers;
    }

    template <class T>
    void store(const std::vector<T>& numbers) const {
        for_each_entry([&](std::size_t i, char* place) { store_number(type_, place, numbers[i]); });
    }

    // The entries and their leading dimension. `spare` gets them if they have to be converted.
    template <class T>
    std::pair<const T*, int> operand(std::vector<T>& spare) const {
        if (as<T>() != nullptr) return {as<T>(), static_cast<int>(leading_)};
        spare = load<T>();
        return {spare.data(), static_cast<int>(rows_)};
    }

private:
    static const void* pointer_in(Memory& memory, const Matrices& all, std::int64_t index) {
        Extent entry{all.name, static_cast<const void* const*>(all.start) + index, sizeof(void*),
                     0};
        entry.advice = "The array of pointers must itself be in device memory. ";
        return *static_cast<void**>(memory.reach(entry, Intent::read));
    }

    template <class Action>
    void for_each_entry(Action&& action) const {
        for (std::int64_t column = 0; column < columns_; ++column) {
            for (std::int64_t row = 0; row < rows_; ++row)
                action(column * rows_ + row, data_ + (column * leading_ + row) * element_bytes_);
        }
    }

    cudaDataType type_;
    std::int64_t rows_, columns_, leading_, element_bytes_ = 0;
    char* data_ = nullptr;
};

template <class T>
void multiply(Memory& memory, const Product& product, std::int64_t index, T beta, T* sums,
              std::int64_t leading) {
    const T alpha = product.alpha.get<T>(memory);
    const int m = static_cast<int>(product.m), n = static_cast<int>(product.n);
    const int k = alpha == T{} ? 0 : static_cast<int>(product.k);
    std::vector<T> spare_a, spare_b;
    std::pair<const T*, int> a{nullptr, m}, b{nullptr, n};
    if (k != 0) {
        a = View(memory, product.a, index, m, k, Intent::read).operand(spare_a);
        b = View(memory, product.b, index, k, n, Intent::read).operand(spare_b);
    }
    pick<T>(cblas_sgemm, cblas_dgemm, cblas_cgemm, cblas_zgemm)(
        CblasColMajor, product.a.operation, product.b.operation, m, n, k, passed(alpha), a.first,
        a.second, b.first, b.second, passed(beta), sums, static_cast<int>(leading));
}

// GELU is the approximation that NVIDIA's manual gives. Both keep a NaN.
double activate(Epilogue::Activation activation, double x) {
    if (activation == Epilogue::Activation::relu) return x < 0 ? 0 : x;
    return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
}

template <class T>
void apply_epilogue(Memory& memory, const Product& product, std::int64_t index,
                    std::vector<T>& sums) {
    const Epilogue& epilogue = product.epilogue;
    if (epilogue.bias) {
        const auto bias = View(memory, *epilogue.bias, index, product.m, 1, Intent::read).load<T>();
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += bias[i % bias.size()];
    }
    if (epilogue.activation == Epilogue::Activation::none) return;
    for (T& sum : sums) sum = narrowed<T>(activate(epilogue.activation, std::real(sum)));
}

template <class T>
void compute_in(Memory& memory, const Product& product) {
    const T beta = product.beta.get<T>(memory);
    const Matrices &c = product.c, &d = product.d;
    const bool is_direct = d.type == type_of<T> && !product.epilogue.bias &&
                           product.epilogue.activation == Epilogue::Activation::none &&
                           (beta == T{} || (c.start == d.start && c.leading == d.leading));
    for (std::int64_t index = 0; index < product.batch; ++index) {
        const View output(memory, d, index, product.m, product.n,
                          is_direct && beta != T{} ? Intent::update : Intent::write);
        if (is_direct) {
            multiply(memory, product, index, beta, output.as<T>(), d.leading);
            continue;
        }
        std::vector<T> sums =
            beta == T{} ? std::vector<T>(product.m * product.n)
                        : View(memory, c, index, product.m, product.n, Intent::read).load<T>();
        multiply(memory, product, index, beta, sums.data(), product.m);
        apply_epilogue(memory, product, index, sums);
        output.store(sums);
    }
}

void compute_product(Memory& memory, const Product& product) {
    switch (product.d.type) {
    case CUDA_C_32F: return compute_in<Single>(memory, product);
    case CUDA_C_64F: return compute_in<Double>(memory, product);
    case CUDA_R_32I:  // whose sums are exact in a double
    case CUDA_R_64F: return compute_in<double>(memory, product);
    default: return compute_in<float>(memory, product);
    }
}

std::string type_name(cudaDataType type) { return name_or_number(type_names, type); }

// What a compute type sums in.
cudaDataType sums_of(cublasComputeType_t compute) {
    switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32: return CUDA_R_32F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC: return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
    default: lack(fmt::format("the cublasComputeType_t {}", static_cast<int>(compute)));
    }
}

bool trades_precision(cublasComputeType_t compute, cudaDataType input) {
    return sums_of(compute) == CUDA_R_16F ||
           (sums_of(compute) == CUDA_R_32F && compute != CUBLAS_COMPUTE_32F &&
            compute != CUBLAS_COMPUTE_32F_PEDANTIC && (input == CUDA_R_32F || input == CUDA_C_32F));
}

}  // namespace

std::optional<cudaDataType> scale_type_for(cublasComputeType_t compute, cudaDataType a,
                                           cudaDataType b, cudaDataType c) {
    struct Combination {
        cudaDataType sums, input, output, scale;
    };
    static constexpr Combination known[] = {{CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUDA_R_16F},
                                            {CUDA_R_32I, CUDA_R_8I, CUDA_R_32I, CUDA_R_32I},
                                            {CUDA_R_32F, CUDA_R_16F, CUDA_R_16F, CUDA_R_32F},
                                            {CUDA_R_32F, CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F},
                                            {CUDA_R_32F, CUDA_R_16F, CUDA_R_32F, CUDA_R_32F},
                                            {CUDA_R_32F, CUDA_R_16BF, CUDA_R_32F, CUDA_R_32F},
                                            {CUDA_R_32F, CUDA_R_8I, CUDA_R_32F, CUDA_R_32F},
                                            {CUDA_R_32F, CUDA_R_32F, CUDA_R_32F, CUDA_R_32F},
                                            {CUDA_R_32F, CUDA_C_32F, CUDA_C_32F, CUDA_C_32F},
                                            {CUDA_R_64F, CUDA_R_64F, CUDA_R_64F, CUDA_R_64F},
                                            {CUDA_R_64F, CUDA_C_64F, CUDA_C_64F, CUDA_C_64F}};
    // NVIDIA's library has more types, such as those of 8 bits, and these are not the caller's
    // fault.
    for (const cudaDataType type : {a, b, c}) extent_of("", nullptr, type);
    if (c == CUDA_R_8I) lack("a product whose results are 8-bit integers");
    for (const Combination& one : known) {
        if (one.sums == sums_of(compute) && one.input == a && a == b && one.output == c)
            return one.scale;
    }
    return std::nullopt;
}

Complaint no_product_for(cublasComputeType_t compute, cudaDataType a, cudaDataType b,
                         cudaDataType c) {
    return {
        CUBLAS_STATUS_NOT_SUPPORTED,
        fmt::format(
            "no product takes A as {}, B as {} and C as {}, with a compute type that sums in {}",
            type_name(a), type_name(b), type_name(c), type_name(sums_of(compute)))};
}

void enqueue_product(cudaStream_t stream, cublasComputeType_t compute, const Product& product) {
    if (product.m == 0 || product.n == 0 || product.batch == 0) return;
    if (trades_precision(compute, product.a.type)) {
        note(
            "cuBLAS was allowed to work with less than a float's precision. The simulator "
            "multiplied "
            "and summed in float, so a GPU's results may be less accurate than these.");
    }
    for (const Matrices* input : {&product.a, &product.b}) {
        if (product.k != 0)
            require_apart(input->name, input->start, product.d.name, product.d.start);
    }
    const double operations = 2.0 * static_cast<double>(product.m * product.n) *
                              static_cast<double>(product.k * product.batch);
    enqueue(stream, {[product](Memory& memory) { compute_product(memory, product); }, operations});
}

}  // namespace clinic::sim::library::blas
