// English words, and whole numbers spelt in them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/decimal.hpp"

namespace waybill::mapper {

enum class LetterCase : std::uint8_t { lower, upper, title };

/// `text` is ASCII in lower case. In a title, "and" stays so.
[[nodiscard]] std::string in_case(std::string text, LetterCase letter_case);

/// Removes `word` from the start of `text` if it is there, whatever the case of its ASCII letters.
bool take_word(std::string_view& text, std::string_view word);

/// "one hundred and twenty-first", from "121". Zero has no digits.
[[nodiscard]] std::string spell_number(std::string_view digits, bool ordinal);

/// Removes as much of `text` as spells a number, cardinal or ordinal.
[[nodiscard]] std::optional<Decimal> take_spelt_number(std::string_view& text);

}  // namespace waybill::mapper
