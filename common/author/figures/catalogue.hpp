// Which lesson shows which figure, and the files that follow from that.
#pragma once

#include <filesystem>
#include <map>

#include "author/figures/cells.hpp"
#include "course/course.hpp"

namespace clinic::author {

// A figure of the fix belongs in the solution.
enum class Shown { in_lesson, in_solution };

struct LessonFigure {
    std::string lesson;  // its id
    std::string file;    // beside its README.md, which shows it
    Figure figure;
    Shown shown = Shown::in_lesson;
};

std::vector<LessonFigure> indexing_figures();
std::vector<LessonFigure> memory_figures();
std::vector<LessonFigure> stencil_figures();
std::vector<LessonFigure> timeline_figures();
std::vector<LessonFigure> race_figures();
std::vector<LessonFigure> combining_figures();
std::vector<LessonFigure> labelling_figures();
std::vector<LessonFigure> geometry_figures();
std::vector<LessonFigure> cost_figures();
std::vector<LessonFigure> reuse_figures();
std::vector<LessonFigure> pipeline_figures();
std::vector<LessonFigure> hopper_figures();
std::vector<LessonFigure> sorting_figures();
std::vector<LessonFigure> handover_figures();
std::vector<LessonFigure> grid_figures();
std::vector<LessonFigure> product_figures();
std::vector<LessonFigure> attending_figures();

// What each SVG file should hold, and each README.md with the text forms in place. Throws
// CourseError if a README.md does not show its figure, or if a figure is faulty or too wide.
std::map<std::filesystem::path, std::string> figure_files(const Course& course);

}  // namespace clinic::author
