#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "judge/catch.hpp"
#include "testing/test_course.hpp"

namespace clinic {
namespace {

ProcessResult bench(const TestCourse& course, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"bench", "transpose", "--device", "sim", "--side", "64"});
    return course.clinic(more);
}

nlohmann::json only_row(const ProcessResult& result) {
    INFO(result.error_output);
    const nlohmann::json json = nlohmann::json::parse(result.output);
    CHECK(json.at("gpu").is_null());
    REQUIRE(json.at("rows").size() == 1);
    return json.at("rows").at(0);
}

TEST_CASE("With no GPU, bench counts the solution's work or the learner's", "[.command]") {
    const TestCourse course("bank_conflicts");
    const nlohmann::json solution = only_row(bench(course, {"--json"}));
    CHECK(solution.at("ms").is_null());
    CHECK(solution.at("per_pixel").at("global_sectors") == 2.0 * sizeof(float) / 32);
    CHECK(solution.at("per_pixel").at("bank_conflicts") == 0);
    const nlohmann::json starter = only_row(bench(course, {"--json", "--mine"}));
    CHECK(starter.at("per_pixel").at("bank_conflicts") == 31.0 / 32);
    CHECK(starter.at("solution").at("per_pixel") == solution.at("per_pixel"));
    const nlohmann::json estimated = only_row(bench(course, {"--json", "--mine", "--card=T4"}));
    CHECK(estimated.at("ms").is_null());
    CHECK(estimated.at("estimated_ms") > estimated.at("solution").at("estimated_ms"));

    const fs::path file = course.file_of("bank_conflicts");
    write_file_atomically(file, replaced(read_file(file), "= tile[column][row]", "= tile[0][row]"));
    const ProcessResult wrong = bench(course, {"--mine"});
    CHECK(wrong.exit_code == 1);
    CHECK_THAT(wrong.error_output, ContainsSubstring("your code in lesson 7.3 bank_conflicts"));
    CHECK_THAT(wrong.output, ContainsSubstring("of its output is not the reference's"));
}

TEST_CASE("bench checks a product of halves, at a side that is no whole tile", "[.command]") {
    const TestCourse course("swizzle");
    const auto product = [&] {
        return course.clinic({"bench", "gemm_f16_mma", "--device=sim", "--side=70", "--mine"});
    };
    CHECK(product().exit_code == 0);

    const fs::path file = course.file_of("swizzle");
    write_file_atomically(file, replaced(read_file(file), "top + place.row", "top"));
    const ProcessResult wrong = product();
    CHECK(wrong.exit_code == 1);
    CHECK_THAT(wrong.output, ContainsSubstring("of its output is not the reference's"));
}

TEST_CASE("bench names the valid choices", "[.command]") {
    const TestCourse course("bank_conflicts");
    const ProcessResult name = course.clinic({"bench", "blur"});
    CHECK(name.exit_code == 2);
    CHECK_THAT(name.error_output, ContainsSubstring("Choose from adjust, transpose"));
    const ProcessResult side = course.clinic({"bench", "--side", "3"});
    CHECK(side.exit_code == 2);
    CHECK_THAT(side.error_output, ContainsSubstring("16384"));
}

}  // namespace
}  // namespace clinic
