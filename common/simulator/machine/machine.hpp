// What lasts from one launch to the next.
#pragma once

#include <algorithm>
#include <mutex>

#include "simulator/machine/kernel_record.hpp"
#include "simulator/machine/observer.hpp"
#include "simulator/machine/origins.hpp"
#include "simulator/machine/target.hpp"
#include "simulator/machine/texture.hpp"
#include "simulator/ptx/unsupported.hpp"
#include "simulator/report/settings.hpp"

namespace clinic::sim {

struct Kernel;

// What ptxas said of a function's optimised build.
struct Resources {
    std::uint32_t registers = 0;
    std::uint32_t frame_bytes = 0;
};

struct Machine {
    explicit Machine(Settings chosen)
        : settings(std::move(chosen)), memory(settings.checks), sites(settings.user_folders) {}

    void add(Observer& observer) {
        observers.push_back(&observer);
        if (observer.watches_accesses()) access_observers.push_back(&observer);
        if (observer.watches_instructions()) instruction_observers.push_back(&observer);
    }

    void remove(const Observer& observer) {
        for (auto* list : {&observers, &access_observers, &instruction_observers})
            list->erase(std::remove(list->begin(), list->end(), &observer), list->end());
    }

    bool is_watched() const { return settings.checks || settings.profile; }

    const Target* target_for(int architecture) const {
        return &(settings.awkward ? awkward_target : nearest_target)(architecture, settings.card);
    }

    template <class Event, class... Arguments>
    void notify(Event event, const Arguments&... arguments) {
        if (is_running_ahead) throw Retreat();
        for (Observer* observer : observers) (observer->*event)(arguments...);
    }

    // For faults, which are reported even while blocks run side by side.
    template <class Event, class... Arguments>
    void notify_fault(Event event, const Arguments&... arguments) {
        if (is_running_ahead) throw Retreat();
        const std::lock_guard<std::mutex> lock(mutex);
        notify(event, arguments...);
    }

    // Zeroed memory that no program allocated, and none frees.
    Allocation& allocate_for_driver(std::uint64_t bytes) {
        Allocation* allocation = memory.allocate(Allocation::Kind::variable, bytes);
        if (allocation == nullptr) throw Unsupported("a launch when the device's memory is full");
        return *allocation;
    }

    const Settings settings;
    const Target* target = target_for(settings.architecture);
    DeviceMemory memory;
    Sites sites;
    Origins origins;
    Textures textures;
    std::map<std::string, Resources, std::less<>> resources;  // by mangled name
    std::vector<std::string_view> optimised_texts;            // PTX, one for each source file
    std::string printed;                                      // by kernels, and not yet shown
    bool dropped_output = false;                              // because `printed` was full
    std::uint64_t functions_loaded = 0;
    std::uint64_t stack_limit = 1024;  // for each thread
    std::uint64_t heap_limit = 8 << 20;
    std::uint64_t heap_in_use = 0;
    Allocation* grid_workspace = nullptr;  // where a cooperative launch keeps its barrier
    std::map<std::string_view, const Allocation*> error_texts;
    std::uint64_t launches = 0;
    std::uint64_t checked_steps = 0;
    std::map<const Kernel*, KernelRecord> records;
    std::mutex mutex;
    std::vector<Observer*> observers;
    std::vector<Observer*> access_observers;
    std::vector<Observer*> instruction_observers;
};

}  // namespace clinic::sim
