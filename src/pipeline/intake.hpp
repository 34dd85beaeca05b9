#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "pipeline/context.hpp"
#include "repository/document.hpp"

namespace waybill::pipeline {

/// A payload on its way in from an authenticated partner, by any transport.
struct Arrival {
  const config::Partner& partner;
  std::string_view transport;
  std::string_view remote_address;
  /// Empty at the end. An error means that the payload broke off.
  std::function<Task<Result<std::string_view>>()> next_piece;
};

struct Receipt {
  std::string id;
  /// The same bytes came before and were not wholly rejected. `id` is theirs, and nothing is done again.
  bool repeated = false;
};

/// Returns once the payload is synced in the repository and on the inbound list. Memory stays bounded
/// whatever its size. What arrives of a payload that breaks off is kept as an incomplete document.
Task<Result<Receipt>> take_in(Context context, Arrival arrival);

/// The refusal of a body of this size, if it is over the limit.
Result<> check_size(const config::Settings& settings, std::uint64_t size_bytes);

/// Lets the same bytes be taken in afresh, since they gave nothing and the cause may have been ours.
void forget_payload(store::UnitOfWork& work, const repository::Document& payload);

/// A large payload is committed in parts before its record. Each such upload leaves a timer here, so that
/// parts orphaned by a crash are erased.
inline constexpr std::string_view uploads_list = "uploads";
Result<> erase_orphaned_uploads(store::UnitOfWork& work, const store::Lease& lease);

}  // namespace waybill::pipeline
