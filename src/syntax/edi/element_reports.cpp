#include <fmt/core.h>

#include <bit>

#include "syntax/edi/absence.hpp"
#include "syntax/edi/element_checker.hpp"
#include "syntax/edi/lexer.hpp"
#include "syntax/edi/number.hpp"

namespace waybill::edi {
namespace {

using standards::Element;
using standards::Parts;
using standards::PositionSet;
using standards::SyntaxRule;
using standards::ValueType;

const Element& first_of(const Parts& parts, PositionSet positions) {
  return parts.elements[std::countr_zero(positions) - 1];
}

Spot spot_of(const Segment& segment, const Parts& parts, PositionSet positions,
             std::uint16_t composite_position) {
  const auto first = static_cast<std::uint16_t>(std::countr_zero(positions));
  const Position position =
      composite_position == 0 ? Position{first, 0} : Position{composite_position, first};
  return spot_in(segment, position, &first_of(parts, positions));
}

/// Those of `positions` that hold only spaces.
PositionSet spaces_among(const Segment& segment, PositionSet positions, std::uint16_t composite_position) {
  PositionSet spaces = 0;
  for (; positions != 0; positions &= positions - 1) {
    const int at = std::countr_zero(positions);
    if (is_spaces(composite_position == 0 ? segment.value(at) : segment.value(composite_position, at)))
      spaces |= PositionSet{1} << at;
  }
  return spaces;
}

std::string names_of(const Parts& parts, PositionSet positions) {
  std::string names;
  for (; positions != 0; positions &= positions - 1) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", first_of(parts, positions).key.name());
  }
  return names;
}

std::string_view expected_form(ValueType type) {
  return type == ValueType::letters   ? "letters only"
         : type == ValueType::integer ? "a number without a decimal point"
                                      : "a number";
}

std::string explain(Rule rule, const Element& element, std::string_view value, std::size_t length) {
  const std::string_view unit = is_number(element.type) ? "digit" : "character";
  const std::string_view plural = length == 1 ? "" : "s";
  switch (rule) {
    case Rule::element_type:
      return fmt::format("{} is not {}", quoted(value), expected_form(element.type));
    case Rule::element_long:
      return fmt::format("{} has {} {}{}; the limit is {}", quoted(value), length, unit, plural,
                         element.length_max);
    case Rule::element_short:
      return fmt::format("{} has {} {}{}; it needs {}", quoted(value), length, unit, plural,
                         element.length_min);
    case Rule::element_code:
      return fmt::format("{} is not one of its codes", quoted(value));
    case Rule::element_date:
      return fmt::format("{} is not a date", quoted(value));
    case Rule::element_time:
      return fmt::format("{} is not a time", quoted(value));
    case Rule::element_repeat:
      return length == 1 ? "it holds the repetition separator, but does not repeat"
                         : fmt::format("it occurs more than {} times", length);
    default:
      return element.type == ValueType::composite
                 ? fmt::format("it has more than its {} component{}", length, plural)
                 : "it holds the component separator, but has no components";
  }
}

}  // namespace

void ElementChecker::report_quirks() {
  const Spot spot = spot_in(*segment_);
  if ((segment_->quirks & lower_case) != 0) {
    findings_.add(Rule::lower_case, spot, "from here on there is lower case, which UNOA does not have");
  }
  if ((segment_->quirks & needless_release) != 0) {
    findings_.add(Rule::needless_release, spot, "a release character before no delimiter is left out");
  }
  if ((segment_->quirks & binary_length_wrong) != 0) {
    findings_.add(Rule::binary_length,
                  spot_in(*segment_, {static_cast<std::uint16_t>(segment_->tag == to_tag("BIN") ? 1 : 2)}),
                  fmt::format("it is not the size of the data after it, or is over the limit of {} bytes",
                              binary_max_bytes));
  }
}

/// Separators with nothing after them are let be.
void ElementChecker::report_surplus(std::size_t defined, Cursor cursor) {
  std::string_view value;
  for (; is_absent(value); value = cursor.value()) {
    if (cursor.at_last()) return;
    cursor.advance();
  }
  passed_over_ = true;
  findings_.add(Rule::element_surplus,
                spot_in(*segment_, {static_cast<std::uint16_t>(defined + 1)}, nullptr, value),
                fmt::format("{} is past the last element that {} has", quoted(value), segment_->name()));
}

/// Each of `wrong` is either required and missing, or not used and present.
void ElementChecker::report_usage(const Parts& parts, PositionSet wrong, std::uint16_t composite_position) {
  for (; wrong != 0; wrong &= wrong - 1) {
    Spot spot = spot_of(*segment_, parts, wrong, composite_position);
    if ((parts.required >> std::countr_zero(wrong) & 1U) != 0) {
      const bool spaces = is_spaces(segment_->value(spot.position.element, spot.position.component));
      findings_.add(Rule::element_missing, spot,
                    spaces ? "it is required, but holds only spaces" : "it is required, but is missing");
    } else {
      spot.value = segment_->value(spot.position.element, spot.position.component);
      findings_.add(Rule::element_forbidden, spot, "the guide does not use it, so it must be empty");
    }
  }
}

void ElementChecker::report_rule(const Parts& parts, const SyntaxRule& rule, PositionSet present,
                                 std::uint16_t composite_position) {
  const PositionSet found = present & rule.members;
  if (rule.kind == SyntaxRule::Kind::at_most_one) {
    findings_.add(Rule::element_exclusion, spot_of(*segment_, parts, found & (found - 1), composite_position),
                  fmt::format("only one of {} may be present (rule {})", names_of(parts, found), rule.name));
    return;
  }
  const std::string need = rule.kind == SyntaxRule::Kind::all
                               ? "it is required"
                               : fmt::format("one of {} is required", names_of(parts, rule.members));
  const std::string cause =
      rule.when == 1 ? "" : fmt::format(" with {}", first_of(parts, present & rule.when).key.name());
  // A qualifier beside a value of spaces is how a fixed-width sender says that it has no such value.
  const PositionSet spaces = spaces_among(*segment_, rule.members & ~present, composite_position);
  const bool padded = is_kept(rule, present | spaces);
  findings_.add(
      Rule::element_conditional,
      spot_of(*segment_, parts, padded ? spaces : rule.members & ~present, composite_position),
      fmt::format("{}{} (rule {}){}", need, cause, rule.name, padded ? ", but it holds only spaces" : ""),
      padded ? Weight::irregular : Weight::usual);
}

bool ElementChecker::report_value(Rule rule, const Element& element, Position position,
                                  std::string_view value, std::size_t length) {
  if (rule == Rule::element_repeat || rule == Rule::component_surplus) passed_over_ = true;
  return findings_.add(rule, spot_in(*segment_, position, &element, value),
                       explain(rule, element, value, length));
}

}  // namespace waybill::edi
