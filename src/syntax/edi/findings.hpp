#pragma once

#include <cstdint>
#include <span>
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
  Segment in;  // Without text if that segment is not at hand.
};

[[nodiscard]] inline Spot spot_in(const Segment& segment, Position position = {},
                                  const standards::Element* element = nullptr, std::string_view value = {}) {
  return {segment.offset_bytes, segment.position, segment.name(), position, element, value, segment};
}

/// As much of an error as an acknowledgement tells.
struct Fault {
  Rule rule;
  Position position;
  std::uint32_t segment = 0;
  std::string tag;
  std::string_view element_number;  // In a definition.
  std::string value;                // Empty if it was too long to keep whole.
  std::string_view loop_id;         // In a definition.
  bool waived = false;
};

struct Finding {
  Fault fault;
  document::Diagnostic diagnostic;
};

/// A rule that does not reject at one segment or element, or anywhere if `place` is empty.
struct Waiver {
  Rule rule;
  std::string_view place;
  std::string_view reason;
};

enum class Weight : std::uint8_t {
  usual,      // That of the rule.
  irregular,  // A warning, whatever the rule.
  binding,    // An error that no waiver lifts, since no true tree could be built.
};

/// What is wrong with one transaction, or with one envelope segment. Every check reports here, so this is
/// the one place where a rule's severity is decided.
class Findings {
 public:
  static constexpr std::size_t errors_max = 50;
  static constexpr std::size_t warnings_max = 10;

  static constexpr std::size_t waived_max = 50;

  /// Strictness makes warnings errors. The waivers hold until the next call, and must last as long.
  void set_policy(bool strict, std::span<const Waiver> waivers) {
    strict_ = strict;
    waivers_ = waivers;
  }
  /// The loop that later findings are in, until clear().
  void set_loop(std::string_view loop_id) { loop_id_ = loop_id; }
  [[nodiscard]] bool waives(Rule rule, const Spot& spot) const { return find_waiver(rule, spot) != nullptr; }

  /// True if it is only a warning. Past the limits, only an error about the envelope is still kept.
  bool add(Rule rule, const Spot& spot, std::string message, Weight weight = Weight::usual);
  /// Takes back the errors of one rule at one segment.
  void retract(Rule rule, std::uint32_t segment);
  void clear();

  [[nodiscard]] bool has_error() const { return errors_ != 0; }
  [[nodiscard]] std::size_t error_count() const { return errors_; }
  [[nodiscard]] bool full() const { return errors_ >= errors_max; }
  [[nodiscard]] std::vector<Finding>& all() { return all_; }

 private:
  [[nodiscard]] const Waiver* find_waiver(Rule rule, const Spot& spot) const;

  std::vector<Finding> all_;
  std::size_t errors_ = 0;
  std::size_t waived_ = 0;
  bool strict_ = false;
  std::span<const Waiver> waivers_;
  std::string_view loop_id_;
};

/// "this segment", or "this loop (2010AA, NM101=85)", for a message.
[[nodiscard]] std::string describe(const standards::Place& place);

/// A partner's value in quotes, for a message.
[[nodiscard]] std::string quoted(std::string_view value);

}  // namespace waybill::edi
