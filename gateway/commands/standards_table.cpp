#include "commands/standards_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/result.hpp"
#include "base/text.hpp"

namespace waybill::commands {
namespace {

using namespace standards;

/// A longer path pushes its own line's columns to the right, and not everyone's.
constexpr std::size_t path_column_max = 56;
/// With more qualifiers than this, a path does not spell them out.
constexpr std::size_t predicate_codes_max = 4;

struct Row {
  std::string path;
  std::string type;
  std::string length;
  std::string_view use;
  std::string repeats;
  std::string notes;
};

std::string type_name(const Element& element) {
  switch (element.type) {
    case ValueType::text:
    case ValueType::letters:
      return "text";
    case ValueType::integer:
      return element.decimals == 0 ? "integer" : "decimal";
    case ValueType::real:
    case ValueType::numeric:
      return "decimal";
    case ValueType::date:
      return "date";
    case ValueType::time:
      return "time";
    case ValueType::binary:
      return "binary";
    case ValueType::composite:
      return "composite";
  }
  panic("an element has no type");
}

std::string length_text(const Element& element) {
  if (element.type == ValueType::composite) return {};
  if (element.length_min == element.length_max) return std::to_string(element.length_max);
  return fmt::format("{}..{}", element.length_min, element.length_max);
}

std::string repeats_text(std::uint32_t repeat_max) {
  return repeat_max == 1 ? "" : repeat_max == unbounded ? "any" : std::to_string(repeat_max);
}

void add_note(std::string& notes, std::string_view note) {
  if (!note.empty()) notes += fmt::format("{}{}", notes.empty() ? "" : "; ", note);
}

void add_rules(std::string& notes, const Parts& parts) {
  std::string names;
  for (const SyntaxRule& rule : parts.rules) names += fmt::format(" {}", rule.name);
  if (!names.empty()) add_note(notes, "rules" + names);
}

std::string_view name_at(const Segment& segment, Position position) {
  if (segment.elements[position.element - 1].type != ValueType::composite) position.component = 0;
  return element_at(segment, position).key.name();
}

/// Where an element stands in its segment's object.
std::string element_path(const Segment& segment, Position position) {
  const Element& element = segment.elements[position.element - 1];
  const std::string_view name = name_at(segment, position);
  return element.array && element.type == ValueType::composite
             ? fmt::format("{}.{}", element.key.name(), name)
             : std::string{name};
}

/// "[]", or a JSONata predicate that picks this place from among its namesakes.
std::string subscript(const Place& place) {
  if (!place.array) return {};
  const CodeSet* const codes = place.qualifier.codes;
  if (codes == nullptr || codes->listed().size() > predicate_codes_max) return "[]";
  std::string values;
  for (const std::string_view code : codes->listed())
    values += fmt::format("{}\"{}\"", values.empty() ? "" : ",", code);
  const std::string field =
      fmt::format("{}{}{}", place.loop ? place.segment->key.name() : "", place.loop ? "." : "",
                  element_path(*place.segment, place.qualifier.position));
  return codes->listed().size() == 1 ? fmt::format("[{}={}]", field, values)
                                     : fmt::format("[{} in [{}]]", field, values);
}

class Table {
 public:
  explicit Table(const Type& type) : places_{type.places()} {
    for (std::size_t at = 1; at < places_.size(); at = places_[at].used ? at + 1 : places_[at].end)
      add_place(at);
  }

  [[nodiscard]] std::string text() const {
    std::size_t width = 0;
    for (const Row& row : rows_) width = std::max(width, std::min(row.path.size(), path_column_max));
    std::string all;
    for (const auto& [path, type, length, use, repeats, notes] : rows_) {
      all += printable(trimmed(fmt::format("{:<{}}  {:<9}  {:<7}  {:<8}  {:<7}  {}", path, width, type,
                                           length, use, repeats, notes)));
      all += '\n';
    }
    return all;
  }

 private:
  /// An HL level is shown under the first parent that it may have, if that comes before it.
  [[nodiscard]] std::string path_of(std::size_t at) const {
    const Place& place = places_[at];
    const std::size_t holder =
        place.is_sublevel() && place.under.front() < at ? place.under.front() : place.parent;
    return fmt::format("{}{}{}{}", holder == 0 ? "" : path_of(holder), holder == 0 ? "" : ".",
                       place.key.name(), subscript(place));
  }

  void add_place(std::size_t at) {
    const Place& place = places_[at];
    std::string path = path_of(at);
    Row row{path,
            place.loop ? "loop" : "segment",
            "",
            !place.used      ? "not used"
            : place.required ? "required"
                             : "optional",
            repeats_text(place.limit.allowed),
            std::string{place.label}};
    add_note(row.notes, qualifier_text(place));
    if (place.hierarchical)
      add_note(row.notes, fmt::format("each holds its children in its own {}", place.key.name()));
    if (place.loop && place.used) {
      path += fmt::format(".{}", place.segment->key.name());
      rows_.push_back(std::exchange(row, {path, "segment", "", "required"}));
    }
    if (place.used) add_rules(row.notes, *place.segment);
    rows_.push_back(std::move(row));
    if (place.used) add_elements(*place.segment, path);
  }

  void add_elements(const Parts& parts, const std::string& holder) {
    for (std::size_t at = 0; at < parts.elements.size(); ++at) {
      const Element& element = parts.elements[at];
      const PositionSet position = PositionSet{2} << at;
      if ((parts.unused & position) != 0) continue;
      const std::string path = fmt::format("{}.{}{}", holder, element.key.name(), element.array ? "[]" : "");
      rows_.push_back({path, type_name(element), length_text(element),
                       (parts.required & position) != 0 ? "required" : "optional",
                       repeats_text(element.repeat_max), notes_on(element, parts)});
      add_elements(element.components, element.array ? path : holder);
    }
  }

  static std::string notes_on(const Element& element, const Parts& siblings) {
    std::string notes{trimmed(fmt::format("{} ({})", element.label, element.number))};
    if (element.decimals != 0)
      add_note(notes, fmt::format("sent with {} implied decimals", element.decimals));
    if (element.format_position != 0) {
      add_note(notes, fmt::format("format in {}", siblings.elements[element.format_position - 1].key.name()));
    }
    add_rules(notes, element.components);
    if (element.codes != nullptr) {
      add_note(notes, "codes");
      for (const std::string_view code : element.codes->listed()) notes += fmt::format(" {}", code);
    }
    return notes;
  }

  const std::vector<Place>& places_;
  std::vector<Row> rows_{{"PATH", "TYPE", "LENGTH", "USE", "REPEATS", "MEANING"}};
};

}  // namespace

std::string definition_table(const Type& type) {
  std::string text;
  if (!type.group().empty()) text += fmt::format("group {}\n", printable(type.group()));
  for (const KeySource& key : type.keys()) {
    const Segment& segment = *type.segment(key.tag);
    text += fmt::format("key {} {}", printable(key.kind), name_at(segment, key.value));
    if (key.qualifier.element != 0) {
      text += fmt::format(" when {}={}", name_at(segment, key.qualifier), printable(key.qualifier_code));
    }
    text += '\n';
  }
  return text + '\n' + Table{type}.text();
}

}  // namespace waybill::commands
