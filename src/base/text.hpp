#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waybill {

inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

/// Spells out C0 and C1 controls, with which someone's text could steer a terminal or forge a log line.
[[nodiscard]] std::string printable(std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);

/// Of a to z alone.
[[nodiscard]] std::string to_upper(std::string_view text);

[[nodiscard]] std::string to_hex(std::string_view bytes);
[[nodiscard]] std::string to_base64(std::string_view bytes);

/// Empty unless all of `text` is a number that fits.
template <class Number>
[[nodiscard]] std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc{} && end == text.end() ? std::optional{number} : std::nullopt;
}

/// `; did you mean "queue"?` if one of `known` is a slip or two away from `typed`, and otherwise empty.
[[nodiscard]] std::string suggestion(std::string_view typed, const std::vector<std::string_view>& known);

/// Whether `text` can name a partner, a queue or a token, and so stand in a URL, a path or a key as it is.
[[nodiscard]] bool is_name(std::string_view text);
inline constexpr std::string_view name_rule =
    "1 to 64 letters, digits, '-', '_' or '.', starting with a letter or digit";

}  // namespace waybill
