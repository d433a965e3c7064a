// The call that `check --profile` shows. It is made again once the verdict is settled.
#pragma once

#include "worker/worker.hpp"

namespace clinic::judge {

class ProfiledCall {
public:
    // Keeps the one that does most work, but one that a budget is set on before any other.
    void offer(const std::string& entry, const worker::Message& request, const RunOptions& options,
               const sim::Work& work);
    bool is_empty() const { return entry_.empty(); }
    void write(const worker::Worker& optimised, const std::string& card,
               const std::filesystem::path& file) const;

private:
    std::string entry_;
    worker::Message request_;
    RunOptions options_;
    std::pair<bool, std::uint64_t> rank_{};
};

}  // namespace clinic::judge
