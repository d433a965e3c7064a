#include "ui/trace/page.hpp"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "base/words.hpp"
#include "build/toolchain.hpp"
#include "finding/render.hpp"
#include "ui/pages/sections.hpp"
#include "ui/template.hpp"

namespace clinic::pages {
namespace {

Location location_of(const Json& scene, const Json& place) {
    return {scene["scopes"][place["scope"].get<std::size_t>()]["file"], place["line"], ""};
}

Location location_at(const Json& scene, const Json& place_number) {
    return location_of(scene, scene["places"][place_number.dump()]);
}

// The lines that ran, and those around them.
Json sources_of(const Json& scenes) {
    constexpr int context = 30;
    constexpr std::size_t longest_line = 200;
    constexpr std::size_t most_bytes = 400'000;
    std::map<std::string, std::set<int>> used;
    for (const Json& scene : scenes) {
        for (const Json& place : scene["places"]) {
            const Location at = location_of(scene, place);
            if (!at.file.empty()) used[at.file].insert(at.line);
        }
    }
    Json sources = Json::object();
    std::size_t bytes = 0;
    for (const auto& [file, numbers] : used) {
        const Lines lines = source_lines(file);
        Json shown = Json::object();
        for (int number = 1; number <= static_cast<int>(lines.size()); ++number) {
            const auto near = numbers.lower_bound(number - context);
            if (near == numbers.end() || *near > number + context || bytes > most_bytes) continue;
            const Json& line = shown[std::to_string(number)] =
                printable(lines[number - 1].substr(0, longest_line));
            bytes += 6 * line.get_ref<const std::string&>().size() + 12;  // if all is escaped
        }
        sources[file] = {{"name", fs::path(file).filename()}, {"lines", shown}};
    }
    return sources;
}

// That of the finding's own first line comes first.
Json moments_of(const Json& scenes, const Finding& fault) {
    std::map<std::pair<bool, int>, Json> by_actor;
    std::set<int> seen;
    for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
        for (Json moment : scenes[scene]["moments"]) {
            const int actor = moment["actor"];
            if (!seen.insert(actor).second) continue;
            moment["scene"] = scene;
            const bool is_first =
                !fault.locations.empty() &&
                location_at(scenes[scene], moment["place"]).line == fault.locations.front().line;
            by_actor[{!is_first, actor}] = moment;
        }
    }
    Json moments = Json::array();
    for (const auto& [order, moment] : by_actor) moments.push_back(moment);
    return moments;
}

// Modules that lie in the page itself.
Json import_map() {
    Json imports;
    for (const auto& entry : fs::directory_iterator(toolchain().source_root / "common/ui/trace")) {
        if (entry.path().extension() != ".js") continue;
        imports["trace/" + entry.path().filename().string()] =
            "data:text/javascript;base64," + base64(read_file(entry.path()));
    }
    return {{"imports", imports}};
}

// With no "<", nothing in it can end its element.
std::string script_text(const Json& json) {
    return replaced(json.dump(-1, ' ', true, Json::error_handler_t::replace), "<", "\\u003c");
}

}  // namespace
}  // namespace clinic::pages

namespace clinic {

TracePage write_trace_page(const fs::path& file, const std::string& title,
                           const nlohmann::json& recording, const fs::path& root) {
    const nlohmann::json& scenes = recording["scenes"];
    const Finding fault = recording.value("fault", Finding());
    const nlohmann::json moments = pages::moments_of(scenes, fault);
    const std::string text = pages::script_text(
        {{"scenes", scenes}, {"moments", moments}, {"sources", pages::sources_of(scenes)}});
    nlohmann::json data = {{"title", title},
                           {"case", recording.value("case", "")},
                           {"has_moments", !moments.empty()},
                           {"recording", text},
                           {"imports", pages::script_text(pages::import_map())},
                           {"nonce", fingerprint(text)}};
    data["opening"] = nlohmann::json::object({{recording["opening"], true}});
    if (recording.contains("fault")) {
        data["fault"] = pages::finding_data(fault, root);
        data["fault"]["is_open"] = fault.locations.empty();
    }
    write_file_atomically(file, fill_template("ui/trace/trace.html", data));

    TracePage page{file, 0, {}};
    for (const nlohmann::json& scene : scenes) page.steps += scene["stepCount"].get<std::size_t>();
    page.opens_at = moments.empty()
                        ? pages::location_at(scenes[0], scenes[0]["firstPlace"])
                        : pages::location_at(scenes[moments[0]["scene"].get<std::size_t>()],
                                             moments[0]["place"]);
    return page;
}

}  // namespace clinic
