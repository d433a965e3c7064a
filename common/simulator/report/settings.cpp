#include "simulator/report/settings.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <sstream>

namespace clinic::sim {
namespace {

constexpr const char* report_variable = "CLINIC_SIM_REPORT";
constexpr const char* checks_variable = "CLINIC_SIM_CHECKS";
constexpr const char* budget_variable = "CLINIC_SIM_CHECK_BUDGET";
constexpr const char* architecture_variable = "CLINIC_SIM_ARCHITECTURE";
constexpr const char* card_variable = "CLINIC_SIM_CARD";
constexpr const char* profile_variable = "CLINIC_SIM_PROFILE";
constexpr const char* estimates_variable = "CLINIC_SIM_ESTIMATES";
constexpr const char* steps_variable = "CLINIC_SIM_MAX_STEPS";
constexpr const char* progress_variable = "CLINIC_SIM_PROGRESS";
constexpr const char* folders_variable = "CLINIC_SIM_USER_FOLDERS";
constexpr const char* ledger_variable = "CLINIC_SIM_LEDGER";
constexpr const char* key_variable = "CLINIC_SIM_KEY";
constexpr const char* idle_variable = "CLINIC_SIM_IDLE";
constexpr const char* one_core_variable = "CLINIC_SIM_ONE_CORE";
constexpr const char* awkward_variable = "CLINIC_SIM_AWKWARD";
constexpr const char* trace_variable = "CLINIC_SIM_TRACE";
constexpr const char* writer_variable = "CLINIC_SIM_WRITER";

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::uint64_t number_in(const char* name) {
    return std::strtoull(variable(name).c_str(), nullptr, 10);
}

}  // namespace

std::vector<std::pair<std::string, std::string>> to_environment(const Settings& settings) {
    std::string folders;
    for (const std::string& folder : settings.user_folders) folders += folder + '\n';
    return {{report_variable, settings.report_file},
            {checks_variable, settings.checks ? "1" : "0"},
            {budget_variable, std::to_string(settings.check_budget)},
            {architecture_variable, std::to_string(settings.architecture)},
            {card_variable, settings.card},
            {profile_variable, settings.profile ? "1" : "0"},
            {estimates_variable, settings.estimates ? "1" : "0"},
            {steps_variable, std::to_string(settings.max_steps)},
            {progress_variable, settings.progress_file},
            {folders_variable, folders},
            {ledger_variable, settings.ledger_file},
            {key_variable, settings.key_file},
            {idle_variable, settings.idle ? "1" : "0"},
            {one_core_variable, settings.one_core ? "1" : "0"},
            {awkward_variable, settings.awkward ? "1" : "0"},
            {trace_variable, settings.trace_request},
            {writer_variable, settings.writer_query}};
}

Settings settings_from_environment() {
    Settings settings;
    settings.report_file = variable(report_variable);
    if (!settings.report_file.empty() && settings.report_file.back() == '/') {
        settings.report_file +=
            std::string(program_invocation_short_name) + "." + std::to_string(getpid()) + ".json";
    }
    settings.checks = variable(checks_variable) != "0";
    settings.check_budget =
        variable(budget_variable).empty() ? usual_check_budget : number_in(budget_variable);
    settings.architecture = static_cast<int>(number_in(architecture_variable));
    settings.card = variable(card_variable);
    settings.profile = variable(profile_variable) == "1";
    settings.estimates = variable(estimates_variable) != "0";
    const std::uint64_t steps = number_in(steps_variable);
    if (steps > 0) settings.max_steps = steps;
    settings.progress_file = variable(progress_variable);
    settings.ledger_file = variable(ledger_variable);
    settings.key_file = variable(key_variable);
    settings.idle = variable(idle_variable) == "1";
    settings.one_core = variable(one_core_variable) == "1";
    settings.awkward = variable(awkward_variable) == "1";
    settings.trace_request = variable(trace_variable);
    settings.writer_query = variable(writer_variable);
    std::istringstream folders(variable(folders_variable));
    for (std::string folder; std::getline(folders, folder);) {
        if (!folder.empty()) settings.user_folders.push_back(folder);
    }
    return settings;
}

}  // namespace clinic::sim
