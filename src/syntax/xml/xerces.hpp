// What every use of Xerces-C in this folder needs.
#pragma once

#include <string>
#include <string_view>
#include <xercesc/util/XercesDefs.hpp>

namespace waybill::xml {

/// Comes before any other use of Xerces. Only the first call does work, and it is never undone.
void start_xerces();

/// Null gives the empty text.
[[nodiscard]] std::string to_utf8(const XMLCh* text);
[[nodiscard]] std::basic_string<XMLCh> to_utf16(std::string_view text);

}  // namespace waybill::xml
