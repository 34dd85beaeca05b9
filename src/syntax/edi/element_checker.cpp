// The checks. What they say when they fail is in element_reports.cpp.
#include "syntax/edi/element_checker.hpp"

#include <fmt/core.h>

#include "syntax/edi/absence.hpp"
#include "syntax/edi/dates.hpp"
#include "syntax/edi/number.hpp"
#include "syntax/edi/text.hpp"

namespace waybill::edi {
namespace {

using standards::PositionSet;
using standards::SyntaxRule;
using standards::ValueType;

/// Whether a value of printable ASCII can be seen at a glance to be right. Most can. It is not empty.
[[gnu::always_inline]] inline bool is_plainly_right(const standards::Element& element,
                                                    std::string_view value) {
  const auto fits = [&](std::size_t length) {
    return length - element.length_min <= element.length_max - element.length_min;
  };
  if (element.type == ValueType::text) {
    return fits(value.size()) &&
           (element.codes == nullptr ? element.format_position == 0 && value.front() != ' '
                                     : element.codes->contains(value));
  }
  return is_number(element.type) && element.codes == nullptr && fits(count_plain_digits(value, element.type));
}

/// Whether a value that is not empty is present. Spaces are in a header, and where an acknowledgement
/// mirrors one, so that they cost neither a whole envelope nor the verdict on it.
bool counts(const Segment& segment, std::string_view value) {
  constexpr std::array mirrors{to_tag("AK1"), to_tag("AK2"), to_tag("UCI"), to_tag("UCF"), to_tag("UCM")};
  return !is_spaces(value) || segment.position <= 1 || std::ranges::count(mirrors, segment.tag) != 0;
}

}  // namespace

bool ElementChecker::is_kept(const SyntaxRule& rule, PositionSet present) {
  const PositionSet found = present & rule.members;
  const bool holds = rule.kind == SyntaxRule::Kind::all   ? found == rule.members
                     : rule.kind == SyntaxRule::Kind::any ? found != 0
                                                          : (found & (found - 1)) == 0;
  return holds || (present & rule.when) == 0;
}

[[gnu::always_inline]] inline void ElementChecker::check_presence(const standards::Parts& parts,
                                                                  PositionSet present,
                                                                  std::uint16_t composite_position) {
  const PositionSet wrong = (parts.required & ~present) | (parts.unused & present);
  if (wrong != 0) report_usage(parts, wrong, composite_position);
  if (parts.rules.empty()) return;
  Shape& known =
      sound_shapes_[(reinterpret_cast<std::uintptr_t>(&parts) + present) * 0x9E3779B97F4A7C15U >> 58U];
  if (known.parts == &parts && known.present == present) return;
  bool sound = true;
  for (const SyntaxRule& rule : parts.rules) {
    if (is_kept(rule, present)) continue;
    if ((wrong & (rule.members | rule.when)) == 0) report_rule(parts, rule, present, composite_position);
    sound = false;
  }
  if (sound) known = {&parts, present};
}

/// One occurrence of a composite. Leaves the cursor at its last field. False if all are empty.
[[gnu::always_inline]] inline bool ElementChecker::check_components(const Element& composite,
                                                                    std::uint16_t position, Cursor& cursor) {
  const std::vector<Element>& components = composite.components.elements;
  PositionSet present = 0;
  PositionSet bit = 2;
  for (auto component = components.begin();; bit <<= 1U, cursor.advance()) {
    if (const std::string_view value = cursor.value(); !value.empty()) {
      if (plain_ && is_plainly_right(*component, value)) {
        present |= bit;
      } else if (counts(*segment_, value)) {
        present |= bit;
        check_value(*component, {position, static_cast<std::uint16_t>(std::countr_zero(bit))}, value);
      }
    }
    if (!cursor.before(Break::component)) break;
    if (++component == components.end()) [[unlikely]] {
      cursor = pass_surplus_components(composite, position, cursor);
      break;
    }
  }
  if (present != 0) check_presence(composite.components, present | 1, position);
  return present != 0;
}

void ElementChecker::check(const Segment& segment, const standards::Segment& definition) {
  segment_ = &segment;
  plain_ = segment.quirks == 0;
  if (!plain_) [[unlikely]] {
    passed_over_ = false;
    report_quirks();
    if ((segment.quirks & binary_length_wrong) != 0) return;
  }
  PositionSet present = 1;
  PositionSet bit = 1;
  Cursor cursor{segment};
  for (const Element& element : definition.elements) {
    if (cursor.at_last()) break;
    cursor.advance();
    bit <<= 1U;
    const auto position = static_cast<std::uint16_t>(std::countr_zero(bit));
    if (element.type == ValueType::composite) {
      if (check_components(element, position, cursor)) present |= bit;
    } else if (const std::string_view value = cursor.value(); !value.empty()) {
      if (plain_ && is_plainly_right(element, value)) {
        present |= bit;
      } else if (counts(*segment_, value)) {
        present |= bit;
        check_value(element, {position, 0}, value);
      }
    }
    if (!cursor.before(Break::element)) [[unlikely]] {
      Cursor rest = cursor;
      if (check_rest(element, position, rest)) present |= bit;
      cursor = rest;
    }
  }
  if (!cursor.at_last()) report_surplus(definition.elements.size(), cursor);
  check_presence(definition, present, 0);
  // What a waiver lets into the tree must still be text.
  if (!plain_ && passed_over_ && !findings_.has_error()) check_texts();
}

/// What follows an element's first occurrence. Leaves the cursor at its last field. False if all are empty.
bool ElementChecker::check_rest(const Element& element, std::uint16_t position, Cursor& cursor) {
  bool present = false;
  for (std::uint32_t count = 1;; ++count) {
    if (cursor.before(Break::component)) {
      cursor = pass_surplus_components(element, position, cursor);
      present = true;
    }
    if (cursor.before(Break::element)) return present;
    if (count == element.repeat_max || findings_.full()) break;
    cursor.advance();
    if (element.type == ValueType::composite) {
      present |= check_components(element, position, cursor);
    } else if (!is_absent(cursor.value())) {
      present = true;
      check_value(element, {position, 0}, cursor.value());
    }
  }
  report_value(Rule::element_repeat, element, {position, 0}, {}, element.repeat_max);
  while (!cursor.before(Break::element)) cursor.advance();
  return true;
}

/// A composite may end in separators with nothing after them. A simple element would be cut short by one.
Cursor ElementChecker::pass_surplus_components(const Element& element, std::uint16_t position,
                                               Cursor cursor) {
  std::string_view surplus;
  while (cursor.before(Break::component)) {
    cursor.advance();
    if (surplus.empty()) surplus = given(cursor.value());
  }
  const std::size_t defined = element.components.elements.size();
  if (defined == 0 || !surplus.empty()) {
    const auto component = static_cast<std::uint16_t>(defined == 0 ? 0 : defined + 1);
    report_value(Rule::component_surplus, element, {position, component}, defined == 0 ? "" : surplus,
                 defined);
  }
  return cursor;
}

void ElementChecker::check_value(const Element& element, Position position, std::string_view value) {
  std::size_t length =
      (segment_->quirks & unprintable) != 0 ? check_text(&element, position, value) : value.size();
  if (length == 0 || element.type == ValueType::binary) return;
  if (is_number(element.type)) length = count_digits(value, element.type);
  if (length == 0) {
    report_value(Rule::element_type, element, position, value);
    return;
  }
  if (length > element.length_max && !report_value(Rule::element_long, element, position, value, length))
    return;
  if (length < element.length_min && !report_value(Rule::element_short, element, position, value, length))
    return;
  if (element.codes != nullptr && !element.codes->contains(value) &&
      !report_value(Rule::element_code, element, position, value))
    return;
  check_format(element, position, value);
}

void ElementChecker::check_characters(const Segment& segment) {
  if (segment.quirks == 0) return;
  segment_ = &segment;
  report_quirks();
  check_texts();
}

void ElementChecker::check_texts() {
  const Segment& segment = *segment_;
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
  } else if (element.format_position != 0) {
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
    findings_.add(Rule::element_charset, spot, charset_.explain(value));
    return 0;
  }
  if (control == value.end()) return *length;
  const bool waived = findings_.add(
      Rule::element_character, spot,
      is_line_break(*control)
          ? fmt::format("{} holds a line break", quoted(value))
          : fmt::format("{} holds the control character 0x{:02X}", quoted(value), int{*control}));
  return waived ? *length : 0;
}

}  // namespace waybill::edi
