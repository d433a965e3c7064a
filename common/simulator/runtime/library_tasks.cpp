// A library's work as an operation in a stream, with the memory that it touches checked.
#include "simulator/machine/timing/durations.hpp"
#include "simulator/runtime/api/call.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "simulator/checkers/support/describe.hpp"
#include "simulator/runtime/library_calls.hpp"

namespace clinic::sim::library {
namespace {

struct TaskAbandoned {};

// An extent's distances from its start, in bytes. Wide, because a wrong argument may be enormous.
struct Reach {
    long double lowest = 0;
    long double end = 0;
};

Reach reach_of(const Extent& extent) {
    Reach reach{0, static_cast<long double>(extent.element_bytes)};
    for (const Axis& axis : extent.axes) {
        (axis.stride < 0 ? reach.lowest : reach.end) +=
            static_cast<long double>(axis.count - 1) * axis.stride * extent.element_bytes;
    }
    return reach;
}

std::string elements_of(const Extent& extent) {
    std::string counts;
    for (const Axis& axis : extent.axes)
        counts += (counts.empty() ? "" : " x ") + std::to_string(axis.count);
    return fmt::format("{} of {}",
                       counts.empty() || counts == "1" ? "one element" : counts + " elements",
                       count_of(extent.element_bytes, "byte"));
}

// Evenly spaced runs of bytes in an allocation.
struct Rows {
    std::uint64_t offset;
    std::uint64_t width;
    std::uint64_t height = 1;
    std::uint64_t pitch = 0;
};

std::vector<Rows> rows_of(const Extent& extent, std::uint64_t offset) {
    const std::uint64_t size = extent.element_bytes;
    std::vector<Rows> all;
    if (extent.part != Part::whole) {
        const std::uint64_t order = extent.axes[0].count;
        for (std::uint64_t column = 0; column < order; ++column) {
            const std::uint64_t top = offset + column * extent.axes[1].stride * size;
            all.push_back(extent.part == Part::upper
                              ? Rows{top, (column + 1) * size}
                              : Rows{top + column * size, (order - column) * size});
        }
        return all;
    }
    all.push_back({offset, size});
    for (const Axis& axis : extent.axes) {
        if (axis.count == 1 || axis.stride == 0) continue;
        const std::uint64_t step = axis.stride * size;
        Rows& first = all.front();
        if (all.size() == 1 && first.height == 1 && axis.stride > 0) {
            first = step == first.width
                        ? Rows{offset, step * axis.count}
                        : Rows{offset, first.width, std::uint64_t(axis.count), step};
            continue;
        }
        for (std::size_t i = 0, layer = all.size(); i < layer * (axis.count - 1); ++i) {
            all.push_back(all[i]);
            all.back().offset += step;
        }
    }
    return all;
}

template <class Action>
void for_each_run(const std::vector<Rows>& all, Action&& action) {
    for (const Rows& rows : all) {
        for (std::uint64_t y = 0; y < rows.height; ++y)
            action(rows.offset + y * rows.pitch, rows.width);
    }
}

bool is_not_a_number(const std::uint8_t* data, std::uint32_t bytes) {
    if (bytes == sizeof(double)) return std::isnan(load_as<double>(data));
    if (bytes == sizeof(float)) return std::isnan(load_as<float>(data));
    return (load_as<std::uint16_t>(data) & 0x7FFF) > 0x7F80;  // in both 16-bit formats
}

// Undefined input is replaced by NaNs, which show exactly which results depend on it.
class TaskMemory final : public Memory {
public:
    TaskMemory(Device& device, const Operation& operation, Task::Effect effect)
        : device_(device), operation_(operation), effect_(effect) {}

    void* reach(const Extent& extent, Intent intent) override {
        Allocation* allocation = device_.machine.memory.near(address_of(extent.start));
        const auto is_empty = [](const Axis& axis) { return axis.count <= 0; };
        if (std::any_of(extent.axes.begin(), extent.axes.end(), is_empty)) return nullptr;
        if (allocation == nullptr && extent.may_be_on_host && extent.start != nullptr) {
            auto* data = static_cast<std::uint8_t*>(const_cast<void*>(extent.start));
            outputs_.push_back({nullptr, data, rows_of(extent, 0), extent.real_bytes});
            return data;
        }
        require_valid(extent, intent, allocation);
        Region& region = allocation->region;
        const std::uint64_t offset = address_of(extent.start) - region.begin;
        std::vector<Rows> rows = rows_of(extent, offset);
        for (const Rows& some : rows) announce(*allocation, some, intent);
        if (intent != Intent::write) expose_undefined(extent, region, rows);
        if (intent != Intent::read)
            outputs_.push_back({&region, region.data, std::move(rows), extent.real_bytes});
        return region.data + offset;
    }

    void settle_outputs() {
        for (const Output& output : outputs_) {
            for_each_run(output.rows, [&](std::uint64_t offset, std::uint64_t bytes) {
                Region* region = output.region;
                if (region != nullptr && region->defined != nullptr && !region->wholly_defined) {
                    std::fill_n(region->defined + offset, bytes, 0xFF);
                    region->wholly_defined = bytes == region->size;
                }
                if (has_undefined_input_) mark_undefined(output, offset, bytes);
            });
        }
    }

    std::uint64_t bytes_moved() const { return bytes_moved_; }

private:
    struct Output {
        Region* region;  // null for ordinary host memory
        std::uint8_t* data;
        std::vector<Rows> rows;
        std::uint32_t real_bytes;
    };

    SiteId site() const { return device_.findings.lines.site_of(operation_.issued_at); }

    [[noreturn]] void abandon(Kind kind, cudaError_t error, const Findings::Word& word) {
        device_.findings.add({kind, site()}, word);
        if (error != cudaSuccess) device_.pending_error = error;
        throw TaskAbandoned{};
    }

    void require_valid(const Extent& extent, Intent intent, const Allocation* allocation) {
        const auto fail = [&](Kind kind, cudaError_t error, const std::string& what,
                              const std::string& explanation) {
            abandon(kind, error, [&](Draft& draft) {
                draft
                    .say(fmt::format("{} {} {}", operation_.name,
                                     intent == Intent::read ? "reads" : "writes", what))
                    .at(operation_.issued_at,
                        fmt::format("this call takes {} for {}", extent.name, elements_of(extent)))
                    .allocated(allocation)
                    .explain(explanation);
            });
        };
        constexpr const char* fails_later =
            "The call itself returns success, and its work ends with cudaErrorIllegalAddress.";
        if (extent.start == nullptr) {
            fail(Kind::out_of_bounds, cudaErrorIllegalAddress,
                 fmt::format("{}, which is a null pointer", extent.name), fails_later);
        }
        if (allocation == nullptr) {
            fail(Kind::host_pointer, cudaErrorIllegalAddress,
                 fmt::format("{} on the GPU, but it points to host memory", extent.name),
                 fmt::format("{}{}", extent.advice, fails_later));
        }
        if (allocation->freed) {
            fail(Kind::use_after_free, cudaSuccess,
                 fmt::format("{}, which has been freed", extent.name),
                 "A library does not check its pointers. Freed memory may already hold something "
                 "else.");
        }
        const Region& region = allocation->region;
        const auto offset = static_cast<std::int64_t>(address_of(extent.start) - region.begin);
        const Reach reach = reach_of(extent);
        if (offset + reach.lowest < 0 || offset + reach.end > region.size) {
            fail(Kind::out_of_bounds, cudaSuccess,
                 fmt::format("{} from byte {:.0f} to byte {:.0f} of {}", extent.name,
                             offset + reach.lowest, offset + reach.end - 1, describe(region)),
                 "A library does not know how large a buffer is. Its sizes and strides count "
                 "elements, whereas cudaMalloc counts bytes.");
        }
        if (extent.real_bytes != 0 && address_of(extent.start) % extent.real_bytes != 0) {
            fail(Kind::misaligned, cudaErrorMisalignedAddress,
                 fmt::format("{} at an address that is no multiple of {}", extent.name,
                             extent.real_bytes),
                 "A GPU accesses a number only at a multiple of its size.");
        }
    }

    void announce(Allocation& allocation, const Rows& rows, Intent intent) {
        Copy copy;
        copy.width = rows.width;
        copy.height = rows.height;
        (intent == Intent::read ? copy.source : copy.target) = {
            allocation.region.data + rows.offset, &allocation, rows.offset, rows.pitch};
        device_.notify(&Checker::copying, operation_, copy);
        bytes_moved_ += copy.bytes();
    }

    void expose_undefined(const Extent& extent, Region& region, const std::vector<Rows>& rows) {
        if (region.defined == nullptr || region.wholly_defined) return;
        for_each_run(rows, [&](std::uint64_t offset, std::uint64_t bytes) {
            const std::uint8_t* defined = region.defined + offset;
            if (defined[0] == 0xFF && std::memcmp(defined, defined + 1, bytes - 1) == 0) return;
            for (std::uint64_t i = offset; i < offset + bytes; ++i) {
                if (region.defined[i] == 0xFF) continue;
                if (extent.real_bytes != 0) region.data[i] |= ~region.defined[i];
                has_undefined_integers_ |= extent.real_bytes == 0;
                if (!std::exchange(has_undefined_input_, true)) find_origin(extent, region, i);
            }
        });
    }

    void find_origin(const Extent& extent, const Region& region, std::uint64_t byte) {
        undefined_input_ = extent.name;
        undefined_allocation_ = region.allocation;
        origin_ = region.origins[byte];
        if (origin_ == 0) {
            origin_ =
                device_.machine.origins.intern(Origin::Kind::memory, site(), false, region, [&] {
                    Origin origin;
                    origin.kind = Origin::Kind::memory;
                    origin.site = site();
                    origin.region = region;
                    origin.offset = byte - byte % extent.element_bytes;
                    origin.size = extent.element_bytes;
                    origin.call = operation_.name;
                    return origin;
                });
        }
        if (effect_ == Task::Effect::computes) origin_ |= computed_flag;
    }

    void mark_undefined(const Output& output, std::uint64_t offset, std::uint64_t bytes) {
        const bool shows_nans = output.real_bytes != 0 && !has_undefined_integers_;
        const std::uint64_t step = shows_nans ? output.real_bytes : bytes;
        for (std::uint64_t i = offset; i < offset + bytes; i += step) {
            if (shows_nans && !is_not_a_number(output.data + i, output.real_bytes)) continue;
            if (output.region == nullptr || output.region->defined == nullptr)
                return report_undefined_result();
            std::fill_n(output.region->defined + i, step, 0);
            std::fill_n(output.region->origins + i, step, origin_);
            output.region->wholly_defined = false;
        }
    }

    void report_undefined_result() {
        if (effect_ != Task::Effect::computes) return;
        device_.findings.add({Kind::uninitialised, site()}, [&](Draft& draft) {
            draft.say(operation_.name + " gives the host a result made from undefined values")
                .at(operation_.issued_at,
                    fmt::format("{} has elements that nothing has written, or that were computed "
                                "from such elements",
                                undefined_input_))
                .allocated(undefined_allocation_)
                .explain(
                    "New device memory is not cleared. It often holds zeros in a small test, and "
                    "old data in a real program.");
        });
    }

    Device& device_;
    const Operation& operation_;
    Task::Effect effect_;
    std::vector<Output> outputs_;
    std::uint64_t bytes_moved_ = 0;
    bool has_undefined_input_ = false;
    bool has_undefined_integers_ = false;
    const char* undefined_input_ = "";
    const Allocation* undefined_allocation_ = nullptr;
    OriginId origin_ = 0;
};

double run_task(Device& device, const Task& task, const Operation& operation) {
    constexpr double operations_per_warp_instruction = 2 * warp_size;
    if (device.pending_error != 0 || device.machine.settings.idle) return 0;
    if (task.effect != Task::Effect::fills) ++device.work.launches;
    TaskMemory memory(device, operation, task.effect);
    try {
        task.run(memory);
    } catch (const TaskAbandoned&) {
        // Its outputs count as written, so that one mistake makes one finding.
    }
    memory.settle_outputs();
    return kernel_duration_us(
        device.machine,
        static_cast<std::uint64_t>(task.operations / operations_per_warp_instruction),
        memory.bytes_moved());
}

}  // namespace

void enqueue(cudaStream_t stream, Task task) {
    check(sim::call("a library's call", [&](Device& device) {
        // It has no threads to name, so the checkers speak of it as they do of a copy.
        const Operation::Kind kind = task.effect == Task::Effect::fills
                                         ? Operation::Kind::memset
                                         : Operation::Kind::within_device;
        sim::enqueue(device, stream,
                     command_of(kind, [&device, own = std::move(task)](const Operation& operation) {
                         return run_task(device, own, operation);
                     }));
    }));
}

}  // namespace clinic::sim::library
