#include "author/figures/catalogue.hpp"

#include "base/files.hpp"
#include "base/layout.hpp"
#include "ui/terminal/markdown.hpp"

namespace clinic::author {
namespace {

// So that it fits a terminal of 80 columns.
constexpr int widest_figure = 78;

void check_layout(const LessonFigure& one) {
    Lines faults = one.figure.faults();
    for (const std::string& line : one.figure.text()) {
        if (width_of(line) > widest_figure) faults.push_back("a line is too wide: " + line);
    }
    if (!faults.empty())
        throw CourseError(one.file + " of " + one.lesson + ": " + joined(faults, "; "));
}

// The text form is a comment on the lines after the picture.
std::string with_text_form(std::string page, const LessonFigure& one) {
    const std::string picture = "](" + one.file + ")\n";
    const std::string ending = "-->\n";
    std::size_t start = page.find(picture);
    if (start == std::string::npos)
        throw CourseError("the README.md of " + one.lesson + " does not show " + one.file);
    start += picture.size();
    if (starts_with(page.substr(start), text_form_opening))
        page.erase(start, page.find(ending, start) + ending.size() - start);
    return page.insert(start, text_form_opening + joined(one.figure.text(), "\n") + "\n" + ending);
}

}  // namespace

std::map<fs::path, std::string> figure_files(const Course& course) {
    std::map<fs::path, std::string> files;
    for (const auto figures :
         {indexing_figures, memory_figures, stencil_figures, timeline_figures, race_figures,
          combining_figures, labelling_figures, geometry_figures, cost_figures, reuse_figures,
          pipeline_figures, sorting_figures, handover_figures, grid_figures, product_figures,
          attending_figures, hopper_figures}) {
        for (const LessonFigure& one : figures()) {
            check_layout(one);
            const Lesson lesson = course.select_one(one.lesson);
            const fs::path folder =
                one.shown == Shown::in_lesson ? lesson.folder() : lesson.solution_folder();
            files[folder / one.file] = one.figure.svg();
            std::string& page =
                files.try_emplace(folder / "README.md", read_text(folder / "README.md"))
                    .first->second;
            page = with_text_form(page, one);
        }
    }
    return files;
}

}  // namespace clinic::author
