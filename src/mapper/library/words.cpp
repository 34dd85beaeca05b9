#include "mapper/library/words.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <vector>

namespace waybill::mapper {
namespace {

struct Word {
  std::int64_t value;
  std::string_view cardinal, ordinal;
};

constexpr std::array words = std::to_array<Word>({
    {0, "zero", "zeroth"},
    {1, "one", "first"},
    {2, "two", "second"},
    {3, "three", "third"},
    {4, "four", "fourth"},
    {5, "five", "fifth"},
    {6, "six", "sixth"},
    {7, "seven", "seventh"},
    {8, "eight", "eighth"},
    {9, "nine", "ninth"},
    {10, "ten", "tenth"},
    {11, "eleven", "eleventh"},
    {12, "twelve", "twelfth"},
    {13, "thirteen", "thirteenth"},
    {14, "fourteen", "fourteenth"},
    {15, "fifteen", "fifteenth"},
    {16, "sixteen", "sixteenth"},
    {17, "seventeen", "seventeenth"},
    {18, "eighteen", "eighteenth"},
    {19, "nineteen", "nineteenth"},
    {20, "twenty", "twentieth"},
    {30, "thirty", "thirtieth"},
    {40, "forty", "fortieth"},
    {50, "fifty", "fiftieth"},
    {60, "sixty", "sixtieth"},
    {70, "seventy", "seventieth"},
    {80, "eighty", "eightieth"},
    {90, "ninety", "ninetieth"},
    {100, "hundred", "hundredth"},
    {1'000, "thousand", "thousandth"},
    {1'000'000, "million", "millionth"},
    {1'000'000'000, "billion", "billionth"},
    {1'000'000'000'000, "trillion", "trillionth"},
});

std::string word_for(std::int64_t value, bool ordinal) {
  const Word& word = *std::ranges::find(words, value, &Word::value);
  return std::string{ordinal ? word.ordinal : word.cardinal};
}

bool is_letter(char letter) { return std::isalpha(static_cast<unsigned char>(letter)) != 0; }

const Word* take_number_word(std::string_view& text) {
  for (const Word& word : words) {
    for (const std::string_view spelling : {word.cardinal, word.ordinal}) {
      std::string_view rest = text;
      if (!take_word(rest, spelling) || (!rest.empty() && is_letter(rest.front()))) continue;
      text = rest;
      return &word;
    }
  }
  return nullptr;
}

/// `parts` add up to the number so far. A word such as "thousand" multiplies the smaller ones before it.
void add_word(std::vector<Decimal>& parts, Decimal value) {
  if (value < Decimal{100} || parts.empty()) return parts.push_back(value);
  Decimal multiple;
  do {
    multiple = multiple + parts.back();
    parts.pop_back();
  } while (!parts.empty() && parts.back() < value);
  parts.push_back(multiple * value);
}

}  // namespace

std::string in_case(std::string text, LetterCase letter_case) {
  for (std::size_t at = 0; at < text.size() && letter_case != LetterCase::lower; ++at) {
    const bool starts_title = (at == 0 || !is_letter(text[at - 1])) && text.compare(at, 4, "and ") != 0;
    if (letter_case == LetterCase::upper || starts_title)
      text[at] = static_cast<char>(std::toupper(text[at]));
  }
  return text;
}

bool take_word(std::string_view& text, std::string_view word) {
  const auto lower = [](unsigned char letter) { return std::tolower(letter); };
  if (!std::ranges::equal(text.substr(0, word.size()), word, {}, lower, lower)) return false;
  text.remove_prefix(word.size());
  return true;
}

std::string spell_number(std::string_view digits, bool ordinal) {
  if (digits.size() <= 2) {
    const int value = digits.empty() ? 0 : std::stoi(std::string{digits});
    if (value <= 20 || value % 10 == 0) return word_for(value, ordinal);
    return word_for(value - value % 10, false) + "-" + word_for(value % 10, ordinal);
  }
  const std::size_t zeros = digits.size() == 3 ? 2 : std::min<std::size_t>((digits.size() - 1) / 3 * 3, 12);
  std::string_view rest = digits.substr(digits.size() - zeros);
  rest.remove_prefix(std::min(rest.find_first_not_of('0'), rest.size()));
  const std::string head =
      spell_number(digits.substr(0, digits.size() - zeros), false) + " " +
      word_for(*Decimal{1}.shifted(static_cast<int>(zeros)).to_integer(), ordinal && rest.empty());
  return rest.empty() ? head : head + (rest.size() <= 2 ? " and " : ", ") + spell_number(rest, ordinal);
}

std::optional<Decimal> take_spelt_number(std::string_view& text) {
  std::vector<Decimal> parts;
  std::string_view rest = text;
  while (const Word* word = take_number_word(rest)) {
    add_word(parts, Decimal{word->value});
    text = rest;
    for (const std::string_view joint : {",", " ", "-", "and "}) take_word(rest, joint);
  }
  if (parts.empty()) return std::nullopt;
  return std::accumulate(parts.begin(), parts.end(), Decimal{});
}

}  // namespace waybill::mapper
