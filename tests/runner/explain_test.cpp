#include "base/words.hpp"
#include "build/toolchain.hpp"
#include "explain/catalogue.hpp"
#include "explain/glossary.hpp"
#include "explain/taught.hpp"
#include "judge/catch.hpp"
#include "runner/views/explanation.hpp"
#include "testing/test_course.hpp"

namespace clinic::runner {
namespace {

std::string entry_for(const std::string& line) {
    const KnownError* error = catalogue().match(line);
    return error == nullptr ? "unknown" : error->id;
}

TEST_CASE("Every wording that an entry quotes leads to that entry") {
    CHECK(catalogue().errors().size() >= 50);
    for (const KnownError& error : catalogue().errors()) {
        CAPTURE(error.id);
        CHECK_FALSE(error.samples.empty());
        for (const std::string& sample : error.samples) {
            CAPTURE(sample);
            CHECK(entry_for(sample) == error.id);
        }
    }
}

TEST_CASE("An error at the end of a very long log is found") {
    const std::string log = repeated("[1/9] Building CXX object error_codes.cpp.o\n", 20000) +
                            repeated("a.cu(3): warning: a variable is unused\n", 20000) +
                            "main.cu(7): error: unrecognized token\n";
    const ProcessResult result = TestCourse().clinic({"explain", "-"}, log);
    CHECK(result.exit_code == 0);
    CHECK(starts_with(result.output, "> main.cu(7): error: unrecognized token"));
    CHECK(contains(result.error_output, "over 1 MiB"));
}

TEST_CASE("Each name in the glossary leads to its own term, and each term to a lesson") {
    const Course course(toolchain().source_root);
    const std::vector<Term> terms = glossary();
    CHECK(terms.size() >= 60);
    for (const Term& term : terms) {
        CAPTURE(term.names);
        CHECK(course.select_one(term.lesson).id == term.lesson);
        for (const std::string& name : term.names) {
            CAPTURE(name);
            CHECK(term_named(name).value_or(Term{}).names == term.names);
            CHECK_FALSE(kind_named(name));  // or explain would never reach the term
        }
    }
}

TEST_CASE("explain defines a term, however it is spelt, and a kind stays a kind") {
    const TestCourse course("4");
    const ProcessResult warp = course.clinic({"explain", "warp"});
    CHECK(warp.exit_code == 0);
    CHECK(contains(warp.output, "32 consecutive threads"));
    CHECK(contains(warp.output, "./clinic show warp_shuffles"));
    CHECK(course.clinic({"explain", "Warps"}).output == warp.output);
    CHECK(contains(course.clinic({"explain", "bank-conflicts"}).output, "same bank"));
    CHECK(contains(course.clinic({"explain", "__syncthreads()"}).output, "block barrier"));
    CHECK(starts_with(course.clinic({"explain", "warp-mask"}).output, "> warp-mask:"));
    CHECK(course.clinic({"explain", "warp", "factor"}).exit_code == 2);
}

TEST_CASE("Every lesson that an entry names exists") {
    const Course course(toolchain().source_root);
    for (const KnownError& error : catalogue().errors()) {
        CAPTURE(error.id);
        if (!error.lesson.empty()) CHECK_NOTHROW(course.select_one(error.lesson));
    }
    for (const std::string& lesson : teaching_lessons()) CHECK_NOTHROW(course.select_one(lesson));
}

TEST_CASE("A finding in a system header is not blamed on spelling, and names no lesson") {
    std::vector<Finding> findings(2);
    for (Finding& finding : findings) {
        finding.kind = Kind::compile;
        finding.severity = Severity::error;
        finding.message = "identifier \"locale_t\" is undefined";
    }
    findings[0].locations = {{"/usr/include/time.h", 12, ""}};
    findings[1].locations = {{"/home/learner/include/clock.hpp", 12, ""}};
    attach_explanations(findings);
    CHECK_THAT(findings[0].explanation, StartsWith("Nothing is misspelt"));
    CHECK_FALSE(findings[0].lesson);
    CHECK(catalogue().match(findings[1])->id == "unknown_name");
}

TEST_CASE("A finding points to a lesson only if that lesson teaches its mistake") {
    const TempFolder folder;
    const auto lesson_of = [&](Kind kind, const std::string& message, const std::string& note = "",
                               const std::string& source = "") {
        write_file_atomically(folder.path() / "a.cu", source);
        std::vector<Finding> findings(1);
        findings[0].kind = kind;
        findings[0].message = message;
        findings[0].locations = {{folder.path() / "a.cu", 1, note}};
        attach_explanations(findings);
        return findings[0].lesson.value_or("none");
    };
    const std::string race = "one thread reads a place in global memory that another writes";
    const std::string both = "thread 0 writes element 0, and thread 2 reads it";
    CHECK(lesson_of(Kind::race, race, both, "bins[value / 16]++;") == "lost_updates");
    CHECK(lesson_of(Kind::race, race, both, "*total += in[i];") == "lost_updates");
    CHECK(lesson_of(Kind::race, race, both, "sums[i] += sums[i + step];") == "none");
    CHECK(lesson_of(Kind::race, race, both, "State mine = *common;") == "none");
    CHECK(lesson_of(Kind::out_of_bounds, "a thread reads past the end of the 60-byte buffer") ==
          "grid_and_guard");
    CHECK(lesson_of(Kind::out_of_bounds, "a kernel writes through a null pointer") == "none");
    CHECK(lesson_of(Kind::unsynchronised,
                    "the host reads memory that cudaMemcpyAsync may still be writing") ==
          "overlap");
    CHECK(lesson_of(Kind::unsynchronised, "the host reads memory that blur may still be writing") ==
          "managed_memory");
    CHECK(lesson_of(Kind::warp_mask, "only part of a warp reaches store_matrix_sync") ==
          "first_fragment");
    CHECK(lesson_of(
              Kind::race,
              "a thread reads shared memory while an asynchronous copy to it is still pending") ==
          "async_copy");
}

TEST_CASE("A status code without examples is explained in a few lines") {
    const ProcessResult result = TestCourse().clinic({"explain", "CUDA error 904"});
    CHECK(result.exit_code == 0);
    CHECK_THAT(result.output, ContainsSubstring("cudaErrorStreamCaptureUnjoined (904)"));
    CHECK_THAT(result.output, ContainsSubstring("cudaStreamEndCapture"));
    CHECK_FALSE(contains(result.output, "Wrong"));
    CHECK_FALSE(contains(result.output, "Lesson"));
}

TEST_CASE("A number that leads to a full entry is given its name") {
    const ProcessResult result = TestCourse().clinic({"explain", "error 700"});
    CHECK(result.exit_code == 0);
    CHECK_THAT(result.output, ContainsSubstring("cudaErrorIllegalAddress"));
}

TEST_CASE("Quote marks, colour codes and broken lines do not hide a message") {
    CHECK(entry_for("identifier “cudaBindTexture” is undefined") == "texture_reference");
    CHECK(entry_for("\x1b[01;31m\x1b[Kerror: \x1b[m\x1b[K‘\x1b[01m__global__\x1b[m’ does not name "
                    "a type") == "cuda_in_cpp_file");
    const auto found =
        catalogue().read_log("error: expression must have\r\n   integral or enum type");
    REQUIRE(found.size() == 1);
    CHECK(found[0].error == catalogue().match("expression must have integral or enum type"));
}

TEST_CASE("A log is explained by its first error, and the rest is folded") {
    const TestCourse course;
    const ProcessResult result =
        course.clinic({"explain", "-"}, R"log([1/3] Building CUDA object a.o
a.cu(2): warning #20091-D: a __constant__ variable "g" cannot be directly written in a host function
a.cu(9): error: a host function call cannot be configured
a.cu(12): error: identifier "i" is undefined
a.cu(13): error: identifier "j" is undefined
make: *** [a.o] Error 1
)log");
    CHECK(result.exit_code == 0);
    CHECK_THAT(result.output, StartsWith("> a.cu(9): error: a host function call"));
    CHECK_THAT(result.output, ContainsSubstring("- A name has not been declared (2 lines)"));
    CHECK_FALSE(contains(result.output, "make:"));
}

TEST_CASE("A fault is explained by its name alone") {
    const TestCourse course;
    for (const char* kind : {"race", "out-of-bounds", "uninitialised", "leak"}) {
        CAPTURE(kind);
        CHECK(course.clinic({"explain", kind}).exit_code == 0);
    }
}

TEST_CASE("An unknown message is said to be unknown") {
    const TestCourse course;
    for (const char* text : {"error: the flux capacitor is cold", "hello",
                             "cp: invalid argument 'x' for '--backup'"}) {
        const ProcessResult result = course.clinic({"explain", text});
        CHECK(result.exit_code == 2);
        CHECK_THAT(result.output, ContainsSubstring("unknown"));
    }
}

TEST_CASE("docs/learner/errors.md is current") {
    INFO("Run: ./clinic explain --markdown > docs/learner/errors.md");
    const bool current =
        read_text(toolchain().source_root / "docs/learner/errors.md") == errors_manual(catalogue());
    CHECK(current);
}

}  // namespace
}  // namespace clinic::runner
