#pragma once

#include <string>

#include "standards/definition.hpp"

namespace waybill::commands {

/// The type's business keys, then a line for each loop, segment and element, each starting with its whole
/// path in the tree, so that any line makes sense by itself.
[[nodiscard]] std::string definition_table(const standards::Type& type);

}  // namespace waybill::commands
