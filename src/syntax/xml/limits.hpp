// The bounds on what a partner may send. Each keeps memory or time in step with the document's size.
#pragma once

#include <cstddef>
#include <pugixml.hpp>
#include <string_view>

#include "syntax/xml/faults.hpp"

namespace waybill::xml {

inline constexpr std::size_t document_max_bytes = 128 * 1024 * 1024;
/// Tags and attributes, counted as the characters `<` and `=`.
inline constexpr std::size_t markup_count_max = 10'000'000;
inline constexpr std::size_t depth_max = 100;
/// On one element and its ancestors together, namespace declarations included.
inline constexpr std::size_t attribute_count_max = 256;
inline constexpr std::size_t namespace_max_bytes = 256;
/// Different names of elements and attributes. A name counts again under other namespace declarations.
inline constexpr std::size_t name_count_max = 5'000;

/// Each is false, and adds a fault, if the document is past a limit. The first comes before parsing.
[[nodiscard]] bool check_limits(std::string_view text, Faults& faults);
[[nodiscard]] bool check_limits(const pugi::xml_document& parsed, Faults& faults);

}  // namespace waybill::xml
