// Small facts about bytes and UTF-8, which do not depend on a locale.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace waybill::edi {

/// U+0085, which is what a mainframe's line end becomes.
inline constexpr std::string_view next_line = "\xC2\x85";

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_upper(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_lower(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool is_alphanumeric(char byte) { return is_digit(byte) || is_upper(byte) || is_lower(byte); }
constexpr bool is_printable(char byte) { return byte >= ' ' && byte <= '~'; }
constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
constexpr bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }
/// A space or a control character: what is used to lay segments out, or to fill a block.
constexpr bool is_blank(char byte) { return static_cast<unsigned char>(byte) <= ' '; }
/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

/// False for an empty text.
constexpr bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

constexpr bool is_tag(std::string_view name) {
  return name.size() >= 2 && name.size() <= 3 && is_upper(name.front()) &&
         std::ranges::all_of(name, [](char byte) { return is_upper(byte) || is_digit(byte); });
}

/// Empty unless `text` is only digits, and fits.
[[nodiscard]] inline std::optional<std::uint64_t> to_count(std::string_view text) {
  return parse_number<std::uint64_t>(text);
}

/// The size of the UTF-8 character that `text` starts with; zero if it starts with none.
[[nodiscard]] std::size_t character_bytes(std::string_view text);

/// Empty if `text` is not UTF-8.
[[nodiscard]] std::optional<std::size_t> count_characters(std::string_view text);

/// The start of any bytes as UTF-8, with U+FFFD for those that are not, and "..." if there are more.
[[nodiscard]] std::string excerpt(std::string_view bytes, std::size_t characters_max = 80);

}  // namespace waybill::edi
