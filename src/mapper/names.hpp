#pragma once

#include <vector>

#include "mapper/engine/program.hpp"

namespace waybill::mapper {

/// The names in `program` that cannot mean anything, in the order of the text, each with the likely meant
/// one.
[[nodiscard]] std::vector<Failure> misspelt_names(const Program& program);

}  // namespace waybill::mapper
