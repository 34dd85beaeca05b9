// Fixed-width senders fill an element that they have no value for with spaces, so that is no value either.
#pragma once

#include <string_view>

namespace waybill::edi {

/// Whether a field is empty or holds only spaces.
[[nodiscard]] constexpr bool is_absent(std::string_view field) {
  return field.empty() || (field.front() == ' ' && field.find_first_not_of(' ') == std::string_view::npos);
}

/// Whether a field holds only spaces, and at least one.
[[nodiscard]] constexpr bool is_spaces(std::string_view field) { return !field.empty() && is_absent(field); }

/// Empty if the field is absent.
[[nodiscard]] constexpr std::string_view given(std::string_view field) {
  return is_absent(field) ? std::string_view{} : field;
}

}  // namespace waybill::edi
