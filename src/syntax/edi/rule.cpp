#include "syntax/edi/rule.hpp"

#include <array>

namespace waybill::edi {

std::string_view name_of(Rule rule) {
  static constexpr auto names = std::to_array<std::string_view>({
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
      "hierarchy-id",
      "hierarchy-parent",
      "binary-length",
  });
  static_assert(names.size() == static_cast<std::size_t>(Rule::binary_length) + 1);
  return names.at(static_cast<std::size_t>(rule));
}

}  // namespace waybill::edi
