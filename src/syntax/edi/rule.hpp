#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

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
  segment_forbidden,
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
  element_forbidden,
  total_count,
  total_hash,
  total_balance,
  hierarchy_id,
  hierarchy_parent,
  binary_length,
};

/// The stable name by which diagnostics and docs know a rule: "element-type".
[[nodiscard]] std::string_view name_of(Rule rule);
[[nodiscard]] std::optional<Rule> rule_named(std::string_view name);
[[nodiscard]] std::vector<std::string_view> rule_names();

/// False where waiving could let through what is forged, doubled, cut short or not to be read one way.
[[nodiscard]] bool can_be_waived(Rule rule);

[[nodiscard]] constexpr document::Severity severity_of(Rule rule) {
  return rule < Rule::payload_empty ? document::Severity::warning : document::Severity::error;
}
/// Of those that can be waived: whether it is never found inside a transaction.
[[nodiscard]] constexpr bool is_interchange_rule(Rule rule) {
  return rule == Rule::stray_text || rule == Rule::line_wrapping || rule == Rule::terminator_missing ||
         rule == Rule::package_skipped;
}
[[nodiscard]] constexpr bool is_total_rule(Rule rule) {
  return rule >= Rule::total_count && rule <= Rule::total_balance;
}
/// Whether the rule is about a segment as a whole, rather than an envelope or an element.
[[nodiscard]] constexpr bool is_segment_rule(Rule rule) {
  return rule >= Rule::segment_unknown && rule < Rule::element_missing;
}
[[nodiscard]] constexpr bool is_element_rule(Rule rule) { return rule >= Rule::element_missing; }

}  // namespace waybill::edi
