#include "course/course.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "course/check_result.hpp"
#include "course/variant.hpp"
#include "judge/catch.hpp"

using namespace clinic;

namespace {

struct SmallCourse {
    SmallCourse() {
        add("1_colour/01_first", "first");
        add("1_colour/10_tenth", "tenth");
        add("1_colour/02_second", "second");
        add("2_blur/01_box", "box", R"("provides": ["box"],)");
    }

    void add(const std::string& path, const std::string& id, const std::string& more = "") const {
        write(
            "lessons/" + path + "/lesson.json",
            R"({"format": 1, "id": ")" + id + R"(", "title": "T", "points": 5, "minutes": 10,)" +
                more +
                R"("files": ["a.cu", "sources.txt"], "starter": {"stage": "run", "kind": "race"}})");
    }
    void write(const std::string& path, const std::string& text) const {
        write_file_atomically(root.path() / path, text);
    }
    Course course() const { return Course(root.path()); }

    SourceList listing(const std::string& text) const {
        write("lessons/1_colour/01_first/a.cu", "");
        write("lessons/1_colour/01_first/a.hpp", "");
        write("lessons/1_colour/01_first/sources.txt", text);
        const Lesson lesson = course().select_one("first");
        return sources_of(lesson, lesson.folder());
    }

    TempFolder root;
};

}  // namespace

TEST_CASE_METHOD(SmallCourse, "a lesson is chosen by id, number, chapter or path") {
    CHECK(course().lessons().at(2).number() == "1.10");
    CHECK(course().select_one("1.1").id == "first");
    CHECK(course().select("1").size() == 3);
    CHECK(course().select("colour").size() == 3);
    CHECK(course().select_one("lessons/1_colour/02_second/lesson.json").id == "second");
    CHECK(course().select((root.path() / "lessons/1_colour/").string()).size() == 3);
    CHECK(course().providers_of("box").size() == 1);
    CHECK_THROWS_WITH(course().select("secnod"), ContainsSubstring("Did you mean second?"));
    CHECK_THROWS_WITH(course().select_one("1"), ContainsSubstring("3 lessons"));
    CHECK_THROWS_AS(course().select(""), CourseError);
}

TEST_CASE_METHOD(SmallCourse, "target.json names the least architecture") {
    CHECK(course().select_one("box").architecture == "sm_75");
    write("tests/lessons/2_blur/01_box/target.json", R"({"format": 1, "arch": "sm_90a"})");
    CHECK(course().select_one("box").architecture == "sm_90a");
    write("tests/lessons/2_blur/01_box/target.json", R"({"format": 1, "arch": "ampere"})");
    CHECK_THROWS_WITH(course(), ContainsSubstring("target.json: \"arch\" must be sm_75, sm_80"));
}

TEST_CASE_METHOD(SmallCourse, "a fault in lesson.json is named, with its file") {
    add("2_blur/02_bad", "bad", R"("cor": true,)");
    CHECK_THROWS_WITH(course(), ContainsSubstring("02_bad/lesson.json: unknown field \"cor\""));
    add("2_blur/02_bad", "other");
    CHECK_THROWS_WITH(course(), ContainsSubstring("must be bad"));
    add("2_blur/02_bad", "bad", R"("supplied": ["../up.cu"],)");
    CHECK_THROWS_WITH(course(), ContainsSubstring("not a plain file name"));
    add("2_blur/02_bad", "bad");
    add("2_blur/03_first", "first");
    CHECK_THROWS_WITH(course(), ContainsSubstring("same id"));
}

TEST_CASE_METHOD(SmallCourse, "sources.txt is read as people write it") {
    CHECK(listing("\xEF\xBB\xBF# Files\r\n\r\n  ./a.cu  # the kernel\r\n").sources.size() == 1);
    CHECK_THAT(listing("b.cu").findings.at(0).explanation, ContainsSubstring("has a.cu"));
    CHECK_THAT(listing("a.hpp").findings.at(0).message, ContainsSubstring("not a .cu or .cpp"));
    CHECK(listing("a.cu\na.cu").findings.at(0).locations.at(0).line == 2);
    CHECK(listing("../01_first/a.cu").sources.empty());
    CHECK_FALSE(listing("a.cu").relocatable);
    CHECK(listing("a.cu\r\n -rdc=true  # link\r\n").relocatable);
    CHECK_THAT(listing("a.cu\n-O3").findings.at(0).message, ContainsSubstring("not an option"));
    CHECK_THAT(listing("").findings.at(0).message, ContainsSubstring("lists no file"));
}

TEST_CASE_METHOD(SmallCourse, "an answer is the solution with its patch") {
    write("solutions/1_colour/01_first/a.cu", "one\ntwo\n");
    write("solutions/1_colour/01_first/sources.txt", "a.cu\n");
    write("tests/lessons/1_colour/01_first/wrong/odd.patch",
          "stage: run\nkind: leak\n--- a.cu\n-two\n+three\n");
    write("tests/lessons/1_colour/01_first/wrong/unsaid.patch", "--- a.cu\n-two\n");
    const Lesson lesson = course().select_one("first");
    CHECK(wrong_answers(lesson) == std::vector<std::string>{"wrong/odd", "wrong/unsaid"});
    const Variant odd = open_variant(lesson, "wrong/odd", root.path() / "scratch");
    CHECK(read_file(odd.folder / "a.cu") == "one\nthree\n");
    CHECK(odd.must_fail.value().kind == Kind::leak);
    CHECK_THROWS_WITH(open_variant(lesson, "wrong/unsaid", root.path()),
                      ContainsSubstring("stage:"));
    CHECK_THROWS_AS(open_variant(lesson, "solutoin"), CourseError);
}

TEST_CASE("an expectation is of the stage and the first finding") {
    const Expectation expected{Stage::run, Kind::race, {"shared", "global"}};
    Finding race;
    race.kind = Kind::race;
    race.locations = {{"a.cu", 1, "in global memory"}};
    CHECK(expected.is_met_by(Stage::run, {race}));
    CHECK_FALSE(expected.is_met_by(Stage::result, {race}));
    CHECK_FALSE(expected.is_met_by(Stage::run, {Finding{}, race}));
    race.locations.clear();
    CHECK_FALSE(expected.is_met_by(Stage::run, {race}));
}

TEST_CASE("a result survives its file, whatever the learner printed") {
    const TempFolder folder;
    CheckResult result;
    result.stage = Stage::budget;
    result.cases = {{"one", CaseStatus::passed}};
    result.output = "not UTF-8: \xFF";
    write_check_result(folder.path() / "result", result);
    const CheckResult read = read_check_result(folder.path() / "result");
    CHECK(read.stage == Stage::budget);
    CHECK(read.cases.at(0).status == CaseStatus::passed);
    CHECK(starts_with(read.output, "not UTF-8"));

    write_file_atomically(folder.path() / "result", "{\"format\": 1}");
    CHECK_THROWS_WITH(read_check_result(folder.path() / "result"),
                      ContainsSubstring("not a judge's result"));
}
