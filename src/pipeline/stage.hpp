#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "store/store.hpp"

namespace waybill::pipeline {

struct StageOptions {
  std::string_view list;
  store::Claim claim;
  unsigned threads = 1;
  /// A wait before each claim, so that work which is not urgent comes in larger batches.
  Duration pause{0};
};

/// Threads that take leases on one list as it fills. If work fails in conflict, its lease is released;
/// after any other failure the lease is left to run out, and the work is tried again then.
class Stage {
 public:
  using Work = std::function<Result<>(const store::Lease&, const std::stop_token&)>;

  Stage(store::Store& store, const StageOptions& options, Work work);
  ~Stage();

 private:
  void serve(const std::stop_token& stop);
  bool wait_for_work(const std::stop_token& stop);
  Result<> claim_and_work(const std::stop_token& stop);
  void ring();

  store::Store& store_;
  StageOptions options_;
  Work work_;
  std::mutex mutex_;
  std::condition_variable_any bell_;
  bool rung_ = true;
  std::vector<std::jthread> threads_;
  std::shared_ptr<void> watching_;
};

}  // namespace waybill::pipeline
