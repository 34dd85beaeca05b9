// The journal numbers audit events into a Merkle tree. Units write their events unnumbered, so they never
// wait for each other; whoever holds the lease on `unsealed_list` then numbers them in batches.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "store/unit_of_work.hpp"

namespace waybill::repository {

inline constexpr std::string_view unsealed_list = "unsealed";

void submit_for_sealing(store::UnitOfWork& work, std::string_view event_key, std::string_view event);

/// Numbers the events of a lease on `unsealed_list`, and settles it.
Result<> seal(store::UnitOfWork& work, const store::Lease& lease);

struct Audit {
  std::uint64_t sealed = 0;
  std::uint64_t unsealed = 0;
  std::uint64_t documents = 0;
  std::uint64_t faults = 0;
  std::string root;  // In hex.
};

/// Checks the tree against its leaves, each event against its leaf, and stored bytes against their event.
/// It changes nothing, and nothing else may use the store meanwhile. Each fault is told to `report`.
Result<Audit> verify_journal(store::Store& store, const std::function<void(std::string_view)>& report);

}  // namespace waybill::repository
