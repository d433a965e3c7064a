#include "worker/worker.hpp"

#include <algorithm>

#include "base/files.hpp"
#include "base/text.hpp"
#include "worker/protocol.hpp"

namespace clinic::worker {
namespace {

fs::path adapter_of(const Lesson& lesson) {
    for (const char* name : {"adapter.cpp", "adapter.cu"}) {
        if (fs::exists(lesson.tests_folder() / name)) return lesson.tests_folder() / name;
    }
    throw CourseError(lesson.tests_folder().string() + " has no adapter.cpp");
}

// An adapter that includes only from common/ is the same for every variant.
bool is_self_contained(const fs::path& adapter, const fs::path& common) {
    const std::vector<std::string> lines = lines_of(read_text(adapter));
    return std::all_of(lines.begin(), lines.end(), [&](const std::string& line) {
        const std::size_t open = line.find('"');
        if (!starts_with(line, "#include") || open == std::string::npos) return true;
        const std::string name = line.substr(open + 1, line.find('"', open + 1) - open - 1);
        return !starts_with(name, ".") && fs::exists(common / name);
    });
}

void add_error(Call& call, Kind kind, std::string message, std::string explanation) {
    Finding finding;
    finding.kind = kind;
    finding.message = std::move(message);
    finding.explanation = std::move(explanation);
    call.run.findings.push_back(finding);
    put_errors_first(call.run.findings);
}

void take_off(std::uint64_t& total, std::uint64_t part) { total -= std::min(total, part); }

void separate_adapter_work(const Message& reply, Call& call) {
    sim::Work& adapter = call.adapter_work;
    adapter.bytes_to_device = static_cast<std::uint64_t>(reply.number(protocol::uploaded));
    adapter.bytes_to_host = static_cast<std::uint64_t>(reply.number(protocol::downloaded));
    adapter.allocations = static_cast<std::uint64_t>(reply.number(protocol::allocations));
    const bool main_waited = !reply.has(protocol::exception);  // after the entry
    adapter.host_waits =
        static_cast<std::uint64_t>(reply.number(protocol::waits)) + (main_waited ? 1 : 0);

    sim::Report& report = call.run.report;
    take_off(report.work.bytes_to_device, adapter.bytes_to_device);
    take_off(report.work.bytes_to_host, adapter.bytes_to_host);
    take_off(report.work.allocations, adapter.allocations);
    take_off(report.work.host_waits, adapter.host_waits);
    if (main_waited && !report.timeline.empty() && report.timeline.back().kind == "wait") {
        report.timeline.pop_back();
    }
}

// In a folder of its own, so that a file that it writes is not left in the user's.
RunResult run_worker(const Worker& worker, RunOptions options) {
    const TempFolder scratch;
    options.command.directory = scratch.path();
    options.simulator.user_folders = worker.user_folders;
    return run_program(worker.build.program.value(), options);
}

Message with_notes(Message request) { return request.set(protocol::wants_notes, 1); }

bool ended_well(const fs::path& reply_file) {
    if (!fs::exists(reply_file)) return false;
    const Message reply = Message::read(reply_file);
    return !reply.has(protocol::exception) && !reply.has(protocol::cuda_error);
}

}  // namespace

fs::path default_scratch() { return toolchain().build_root / "lessons"; }

Worker build_worker(const Lesson& lesson, const Variant& variant, const WorkerOptions& options) {
    Worker worker;
    worker.user_folders = {variant.folder, lesson.tests_folder()};
    const SourceList list = sources_of(lesson, variant.folder);
    if (!list.findings.empty()) {
        worker.build.failed_at = Stage::compile;
        worker.build.findings = list.findings;
        return worker;
    }

    const fs::path common = toolchain().source_root / "common";
    const fs::path scratch =
        (options.scratch.empty() ? default_scratch() : options.scratch) / lesson.id;
    const std::string target =
        std::string(name_of(options.device)) + "-" + std::string(name_of(options.mode));
    BuildRequest request;
    request.sources = list.sources;
    request.relocatable = list.relocatable;
    request.least_architecture = lesson.architecture;
    request.include_folders = {variant.folder, common};
    request.folder = scratch / variant.key / target;
    request.shared_include_folders = {common};
    request.shared_folder = scratch / "adapter" / target;
    const fs::path adapter = adapter_of(lesson);
    (is_self_contained(adapter, common) ? request.shared_sources : request.sources)
        .push_back(adapter);
    request.libraries = {toolchain().worker_library};
    request.device = options.device;
    request.mode = options.mode;
    request.warnings_as_errors = options.warnings_as_errors;
    request.cancellation = options.cancellation;
    worker.build = build_program(request);
    for (const fs::path& source : list.sources)
        worker.own_objects.push_back(object_for(request, source));
    return worker;
}

void write_request(const fs::path& file, const std::string& entry, Message request) {
    request.set(protocol::entry, entry).write(file);
}

void read_reply(const fs::path& file, Call& call) {
    // The simulator names a cause with its line. What follows from that cause would add nothing.
    const bool explained = has_error(call.run.findings) || !call.run.report.unsupported.empty();
    Message reply;
    try {
        reply = Message::read(file);
        separate_adapter_work(reply, call);
    } catch (const ProtocolError&) {
        // No fault makes a program exit by itself, and a case may tolerate the fault.
        if (call.run.process.ending != Ending::exited || !call.run.report.unsupported.empty())
            return;
        return add_error(
            call, Kind::crash,
            "the program exited with status " + std::to_string(call.run.process.exit_code) +
                " before it gave a result",
            "The checks call your function and need it to return. To report a failure, "
            "throw an exception.");
    }
    if (reply.has(protocol::misuse)) {
        if (!explained) throw ProtocolError(reply.text(protocol::misuse));
    } else if (reply.has(protocol::exception)) {
        call.exception = reply.text(protocol::exception);
        const Kind kind = contains(*call.exception, "cudaError") ? Kind::api_error : Kind::crash;
        call.exception_is_first_finding = !explained;
        if (!explained) add_error(call, kind, "an exception was thrown: " + *call.exception, "");
    } else {
        if (reply.has(protocol::cuda_error) && !explained) {
            add_error(
                call, Kind::api_error,
                "your code returned and left an error behind: " + reply.text(protocol::cuda_error),
                "A launch or a call failed, and nothing asked whether it had.");
        }
        call.reply = std::move(reply);
    }
}

Call call_worker(const Worker& worker, const std::string& entry, const Message& request,
                 RunOptions options) {
    const TempFolder folder;
    const fs::path request_file = folder.path() / "request";
    const fs::path reply_file = folder.path() / "reply";
    write_request(request_file, entry, options.wants_ledger ? with_notes(request) : request);
    options.command.arguments = {request_file, reply_file};

    Call call;
    call.run = run_worker(worker, std::move(options));
    read_reply(reply_file, call);
    return call;
}

std::vector<Call> call_in_turn(const Worker& worker, const std::vector<Errand>& errands,
                               RunOptions options) {
    const TempFolder folder;
    const auto file = [&](std::size_t index, const char* ending) {
        return folder.path() / (std::to_string(index) + ending);
    };
    for (std::size_t i = 0; i < errands.size(); ++i) {
        write_request(file(i, ".request"), errands[i].entry, with_notes(errands[i].request));
        append(options.command.arguments, {file(i, ".request"), file(i, ".reply")});
    }
    const RunResult run = run_worker(worker, std::move(options));

    std::vector<Call> calls;
    for (std::size_t i = 0; i < errands.size(); ++i) {
        Call& call = calls.emplace_back();
        const bool went_wrong = !ended_well(file(i, ".reply"));
        if (went_wrong) call.run = run;
        read_reply(file(i, ".reply"), call);
        if (went_wrong) break;
    }
    return calls;
}

}  // namespace clinic::worker
