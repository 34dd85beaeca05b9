#include "mapper/library/digits.hpp"

#include <algorithm>

#include "mapper/language/utf8.hpp"

namespace waybill::mapper {

PlainDigits::PlainDigits(Decimal number) {
  auto [negative, digits, exponent] = number.digits();
  const auto places = static_cast<std::size_t>(std::max(-exponent, 0));
  digits.append(static_cast<std::size_t>(std::max(exponent, 0)), '0');
  if (digits.size() < places) digits.insert(0, places - digits.size(), '0');
  whole = digits.substr(0, digits.size() - places);
  fraction = digits.substr(whole.size());
}

void DigitLayout::read(std::u32string_view outward, char32_t optional_digit) {
  for (const char32_t character : outward) {
    if (is_digit(character)) {
      ++required;
    } else if (character == optional_digit) {
      ++optional;
    } else {
      separators.push_back({required + optional, character});
    }
  }
}

std::string DigitLayout::write_whole(std::string_view digits) const {
  bool regular = !separators.empty() && separators.front().place > 0;
  for (std::size_t at = 0; regular && at < separators.size(); ++at) {
    regular = separators[at].place == (at + 1) * separators.front().place &&
              separators[at].character == separators.front().character;
  }
  std::u32string text = write_outward({digits.rbegin(), digits.rend()}, regular);
  std::ranges::reverse(text);
  return utf8::encode(text);
}

std::string DigitLayout::write_fraction(std::string_view digits) const {
  return utf8::encode(write_outward(std::string{digits}, false));
}

std::u32string DigitLayout::write_outward(std::string digits, bool repeats) const {
  if (digits.size() < required) digits.resize(required, '0');
  std::u32string text;
  auto next = separators.begin();
  for (std::size_t place = 0; place < digits.size(); ++place) {
    if (repeats && place > 0 && place % next->place == 0) text += next->character;
    for (; !repeats && next != separators.end() && next->place == place; ++next) text += next->character;
    text += static_cast<char32_t>(zero + static_cast<char32_t>(digits[place] - '0'));
  }
  return text;
}

}  // namespace waybill::mapper
