#include "bench/script.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/process.hpp"
#include "base/text.hpp"
#include "bench/program.hpp"

namespace clinic::bench {
namespace {

constexpr int script_seconds = 120;

void write_request(const fs::path& folder, const worker::Message& request) {
    for (const std::string name : {"input", "expected"}) {
        const worker::Buffer& buffer = request.buffer(name);
        write_file_atomically(folder / (name + ".raw"),
                              {static_cast<const char*>(buffer.raw()), buffer.bytes()});
    }
    nlohmann::json numbers;
    for (const char* name : {"width", "height", "heads", "tolerance"}) {
        if (request.has(name)) numbers[name] = request.number(name);
    }
    write_file_atomically(folder / "request.json", numbers.dump());
}

// A traceback ends with its cause.
std::string cause_of(const ProcessResult& result) {
    if (result.ending == Ending::out_of_time) return "it took too long";
    const std::string text = trimmed(result.error_output);
    if (text.empty()) return fmt::format("python3 ended with the status {}", result.exit_code);
    return text.substr(text.rfind('\n') + 1);
}

}  // namespace

bool is_script(const Contestant& contestant) {
    return fs::path(contestant.program).extension() == ".py";
}

std::optional<Score> run_script(const Contestant& contestant, const worker::Message& request) {
    const TempFolder folder;
    write_request(folder.path(), request);
    const fs::path script = toolchain().source_root / "common/bench/programs" / contestant.program;
    Command command;
    command.arguments = {"python3", script, contestant.variant, folder.path()};
    command.limits.wall_seconds = script_seconds;
    try {
        const ProcessResult result = run_process(command);
        if (!result.succeeded()) throw std::runtime_error(cause_of(result));
        const nlohmann::json json = nlohmann::json::parse(result.output);
        return Score{contestant.name, problem_for(json.at("wrong")), json.at("ms").get<double>()};
    } catch (const std::exception& error) {
        fmt::print(stderr, "The peer {} is left out: {}\n", contestant.name, error.what());
        return std::nullopt;
    }
}

}  // namespace clinic::bench
