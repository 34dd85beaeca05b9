// The checks. What they say when they fail is in element_reports.cpp.
#include "syntax/edi/element_checker.hpp"

#include <fmt/core.h>

#include "syntax/edi/dates.hpp"
#include "syntax/edi/number.hpp"
#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

using standards::PositionSet;
using standards::SyntaxRule;
using standards::ValueType;

bool is_kept(const SyntaxRule& rule, PositionSet present) {
  const PositionSet found = present & rule.members;
  const bool holds = rule.kind == SyntaxRule::Kind::all   ? found == rule.members
                     : rule.kind == SyntaxRule::Kind::any ? found != 0
                                                          : (found & (found - 1)) == 0;
  return holds || (present & rule.when) == 0;
}

}  // namespace

[[gnu::always_inline]] inline void ElementChecker::check_value(const Element& element, Position position,
                                                               std::string_view value) {
  std::size_t length = value.size();
  if ((segment_->quirks & unprintable) != 0) [[unlikely]] {
    length = check_text(&element, position, value);
    if (length == 0) return;
  }
  if (is_number(element.type)) {
    length = count_digits(value, element.type);
    if (length == 0) return report_value(Rule::element_type, element, position, value);
  }
  if (length > element.length_max || length < element.length_min) [[unlikely]] {
    if (element.type == ValueType::binary) return;
    const Rule rule = length > element.length_max ? Rule::element_long : Rule::element_short;
    return report_value(rule, element, position, value, length);
  }
  if (element.codes != nullptr) {
    if (!element.codes->contains(value)) report_value(Rule::element_code, element, position, value);
  } else if (element.format_position != 0 || element.type == ValueType::date ||
             element.type == ValueType::time || element.type == ValueType::letters) {
    check_format(element, position, value);
  }
}

[[gnu::always_inline]] inline void ElementChecker::check_presence(const standards::Parts& parts,
                                                                  PositionSet present,
                                                                  std::uint16_t composite_position) {
  if ((parts.required & ~present) != 0) report_missing(parts, parts.required & ~present, composite_position);
  for (const SyntaxRule& rule : parts.rules) {
    if ((rule.when & -rule.when) > present) break;
    if (!is_kept(rule, present)) report_rule(parts, rule, present, composite_position);
  }
}

/// Leaves `field` at the last of this occurrence. False if all are empty.
[[gnu::always_inline]] inline bool ElementChecker::check_components(const Element& composite,
                                                                    std::uint16_t position,
                                                                    std::size_t& field) {
  const Segment& segment = *segment_;
  const bool simple = composite.type != ValueType::composite;
  const std::span components = simple ? std::span{&composite, 1} : std::span{composite.components.elements};
  PositionSet present = 0;
  bool surplus = false;
  for (std::size_t index = 0;; ++index, ++field) {
    const std::string_view value = segment.field(field);
    if (index >= components.size()) [[unlikely]] {
      if ((simple || !value.empty()) && !std::exchange(surplus, true)) {
        const auto component = static_cast<std::uint16_t>(simple ? 0 : components.size() + 1);
        report_value(Rule::component_surplus, composite, {position, component}, value, components.size());
      }
    } else if (!value.empty()) {
      present |= PositionSet{2} << index;
      check_value(components[index], {position, static_cast<std::uint16_t>(simple ? 0 : index + 1)}, value);
    }
    if (segment.after(field) != Break::component) break;
  }
  if (present != 0) check_presence(composite.components, present | 1, position);
  return present != 0 || surplus;
}

/// Leaves `field` at the element's last. False if all are empty.
[[gnu::always_inline]] inline bool ElementChecker::check_element(const Element& element,
                                                                 std::uint16_t position, std::size_t& field) {
  bool present = false;
  for (std::uint32_t count = 1;; ++count, ++field) {
    present |= check_components(element, position, field);
    if (segment_->after(field) != Break::repetition) return present;
    if (count == element.repeat_max || findings_.full()) break;
  }
  report_value(Rule::element_repeat, element, {position, 0}, {}, element.repeat_max);
  while (segment_->after(field) != Break::element) ++field;
  return true;
}

void ElementChecker::check(const Segment& segment, const standards::Segment& definition) {
  segment_ = &segment;
  if (segment.quirks != 0) [[unlikely]] {
    report_quirks();
    if ((segment.quirks & binary_length_wrong) != 0) return;
  }
  PositionSet present = 1;
  std::size_t field = 1;
  std::uint16_t position = 1;
  for (const Element& element : definition.elements) {
    if (field >= segment.field_count) break;
    if (element.type != ValueType::composite && segment.after(field) == Break::element) {
      if (const std::string_view value = segment.field(field); !value.empty()) {
        present |= PositionSet{1} << position;
        check_value(element, {position, 0}, value);
      }
    } else if (check_element(element, position, field)) {
      present |= PositionSet{1} << position;
    }
    ++field;
    ++position;
  }
  if (field < segment.field_count) report_surplus(definition.elements.size(), field);
  check_presence(definition, present, 0);
}

void ElementChecker::check_characters(const Segment& segment) {
  if (segment.quirks == 0) return;
  segment_ = &segment;
  report_quirks();
  std::uint16_t position = 1;
  for (std::size_t field = 1; field < segment.field_count && !findings_.full(); ++field) {
    check_text(nullptr, {position, 0}, segment.field(field));
    if (segment.after(field) == Break::element && position < UINT16_MAX) ++position;
  }
}

void ElementChecker::check_format(const Element& element, Position position, std::string_view value) {
  if (element.type == ValueType::date) {
    if (!is_date(value)) report_value(Rule::element_date, element, position, value);
  } else if (element.type == ValueType::time) {
    if (!is_time(value)) report_value(Rule::element_time, element, position, value);
  } else if (element.type == ValueType::letters) {
    if (std::ranges::any_of(value, is_digit)) report_value(Rule::element_type, element, position, value);
  } else {
    const std::string_view code = position.component == 0
                                      ? segment_->value(element.format_position)
                                      : segment_->value(position.element, element.format_position);
    const std::string_view layout = date_layout(code);
    if (layout.empty() || fits_layout(value, layout)) return;
    findings_.add(Rule::element_date, spot_in(*segment_, position, &element, value),
                  fmt::format("{} is not a date or time in format {} ({})", quoted(value), code, layout));
  }
}

/// The value's length in characters, or zero if it is not text.
std::size_t ElementChecker::check_text(const Element* element, Position position, std::string_view value) {
  const auto length = count_characters(value);
  // U+0080 to U+009F are no text: they come of reading a Windows code page as ISO 8859.
  const auto is_c1 = [](char lead, char next) {
    return lead == '\xC2' && static_cast<unsigned char>(next) < 0xA0;
  };
  const auto control =
      std::ranges::find_if(value, [](char byte) { return is_ascii(byte) && !is_printable(byte); });
  const Spot spot = spot_in(*segment_, position, element, value);
  if (!length || std::ranges::adjacent_find(value, is_c1) != value.end()) {
    findings_.add(Rule::element_charset, spot,
                  fmt::format("the bytes of {} are not {}; name the real character set with --charset, or "
                              "with charset in the partner's file",
                              quoted(value), charset_.claim()));
  } else if (control != value.end()) {
    findings_.add(Rule::element_character, spot,
                  is_line_break(*control)
                      ? fmt::format("{} holds a line break", quoted(value))
                      : fmt::format("{} holds the control character 0x{:02X}", quoted(value), int{*control}));
  } else {
    return *length;
  }
  return 0;
}

}  // namespace waybill::edi
