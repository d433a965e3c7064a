#include "teaching/grading/confinement.hpp"

#include <cstdlib>
#include <set>

#include "base/error.hpp"
#include "base/words.hpp"
#include "build/toolchain.hpp"
#include "teaching/assignment.hpp"

namespace clinic::teaching {
namespace {

using Paths = std::set<fs::path>;

fs::path sandbox_program() { return toolchain().build_root / "bin/clinic-sandbox"; }

bool is_system_path(const fs::path& path) {
    return is_within(path, "/usr") || is_within(path, "/bin") || is_within(path, "/lib");
}

// A compiler outside /usr may lie in a home folder, so only the usual parts beside it are shown.
void add_installation(const fs::path& tool, Paths& paths) {
    for (const fs::path& spelling : {tool, fs::weakly_canonical(tool)}) {
        if (!spelling.is_absolute() || is_system_path(spelling)) continue;
        for (const fs::directory_entry& entry :
             fs::directory_iterator(spelling.parent_path().parent_path())) {
            const std::string name = entry.path().filename();
            const bool usual = name == "bin" || name == "include" || name == "nvvm" ||
                               name == "targets" || starts_with(name, "lib") ||
                               contains(name, "-linux-");
            if (usual && entry.is_directory()) paths.insert(entry.path());
        }
    }
}

Paths toolchain_paths() {
    const Toolchain& tools = toolchain();
    Paths paths = {tools.simulator_library, tools.worker_library, tools.source_root / "common/cuda",
                   tools.source_root / "common/worker"};
    // A lab's Makefile runs under the stand-ins for its tools, and may link those for libraries.
    for (const fs::path& part : {tools.build_root / "lib", tools.build_root / "bin/clinic_tool"}) {
        if (fs::exists(part)) paths.insert(part);
    }
    // Libraries that the launcher unpacked for a user without root.
    if (const fs::path packages = tools.source_root / "build/packages"; fs::exists(packages)) {
        paths.insert(packages);
    }
    // One from conda also needs the C++ library beside it.
    if (!tools.fmt_library.empty() && !is_system_path(tools.fmt_library)) {
        paths.insert(tools.fmt_library.parent_path());
    }
    for (const fs::path& tool : {tools.nvcc, tools.host_compiler, tools.nvcc_host_compiler}) {
        if (!tool.empty()) add_installation(tool, paths);
    }
    return paths;
}

}  // namespace

sandbox::Policy Confinement::policy_for(const Lesson& lesson, const fs::path& sources,
                                        const fs::path& folder) const {
    Paths readable = toolchain_paths();
    readable.insert(sources);
    for (const fs::directory_entry& entry : fs::directory_iterator(lesson.tests_folder())) {
        if (entry.is_regular_file() && entry.path().filename() != "checks.cpp") {
            readable.insert(entry.path());
        }
    }
    Paths hidden(secrets.begin(), secrets.end());
    for (const fs::path& secret : lesson.secret_paths()) {
        readable.erase(secret);
        if (method == sandbox::Method::user && fs::exists(secret)) hidden.insert(secret);
    }
    for (const fs::path& root : {lesson.root, toolchain().source_root}) {
        // Without mounts, a folder cannot be hidden and still have a part of it shown.
        if (method == sandbox::Method::bubblewrap) {
            hidden.insert(root);
        } else {
            hidden.insert({root / "solutions", root / "common/reference", root / assignment_file});
        }
    }
    return {method,
            folder,
            {readable.begin(), readable.end()},
            {hidden.begin(), hidden.end()},
            most_memory};
}

std::string Confinement::obstacle() const {
    if (method == sandbox::Method::none) return "";
    const TempFolder folder;
    const sandbox::Policy policy{method, folder.path(), {}, secrets};
    fs::permissions(folder.path(), fs::perms::others_exec, fs::perm_options::add);
    Command command;
    command.arguments = {sandbox_program(), "true"};
    command.environment = sandbox::environment_for(policy, sandbox_program());
    const ProcessResult result = run_process(command);
    if (result.succeeded()) return "";
    return (lines_of(trimmed(result.error_output) + "\nthe sandbox did not start")).front();
}

CheckResult judge_under(const sandbox::Policy& policy, const fs::path& program,
                        const Lesson& lesson, judge::Options options, double wall_seconds) {
    fs::create_directories(policy.scratch());
    fs::permissions(policy.scratch(), fs::perms::owner_all);
    options.scratch = policy.scratch();
    Command surroundings;
    surroundings.environment = sandbox::environment_for(policy, sandbox_program());
    surroundings.limits.wall_seconds = wall_seconds;
    CheckResult result;
    try {
        result = judge::call(program, lesson, options, surroundings);
    } catch (const Error&) {
        if (!fs::exists(policy.failure_file())) throw;
    }
    if (fs::exists(policy.failure_file())) throw Error(read_file(policy.failure_file()));
    // A kill that was not the sandbox's says nothing about the student's work.
    if (result.killed && !fs::exists(policy.violation_file())) {
        throw Error("a process was killed, perhaps because the machine ran out of memory");
    }
    return result;
}

}  // namespace clinic::teaching
