#include "mapper/library/integer_picture.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "mapper/language/failure.hpp"
#include "mapper/language/utf8.hpp"

namespace waybill::mapper {
namespace {

/// The digit zero of the scripts in everyday use. Unicode puts the other nine after each.
constexpr std::u32string_view zeros =
    U"0\u0660\u06F0\u07C0\u0966\u09E6\u0A66\u0AE6\u0B66\u0BE6\u0C66\u0CE6\u0D66\u0DE6\u0E50\u0ED0\u0F20\u1040"
    U"\u17E0\u1810\uFF10";

constexpr std::int64_t roman_max = 99'999;
constexpr std::array roman_numerals = std::to_array<std::pair<std::int64_t, std::string_view>>({{1000, "m"},
                                                                                                {900, "cm"},
                                                                                                {500, "d"},
                                                                                                {400, "cd"},
                                                                                                {100, "c"},
                                                                                                {90, "xc"},
                                                                                                {50, "l"},
                                                                                                {40, "xl"},
                                                                                                {10, "x"},
                                                                                                {9, "ix"},
                                                                                                {5, "v"},
                                                                                                {4, "iv"},
                                                                                                {1, "i"}});
constexpr std::array<std::string_view, 4> ordinal_suffixes{"th", "st", "nd", "rd"};

char32_t zero_of(std::u32string_view picture) {
  std::optional<char32_t> found;
  for (const char32_t zero : zeros) {
    if (std::ranges::none_of(picture, [&](char32_t character) { return character - zero < 10; })) continue;
    if (found) fail("D3131", "the digits of a picture must all be of one script");
    found = zero;
  }
  if (!found)
    fail("D3130", "a picture for an integer needs a digit, or else is one of w, W, Ww, i, I, a and A");
  return *found;
}

std::string_view ordinal_suffix(std::string_view digits) {
  const std::size_t last = digits.empty() ? 0 : static_cast<std::size_t>(digits.back() - '0');
  const bool is_teen = digits.size() >= 2 && digits[digits.size() - 2] == '1';
  return ordinal_suffixes[is_teen || last > 3 ? 0 : last];
}

std::string in_roman(std::int64_t number) {
  std::string text;
  for (const auto& [value, numeral] : roman_numerals) {
    for (; number >= value; number -= value) text += numeral;
  }
  return text;
}

std::string in_letters(std::int64_t number) {
  std::string text;
  for (; number > 0; number = (number - 1) / 26)
    text.insert(text.begin(), static_cast<char>('a' + (number - 1) % 26));
  return text;
}

Decimal take_roman(std::string_view& text) {
  std::int64_t number = 0;
  for (const auto& [value, numeral] : roman_numerals) {
    while (take_word(text, numeral)) number += value;
  }
  return Decimal{number};
}

Decimal take_letters(std::string_view& text) {
  Decimal number;
  for (; !text.empty() && std::isalpha(static_cast<unsigned char>(text.front())) != 0;
       text.remove_prefix(1)) {
    number = number * Decimal{26} + Decimal{std::tolower(text.front()) - 'a' + 1};
  }
  return number;
}

std::optional<Decimal> take_digits(std::string_view& text, const DigitLayout& layout,
                                   std::size_t digits_max) {
  std::string digits;
  for (std::string_view rest = text; !rest.empty() && digits.size() < digits_max;) {
    const char32_t character = utf8::take(rest);
    if (layout.is_digit(character)) {
      digits += static_cast<char>('0' + (character - layout.zero));
      text = rest;
    } else if (digits.empty() ||
               std::ranges::count(layout.separators, character, &DigitLayout::Separator::character) == 0) {
      break;
    }
  }
  return Decimal::parse(digits);
}

}  // namespace

IntegerPicture::IntegerPicture(std::string_view picture) {
  if (const std::size_t semicolon = picture.rfind(';'); semicolon != std::string_view::npos) {
    ordinal = picture.substr(semicolon + 1).starts_with('o');
    picture = picture.substr(0, semicolon);
  }
  if (picture == "a" || picture == "A") style = Style::letters;
  if (picture == "i" || picture == "I") style = Style::roman;
  if (picture == "w" || picture == "W" || picture == "Ww") style = Style::words;
  if (style != Style::digits) {
    if (std::isupper(picture.front()) != 0)
      letter_case = picture.size() == 1 ? LetterCase::upper : LetterCase::title;
    return;
  }
  std::u32string characters = utf8::decode(picture);
  std::ranges::reverse(characters);
  layout.zero = zero_of(characters);
  layout.read(characters, U'#');
}

std::string IntegerPicture::format(Decimal integer) const {
  if (integer < Decimal{}) return "-" + format(-integer);
  const std::string digits = PlainDigits{integer}.whole;
  const auto small = integer.to_integer();
  switch (style) {
    case Style::words:
      return in_case(spell_number(digits, ordinal), letter_case);
    case Style::letters:
      return small ? in_case(in_letters(*small), letter_case) : digits;
    case Style::roman:
      return small && *small <= roman_max ? in_case(in_roman(*small), letter_case) : digits;
    case Style::digits:
      break;
  }
  return layout.write_whole(digits).append(ordinal ? ordinal_suffix(digits) : "");
}

std::optional<Decimal> IntegerPicture::take(std::string_view& text,
                                            std::optional<std::size_t> digits_max) const {
  if (!digits_max && take_word(text, "-")) {
    const auto magnitude = take(text, SIZE_MAX);
    return magnitude ? std::optional{-*magnitude} : std::nullopt;
  }
  if (style == Style::words) return take_spelt_number(text);
  if (style == Style::letters) return take_letters(text);
  if (style == Style::roman) return take_roman(text);
  const auto number = take_digits(text, layout, digits_max.value_or(SIZE_MAX));
  const auto take_suffix = [&](std::string_view suffix) { return take_word(text, suffix); };
  return !ordinal || std::ranges::any_of(ordinal_suffixes, take_suffix) ? number : std::nullopt;
}

}  // namespace waybill::mapper
