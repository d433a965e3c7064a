#include "simulator/runtime/device.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "simulator/checkers/all.hpp"
#include "simulator/checkers/support/edge_pages.hpp"
#include "simulator/ptx/unsupported.hpp"
#include "simulator/runtime/api/capture.hpp"
#include "simulator/runtime/host/buffers.hpp"
#include "simulator/runtime/signals.hpp"

namespace clinic::sim {
namespace {

constexpr int cannot_judge = 2;

int exit_status = 0;
pid_t owner = 0;

__attribute__((constructor)) void start() {
    owner = getpid();
    try {
        Device::get();
    } catch (const Unsupported& what) {
        Report report;
        report.unsupported.emplace_back(what.what());
        std::fprintf(stderr, "unsupported: %s\n", what.what());
        const std::string file = settings_from_environment().report_file;
        if (!file.empty()) write_report(file, report);
        _exit(cannot_judge);
    }
    capture_trace();  // loads the unwinder, which a signal handler should not have to do
    catch_host_faults();
    if (Device::get().machine.settings.checks) watch_heap();
    runs_own_code() = true;
}

// Runs after the destructors of the program's static objects, which may still free memory.
__attribute__((destructor)) void stop() {
    edge_pages::open();
    runs_own_code() = false;
    if (getpid() == owner) Device::get().finish(exit_status);
}

}  // namespace

Device& Device::get() {
    static Device& device = *new Device;
    return device;
}

Device::Device()
    : machine(settings_from_environment()),
      findings(machine.settings.report_file, machine.sites),
      modules(machine),
      timeline(machine.settings.profile),
      checkers(make_checkers({machine, streams, findings, history})) {
    for (const CheckerPointer& checker : checkers) machine.add(*checker);
}

Point Device::submit(Command command) {
    streams.issue(command.operation);
    return hand_to_queue(std::move(command));
}

Point Device::submit_after(Command command, Point point) {
    if (command.awaits != nullptr) point.join(command.awaits->point);
    streams.issue_after(command.operation, point);
    return hand_to_queue(std::move(command));
}

Point Device::hand_to_queue(Command command) {
    const Stream& stream = streams.streams[command.operation.stream];
    Point end = stream.tail;
    if (Event* event = command.records) {
        event->record = command.operation;
        event->point = end;
        event->recorded = true;
    }
    queue.submit(std::move(command));
    end.time_us = stream.tail.time_us;
    return end;
}

// This may be long after the call, and on another thread, so nothing is thrown from here.
void Device::run(Command& command) {
    Operation& operation = command.operation;
    notify(&Checker::operation_began, operation);
    double duration_us = 0;
    try {
        if (command.work) duration_us = command.work(operation);
    } catch (const Refusal& refusal) {
        notify(&Checker::call_refused, operation.name, std::string(), refusal, operation.issued_at);
    } catch (const Unsupported& what) {
        give_up(what.what());
    } catch (const std::bad_alloc&) {
        give_up(too_much_memory);
    }
    streams.end(operation, duration_us);
    notify(&Checker::operation_ended, operation);
    timeline.add(operation);
    if (operation.kind == Operation::Kind::kernel) machine.textures.note_uses_by(operation);
    has_timed_an_event |= command.records != nullptr && command.records->timed;
    if (command.records != nullptr && command.records->record.id == operation.id)
        command.records->point.time_us = operation.end_us;
    // It may tell the host, in ways that cannot be seen, that the work before it is done.
    if (command.host_function && pending_error == 0) learn_of({operation.after, operation.end_us});
}

bool Device::pause(const Operation& operation) {
    running_kernel = false;
    notify(&Checker::operation_paused, operation);
    const bool can_others_act = queue.park();
    notify(&Checker::operation_resumed, operation);
    running_kernel = true;
    return can_others_act;
}

void Device::wait_for(Point point) {
    if (point.is_captured) forbid_during_any_capture();
    if (queue.holds_any_of(point.clock)) {
        queue.finish(point.clock);
        point.time_us = std::max(point.time_us, queue.late_end_us());
    }
    learn_of(point);
}

void Device::learn_of(const Point& point) {
    streams.host_waits_for(point);
    pools.release_spare_memory();
    notify(&Checker::host_waited);
    show_kernel_output();
    sticky_error = pending_error;
}

void Device::wait_explicitly(const Point& point, const std::string& call, std::size_t stream) {
    const double start_us = streams.host().time_us;
    wait_for(point);
    ++work.host_waits;
    timeline.add("wait", call, stream, start_us, streams.host().time_us, capture_trace());
}

void Device::release(Allocation& allocation, HostTrace trace) {
    if (allocation.freed) return;
    notify(&Checker::freeing, allocation);
    allocation.freed_at = std::move(trace);
    pools.remove(allocation);
    machine.memory.release(allocation);
}

void Device::show_kernel_output() {
    if (machine.printed.empty()) return;
    std::fwrite(machine.printed.data(), 1, machine.printed.size(), stdout);
    std::fflush(stdout);
    machine.printed.clear();
    if (!std::exchange(machine.dropped_output, false)) return;
    add_note(
        "Kernels printed more than 8 MiB before the host waited for them, and the rest of that "
        "output was dropped. A GPU's printf buffer has a limit too. Print from fewer threads.");
}

void Device::note_clock_was_read() {
    if (!machine.settings.estimates) return;
    add_note(
        fmt::format("The times that this program read from the device are estimates for NVIDIA's "
                    "{}, worked out from counted work. They were not measured.",
                    machine.target->card));
}

void Device::add_note(const std::string& note) {
    std::vector<std::string>& notes = findings.report.notes;
    if (std::count(notes.begin(), notes.end(), note) == 0) notes.push_back(note);
}

void Device::finish(int status) {
    const std::lock_guard<DeviceLock> lock(mutex);
    queue.close();
    notify(&Checker::program_ended, status);
    show_kernel_output();
    timeline.write_to(findings);
    modules.describe_target(findings.report);
    findings.publish(true);
    notify(&Checker::last_report_written);
}

void Device::give_up(const std::string& what) {
    findings.report.unsupported.push_back(what);
    show_kernel_output();
    findings.publish(true);
    std::fflush(stdout);
    _exit(cannot_judge);
}

bool& runs_own_code() {
    // malloc asks, so finding the variable must not allocate.
    [[gnu::tls_model("initial-exec")]] thread_local bool is_own = false;
    return is_own;
}

void watch_exit_status() {
    static const int registered = on_exit([](int status, void*) { exit_status = status; }, nullptr);
    static_cast<void>(registered);
}

}  // namespace clinic::sim
