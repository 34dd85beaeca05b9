// The files of gateway/standards, as they were built into the program.
#pragma once

#include <optional>
#include <string_view>

#include "base/embedded.hpp"

namespace waybill::standards {

/// Every definition and schema, sorted by a path such as "x12/004010/850.def".
EmbeddedFiles built_in_files();

/// The content of one of them.
[[nodiscard]] std::optional<std::string_view> built_in_file(std::string_view path);

}  // namespace waybill::standards
