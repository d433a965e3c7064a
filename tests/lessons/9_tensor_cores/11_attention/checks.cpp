#include "judge/judge.hpp"
#include "reference/attention.hpp"

constexpr int row_length = 64;

// Each number is a byte's level, moved and scaled so that a half holds it exactly.
static ImageF numbers_from(const Image8& levels, int zero, float step) {
    return make_image_like<float>(
        levels, [&](int x, int y, int) { return static_cast<float>(levels(x, y) - zero) * step; });
}

namespace {

struct Problem {
    ImageF queries;
    ImageF keys;
    ImageF values;
    int heads = 1;
    int reach = reference::unlimited_reach;

    Request request() const {
        const auto count_of = [](int count, const char* one, const char* many) {
            return std::to_string(count) + " " + (count == 1 ? one : many);
        };
        std::string text = count_of(heads, "head", "heads") + " of " +
                           count_of(queries.height() / heads, "query", "queries") + " and " +
                           count_of(keys.height() / heads, "key", "keys");
        if (reach < reference::unlimited_reach) text += ", with reach " + std::to_string(reach);
        return Request("attention")
            .set("queries", queries)
            .set("keys", keys)
            .set("values", values)
            .set("heads", heads)
            .set("reach", reach)
            .described_as(text + " (in the results, y is the query)");
    }

    Reply expect(const Reply& reply) const {
        return reply.expect("results", reference::attention(queries, keys, values, heads, reach),
                            within(0.004, "the weights and the results are rounded to halves"));
    }

    void check() const { expect(request().run()); }
};

}  // namespace

static Problem random_problem(int heads, int queries, int keys,
                              int reach = reference::unlimited_reach) {
    const auto rows = [&](int count, float step) {
        return numbers_from(noise({row_length, heads * count}), 128, step);
    };
    return {rows(queries, 1.0F / 64), rows(keys, 1.0F / 32), rows(keys, 1.0F / 128), heads, reach};
}

TEST_CASE("the rows of a photograph") {
    const Image8 rows = photo_crop("camera", {row_length, 100});
    const ImageF centred = numbers_from(rows, 128, 1.0F / 64);
    Problem{centred, centred, numbers_from(rows, 0, 1.0F / 256)}.check();
}

TEST_CASE("several heads, and awkward counts") {
    random_problem(1, 1, 1).check();
    random_problem(2, 17, 65).check();
}

TEST_CASE("scores that start far below zero, and rise a long way") {
    Problem problem = random_problem(1, 20, 256);
    for (int y = 0; y < problem.queries.height(); ++y) problem.queries(0, y) = 16;
    for (int y = 0; y < problem.keys.height(); ++y)
        problem.keys(0, y) = static_cast<float>(y - 400) / 4;
    problem.check();
}

TEST_CASE("a mask") { random_problem(1, 140, 150, 9).check(); }

TEST_CASE("queries that see no key") { random_problem(1, 135, 30, 5).check(); }

TEST_CASE("long heads") {
    gpu_only();
    random_problem(3, 1001, 2050).check();
    random_problem(2, 3000, 2500, 300).check();
}

TEST_CASE("the budget") {
    const Problem problem = random_problem(1, 128, 1024);
    problem.expect(problem.request().measure())
        .expect_budgets({{"result", 128}, {"score", 128 * 1024}});
}
