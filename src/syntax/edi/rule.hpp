#pragma once

#include <cstdint>
#include <string_view>

#include "document/diagnostic.hpp"

namespace waybill::edi {

/// What can be wrong with a payload, in either syntax. Each acknowledgement has its own codes for these.
enum class Rule : std::uint8_t {
  // Irregular but unambiguous, so these are warnings.
  stray_text,
  line_wrapping,
  header_irregular,
  terminator_missing,
  lower_case,
  needless_release,
  package_skipped,
  no_definition,
  wrong_group,
  // The payload and its envelopes.
  payload_empty,
  payload_unrecognised,
  cut_off,
  limit,
  delimiters,
  sender,
  receiver,
  envelope_order,
  envelope_empty,
  trailer_missing,
  trailer_count,
  trailer_control_number,
  duplicate_control_number,
  unsupported_type,
  // Segments.
  segment_unknown,
  segment_not_in_type,
  segment_unexpected,
  segment_order,
  segment_missing,
  segment_repeat,
  loop_repeat,
  // Elements.
  element_missing,
  element_surplus,
  component_surplus,
  element_repeat,
  element_short,
  element_long,
  element_type,
  element_character,
  element_charset,
  element_code,
  element_date,
  element_time,
  element_conditional,
  element_exclusion,
  hierarchy_id,
  hierarchy_parent,
  binary_length,
};

/// The stable name by which diagnostics and docs know a rule: "element-type".
[[nodiscard]] std::string_view name_of(Rule rule);

[[nodiscard]] constexpr document::Severity severity_of(Rule rule) {
  return rule < Rule::payload_empty ? document::Severity::warning : document::Severity::error;
}
/// Whether the rule is about a segment as a whole, rather than an envelope or an element.
[[nodiscard]] constexpr bool is_segment_rule(Rule rule) {
  return rule >= Rule::segment_unknown && rule < Rule::element_missing;
}
[[nodiscard]] constexpr bool is_element_rule(Rule rule) { return rule >= Rule::element_missing; }

}  // namespace waybill::edi
