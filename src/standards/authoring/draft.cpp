#include "standards/authoring/draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <span>

#include "standards/authoring/wording.hpp"

namespace waybill::standards {
namespace {

using document::Kind;
using document::Value;

constexpr std::size_t codes_max = 20;
constexpr std::size_t qualifiers_max = levels_max - 2;  // At one place.
constexpr std::size_t code_max_characters = 3;
constexpr std::size_t line_max_characters = 100;
constexpr std::size_t comment_column = 44;
constexpr Position level_code{3};  // HL03

/// These vary with the address or the patient, and not with the partner: country, state, adjustment reason,
/// place of service, procedure modifier, and EDIFACT's country.
constexpr auto outside_lists = std::to_array<std::string_view>({"26", "156", "1034", "1331", "1339", "3207"});

constexpr std::string_view preamble = R"(# A draft guide to {}. It rests on {}.
# What every sample has is required (!), and a short code may have only the values seen (=).
# Samples show habits, not rules: loosen whatever the partner is free to vary.
# Segments and qualifiers not seen stay allowed. A line "-others" in a loop forbids them there.
guide {} Draft
structure
)";

bool is_code(const Element& element) {
  if (element.codes != nullptr) return true;
  return (element.type == ValueType::text || element.type == ValueType::letters) &&
         element.length_max <= code_max_characters && std::ranges::count(outside_lists, element.number) == 0;
}

bool can_be_listed(std::string_view code) {
  return std::ranges::all_of(code, [](unsigned char letter) { return std::isalnum(letter) != 0; });
}

/// What may repeat is an array in the tree, and all else stands for itself.
std::span<const Value> occurrences_of(const Value& value) {
  if (value.is(Kind::array)) return value.items();
  return {&value, value.exists() ? 1U : 0U};
}

std::string_view code_at(Value object, const Segment& segment, Position position) {
  const Value code = object[element_at(segment, position).key];
  return code.is(Kind::string) ? code.as_string() : std::string_view{};
}

/// Where the code stands that tells a place's segments apart, if any does: REF01, NAD01, HL03.
std::optional<Position> qualifier_of(const Place& place) {
  if (place.namesakes != nullptr) return place.qualifier.position;
  if (place.hierarchical) return level_code;
  if (!place.array || place.segment->elements.empty()) return std::nullopt;
  const Element& first = place.segment->elements.front();
  const bool composite = first.type == ValueType::composite;
  const Parts& parts = composite ? first.components : *place.segment;
  if (first.array || (parts.required >> 1 & 1) == 0 || !is_code(parts.elements.front())) return std::nullopt;
  return Position{1, static_cast<std::uint16_t>(composite ? 1 : 0)};
}

/// Which of the namesakes from `first` on took this segment.
std::uint16_t namesake_for(const std::vector<Place>& places, std::uint16_t first, Value object) {
  std::uint16_t at = first;
  for (; places[at].end != places[at].next; at = places[at].end) {
    const auto [position, codes] = places[at].qualifier;
    if (std::ranges::count(codes->listed(), code_at(object, *places[at].segment, position)) != 0) break;
  }
  return at;
}

/// A place's qualifier as a guide writes it. Empty if it has none, or one that cannot be written.
std::string qualifier_for(const Place& place, Value object) {
  if (place.qualifier.codes != nullptr)
    return fmt::to_string(fmt::join(place.qualifier.codes->listed(), ","));
  const std::optional<Position> position = qualifier_of(place);
  if (!position || place.namesakes != nullptr) return {};
  const std::string_view code = code_at(object, *place.segment, *position);
  return std::string{can_be_listed(code) ? code : std::string_view{}};
}

std::string level_of(const std::string& qualifier) { return qualifier.substr(0, qualifier.find(',')); }

}  // namespace

void GuideDraft::add(Value tree) {
  ++root_.count;
  add_loop(root_, 0, tree);
}

void GuideDraft::add_loop(Seen& seen, std::uint16_t loop, Value tree) {
  const std::vector<Place>& places = type_.places();
  for (std::uint16_t at = loop + 1; at < places[loop].end; at = places[at].next) {
    add_member(seen, at, tree[places[at].key], "top");
  }
}

void GuideDraft::add_member(Seen& loop, std::uint16_t first, Value value, const std::string& parent_level) {
  const std::vector<Place>& places = type_.places();
  std::set<Seen*> found;
  for (const Value item : occurrences_of(value)) {
    const Value object = places[first].loop ? item[places[first].segment->key] : item;
    const std::uint16_t at = namesake_for(places, first, object);
    const Place& place = places[at];
    std::string qualifier = qualifier_for(place, object);
    if (!loop.members.contains({at, qualifier})) {
      const auto known =
          std::distance(loop.members.lower_bound({at, ""}), loop.members.lower_bound({at + 1, ""}));
      if (std::cmp_greater_equal(known, qualifiers_max)) qualifier.clear();
    }
    Seen& seen = loop.members[{at, qualifier}];
    ++seen.count;
    if (found.insert(&seen).second) ++seen.parents[parent_level];
    add_elements(seen.elements, *place.segment, object);
    if (place.loop) add_loop(seen, at, item);
    if (place.hierarchical) add_member(loop, first, item[place.key], level_of(qualifier));
  }
}

/// False if `object` has none of them.
bool GuideDraft::add_elements(std::vector<SeenElement>& seen, const Parts& parts, Value object) {
  seen.resize(parts.elements.size());
  bool any = false;
  for (std::size_t at = 0; at < seen.size(); ++at) {
    const Element& element = parts.elements[at];
    SeenElement& tally = seen[at];
    const bool composite = element.type == ValueType::composite;
    // The components of a composite that cannot repeat stand beside the segment's other values.
    const Value value = composite && !element.array ? object : object[element.key];
    const std::size_t before = tally.occurrences;
    for (const Value one : occurrences_of(value)) {
      if (composite && !add_elements(tally.components, element.components, one)) continue;
      ++tally.occurrences;
      if (tally.open || !one.is(Kind::string) || !is_code(element)) continue;
      tally.codes.emplace(one.as_string());
      tally.open = tally.codes.size() > codes_max || !can_be_listed(one.as_string());
    }
    if (tally.occurrences == before) continue;
    ++tally.count;
    any = true;
  }
  return any;
}

class GuideDraft::Writer {
 public:
  Writer(const Type& type, std::string& out) : places_{type.places()}, out_{out} {}

  void members(const Seen& loop) {
    for (const auto& [key, seen] : loop.members) {
      const auto& [at, qualifier] = key;
      const Place& place = places_[at];
      // Without its qualifier, the line would narrow all its namesakes.
      if (qualifier.empty() && qualifier_of(place)) continue;
      const Parents parents = parents_of(seen, place, loop);
      std::vector<std::string> words{name_of(place, qualifier) + (parents.always ? "!" : "")};
      if (place.hierarchical && !parents.levels.empty()) {
        words.push_back(fmt::format("under {}", fmt::join(parents.levels, ",")));
      }
      element_words(words, place, seen, !qualifier.empty());
      line(place, words, comment(place, seen, loop));
      members(seen);
    }
  }

 private:
  struct Parents {
    std::vector<std::string> levels;
    bool always = false;  // Every parent of the first level had it.
  };

  [[nodiscard]] Parents parents_of(const Seen& seen, const Place& place, const Seen& loop) const {
    Parents parents;
    if (seen.parents.contains("")) return parents;
    for (const auto& [level, count] : seen.parents) {
      const auto is_level = [&](const auto& member) {
        return places_[member.first.first].first == place.first && level_of(member.first.second) == level;
      };
      const Seen& parent = level == "top" ? loop : std::ranges::find_if(loop.members, is_level)->second;
      const bool always = count == parent.count;
      parents.levels.insert(always ? parents.levels.begin() : parents.levels.end(), level);
      parents.always = parents.always || always;
    }
    return parents;
  }

  /// "REF=DP", "loop N1_2"
  static std::string name_of(const Place& place, const std::string& qualifier) {
    std::string name{place.key.name()};
    if (place.loop) name = "loop " + name.erase(name.find("_loop"), std::string_view{"_loop"}.size());
    return qualifier.empty() ? name : fmt::format("{}={}", name, qualifier);
  }

  static void element_words(std::vector<std::string>& words, const Place& place, const Seen& seen,
                            bool qualified) {
    const auto add = [&](Position position, const Parts& parts, const SeenElement& tally, std::size_t of) {
      if (tally.count == 0) return;
      const bool is_qualifier = qualified && qualifier_of(place) == position;
      const std::size_t bit = position.component != 0 ? position.component : position.element;
      std::string marks = tally.count == of && (parts.required >> bit & 1) == 0 ? "!" : "";
      if (!tally.open && !tally.codes.empty()) marks += fmt::format("={}", fmt::join(tally.codes, ","));
      if (marks.empty() || is_qualifier) return;
      const std::string component = position.component != 0 ? fmt::format("_{}", position.component) : "";
      words.push_back(fmt::format("{:02}{}{}", position.element, component, marks));
    };
    Position position;
    for (const SeenElement& element : seen.elements) {
      const Parts& components = place.segment->elements[position.element].components;
      position = {static_cast<std::uint16_t>(position.element + 1)};
      add(position, *place.segment, element, seen.count);
      for (const SeenElement& component : element.components) {
        ++position.component;
        add(position, components, component, element.occurrences);
      }
    }
  }

  static std::string comment(const Place& place, const Seen& seen, const Seen& loop) {
    const std::string title = place_in_words(place);
    if (place.hierarchical) return fmt::format("{} in all: {}", seen.count, title);
    return fmt::format("in {} of {}: {}", seen.parents.at("top"), loop.count, title);
  }

  void line(const Place& place, const std::vector<std::string>& words, std::string_view comment) {
    const std::size_t indent = 2U * place.depth;
    std::string text = std::string(indent, ' ') + words.front();
    for (const std::string& word : std::span{words}.subspan(1)) {
      if (text.size() + word.size() >= line_max_characters && !word.starts_with("under")) {
        out_ += std::exchange(text, std::string(indent + 3, ' ')) + '\n';
      }
      text += ' ' + word;
    }
    out_ += fmt::format("{:{}}  # {}\n", text, comment_column, comment);
  }

  const std::vector<Place>& places_;
  std::string& out_;
};

std::string GuideDraft::text(std::string_view type_name) const {
  const std::string samples = root_.count == 1 ? "1 sample" : fmt::format("{} samples", root_.count);
  std::string out = fmt::format(preamble, type_name, samples, type_.id());
  Writer{type_, out}.members(root_);
  return out;
}

}  // namespace waybill::standards
