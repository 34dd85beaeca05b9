#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "base/log.hpp"
#include "pipeline/context.hpp"
#include "store/unit_of_work.hpp"

namespace waybill::pipeline {

/// The work done under one lease on the inbound list: a series of units, each of which commits only while
/// the lease holds. ErrorKind::conflict from here means that the run must end, and another will take over.
class Run {
 public:
  static constexpr Duration lease{30'000};

  Run(const Context& context, store::LeaseToken token, std::stop_token stop)
      : context_{context}, token_{token}, stop_{std::move(stop)} {}

  [[nodiscard]] const Context& context() const { return context_; }
  /// The unit being filled. The reference stays good across commits.
  [[nodiscard]] store::UnitOfWork& work() { return work_; }
  /// It keeps the memory of its last run, so it lives no longer than the lease.
  [[nodiscard]] mapper::Evaluator& evaluator() { return evaluator_; }
  [[nodiscard]] bool is_full() const;
  [[nodiscard]] Duration age() const { return context_.clock.elapsed() - started_; }

  /// Cheap enough for every transaction. It fails once the gateway is stopping.
  Result<> keep_lease();
  /// Tells the operator once the unit has committed, and so never of something that did not happen.
  void alert(log::Level level, std::string text);

  void count_release() { ++releases_; }
  /// How many held transactions it has sent on.
  [[nodiscard]] std::uint64_t releases() const { return releases_; }

  Result<> commit();
  /// Commits, and lets other partners go before whatever is left.
  Result<> finish();
  void discard();

 private:
  Result<> commit_unit();

  const Context& context_;
  store::LeaseToken token_;
  std::stop_token stop_;
  Duration started_ = context_.clock.elapsed();
  Duration renewed_ = started_;
  std::uint64_t releases_ = 0;
  store::UnitOfWork work_{context_.store};
  mapper::Evaluator evaluator_{{}, context_.clock};
  std::vector<std::pair<log::Level, std::string>> alerts_;
};

}  // namespace waybill::pipeline
