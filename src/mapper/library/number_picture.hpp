#pragma once

#include <string>

#include "document/value.hpp"

namespace waybill::mapper {

/// XPath 3.1's format-number. `options` may rename the picture's symbols, as in {"decimal-separator": ","}.
/// Throws a Failure if the picture is malformed.
[[nodiscard]] std::string format_number(Decimal number, std::string_view picture, document::Value options);

}  // namespace waybill::mapper
