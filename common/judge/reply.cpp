#include "judge/reply.hpp"

#include "judge/budget.hpp"
#include "judge/mismatch.hpp"
#include "judge/request.hpp"
#include "judge/session.hpp"

namespace clinic::judge {
namespace {

constexpr int least_picture_side = 16;  // of a right result that is worth a look

bool is_list(const Shape& shape) { return shape.height == 1 && shape.channels == 1; }

bool is_picture(const Shape& shape, int least_side) {
    return shape.width >= least_side && shape.height >= least_side && shape.channels <= 4;
}

Buffer input_picture(const Exchange& exchange) {
    for (const worker::Message::Item& item : exchange.request.items()) {
        if (is_picture(item.value.shape(), 2)) return item.value;
    }
    return {};
}

const worker::Message& message_of(const Exchange& exchange) {
    if (!exchange.call.reply) throw std::logic_error("a call that threw or crashed has no outputs");
    return *exchange.call.reply;
}

void check_budgets(const Exchange& exchange, const std::string& name, const Units& units) {
    if (!exchange.measured) throw std::logic_error("a budget needs Request::measure()");
    if (on_gpu() || session().is_repeating() || session().is_only_drawing()) return;
    std::vector<Finding> findings;
    bool any = false;
    for (const Budget& budget : session().lesson().budgets) {
        if (!name.empty() && budget.name != name) continue;
        any = true;
        const Spending spending = spending_on(budget, exchange.call.run.report, units);
        session().add_budget(spending.result);
        if (!spending.finding) continue;
        findings.push_back(*spending.finding);
        findings.back().explanation += "\n" + input_line(exchange);
    }
    if (!any) throw std::logic_error("lesson.json has no budget " + name);
    if (!findings.empty()) session().fail(findings);
}

}  // namespace

std::string input_line(const Exchange& exchange) {
    const std::string line = "Case \"" + session().case_name() + "\"";
    return line + (exchange.description.empty() ? "." : ", with " + exchange.description + ".");
}

void fail(Kind kind, const std::string& message, const std::vector<Location>& locations,
          const std::string& explanation) {
    session().fail(
        {Finding{kind, Severity::error, message, locations, explanation, 1, std::nullopt}});
}

Reply::Reply(std::shared_ptr<const Exchange> exchange) : exchange_(std::move(exchange)) {}

const Reply& Reply::expect(const std::string& name, const Buffer& expected,
                           const Tolerance& tolerance) const {
    return compare(name, expected, buffer(name), tolerance);
}

const Reply& Reply::expect(const std::string& name, double expected,
                           const Tolerance& tolerance) const {
    return expect(name, Buffer(std::vector<double>{expected}), tolerance);
}

const Reply& Reply::compare(const std::string& label, const Buffer& expected, const Buffer& actual,
                            const Tolerance& tolerance) const {
    if (is_list(expected.shape())) {
        require(expected.count() == actual.count(),
                label + " has " + shape_text(Shape{static_cast<int>(actual.count())}) +
                    ", and should have " + std::to_string(expected.count()));
    } else {
        require(expected.shape() == actual.shape(),
                label + " has the shape " + shape_text(actual.shape()) + "; it should have " +
                    shape_text(expected.shape()));
    }

    const Mismatches mismatches = find_mismatches(expected, actual, tolerance);
    if (session().is_only_drawing()) {
        if (!is_picture(actual.shape(), 2)) return *this;
        session().show_wrong(
            {input_picture(*exchange_), expected, actual,
             mismatches.acceptable ? std::vector<std::size_t>() : mismatches.wrong});
        session().fail({});
    }
    if (mismatches.acceptable) {
        if (session().wants_right_picture() && is_picture(actual.shape(), least_picture_side)) {
            session().show_right({input_picture(*exchange_), expected, actual, {}});
        }
        return *this;
    }
    Finding finding = describe_mismatches(label, expected, actual, tolerance, mismatches);
    finding.explanation =
        input_line(*exchange_) + (finding.explanation.empty() ? "" : "\n") + finding.explanation;
    if (!mismatches.wrong.empty()) blame(actual, mismatches.wrong.front());
    if (is_picture(actual.shape(), 2)) {
        finding.picture =
            session().show_wrong({input_picture(*exchange_), expected, actual, mismatches.wrong});
    }
    session().fail({finding});
}

void Reply::blame(const Buffer& actual, std::size_t index) {
    if (session().options().trace.empty()) return;
    const std::size_t value_bytes = actual.bytes() / actual.count();
    session().trace_keeper().note_wrong_value(
        {{static_cast<const char*>(actual.raw()), actual.bytes()},
         actual.bytes() / actual.height(),
         value_bytes * actual.channels(),
         value_bytes,
         value_bytes * index});
}

const Reply& Reply::require(bool holds, const std::string& message,
                            const std::string& explanation) const {
    if (holds) return *this;
    fail(Kind::wrong_result, message, {},
         input_line(*exchange_) + (explanation.empty() ? "" : "\n") + explanation);
}

const Buffer& Reply::buffer(const std::string& name) const {
    return message_of(*exchange_).buffer(name);
}

double Reply::number(const std::string& name) const { return message_of(*exchange_).number(name); }

std::string Reply::text(const std::string& name) const { return message_of(*exchange_).text(name); }

const std::string& Reply::printed() const {
    if (session().is_repeating()) session().skip();
    return exchange_->call.run.process.output;
}

const std::string& Reply::exception() const { return exchange_->call.exception.value(); }

const Reply& Reply::expect_budgets(const Units& units) const {
    check_budgets(*exchange_, "", units);
    return *this;
}

const Reply& Reply::expect_budget(const std::string& name, const Units& units) const {
    check_budgets(*exchange_, name, units);
    return *this;
}

const sim::Report& Reply::report() const {
    if (session().is_repeating()) session().skip();
    simulator_only();
    return exchange_->call.run.report;
}

}  // namespace clinic::judge
