#include "standards/authoring/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <span>

namespace waybill::standards {
namespace {

/// "A", "A or B", "A, B or C"
std::string series(std::span<const std::string_view> words, std::string_view conjunction) {
  if (words.size() < 2) return fmt::to_string(fmt::join(words, ""));
  return fmt::format("{} {} {}", fmt::join(words.first(words.size() - 1), ", "), conjunction, words.back());
}

std::string series(const Parts& parts, PositionSet positions, std::string_view conjunction) {
  std::vector<std::string_view> names;
  for (std::size_t at = 0; at < parts.elements.size(); ++at) {
    if ((positions >> (at + 1) & 1) != 0) names.push_back(parts.elements[at].key.name());
  }
  return series(names, conjunction);
}

/// Empty if no segment that keeps to its usage can break the rule.
std::string note_in_words(const Parts& parts, const SyntaxRule& rule) {
  const PositionSet when = rule.when & ~parts.unused;
  const PositionSet usable = rule.members & ~parts.unused;
  if (when == 0) return {};
  if (rule.kind == SyntaxRule::Kind::at_most_one) {
    if (std::popcount(usable) < 2) return {};
    return fmt::format("At most one of {} may be present.", series(parts, usable, "and"));
  }
  if (rule.kind == SyntaxRule::Kind::any) {
    if ((rule.members & parts.required) != 0) return {};
    const std::string members = series(parts, usable != 0 ? usable : rule.members, "or");
    if ((when & 1) != 0) return fmt::format("{} is required.", members);
    return fmt::format("If {} is present, {} is required.", series(parts, when, "or"), members);
  }
  if ((rule.members & ~parts.required) == 0) return {};
  if (rule.when == rule.members) {
    return fmt::format("{} are sent together or not at all.", series(parts, rule.members, "and"));
  }
  const PositionSet others = rule.members & ~rule.when;
  return fmt::format("If {} is present, {} {} required.", series(parts, when, "or"),
                     series(parts, others, "and"), std::popcount(others) == 1 ? "is" : "are");
}

std::string parents_in_words(const Type& type, const Place& level) {
  std::vector<std::string> parents;
  parents.reserve(level.under.size());
  for (const std::uint16_t parent : level.under) {
    parents.push_back(parent == 0 ? "at the top" : "under " + qualifier_text(type.places()[parent]));
  }
  const std::string each = level.required && level.is_sublevel()
                               ? fmt::format(" One is required {} each time.", parents.front())
                               : "";
  return fmt::format("This level stands {}.{}", fmt::join(parents, " or "), each);
}

std::string scope_in_words(const Type& type, std::uint16_t total) {
  for (const Place& loop : std::span{type.places()}.subspan(1)) {
    for (const Tally& tally : loop.tallies) {
      if (tally.total == total && tally.role == Tally::Role::begins) {
        return fmt::format("its {} loop", loop.segment->key.name());
      }
    }
  }
  return "the document";
}

std::string total_in_words(const Type& type, const Place& place, const Tally& stated) {
  const Total& total = type.totals()[stated.total];
  std::string subject = fmt::format("{} ({})", stated.element->key.name(), stated.element->label);
  if (const auto [position, codes] = stated.qualifier; codes != nullptr) {
    subject += fmt::format(", where {} is {},", element_at(*place.segment, position).key.name(),
                           series(codes->listed(), "or"));
  }
  const std::string value =
      total.kind == Total::Kind::count  ? fmt::format("the number of {} segments", total.formula)
      : total.kind == Total::Kind::hash ? fmt::format("the hash total of {}", total.formula)
                                        : fmt::format("the sum of {}", total.formula);
  return fmt::format("{} {} equal {} in {}.", subject, total.warns ? "should" : "must", value,
                     scope_in_words(type, stated.total));
}

}  // namespace

std::string place_in_words(const Place& place) {
  return std::string{place.label.empty() ? place.segment->label : place.label};
}

std::string repeat_in_words(std::uint32_t repeat_max) {
  if (repeat_max == unbounded) return "any number";
  return repeat_max == 1 ? "once" : fmt::format("up to {}", repeat_max);
}

std::string type_in_words(const Element& element) {
  switch (element.type) {
    case ValueType::text:
      return element.codes != nullptr || element.type_name == "ID" ? "Code" : "Text";
    case ValueType::letters:
      return "Letters";
    case ValueType::integer:
      if (element.decimals == 0) return "Whole number";
      return fmt::format("Number, {} implied decimal{}", element.decimals, element.decimals == 1 ? "" : "s");
    case ValueType::real:
    case ValueType::numeric:
      return "Decimal number";
    case ValueType::date:
      return element.length_max < 8 ? "Date, YYMMDD" : "Date, CCYYMMDD";
    case ValueType::time:
      return element.length_max < 6 ? "Time, HHMM" : "Time, HHMM[SS]";
    case ValueType::binary:
      return "Binary";
    case ValueType::composite:
      break;
  }
  return "Composite";
}

std::vector<std::string> notes_in_words(const Parts& parts) {
  std::vector<std::string> notes;
  for (const SyntaxRule& rule : parts.rules) {
    if (std::string note = note_in_words(parts, rule); !note.empty()) notes.push_back(std::move(note));
  }
  for (std::size_t at = 0; at < parts.elements.size(); ++at) {
    const Element& element = parts.elements[at];
    if ((parts.unused >> (at + 1) & 1) != 0) continue;
    if (element.format_position != 0) {
      notes.push_back(fmt::format("{} has the format that {} names.", element.key.name(),
                                  parts.elements[element.format_position - 1].key.name()));
    }
    std::ranges::move(notes_in_words(element.components), std::back_inserter(notes));
  }
  return notes;
}

std::vector<std::string> conditions_in_words(const Type& type, const Place& place) {
  std::vector<std::string> conditions;
  if (!place.under.empty()) conditions.push_back(parents_in_words(type, place));
  if (place.namesakes == nullptr) return conditions;
  const std::string kind = fmt::format("{} {}", place.segment->key.name(), place.loop ? "loops" : "segments");
  if (place.qualifier.codes == nullptr)
    conditions.emplace_back("This is for any qualifier not listed before it.");
  if (place.namesakes->required)
    conditions.push_back(fmt::format("At least one of the {} here is required.", kind));
  if (const std::uint32_t limit = place.namesakes->limit.allowed; limit != unbounded) {
    conditions.push_back(fmt::format("The {} here number at most {} together.", kind, limit));
  }
  return conditions;
}

std::vector<std::string> totals_in_words(const Type& type) {
  std::vector<std::string> totals;
  for (const Place& place : type.places()) {
    for (const Tally& tally : place.tallies) {
      if (tally.role != Tally::Role::states || !place.used) continue;
      std::string sentence = total_in_words(type, place, tally);
      if (std::ranges::count(totals, sentence) == 0) totals.push_back(std::move(sentence));
    }
  }
  return totals;
}

}  // namespace waybill::standards
