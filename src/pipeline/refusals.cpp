#include "pipeline/refusals.hpp"

#include "base/log.hpp"
#include "repository/events.hpp"

namespace waybill::pipeline {

Task<Nothing> Refusals::record(Refusal refusal) {
  const std::string_view actor = refusal.actor.empty() ? "unknown" : refusal.actor;
  const auto unrecorded = allow(actor);
  if (!unrecorded) co_return {};
  const std::string reason = fmt::format("{:.500}", refusal.reason);
  log::warning("refused {} at {}: {}", actor, refusal.remote_address, reason);
  store::UnitOfWork work{context_.store};
  repository::Event{repository::refusals, "refused", actor, context_.clock.now()}
      .with("from", refusal.remote_address)
      .with("step", refusal.step)
      .with("reason", reason)
      .with("unrecorded_before", *unrecorded)
      .record(work);
  std::ignore = co_await store::commit(std::move(work));
  co_return {};
}

std::optional<std::uint64_t> Refusals::allow(std::string_view actor) {
  const std::int64_t minute = context_.clock.elapsed() / std::chrono::minutes{1};
  const std::scoped_lock lock{mutex_};
  Allowance& allowance = allowances_[std::string{actor}];
  if (std::exchange(allowance.minute, minute) != minute) allowance.recorded = 0;
  if (allowance.recorded == per_minute_max) {
    ++allowance.unrecorded;
    return std::nullopt;
  }
  ++allowance.recorded;
  return std::exchange(allowance.unrecorded, 0);
}

}  // namespace waybill::pipeline
