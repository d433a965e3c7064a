#include "bench/script.hpp"

#include <cstdlib>

#include "base/files.hpp"
#include "bench/inputs.hpp"
#include "judge/catch.hpp"

namespace clinic::bench {
namespace {

// With a shell script in the place of python3.
std::optional<Score> score_from(const std::string& lines) {
    const TempFolder folder;
    write_file_atomically(folder.path() / "python3", "#!/bin/sh\n" + lines + "\n");
    fs::permissions(folder.path() / "python3", fs::perms::owner_all);
    const char* const path = std::getenv("PATH");
    const std::string old_path = path != nullptr ? path : "";
    ::setenv("PATH", (folder.path().string() + ":" + old_path).c_str(), 1);
    const std::vector<std::uint8_t> seven = {'7'};
    auto score =
        run_script({"", "attention_peer.py", "peer", "KIND"}, request_for(1, seven, seven));
    ::setenv("PATH", old_path.c_str(), 1);
    return score;
}

TEST_CASE("A peer's script gets the request, and is left out if it fails") {
    const Score score =
        score_from(
            R"sh([ "$2" = KIND ] && echo "{\"ms\": $(cat "$3/input.raw"), \"wrong\": 0.5}")sh")
            .value_or(Score{});
    CHECK(score.ms == 7);
    CHECK(score.problem == "50% of its output is not the reference's.");
    CHECK_FALSE(score_from("echo \"No module named 'torch'\" >&2; exit 1"));
    CHECK_FALSE(score_from("echo not JSON"));
}

}  // namespace
}  // namespace clinic::bench
