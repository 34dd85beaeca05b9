// What the trailers of all three envelopes have in common.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "syntax/edi/dialect.hpp"

namespace waybill::translator {

/// What an envelope held.
struct Contents {
  std::string_view noun;  // "segment"
  std::uint64_t count = 0;
  std::uint64_t packages = 0;  // ISO 9735 counts these with the messages, but some senders do not.
};

/// A control number in the form in which it is compared.
[[nodiscard]] std::string_view comparable(const edi::Level& level, std::string_view control_number);

[[nodiscard]] bool repeats_control_number(const edi::Segment& trailer, const edi::Level& level,
                                          std::string_view control_number);

/// Checks the count and the control number. Gives the count that the trailer states, if it is a number.
std::optional<std::uint64_t> check_trailer(const edi::Segment& trailer, const edi::Level& level,
                                           std::string_view control_number, const Contents& contents,
                                           edi::Findings& findings);

}  // namespace waybill::translator
