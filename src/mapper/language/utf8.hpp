// JSONata counts characters, and text is kept as UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace waybill::mapper {

inline bool is_one_of(char letter, std::string_view set) {
  return set.find(letter) != std::string_view::npos;
}

namespace utf8 {

inline bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

[[nodiscard]] std::size_t length(std::string_view text);

/// The first `count` characters, or all if there are fewer.
[[nodiscard]] std::string_view first(std::string_view text, std::size_t count);

/// How many bytes at the start of `text` are well-formed.
[[nodiscard]] std::size_t valid_bytes(std::string_view text);

/// Removes the first character of `text`, which is not empty, and gives its code point.
char32_t take(std::string_view& text);

void append(std::string& out, char32_t character);
[[nodiscard]] std::u32string decode(std::string_view text);
[[nodiscard]] std::string encode(std::u32string_view characters);

}  // namespace utf8
}  // namespace waybill::mapper
