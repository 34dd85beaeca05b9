#pragma once

#include <string>
#include <string_view>

#include "standards/definition.hpp"

namespace waybill::standards {

/// What `type` enforces, as an implementation guide for a partner: one HTML page, which loads nothing and
/// runs nothing. `type_name` is as in "x12/004010/850".
[[nodiscard]] std::string html_guide(const Type& type, std::string_view type_name);

}  // namespace waybill::standards
