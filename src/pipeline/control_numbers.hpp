// The ledger of interchange control numbers. Each use is a conditional write, so it commits with the
// document that it belongs to or not at all.
#pragma once

#include <cstdint>
#include <string_view>

#include "store/unit_of_work.hpp"
#include "translator/verdict.hpp"

namespace waybill::pipeline {

/// Whether this incoming number has been used at or after `since`. Older ones are free to come round again.
Result<bool> is_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time since);
void mark_used(store::UnitOfWork& work, const translator::InterchangeId& id, Time now);

/// Incoming numbers that were passed over. `last` is below `first` if they wrap round.
struct Gap {
  std::uint64_t first;
  std::uint64_t last;
  bool operator==(const Gap&) const = default;
};

/// Follows the highest number of this sender's series, which rolls over after 999,999,999, and gives those
/// that this one passes over. One that comes late, and one that is not a number, pass over none.
Result<std::optional<Gap>> advance_series(store::UnitOfWork& work, const translator::InterchangeId& id);

/// The number of our next interchange to this partner: 1 to 999,999,999 and round again, without gaps.
/// Each syntax has its own series, and so has test traffic.
Result<std::uint32_t> next_control_number(store::UnitOfWork& work, std::string_view partner,
                                          std::string_view syntax, bool test);

}  // namespace waybill::pipeline
