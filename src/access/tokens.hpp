#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "access/principal.hpp"
#include "base/clock.hpp"
#include "base/result.hpp"

namespace waybill::access {

struct TokenRecord {
  std::string id;  // The start of the token's hash.
  Principal principal;
  std::string created;
};

/// A home's bearer tokens. Each is a file under keys/tokens/, named by the token's SHA-256, so what one
/// process creates or revokes holds in every other at once. Thread-safe.
class Tokens {
 public:
  explicit Tokens(const std::filesystem::path& home) : folder_{home / "keys" / "tokens"} {}

  /// Gives the token, which is kept nowhere.
  Result<std::string> create(const Principal& principal, Time now) const;
  Result<std::vector<TokenRecord>> list() const;
  Result<> revoke(std::string_view id) const;

  /// Null if there is no such token.
  Result<std::shared_ptr<const Principal>> authenticate(std::string_view token);

 private:
  struct Cached {
    std::pair<std::time_t, long> written;
    std::shared_ptr<const Principal> principal;
  };

  std::filesystem::path folder_;
  std::mutex mutex_;
  std::unordered_map<std::string, Cached> cache_;  // By the file's path.
};

}  // namespace waybill::access
