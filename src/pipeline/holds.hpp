// A transaction that we accepted and cannot deliver is held, and holds later ones of its partner with the
// same business key. They form a chain: each names the one before it, and a record names the last.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "repository/documents.hpp"

namespace waybill::pipeline::holds {

/// An inbound entry with this body, in place of a payload's id, runs again all that is held for its partner.
inline constexpr std::string_view retry_entry = "retry";

/// The id of the held transaction that must go before this one, if any.
Result<std::optional<std::string>> blocker_of(store::UnitOfWork& work,
                                              const repository::Document& transaction);

/// Makes a transaction that was not held the last of its chain.
void join(store::UnitOfWork& work, const repository::Document& transaction);
/// For a held transaction that nothing blocks.
Result<> leave(store::UnitOfWork& work, const repository::Document& transaction);

/// Gives up a held transaction for good, and has those behind it run again.
Result<> discard(store::UnitOfWork& work, std::string_view id, std::string_view actor,
                 std::string_view reason, Time now);

/// Whether a transaction, or a payload as a whole, is among those that listed() gives, oldest first.
void list(store::UnitOfWork& work, const repository::Document& document, bool held);
Result<std::vector<repository::Document>> listed(store::Store& store, const repository::Page& page);

/// Whether a retry must read this payload.
void mark_payload(store::UnitOfWork& work, const repository::Document& payload, bool held);
Result<> for_each_payload(store::Store& store, std::string_view partner,
                          const std::function<Result<>(std::string_view id)>& visit);

/// Has all that is held run again, in each partner's turn.
Result<> retry_all(store::Store& store);

}  // namespace waybill::pipeline::holds
