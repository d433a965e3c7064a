#include "simulator/machine/sites.hpp"

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <limits>

namespace clinic::sim {

extern const char* const toolkit_include;  // CMake defines it

namespace {

bool contains_any(const std::string& file, std::initializer_list<const char*> pieces) {
    return std::any_of(pieces.begin(), pieces.end(),
                       [&](const char* piece) { return file.find(piece) != std::string::npos; });
}

bool is_inside(const std::string& file, const std::string& folder) {
    return file.rfind(folder, 0) == 0 &&
           (file.size() == folder.size() || folder.back() == '/' || file[folder.size()] == '/');
}

// A toolkit is often reached through links, as /usr/local/cuda is.
std::string without_links(const std::string& file) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(file, ignored).string();
}

bool is_system_file(const std::string& file) {
    // Never destroyed: the last findings are worded after static destructors have run.
    static const std::string& toolkit = *new std::string(without_links(toolkit_include));
    return is_inside(without_links(file), toolkit) || is_inside(file, "/usr/include") ||
           is_inside(file, "/usr/lib") || is_parallel_library(file) ||
           contains_any(file, {"-linux/include/", "/include/c++/", "/tmpxft_", ".cudafe1.",
                               "/clinic_helpers/"});
}

}  // namespace

Sites::Sites(std::vector<std::string> user_folders)
    : user_folders_(std::move(user_folders)), sites_(1) {
    for (std::string& folder : user_folders_) folder = normal_path(folder);
}

std::optional<std::size_t> Sites::rank(const std::string& file) const {
    if (file.empty() || is_system_file(file)) return std::nullopt;
    if (user_folders_.empty()) return 0;
    for (std::size_t index = 0; index < user_folders_.size(); ++index) {
        if (is_inside(file, user_folders_[index])) return index;
    }
    return std::nullopt;
}

SiteId Sites::intern(const std::string& file, int line) {
    const auto known = ids_.find({file, line});
    if (known != ids_.end()) return known->second;
    if (sites_.size() > std::numeric_limits<SiteId>::max()) return no_site;
    sites_.push_back({file, line});
    return ids_[{file, line}] = static_cast<SiteId>(sites_.size() - 1);
}

std::string normal_path(const std::string& file) {
    std::error_code error;
    const std::filesystem::path absolute = std::filesystem::absolute(file, error);
    return error ? file : absolute.lexically_normal().string();
}

bool is_parallel_library(const std::string& file) {
    return contains_any(file, {"/include/cub/", "/include/thrust/", "/cccl/cub/", "/cccl/thrust/"});
}

}  // namespace clinic::sim
