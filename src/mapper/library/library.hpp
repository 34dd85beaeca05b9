// JSONata's functions. Each file has a table of its own; a new function is a new row.
#pragma once

#include "mapper/engine/builtin.hpp"

namespace waybill::mapper {

[[nodiscard]] std::span<const Library> libraries();

Library array_functions();
Library date_functions();
Library encoding_functions();
Library general_functions();
Library number_functions();
Library object_functions();
Library pattern_functions();
Library string_functions();

/// Where `part` first occurs in `text`, or npos. Takes linear time, as std::string_view::find does not.
std::size_t find_text(std::string_view text, std::string_view part, Machine& machine);

/// The second argument of a function that formats or parses by a picture. Its size is bounded.
std::string_view picture_of(const Call& call);

/// `argument` as text, or `otherwise` if it is absent.
inline std::string_view text_or(Value argument, std::string_view otherwise) {
  return argument.exists() ? argument.as_string() : otherwise;
}

}  // namespace waybill::mapper
