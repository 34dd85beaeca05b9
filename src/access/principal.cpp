#include "access/principal.hpp"

#include <algorithm>
#include <array>

namespace waybill::access {
namespace {

constexpr auto role_names = std::to_array<std::string_view>({"partner", "app", "auditor", "operator"});

}  // namespace

std::string_view name_of(Role role) { return role_names.at(static_cast<std::size_t>(role)); }

std::optional<Role> role_named(std::string_view name) {
  const auto* const found = std::ranges::find(role_names, name);
  return found == role_names.end() ? std::nullopt
                                   : std::optional{static_cast<Role>(found - role_names.begin())};
}

bool Principal::may_use(std::string_view queue) const {
  return role == Role::app && (queues.empty() || std::ranges::find(queues, queue) != queues.end());
}

std::string Principal::actor() const { return std::string{name_of(role)} + ' ' + name; }

}  // namespace waybill::access
