#include "runner/views/json.hpp"

#include <nlohmann/json.hpp>

#include "runner/views/diagnosis.hpp"
#include "ui/views/maths_calls.hpp"

namespace clinic::runner {
namespace {

using Json = nlohmann::json;

// A program's output need not be UTF-8.
std::string document(Json json) {
    json["format"] = 1;
    return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

Json outcome(Verdict verdict, std::optional<Stage> stage, const std::vector<Device>& devices,
             const std::vector<Finding>& findings, const std::vector<std::string>& unsupported) {
    Json json;
    json["verdict"] = std::string(name_of(verdict));
    json["stage"] = stage ? Json(std::string(name_of(*stage))) : Json();
    for (const Device device : devices) json["devices"].push_back(std::string(name_of(device)));
    json["findings"] = findings;
    json["unsupported"] = unsupported;
    return json;
}

Json profile_json(const sim::Report& report) {
    Json json;
    json["work"] = report.work;
    json["kernels"] = Json::array();
    for (const sim::KernelProfile& kernel : report.kernels)
        json["kernels"].push_back(with_maths_calls(kernel));
    json["timeline"] = report.timeline;
    json["card"] = report.card;
    json["copy_advice"] = report.copy_advice;
    return json;
}

}  // namespace

Option json_option() { return {"--json", "", "Print JSON, and nothing else, on standard output."}; }

std::string trace_json(const Trace& trace) {
    Json json = {{"page", nullptr},
                 {"steps", 0},
                 {"opens_at", nullptr},
                 {"findings", trace.findings},
                 {"unsupported", trace.unsupported},
                 {"problem", trace.problem}};
    if (const std::optional<TracePage>& page = trace.page) {
        json["page"] = page->file;
        json["steps"] = page->steps;
        json["opens_at"] = {{"file", page->opens_at.file}, {"line", page->opens_at.line}};
    }
    return document(json);
}

std::string assembly_json(const Assembly& assembly) {
    Json json = {{"arch", nullptr}, {"kernels", Json::array()}, {"findings", assembly.findings}};
    for (const AssembledKernel& kernel : assembly.kernels) {
        const KernelFigures& figures = kernel.figures;
        json["arch"] = figures.architecture;
        json["kernels"].push_back({{"name", kernel.name},
                                   {"registers", figures.registers},
                                   {"spill_bytes", figures.spill_bytes},
                                   {"local_bytes", figures.local_bytes},
                                   {"shared_bytes", figures.shared_bytes}});
    }
    return document(json);
}

std::string list_json(const Learner& learner) {
    Json json;
    for (const Lesson& lesson : learner.course().lessons()) {
        Json entry;
        entry["id"] = lesson.id;
        entry["number"] = lesson.number();
        entry["title"] = lesson.title;
        entry["chapter"] = lesson.chapter;
        for (const std::string& file : lesson.files) {
            entry["files"].push_back(("lessons" / lesson.path / file).string());
        }
        entry["starts_at"] = std::string(name_of(lesson.starter.stage));
        entry["done"] = learner.progress().is_done(lesson);
        entry["skipped"] = learner.progress().of(lesson).skipped;
        entry["core"] = lesson.core;
        entry["provides"] = lesson.provides;
        json["lessons"].push_back(entry);
    }
    json["current"] = learner.current().id;
    return document(json);
}

std::string check_json(const std::vector<Check>& checks) {
    Json json;
    for (const Check& check : checks) {
        const CheckResult& result = check.result;
        Json entry = outcome(result.verdict, result.stage, check.devices, result.findings,
                             result.unsupported);
        entry["id"] = check.lesson.id;
        entry["page"] = check.page.string();
        if (check.profile) entry["profile"] = profile_json(*check.profile);
        json["lessons"].push_back(entry);
    }
    return document(json);
}

std::string run_json(const Diagnosis& diagnosis, bool profile) {
    Json json = outcome(diagnosis.verdict, diagnosis.stage, diagnosis.devices, diagnosis.findings,
                        diagnosis.unsupported);
    const ProcessResult process = diagnosis.process.value_or(ProcessResult{});
    json["stdout"] = process.output;
    json["stderr"] = process.error_output;
    json["exit_code"] = diagnosis.process ? Json(process.exit_code) : Json();
    json["notes"] = diagnosis.notes;
    const sim::Report& report = diagnosis.report;
    json["architecture"] =
        report.architecture == 0 ? Json() : Json("sm_" + std::to_string(report.architecture));
    json["sampled"] = was_sampled(report);
    json["coverage"] = report.coverage;
    if (diagnosis.is_command) {
        json["programs"] = diagnosis.programs;
        json["escaped"] = diagnosis.escaped;
        for (const std::string& program : diagnosis.escaped) {
            json["unsupported"].push_back(program + ", which is linked to NVIDIA's runtime");
        }
    }
    if (profile) json["profile"] = profile_json(report);
    return document(json);
}

}  // namespace clinic::runner
