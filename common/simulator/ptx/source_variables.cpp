#include "simulator/ptx/source_variables.hpp"

namespace clinic::sim::ptx {
namespace {

constexpr std::size_t most_scalars = 32;
constexpr std::uint64_t in_shared_memory = 8;  // an address class of NVIDIA's

const Entry& entry_at(const Entries& entries, std::uint64_t offset) {
    static const Entry none;
    const auto found = entries.find(offset);
    return found == entries.end() ? none : found->second;
}

bool is_pointer(const Entry& type) {
    return type.tag == tag::pointer || type.tag == tag::reference ||
           type.tag == tag::rvalue_reference;
}

// Without its typedefs and qualifiers.
const Entry& bare_type(const Entries& entries, std::uint64_t offset) {
    const Entry* type = &entry_at(entries, offset);
    for (int step = 0; step < longest_type_chain && type->type != 0; ++step) {
        if (type->tag == tag::array || is_pointer(*type)) break;
        type = &entry_at(entries, type->type);
    }
    return *type;
}

Scalar::Encoding encoding_of(const Entry& type) {
    constexpr std::uint64_t boolean = 2, floating = 4, signed_number = 5, signed_char = 6;
    if (type.encoding == boolean) return Scalar::Encoding::truth;
    if (type.encoding == floating) return Scalar::Encoding::real;
    const bool is_signed = type.encoding == signed_number || type.encoding == signed_char ||
                           type.tag == tag::enumeration;
    return is_signed ? Scalar::Encoding::signed_integer : Scalar::Encoding::unsigned_integer;
}

std::vector<std::uint64_t> extents_of(const Entries& entries, const Entry& array) {
    std::vector<std::uint64_t> extents;
    for (const std::uint64_t child : array.children) extents.push_back(entries.at(child).elements);
    return extents;
}

std::string subscripts(std::uint64_t index, const std::vector<std::uint64_t>& extents) {
    std::string text;
    for (auto extent = extents.rbegin(); extent != extents.rend() && *extent != 0; ++extent) {
        text.insert(0, "[" + std::to_string(index % *extent) + "]");
        index /= *extent;
    }
    return text;
}

// Lists the first numbers of a type.
class Flattener {
public:
    Flattener(const Entries& entries, const Section& info, std::uint64_t type,
              bool follows_pointers = true)
        : entries_(entries), info_(info), follows_pointers_(follows_pointers) {
        add(type, "", 0);
    }

    std::vector<Scalar> scalars;

private:
    bool is_full() const { return scalars.size() == most_scalars || visits_ > 8 * most_scalars; }

    void add(std::uint64_t type_offset, const std::string& path, std::uint64_t offset) {
        ++visits_;  // malformed types may be circular
        if (is_full()) return;
        const Entry& type = bare_type(entries_, type_offset);
        if (is_pointer(type)) {
            scalars.push_back(
                {path, offset, 8, Scalar::Encoding::pointer, size_of(entries_, type.type)});
            if (follows_pointers_)
                scalars.back().pointee = Flattener(entries_, info_, type.type, false).scalars;
        } else if (type.tag == tag::base_type || type.tag == tag::enumeration) {
            const auto bytes = static_cast<std::uint32_t>(type.bytes);
            if (bytes >= 1 && bytes <= 8)
                scalars.push_back({path, offset, bytes, encoding_of(type)});
        } else if (type.tag == tag::array) {
            const std::uint64_t step = size_of(entries_, type.type);
            const std::vector<std::uint64_t> extents = extents_of(entries_, type);
            for (std::uint64_t i = 0; i < type.elements && !is_full(); ++i)
                add(type.type, path + subscripts(i, extents), offset + i * step);
        } else {
            add_members(type, path, offset);
        }
    }

    void add_members(const Entry& type, const std::string& path, std::uint64_t offset) {
        const bool is_half = type.name == "__half" || type.name == "__half_raw";
        if (is_half) return scalars.push_back({path, offset, 2, Scalar::Encoding::real});
        for (const std::uint64_t child : type.children) {
            const Entry& member = entries_.at(child);
            const bool is_part = member.tag == tag::member || member.tag == tag::inheritance;
            if (!is_part || member.is_bit_field || member.location == 0) continue;
            Cursor expression{info_.bytes, member.location};
            if (expression.fixed(1) != op_plus_uconst) continue;
            // nvcc describes a base class as a member, with a mangled name.
            const bool is_named = member.tag == tag::member && !member.name.empty() &&
                                  member.name.compare(0, 4, "__b_") != 0;
            add(member.type, is_named ? path + "." + member.name : path,
                offset + expression.leb128());
        }
    }

    const Entries& entries_;
    const Section& info_;
    bool follows_pointers_;
    std::size_t visits_ = 0;
};

// A register's number is its name, a letter to a byte.
std::string register_named(std::uint64_t number) {
    std::string name;
    for (; number != 0; number >>= 8) name.insert(name.begin(), static_cast<char>(number & 0xFF));
    return name;
}

// Has neither a register nor a symbol if the expression is of another form.
Home home_in(const Section& section, std::size_t start, std::size_t end) {
    Home home;
    if (start == end) return home;
    Cursor expression{section.bytes, start};
    const std::uint64_t operation = expression.fixed(1);
    if (operation == op_regx) {
        home.register_name = register_named(expression.leb128());
    } else if (operation == op_addr) {
        home.symbol = section.symbol_at(expression.skip(8));
        if (expression.position < end) {
            if (expression.fixed(1) != op_plus_uconst) return {};
            home.offset = expression.leb128();
        }
    }
    return expression.position == end ? home : Home{};
}

std::vector<Home> homes_of(const Entry& variable, const Section& info, const Section& lists) {
    if (variable.constant) return {{"", "", "", "", 0, variable.constant}};
    if (variable.location != 0) return {home_in(info, variable.location, variable.location_end)};
    std::vector<Home> homes;
    if (!variable.location_list) return homes;
    for (Cursor list{lists.bytes, *variable.location_list};;) {
        const std::string_view first = lists.symbol_at(list.skip(8));
        const std::string_view end = lists.symbol_at(list.skip(8));
        if (first.empty()) return homes;
        const std::size_t start = list.skip(list.fixed(2));
        Home& home = homes.emplace_back(home_in(lists, start, list.position));
        home.first_label = first;
        home.end_label = end;
    }
}

SharedLayout layout_of(const Entries& entries, const Section& info, std::uint64_t type) {
    SharedLayout layout;
    for (int step = 0; step < longest_type_chain; ++step) {
        const Entry& array = bare_type(entries, type);
        if (array.tag != tag::array) break;
        for (const std::uint64_t extent : extents_of(entries, array))
            layout.extents.push_back(extent);
        type = array.type;
    }
    layout.element_bytes = size_of(entries, type);
    layout.scalars = Flattener(entries, info, type).scalars;
    return layout;
}

}  // namespace

void read_source_variables(const Entries& entries, const Section& info, const Section& lists,
                           Variables wanted, Module& module) {
    for (const auto& [offset, entry] : entries) {
        if (entry.tag != tag::variable && entry.tag != tag::parameter) continue;
        if (wanted == Variables::undescribed && entry.address_class != in_shared_memory) continue;
        const Entry& declaration = entry.origin != 0 ? entry_at(entries, entry.origin) : entry;
        std::vector<Home> homes = homes_of(entry, info, lists);
        if (homes.empty() || declaration.name.empty()) continue;
        if (entry.address_class == in_shared_memory) {
            module.shared_layouts[homes[0].symbol] = layout_of(entries, info, declaration.type);
            continue;
        }
        const Entry& scope = entry_at(entries, entry.parent);
        const std::string_view first = info.symbol_at(scope.low);
        if (first.empty()) continue;
        module.source_variables[first].push_back(
            {declaration.name, declaration.declared, info.symbol_at(scope.high),
             Flattener(entries, info, declaration.type).scalars, std::move(homes)});
    }
}

}  // namespace clinic::sim::ptx
