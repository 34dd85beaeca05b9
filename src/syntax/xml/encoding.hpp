#pragma once

#include <string>
#include <string_view>

#include "base/result.hpp"

namespace waybill::xml {

/// Turns a document into UTF-8 in place, from the encoding that its byte order mark or else its declaration
/// names; from `charset` if it has neither; and otherwise from UTF-8.
/// An error is the document's fault, and leaves the text that came before the place of it.
Result<void> convert_to_utf8(std::string& bytes, std::string_view charset);

[[nodiscard]] bool is_utf8(std::string_view text);

}  // namespace waybill::xml
