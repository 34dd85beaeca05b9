#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace waybill::document {

/// An error rejects what it is found in. A warning is recorded and rejects nothing.
enum class Severity : std::uint8_t { warning, error };

/// One thing wrong with a partner's document. Every text is UTF-8; what does not apply is zero or empty.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string_view rule;  // A stable name in static storage: "element-type".
  std::string message;    // "\"9,5O\" is not a number"

  std::uint64_t offset_bytes = 0;  // From the first byte of the payload.
  std::uint64_t transaction = 0;   // The payload's first is 1.
  std::string subject;             // What the transaction is: "order".
  std::string key;                 // Its business key: "4500012345".

  std::uint32_t segment = 0;  // ST or UNH is 1, as in the acknowledgement.
  std::string tag;            // "PO1"
  std::string element;        // "PO104"
  std::string label;          // "unit price"
  std::string value;          // As sent, cut short if it is long.
  std::string marked;         // For a terminal: the segment, and a line that marks the place in it.

  std::uint32_t line = 0;  // XML only.
  std::string path;        // XML only: "/Invoice/InvoiceLine[2]/ID".
};

/// One line, safe for a terminal:
/// `order 4500012345, segment 8 (PO1), PO104 unit price: "9,5O" is not a number [element-type]`
[[nodiscard]] std::string describe(const Diagnostic& diagnostic);

}  // namespace waybill::document
