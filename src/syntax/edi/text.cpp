#include "syntax/edi/text.hpp"

namespace waybill::edi {

std::size_t character_bytes(std::string_view text) {
  if (text.empty()) return 0;
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return 1;
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
  if (!std::ranges::all_of(text.substr(1, size - 1), is_continuation)) return 0;
  // RFC 3629, section 4: no overlong forms, no surrogates, and nothing past U+10FFFF.
  const auto second = static_cast<unsigned char>(text[1]);
  const unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  return second >= lowest && second <= highest ? size : 0;
}

std::optional<std::size_t> count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) {
    const std::size_t size = character_bytes(text);
    if (size == 0) return std::nullopt;
    text.remove_prefix(size);
  }
  return count;
}

std::string excerpt(std::string_view bytes, std::size_t characters_max) {
  std::string text;
  for (std::size_t count = 0; count < characters_max && !bytes.empty(); ++count) {
    const std::size_t size = character_bytes(bytes);
    text += size == 0 ? "\uFFFD" : bytes.substr(0, size);
    bytes.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return bytes.empty() ? text : text + "...";
}

}  // namespace waybill::edi
