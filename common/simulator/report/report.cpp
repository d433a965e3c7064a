#include "simulator/report/report.hpp"

#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "simulator/report/json_fields.hpp"
#include "simulator/report/trace.hpp"

namespace clinic::sim {

// NOLINTBEGIN(bugprone-macro-parentheses)
CLINIC_JSON_FIELDS(Work, launches, thread_instructions, kernel_bytes_read, kernel_bytes_written,
                   bytes_to_device, bytes_to_host, bytes_within_device, allocations, host_waits,
                   launches_in_graphs, graphs_instantiated)
CLINIC_JSON_FIELDS(Counters, warp_instructions, thread_instructions, special_functions, branches,
                   divergent_branches, global_requests, global_sectors, ideal_sectors,
                   shared_requests, bank_conflicts, local_bytes, global_atomics, shared_atomics,
                   texture_fetches, texture_bytes, barriers, matrix_multiply_adds,
                   multiply_adds_during_copies, double_instructions, bulk_bytes_loaded)
NLOHMANN_JSON_SERIALIZE_ENUM(Habit, {{Habit::scattered_access, "scattered_access"},
                                     {Habit::narrow_access, "narrow_access"},
                                     {Habit::global_rereads, "global_rereads"},
                                     {Habit::shared_rereads, "shared_rereads"},
                                     {Habit::bank_conflicts, "bank_conflicts"},
                                     {Habit::contended_atomics, "contended_atomics"},
                                     {Habit::local_memory, "local_memory"},
                                     {Habit::spills, "spills"},
                                     {Habit::doubles, "doubles"},
                                     {Habit::slow_maths, "slow_maths"},
                                     {Habit::divergence, "divergence"},
                                     {Habit::low_occupancy, "low_occupancy"},
                                     {Habit::repeated_upload, "repeated_upload"},
                                     {Habit::round_trip, "round_trip"}})
CLINIC_JSON_FIELDS(Advice, habit, location, us, measure)
CLINIC_JSON_FIELDS(Estimate, us, is_small, working_us, limits_us, memory_bytes, operations,
                   operations_kind, peak_operations_per_us, peak_bytes_per_us, advice)
CLINIC_JSON_FIELDS(LineProfile, file, line, counters)
CLINIC_JSON_FIELDS(KernelProfile, name, launches, threads, occupancy, occupancy_limit, launch,
                   counters, lines, estimate)
CLINIC_JSON_FIELDS(TimelineEntry, kind, name, stream, start_us, end_us, location)
CLINIC_JSON_FIELDS(WarpSample, location, kernel, grid, block, space, write, access_size,
                   buffer_size, lanes, offsets)
CLINIC_JSON_FIELDS(Tile, name, columns, written, read, reader)
CLINIC_JSON_FIELDS(Coverage, kernel, launches, whole_launches, sampled_launches, repeated_launches,
                   blocks, checked_blocks)
CLINIC_JSON_FIELDS(Report, findings, doubts, unsupported, notes, architecture, coverage, work,
                   kernels, timeline, warp_samples, card, copy_advice)
// NOLINTEND(bugprone-macro-parentheses)

Counters& Counters::operator+=(const Counters& other) {
    warp_instructions += other.warp_instructions;
    thread_instructions += other.thread_instructions;
    special_functions += other.special_functions;
    double_instructions += other.double_instructions;
    branches += other.branches;
    divergent_branches += other.divergent_branches;
    global_requests += other.global_requests;
    global_sectors += other.global_sectors;
    ideal_sectors += other.ideal_sectors;
    shared_requests += other.shared_requests;
    bank_conflicts += other.bank_conflicts;
    local_bytes += other.local_bytes;
    global_atomics += other.global_atomics;
    shared_atomics += other.shared_atomics;
    texture_fetches += other.texture_fetches;
    texture_bytes += other.texture_bytes;
    matrix_multiply_adds += other.matrix_multiply_adds;
    multiply_adds_during_copies += other.multiply_adds_during_copies;
    bulk_bytes_loaded += other.bulk_bytes_loaded;
    barriers += other.barriers;
    return *this;
}

Report read_report(const std::string& file) {
    std::ifstream stream(file);
    if (!stream) return {};
    try {
        const nlohmann::json json = nlohmann::json::parse(stream);
        Report report = json;
        report.tile = json.value("tile", Tile());
        for (std::size_t i = 0; i < report.findings.size(); ++i)
            report.findings[i].actors = json["findings"][i].value("actors", std::vector<Actor>());
        return report;
    } catch (const nlohmann::json::exception& error) {
        throw std::runtime_error("the simulator's report is damaged: " + std::string(error.what()));
    }
}

void write_report(const std::string& file, const Report& report) {
    nlohmann::json json = report;
    json["format"] = 1;
    if (!report.tile.written.empty()) json["tile"] = report.tile;
    for (std::size_t i = 0; i < report.findings.size(); ++i)
        json["findings"][i]["actors"] = report.findings[i].actors;
    const std::string draft = file + ".part";
    std::ofstream stream(draft);
    stream << json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    stream.close();
    if (!stream || std::rename(draft.c_str(), file.c_str()) != 0) {
        throw std::runtime_error("cannot write the simulator's report to " + file);
    }
}

}  // namespace clinic::sim
