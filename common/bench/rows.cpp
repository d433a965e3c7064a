#include "bench/rows.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text.hpp"
#include "bench/attention_rows.hpp"
#include "bench/order_requests.hpp"
#include "bench/product_rows.hpp"
#include "bench/requests.hpp"

namespace clinic::bench {
namespace {

template <typename Option>
auto with(worker::Message (*request)(int, Option), Option option) {
    return [=](int side) { return request(side, option); };
}

// The same code on an input that is hard for it. It must not fall behind its peer.
Row hard_case(Row row, const std::string& name, std::function<worker::Message(int)> request) {
    row.name += "_" + name;
    row.request = std::move(request);
    row.goal = 1;
    row.has_steps = false;
    return row;
}

// The best labeller, BKE, is not in the toolkit. These goals are below the floors that it takes.
std::vector<Row> label_rows() {
    const auto row_for = [](const std::string& name, Pattern pattern, double floors) {
        Row row{name, "regions", {"fast_regions", "labels.cpp"},
                5,    0,         with(labels_request, pattern)};
        row.floors_goal = floors;
        row.has_steps = pattern == Pattern::photograph;
        return row;
    };
    return {row_for("labels", Pattern::photograph, 4.5),
            row_for("labels_spiral", Pattern::spiral, 10),
            row_for("labels_checkerboard", Pattern::checkerboard, 7.5),
            row_for("labels_noise", Pattern::noise, 10)};
}

Row fused_gaussian_row() {
    const Contestant ours{"fused_gaussian", "gaussian_bytes.cpp"};
    return {"gaussian_u8_fused", "gaussian", ours, 2, 6, with(gaussian_request, false)};
}

Row tensor_gaussian_row() {
    Row row = fused_gaussian_row();
    row.name = "gaussian_u8";
    row.for_older_gpus = std::make_shared<Row>(row);
    row.ours.lesson = "tensor_gaussian";
    row.floors_goal = 1.5;
    return row;
}

std::vector<Row> order_rows() {
    Row scan{"scan", "scan", {"look_back", "scan.cu"}, 8, 0.95, scan_request};
    Row integral{"integral", "binarize", {"integral_image", "integral.cpp"},
                 5,          10,         integral_request};
    Row sparse{"sparse_product", "sparse_product", {"sparse_rows", "sparse.cpp"}, 52, 1,
               sparse_request};
    scan.starter_is_right = integral.starter_is_right = sparse.starter_is_right = false;
    const Contestant sort{"one_sweep", "sort.cu"};
    return {scan,
            {"sort_keys", "sort", sort, 8, 0.9, with(sort_request, false)},
            {"sort_pairs", "sort", sort, 16, 0.9, with(sort_request, true)},
            integral,
            {"flood", "wand", {"fast_flood", "flood.cpp"}, 2, 20, flood_request},
            sparse};
}

std::vector<Row> all_rows() {
    Row adjust{"adjust", "adjust", {"wide_loads", "adjust.cpp"}, 6, 1.3, adjust_request};
    Row transpose{"transpose", "transpose", {"bank_conflicts", "transpose.cpp"},
                  8,           1.3,         transpose_request};
    adjust.copy_share_goal = transpose.copy_share_goal = 0.85;
    transpose.earlier_lesson = "coalescing";

    const Row histogram{"histogram", "histogram", {"private_histogram", "histogram.cu"},
                        1,           1.2,         with(histogram_request, false)};
    const Contestant gaussian{"fused_gaussian", "gaussian.cpp"};
    const Contestant median{"median_network", "median.cpp"};
    Row flow{"flow", "flow", {"fast_flow", "flow.cpp"}, 48, 2, flow_request};
    flow.peer = {"flow_smoothing", "flow_peer.cpp", "lesson flow_smoothing"};
    Row batch{"overlap", "overlap", {"overlap", "batch.cpp"}, 0, 1, batch_request};
    batch.peer = {"overlap", "batch.cpp", "the same in one stream", "wrong/step1_one_stream"};
    std::vector<Row> rows = {
        adjust,
        transpose,
        histogram,
        hard_case(histogram, "constant", with(histogram_request, true)),
        {"gaussian_f32", "gaussian", gaussian, 8, 5, with(gaussian_request, true)},
        fused_gaussian_row(),
        tensor_gaussian_row(),
        {"median3", "median", median, 2, 4, with(median_request, 3)},
        {"median5", "median", median, 2, 3, with(median_request, 5)},
    };
    const Row sums{"region_sums", "regions", {"fast_regions", "sums.cpp"}, 4, 0, sums_request};
    for (const std::vector<Row>& more : {label_rows(), {sums, flow, batch}, order_rows()})
        rows.insert(rows.end(), more.begin(), more.end());
    for (const Row& row : product_rows()) rows.push_back(row);
    for (const Row& row : attention_rows()) rows.push_back(row);
    return rows;
}

}  // namespace

Row copy_row() {
    Row row{"copy", "copy", {"", "copy.cpp"}, 8, 0, copy_request};
    row.has_steps = false;
    return row;
}

std::vector<Row> select_rows(const std::vector<std::string>& words) {
    const std::vector<Row> rows = all_rows();
    std::vector<std::string> known;
    for (const Row& row : rows) {
        for (const std::string& word : {row.filter, row.name}) {
            if (std::find(known.begin(), known.end(), word) == known.end()) known.push_back(word);
        }
    }
    for (const std::string& word : words) {
        if (std::find(known.begin(), known.end(), word) != known.end()) continue;
        throw std::runtime_error("there is nothing to time called '" + word + "'. Choose from " +
                                 joined(known, ", ") + ".");
    }

    std::vector<Row> chosen;
    std::copy_if(rows.begin(), rows.end(), std::back_inserter(chosen), [&](const Row& row) {
        return words.empty() || std::any_of(words.begin(), words.end(), [&](const auto& word) {
                   return word == row.name || word == row.filter;
               });
    });
    return chosen;
}

}  // namespace clinic::bench
