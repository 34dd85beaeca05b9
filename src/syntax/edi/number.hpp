// The numbers of both syntaxes. Each `text` here is a segment's field that is not empty.
#pragma once

#include <cstddef>
#include <string_view>

#include "document/value.hpp"
#include "standards/definition.hpp"
#include "syntax/edi/block.hpp"

namespace waybill::edi {

[[nodiscard]] constexpr bool is_number(standards::ValueType type) {
  using enum standards::ValueType;
  return type == integer || type == real || type == numeric;
}

/// A number's length, which counts neither sign nor decimal mark. Zero if it is not a number of this type,
/// or has more significant digits than a Decimal holds.
[[nodiscard]] std::size_t count_digits(std::string_view text, standards::ValueType type);

/// The same for a short number of digits and a point, and zero for any other.
[[nodiscard]] inline std::size_t count_plain_digits(std::string_view text, standards::ValueType type) {
  if (text.size() > sizeof(Block)) return 0;
  const Block block = load_block(&text.front());
  const std::uint32_t others = to_bits((block < '0') | (block > '9')) & ((1U << text.size()) - 1);
  const std::uint32_t points = type == standards::ValueType::integer ? 0 : to_bits(block == '.');
  return ((others & ~points) | (others & (others - 1))) == 0 ? text.size() - (others != 0 ? 1 : 0) : 0;
}

/// With the element's implied point applied. Absent if it is not a number of the element's type.
[[nodiscard]] document::Value to_number(std::string_view text, const standards::Element& element,
                                        document::Arena& arena);

}  // namespace waybill::edi
