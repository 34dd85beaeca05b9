#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace waybill::access {

enum class Role { partner, app, auditor, operator_ };

[[nodiscard]] std::string_view name_of(Role role);
[[nodiscard]] std::optional<Role> role_named(std::string_view name);

/// Whom a token speaks for.
struct Principal {
  Role role = Role::auditor;
  std::string name;
  /// An application's queues. Empty means all.
  std::vector<std::string> queues;

  [[nodiscard]] bool may_use(std::string_view queue) const;
  /// As audit events name it: "app erp".
  [[nodiscard]] std::string actor() const;
};

}  // namespace waybill::access
