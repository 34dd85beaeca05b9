#pragma once

#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "pipeline/context.hpp"

namespace waybill::pipeline {

struct Refusal {
  std::string_view actor;  // Empty if nobody was authenticated.
  std::string_view remote_address;
  std::string_view step;  // "authentication", "authorisation" or "intake"
  std::string_view reason;
};

/// Records attempts that were turned away. So that they cannot fill the disk, each actor has a number per
/// minute, and strangers share one. The next that is recorded says how many were not. Thread-safe.
class Refusals {
 public:
  static constexpr int per_minute_max = 30;

  explicit Refusals(const Context& context) : context_{context} {}

  /// Returns once the record is synced, or has failed: the attempt is refused either way.
  Task<Nothing> record(Refusal refusal);

 private:
  struct Allowance {
    std::int64_t minute = 0;
    int recorded = 0;
    std::uint64_t unrecorded = 0;
  };

  /// How many went unrecorded before this one; empty if this one must too.
  std::optional<std::uint64_t> allow(std::string_view actor);

  Context context_;
  std::mutex mutex_;
  std::map<std::string, Allowance> allowances_;
};

}  // namespace waybill::pipeline
