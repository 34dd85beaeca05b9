#pragma once

#include <string>

#include "base/clock.hpp"

namespace waybill {

/// A ULID: 26 characters, unique across nodes. Each sorts after the last that this process made,
/// even if the clock has gone back. An id is a name and not a secret.
[[nodiscard]] std::string new_id(Time now);

}  // namespace waybill
