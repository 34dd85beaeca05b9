#include "mapper/language/utf8.hpp"

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <iterator>

namespace waybill::mapper::utf8 {
namespace {

using Traits = boost::locale::utf::utf_traits<char>;

}  // namespace

std::size_t length(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::string_view first(std::string_view text, std::size_t count) {
  if (count >= text.size()) return text;
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    if (starts_character(text[end]) && count-- == 0) break;
  }
  return text.substr(0, end);
}

std::size_t valid_bytes(std::string_view text) {
  for (const char* at = text.begin(); at != text.end();) {
    const char* const start = at;
    if (!boost::locale::utf::is_valid_codepoint(Traits::decode(at, text.end()))) return start - text.begin();
  }
  return text.size();
}

char32_t take(std::string_view& text) {
  const char* at = text.begin();
  const auto character = Traits::decode(at, text.end());
  text = {at, text.end()};
  return boost::locale::utf::is_valid_codepoint(character) ? character : U'\uFFFD';
}

void append(std::string& out, char32_t character) { Traits::encode(character, std::back_inserter(out)); }

std::u32string decode(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += take(text);
  return characters;
}

std::string encode(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) append(text, character);
  return text;
}

}  // namespace waybill::mapper::utf8
