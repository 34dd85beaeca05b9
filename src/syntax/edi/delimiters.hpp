#pragma once

#include <optional>
#include <string>

#include "syntax/edi/text.hpp"

namespace waybill::edi {

/// The bytes that structure one interchange. They differ from each other.
struct Delimiters {
  char element = '*';
  std::optional<char> component;
  std::optional<char> repetition;
  std::optional<char> release;
  /// One character, which may take several bytes. A line break stands for CR, LF or both.
  std::string terminator = "~";
  /// Whether BIN and BDS carry counted bytes, in which no delimiter counts.
  bool binary_segments = false;

  [[nodiscard]] bool ends_with_lines() const { return is_line_break(terminator.front()); }
  [[nodiscard]] bool includes(char byte) const {
    return byte == element || byte == component || byte == repetition || byte == release ||
           byte == terminator.front();
  }
};

}  // namespace waybill::edi
