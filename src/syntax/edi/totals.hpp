#pragma once

#include <optional>
#include <string>
#include <vector>

#include "syntax/edi/findings.hpp"

namespace waybill::edi {

/// Adds up one transaction's control totals, exactly, and compares them with what it states.
class Totals {
 public:
  Totals(Findings& findings, document::Arena& arena) : findings_{findings}, arena_{arena} {}

  void begin(const standards::Type& type);
  void add(const Segment& segment, const standards::Place& place);
  void end();

 private:
  struct Statement {
    const standards::Tally* tally = nullptr;  // Null until the total is stated.
    Spot spot;
    std::string_view loop_id;
    Decimal value;
  };

  /// One total, in the present pass through its loop.
  struct Sum {
    std::uint64_t whole = 0;  // Of the terms that are plain whole numbers, as nearly all are.
    Decimal rest;
    std::uint64_t rest_hash = 0;
    bool known = true;  // False if a term is no number.
    Statement statement;
  };

  void take(const Segment& segment, const standards::Place& place, const standards::Tally& tally);
  void settle(std::size_t index);

  Findings& findings_;
  document::Arena& arena_;
  const standards::Type* type_ = nullptr;
  std::vector<Sum> sums_;
  std::size_t own_error_count_ = 0;
};

}  // namespace waybill::edi
