// The ledger of interchange control numbers. Each use is a conditional write, so it commits with the
// document that it belongs to or not at all.
//
// A sender's counter has rolled over when it goes from the last hundredth of its range (9,999 or any longer
// run of nines) to the first. The numbers of each lap are then apart from those of the last.
#pragma once

#include <cstdint>
#include <string_view>

#include "store/unit_of_work.hpp"
#include "translator/verdict.hpp"

namespace waybill::pipeline {

/// Incoming numbers that were passed over. `last` is below `first` if they wrap round.
struct Gap {
  std::uint64_t first;
  std::uint64_t last;
  bool operator==(const Gap&) const = default;
};

/// Whether this incoming number has been used in its lap, at or after `since`.
Result<bool> is_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time since);

/// Gives the numbers that it passes over: none if it comes late, or is not a number.
Result<std::optional<Gap>> mark_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time now);

/// The number of our next interchange to this partner: 1 to 999,999,999 and round again, without gaps.
/// Each syntax has its own series, and so has test traffic.
Result<std::uint32_t> next_control_number(store::UnitOfWork& work, std::string_view partner,
                                          std::string_view syntax, bool test);

}  // namespace waybill::pipeline
