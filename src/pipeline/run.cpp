#include "pipeline/run.hpp"

namespace waybill::pipeline {
namespace {

constexpr std::size_t unit_max_bytes = 1024 * 1024;
constexpr Duration renewal_interval{1000};

}  // namespace

bool Run::is_full() const { return work_.size_bytes() >= unit_max_bytes; }

Result<> Run::keep_lease() {
  if (stop_.stop_requested()) return Error{ErrorKind::conflict, "the gateway is stopping"};
  const Duration now = context_.clock.elapsed();
  if (now - renewed_ < renewal_interval) return {};
  renewed_ = now;
  if (TRY(context_.store.renew(inbound_list, token_, lease))) return {};
  return Error{ErrorKind::conflict, "the lease has ended"};
}

void Run::alert(log::Level level, std::string text) { alerts_.emplace_back(level, std::move(text)); }

Result<> Run::commit() {
  work_.require_lease(std::string{inbound_list}, token_);
  return commit_unit();
}

Result<> Run::finish() {
  work_.yield_lease(std::string{inbound_list}, token_);
  return commit_unit();
}

void Run::discard() {
  work_ = store::UnitOfWork{context_.store};
  alerts_.clear();
}

Result<> Run::commit_unit() {
  Result<> committed = store::commit_and_wait(std::move(work_));
  if (committed) {
    for (const auto& [level, text] : alerts_) log::write(level, text);
  }
  discard();
  return committed;
}

}  // namespace waybill::pipeline
