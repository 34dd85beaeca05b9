#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "document/diagnostic.hpp"
#include "translator/profile.hpp"

namespace waybill::translator {

/// What makes an incoming interchange the same as an earlier one.
struct InterchangeId {
  std::string syntax;  // "x12" or "edifact"
  PartyId sender;
  PartyId receiver;
  std::string control_number;
  bool test = false;
  bool operator==(const InterchangeId&) const = default;
};

/// The transactions `first` to `last` of a payload, both included. Its first is 1.
struct OrdinalRange {
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

/// The final word on a payload, after every trailer has been checked.
struct Verdict {
  std::uint64_t accepted = 0;
  std::uint64_t rejected = 0;
  bool faulty = false;                            // Some error was found, in a transaction or outside any.
  std::vector<OrdinalRange> rejections;           // Ascending, and apart from each other.
  std::vector<document::Diagnostic> diagnostics;  // The first ones, up to Options::diagnostics_max.
  std::uint64_t diagnostics_omitted = 0;
  std::vector<InterchangeId> control_numbers_used;  // Of interchanges with an accepted transaction.
};

[[nodiscard]] inline bool is_rejected(const std::vector<OrdinalRange>& rejections, std::uint64_t ordinal) {
  const auto range = std::ranges::lower_bound(rejections, ordinal, {}, &OrdinalRange::last);
  return range != rejections.end() && range->first <= ordinal;
}

}  // namespace waybill::translator
