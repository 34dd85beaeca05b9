// A definition's rules as plain sentences, for people who do not know its notation.
#pragma once

#include <string>
#include <vector>

#include "standards/definition.hpp"

namespace waybill::standards {

/// The place's label, or else its segment's.
[[nodiscard]] std::string place_in_words(const Place& place);

/// "once", "up to 5", "any number"
[[nodiscard]] std::string repeat_in_words(std::uint32_t repeat_max);

/// "Text", "Number, 2 implied decimals"
[[nodiscard]] std::string type_in_words(const Element& element);

/// The syntax notes that can apply, given what is not used: "If N103 is present, N104 is required."
[[nodiscard]] std::vector<std::string> notes_in_words(const Parts& parts);

/// What holds for a place beyond its own usage and limit: its HL parents, and what its namesakes share.
[[nodiscard]] std::vector<std::string> conditions_in_words(const Type& type, const Place& place);

/// "CTT01 (line count) must equal the number of PO1 segments in the document."
[[nodiscard]] std::vector<std::string> totals_in_words(const Type& type);

}  // namespace waybill::standards
