#pragma once

#include <cstdint>
#include <vector>

#include "syntax/edi/findings.hpp"
#include "syntax/edi/text.hpp"

namespace waybill::edi {

/// Adds up one transaction's control totals, exactly, and compares them with what it states.
class Totals {
 public:
  Totals(Findings& findings, document::Arena& arena) : findings_{findings}, arena_{arena} {}

  void begin(const standards::Type& type);
  [[gnu::always_inline]] void add(const Segment& segment, const standards::Place& place) {
    for (const standards::Tally& tally : place.tallies) {
      if (tally.qualifier.codes != nullptr || !add_whole(segment, tally)) take(segment, place, tally);
    }
  }
  void end();

 private:
  struct Statement {
    const standards::Tally* tally = nullptr;  // Null until the total is stated.
    Spot spot;
    std::string_view loop_id;
  };

  /// One total, in the present pass through its loop.
  struct Sum {
    std::uint64_t whole = 0;  // Of the terms that are plain whole numbers, as nearly all are.
    Decimal rest;
    std::uint64_t rest_hash = 0;
    bool has_rest = false;
    bool known = true;  // False if a term is no number.
    Statement statement;
  };

  /// The quick way, for a count or a short run of digits. False, having added nothing, for all else.
  [[gnu::always_inline]] bool add_whole(const Segment& segment, const standards::Tally& tally) {
    constexpr std::size_t digits_max = 9;  // So that a transaction's worth of them cannot overflow.
    std::uint64_t number = 1;
    if (tally.role != standards::Tally::Role::counts) {
      if (tally.role != standards::Tally::Role::adds || tally.element->decimals != 0) return false;
      const std::string_view text = segment.value(tally.position.element, tally.position.component);
      if (text.size() > digits_max) return false;
      number = 0;
      for (const char byte : text) {
        if (!is_digit(byte)) return false;
        number = number * 10 + (byte - '0');
      }
    }
    sums_[tally.total].whole += number;
    return true;
  }

  void take(const Segment& segment, const standards::Place& place, const standards::Tally& tally);
  void settle(std::size_t index);

  Findings& findings_;
  document::Arena& arena_;
  const standards::Type* type_ = nullptr;
  std::vector<Sum> sums_;
  std::size_t own_error_count_ = 0;
};

}  // namespace waybill::edi
