#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.hpp"
#include "syntax/edi/rule.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

/// Where a rule is broken. What does not apply is zero or empty.
struct Spot {
  std::uint64_t offset_bytes = 0;
  std::uint32_t segment = 0;  // For a missing one, that before which it belongs.
  std::string_view tag;
  Position position;
  const standards::Element* element = nullptr;
  std::string_view value;
};

[[nodiscard]] inline Spot spot_in(const Segment& segment, Position position = {},
                                  const standards::Element* element = nullptr, std::string_view value = {}) {
  return {segment.offset_bytes, segment.position, segment.name(), position, element, value};
}

/// As much of an error as an acknowledgement tells.
struct Fault {
  Rule rule;
  Position position;
  std::uint32_t segment = 0;
  std::string tag;
  std::string_view element_number;  // In a definition.
  std::string value;                // Empty if it was too long to keep whole.
};

struct Finding {
  Fault fault;
  document::Diagnostic diagnostic;
};

/// What is wrong with one transaction, or with one envelope segment. Every check reports here, so this is
/// the one place where a rule's severity is decided.
class Findings {
 public:
  static constexpr std::size_t errors_max = 50;
  static constexpr std::size_t warnings_max = 10;

  /// Past the limits, only an error about the envelope is still kept.
  void add(Rule rule, const Spot& spot, std::string message);
  /// Takes back the errors of one rule at one segment.
  void retract(Rule rule, std::uint32_t segment);
  void clear();

  [[nodiscard]] bool has_error() const { return errors_ != 0; }
  [[nodiscard]] bool full() const { return errors_ >= errors_max; }
  [[nodiscard]] std::vector<Finding>& all() { return all_; }

 private:
  std::vector<Finding> all_;
  std::size_t errors_ = 0;
};

/// A partner's value in quotes, for a message.
[[nodiscard]] std::string quoted(std::string_view value);

}  // namespace waybill::edi
