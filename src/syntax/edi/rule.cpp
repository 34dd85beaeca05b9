#include "syntax/edi/rule.hpp"

#include <algorithm>
#include <array>

namespace waybill::edi {
namespace {

constexpr auto names = std::to_array<std::string_view>({
    "stray-text",
    "line-wrapping",
    "header-irregular",
    "terminator-missing",
    "lower-case",
    "needless-release",
    "package-skipped",
    "no-definition",
    "wrong-group",
    "payload-empty",
    "payload-unrecognised",
    "cut-off",
    "limit",
    "delimiters",
    "sender-id",
    "receiver-id",
    "envelope-order",
    "envelope-empty",
    "trailer-missing",
    "trailer-count",
    "trailer-control-number",
    "duplicate-control-number",
    "unsupported-type",

    "segment-unknown",
    "segment-not-in-type",
    "segment-unexpected",
    "segment-order",
    "segment-missing",
    "segment-repeat",
    "loop-repeat",
    "segment-forbidden",
    "element-missing",
    "element-surplus",
    "component-surplus",
    "element-repeat",
    "element-short",
    "element-long",
    "element-type",
    "element-character",
    "element-charset",
    "element-code",
    "element-date",
    "element-time",
    "element-conditional",
    "element-exclusion",
    "element-forbidden",
    "total-count",
    "total-hash",
    "total-balance",
    "hierarchy-id",
    "hierarchy-parent",
    "binary-length",
});
static_assert(names.size() == static_cast<std::size_t>(Rule::binary_length) + 1);

}  // namespace

std::string_view name_of(Rule rule) { return names.at(static_cast<std::size_t>(rule)); }

std::optional<Rule> rule_named(std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional{static_cast<Rule>(found - names.begin())};
}

std::vector<std::string_view> rule_names() { return {names.begin(), names.end()}; }

bool can_be_waived(Rule rule) {
  using enum Rule;
  if (rule >= payload_empty && rule < segment_unknown)
    return rule == trailer_count || rule == trailer_control_number;
  return rule != no_definition && rule != element_charset && rule != hierarchy_id && rule != binary_length;
}

}  // namespace waybill::edi
