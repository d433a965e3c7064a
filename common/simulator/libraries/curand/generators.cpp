// cuRAND's host API. NVIDIA's library can run each generator on the CPU, where it gives the same
// bits as on a GPU, so every generator here is one of those.
#pragma GCC visibility push(default)
#include <curand.h>
#pragma GCC visibility pop

#include "simulator/libraries/support/original.hpp"

using namespace clinic::sim::library;

namespace {

struct Generator {
    // Shared with work that is still to run.
    std::shared_ptr<curandGenerator_st> original;
    bool is_for_host;
    cudaStream_t stream = nullptr;
};

auto& generators() {
    static auto& all =
        *new Handles<Generator, curandGenerator_t>("generator", CURAND_STATUS_NOT_INITIALIZED);
    return all;
}

#include "curand_names.inc"

std::string status_name(int status) { return name_or_number(status_names, status); }

// Newer versions of NVIDIA's library call their own functions by name, and those calls arrive here.
thread_local bool is_in_original = false;

template <class Function, class... Arguments>
curandStatus_t call_original(Function function, Arguments... arguments) {
    is_in_original = true;
    const curandStatus_t status = function(arguments...);
    is_in_original = false;
    return status;
}

template <class Function, class... Arguments>
curandStatus_t enter(const char* name, Function function, Arguments... arguments) {
    if (is_in_original) {
        using Original = curandStatus_t (*)(Arguments...);
        return reinterpret_cast<Original>(find_original(name))(arguments...);
    }
    const Interface interface {
        status_name, [](cudaError_t) -> int { return CURAND_STATUS_PREEXISTING_FAILURE; }
    };
    return static_cast<curandStatus_t>(call(interface, name, [&] { function(arguments...); }));
}

void require_success(curandStatus_t status) {
    switch (status) {
    case CURAND_STATUS_SUCCESS: return;
    case CURAND_STATUS_TYPE_ERROR: refuse({status, "it does not suit this type of generator"});
    case CURAND_STATUS_OUT_OF_RANGE:
        refuse({status, "an argument is outside the range that this generator takes"});
    case CURAND_STATUS_LENGTH_NOT_MULTIPLE:
        refuse({status,
                "the count must be even for normal values, which are made in pairs, and a multiple "
                "of the "
                "dimensions for a quasirandom generator"});
    default: refuse({status, "NVIDIA's library gives no more of a reason"});
    }
}

template <bool IsForHost>
void create(curandGenerator_t* handle, curandRngType_t type) {
    curandGenerator_t& result = given(handle, "generator", CURAND_STATUS_NOT_INITIALIZED);
    curandGenerator_t original = nullptr;
    const curandStatus_t status = CLINIC_ORIGINAL(curandCreateGeneratorHost)(&original, type);
    if (status == CURAND_STATUS_TYPE_ERROR)
        refuse({status, fmt::format("{} is not a curandRngType_t", static_cast<int>(type))});
    require_success(status);
    result = generators().add({{original, CLINIC_ORIGINAL(curandDestroyGenerator)}, IsForHost});
}

void destroy(curandGenerator_t handle) {
    if (!generators()[handle].is_for_host) wait_as_freeing_does();
    generators()[handle].original.reset();
    generators().destroy(handle);
}

void set_stream(curandGenerator_t handle, cudaStream_t stream) {
    generators()[handle].stream = stream;
}

template <class Function, class... Values>
void configure(Function function, curandGenerator_t handle, Values... values) {
    require_success(call_original(function, generators()[handle].original.get(), values...));
}

void set_ordering(curandGenerator_t handle, curandOrdering_t ordering) {
    if (ordering == CURAND_ORDERING_PSEUDO_DYNAMIC && !generators()[handle].is_for_host) {
        note(
            "With CURAND_ORDERING_PSEUDO_DYNAMIC, the random numbers depend on the model of GPU. "
            "The "
            "simulator gave those of the default ordering.");
        ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
    }
    configure(CLINIC_ORIGINAL(curandSetGeneratorOrdering), handle, ordering);
}

template <class Function, class T, class... Parameters>
void generate(Function function, curandGenerator_t handle, T* output, std::size_t count,
              Parameters... parameters) {
    const Generator& generator = generators()[handle];
    const auto fill = [=, original = generator.original](T* values) {
        return call_original(function, original.get(), values, count, parameters...);
    };
    if (generator.is_for_host) {
        require_on_host(output, "outputPtr", CURAND_STATUS_LAUNCH_FAILURE,
                        "A generator from curandCreateGeneratorHost fills host memory.");
        return require_success(fill(output));
    }
    if (sizeof...(parameters) != 0) {
        note(
            "cuRAND's normal, log-normal and Poisson values were computed with the CPU's "
            "mathematical "
            "functions, from the same random bits as on a GPU. They may differ in their last "
            "digits.");
    }
    Extent extent{"outputPtr", output, sizeof(T),
                  std::is_integral_v<T> ? 0 : std::uint32_t{sizeof(T)}};
    extent.axes = {{static_cast<std::int64_t>(std::min<std::size_t>(count, INT64_MAX)), 1}};
    extent.advice = "Only a generator from curandCreateGeneratorHost fills host memory. ";
    // The first values are made now, to give the status and to keep their place among later calls.
    // A count too large for its buffer makes none, and is reported when the work runs.
    const std::optional<Span> buffer = allocation_at(output);
    const auto values =
        std::make_shared<std::vector<T>>(buffer && count <= buffer->bytes / sizeof(T) ? count : 0);
    if (!values->empty()) require_success(fill(values->data()));
    const auto run = [=](Memory& memory) {
        const std::vector<T> made = std::exchange(*values, {});
        T* place = static_cast<T*>(memory.reach(extent, Intent::write));
        if (made.empty()) fill(place);
        std::copy(made.begin(), made.end(), place);
    };
    if (count != 0) enqueue(generator.stream, {run, 20.0 * static_cast<double>(count)});
}

template <class Function, class... Arguments>
void ask(Function function, Arguments... arguments) {
    require_success(function(arguments...));
}

}  // namespace

// Has `helper` call NVIDIA's function of the same name.
#define CLINIC_THROUGH(helper, name) \
    CLINIC_DEFINE(enter, name, [](auto... passed) { helper(CLINIC_ORIGINAL(name), passed...); })

CLINIC_DEFINE(enter, curandCreateGenerator, create<false>);
CLINIC_DEFINE(enter, curandCreateGeneratorHost, create<true>);
CLINIC_DEFINE(enter, curandDestroyGenerator, destroy);
CLINIC_DEFINE(enter, curandSetStream, set_stream);
CLINIC_DEFINE(enter, curandSetGeneratorOrdering, set_ordering);
CLINIC_THROUGH(configure, curandSetPseudoRandomGeneratorSeed);
CLINIC_THROUGH(configure, curandSetGeneratorOffset);
CLINIC_THROUGH(configure, curandSetQuasiRandomGeneratorDimensions);
CLINIC_THROUGH(configure, curandGenerateSeeds);
CLINIC_THROUGH(generate, curandGenerate);
CLINIC_THROUGH(generate, curandGenerateLongLong);
CLINIC_THROUGH(generate, curandGenerateUniform);
CLINIC_THROUGH(generate, curandGenerateUniformDouble);
CLINIC_THROUGH(generate, curandGenerateNormal);
CLINIC_THROUGH(generate, curandGenerateNormalDouble);
CLINIC_THROUGH(generate, curandGenerateLogNormal);
CLINIC_THROUGH(generate, curandGenerateLogNormalDouble);
CLINIC_THROUGH(generate, curandGeneratePoisson);
CLINIC_THROUGH(ask, curandGetVersion);
CLINIC_THROUGH(ask, curandGetProperty);
CLINIC_THROUGH(ask, curandGetDirectionVectors32);
CLINIC_THROUGH(ask, curandGetDirectionVectors64);
CLINIC_THROUGH(ask, curandGetScrambleConstants32);
CLINIC_THROUGH(ask, curandGetScrambleConstants64);
