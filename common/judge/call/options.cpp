#include "judge/call/options.hpp"

#include <type_traits>

#include "base/files.hpp"
#include "cli/command.hpp"

namespace clinic::judge {
namespace {

template <typename Settings, typename Visitor>
void for_each_option(Settings& options, Visitor visit) {
    visit(
        {"--variant", "VARIANT", "learner, starter, solution, wrong/NAME, right/NAME or ./FOLDER."},
        options.variant);
    visit({"--device", "D", "Where kernels run.", {"sim", "gpu"}}, options.device);
    visit({"--mode", "M", "How the code is built.", {"debug", "optimised"}}, options.mode);
    visit({"--seed", "N", "For the cases' random data."}, options.seed);
    visit({"--seed-file", "FILE", "Read the seed from here."}, options.seed_file);
    visit({"--werror", "", "Count a compiler's warning as an error."}, options.warnings_as_errors);
    visit({"--marking", "", "Learn all that a mark needs, and do not stop early."},
          options.marking);
    visit({"--first-rules", "", "Judge as the first release did."}, options.first_rules);
    visit({"--case", "NAME", "Run only this case."}, options.only_case);
    visit({"--root", "COURSE", "The course that holds the lesson."}, options.root);
    visit({"--scratch", "FOLDER", "For workers and patched variants."}, options.scratch);
    visit({"--result", "FILE", "Write the result here, as JSON."}, options.result);
    visit({"--output", "FOLDER", "For pictures."}, options.output);
    visit({"--record", "FOLDER", "Keep the requests, and a link to the worker."}, options.record);
    visit({"--trace", "FILE", "Replace this choice of a block with its recording."}, options.trace);
    visit({"--profile", "FILE", "Write the simulator's profile of the largest call here."},
          options.profile);
    visit({"--card", "NAME", "The GPU for which that profile estimates times."}, options.card);
}

void read_value(const std::string& text, std::string& field) { field = text; }
void read_value(const std::string& text, fs::path& field) { field = fs::absolute(text); }
void read_value(const std::string& text, Device& field) { field = device_named(text).value(); }
void read_value(const std::string& text, Mode& field) { field = mode_named(text).value(); }
void read_value(const std::string& text, std::uint64_t& field) { field = seed_in(text); }
void read_value(const std::string& /*text*/, bool& field) { field = true; }

}  // namespace

std::vector<Option> described_options() {
    std::vector<Option> described;
    const Options defaults;
    for_each_option(defaults,
                    [&](const Option& option, const auto&) { described.push_back(option); });
    return described;
}

Options options_from(const Arguments& arguments) {
    Options options;
    for_each_option(options, [&](const Option& option, auto& field) {
        const std::optional<std::string> text = arguments.value(option.name);
        if (text == "") throw Error(option.name + " needs a value.");
        if (text) read_value(*text, field);
    });
    if (!options.seed_file.empty()) options.seed = seed_in(read_file(options.seed_file));
    return options;
}

std::vector<std::string> words_for(const Options& options) {
    std::vector<std::string> words;
    for_each_option(options, [&](const Option& option, const auto& field) {
        using Field = std::decay_t<decltype(field)>;
        if constexpr (std::is_same_v<Field, bool>) {
            if (field) words.push_back(option.name);
        } else if constexpr (std::is_enum_v<Field>) {
            append(words, {option.name, std::string(name_of(field))});
        } else if constexpr (!std::is_integral_v<Field>) {
            if (!field.empty()) append(words, {option.name, field});
        }
    });
    return words;
}

}  // namespace clinic::judge
