// The one simulated GPU of this process, and what the API's calls share.
#pragma once

#include <atomic>
#include <set>

#include "simulator/checkers/checker.hpp"
#include "simulator/checkers/support/history.hpp"
#include "simulator/queue/queue.hpp"
#include "simulator/runtime/modules.hpp"
#include "simulator/runtime/pools.hpp"
#include "simulator/runtime/timeline.hpp"

namespace clinic::sim {

constexpr const char* too_much_memory =
    "a program that needs more memory than this machine gives the simulator";

// What the program has chosen, and cudaDeviceReset takes back.
struct Choices {
    unsigned flags = 0;
    int cache = 0;
    std::array<std::size_t, 7> limits = {1024, 8 << 20, 8 << 20, 2, 2048, 64, 0};  // by cudaLimit
    bool heap_is_made = false;
    std::set<const Kernel*> launched;
};

class Device {
public:
    // Never destroyed, because the destructors of the program's static objects still use it.
    static Device& get();

    template <class Event, class... Arguments>
    void notify(Event event, const Arguments&... arguments) {
        for (const CheckerPointer& checker : checkers) ((*checker).*event)(arguments...);
    }

    // Issues a command to its operation's stream. It gives the point at the command's end.
    Point submit(Command command);
    // For a node of a graph, which follows nothing but the point.
    Point submit_after(Command command, Point point);
    // For a kernel that waits for memory to change: see Launch::wait_for_others.
    bool pause(const Operation& operation);

    void wait_for(Point point);
    // From here on the host knows that the work up to the point, which has run, is finished.
    void learn_of(const Point& point);
    // For the calls whose whole purpose is to wait.
    void wait_explicitly(const Point& point, const std::string& call, std::size_t stream);
    void release(Allocation& allocation, HostTrace trace = capture_trace());
    void show_kernel_output();
    void note_clock_was_read();
    void add_note(const std::string& note);

    void finish(int status);
    // Reports that the simulator lacks something, and ends the process.
    [[noreturn]] void give_up(const std::string& what);

    Machine machine;
    Streams streams;
    Findings findings;
    History history;
    Modules modules;
    Timeline timeline;
    std::vector<CheckerPointer> checkers;
    Choices choices;
    Pools pools;
    Work& work = findings.report.work;

    DeviceLock mutex;
    Queue queue{mutex, [this](Command& command) { run(command); }};
    std::atomic<bool> running_kernel = false;
    bool has_timed_an_event = false;  // until then, nobody can ask how long a launch took
    // A kernel's fault reaches the host when it next waits, and then spoils every call.
    int pending_error = 0;
    int sticky_error = 0;

private:
    Device();

    Point hand_to_queue(Command command);
    void run(Command& command);
};

// Set for the main thread, and for the program's others once they have made a CUDA call. Cleared
// while the thread is in the simulator.
bool& runs_own_code();

// Call it from the program's own start-up: a handler that a library registers any earlier runs
// only after the library's destructor.
void watch_exit_status();

}  // namespace clinic::sim
