// A transaction that we accepted and cannot deliver is held, and holds later ones of its partner with the
// same business key. They form a chain: each names the one before it, and a record names the last.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "repository/documents.hpp"

namespace waybill::pipeline::holds {

/// The id of the held transaction that must go before this one, if any.
Result<std::optional<std::string>> blocker_of(store::UnitOfWork& work,
                                              const repository::Document& transaction);

/// Makes a transaction that was not held the last of its chain.
void join(store::UnitOfWork& work, const repository::Document& transaction);
/// For a held transaction that nothing blocks.
Result<> leave(store::UnitOfWork& work, const repository::Document& transaction);

/// Whether anything of this payload, or the payload as a whole, waits to be run again.
void mark_payload(store::UnitOfWork& work, const repository::Document& payload, bool held);

/// Such payloads, by partner and then oldest first.
Result<std::vector<repository::Document>> payloads(store::Store& store, const repository::Page& page);
Result<> for_each_payload(store::Store& store, std::string_view partner,
                          const std::function<Result<>(std::string_view id)>& visit);
Result<std::set<std::string>> partners(store::Store& store);

}  // namespace waybill::pipeline::holds
