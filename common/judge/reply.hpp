// What came back from the learner's code. A demand that is not met records a finding and ends the
// case.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "image/image.hpp"
#include "judge/tolerance.hpp"
#include "simulator/report/report.hpp"
#include "worker/message.hpp"

namespace clinic::judge {

using worker::Buffer;
using worker::Shape;

template <typename T>
Buffer buffer_of(const Image<T>& image) {
    return {worker::element_of<T>(), Shape{image.width(), image.height(), image.channels()},
            image.data()};
}

// What a case counts for a budget's "per", such as {{"pixel", 4096}}.
using Units = std::map<std::string, double>;

struct Exchange;

class Reply {
public:
    explicit Reply(std::shared_ptr<const Exchange> exchange);

    // The named output has this shape and these values. Their types may differ, as float and
    // double.
    template <typename T>
    const Reply& expect(const std::string& name, const Image<T>& expected,
                        const Tolerance& tolerance = {}) const {
        return expect(name, buffer_of(expected), tolerance);
    }
    // A std::vector is taken as a Buffer, and compared with the output's values in memory order.
    const Reply& expect(const std::string& name, const Buffer& expected,
                        const Tolerance& tolerance = {}) const;
    const Reply& expect(const std::string& name, double expected,
                        const Tolerance& tolerance = {}) const;
    // For values that the case has worked out from the outputs, such as a sorted copy.
    const Reply& compare(const std::string& label, const Buffer& expected, const Buffer& actual,
                         const Tolerance& tolerance = {}) const;
    // For any other demand. `message` says what is wrong if it does not hold.
    const Reply& require(bool holds, const std::string& message,
                         const std::string& explanation = "") const;
    // If the case now fails, its trace opens on the thread that wrote this value of `actual`.
    static void blame(const Buffer& actual, std::size_t index);

    const Buffer& buffer(const std::string& name) const;
    template <typename T>
    std::vector<T> values(const std::string& name) const {
        return buffer(name).values<T>();
    }
    template <typename T>
    Image<T> image(const std::string& name) const {
        const Buffer& found = buffer(name);
        return {found.width(), found.height(), found.channels(), found.values<T>()};
    }
    double number(const std::string& name) const;
    std::string text(const std::string& name) const;
    const std::string& printed() const;    // to standard output
    const std::string& exception() const;  // its what(), after Request::throwing()

    // After Request::measure(): all the budgets in lesson.json, or one. On a GPU they do nothing.
    const Reply& expect_budgets(const Units& units = {}) const;
    const Reply& expect_budget(const std::string& name, const Units& units = {}) const;

    // The simulator's report. Its work leaves out the adapter's own buffers; its kernels and
    // timeline need Request::measure(). On a GPU, asking for it skips the rest of the case.
    const sim::Report& report() const;

private:
    std::shared_ptr<const Exchange> exchange_;
};

// Records a finding of the case's own and ends the case. The kind decides the stage.
[[noreturn]] void fail(Kind kind, const std::string& message,
                       const std::vector<Location>& locations = {},
                       const std::string& explanation = "");

}  // namespace clinic::judge
