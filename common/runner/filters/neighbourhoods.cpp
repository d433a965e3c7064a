// The filters that make each pixel from the pixels around it.
#include "runner/apply/filter.hpp"

namespace clinic::runner {
namespace {

Filter box_filter() {
    return {"box",
            "Blur with the plain mean of a square.",
            {integer_option("--radius", 2, {0, 100}, "Pixels on each side of the centre")},
            "photo.jpg out.png --radius 4"};
}

Filter gaussian_filter() {
    Filter filter = {"gaussian",
                     "Blur smoothly.",
                     {real_option("--sigma", 2, {0, 50}, "The standard deviation, in pixels")},
                     "photo.jpg out.png --sigma 3.5"};
    filter.suits = [](const Lesson& lesson, const worker::Message& options) {
        constexpr int largest_tensor_radius = 8;
        return lesson.id != "tensor_gaussian" ||
               3 * options.number("sigma") <= largest_tensor_radius;
    };
    return filter;
}

Filter median_filter() {
    return {"median",
            "Remove specks, and keep edges.",
            {integer_choice("--size", 3, {3, 5}, "The side of the square")},
            "photo.jpg out.png --size 5"};
}

Filter edges_filter() { return {"edges", "Show edges as light lines on black."}; }

Filter sharpen_filter() {
    return {"sharpen",
            "Make edges stronger.",
            {real_option("--amount", 1, {0, 100}, "0 changes nothing")},
            "photo.jpg out.png --amount 0.7"};
}

const bool box_registered = register_filter(box_filter);
const bool gaussian_registered = register_filter(gaussian_filter);
const bool median_registered = register_filter(median_filter);
const bool edges_registered = register_filter(edges_filter);
const bool sharpen_registered = register_filter(sharpen_filter);

}  // namespace
}  // namespace clinic::runner
