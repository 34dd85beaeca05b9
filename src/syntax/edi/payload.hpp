#pragma once

#include <optional>
#include <string>

#include "syntax/edi/charset.hpp"
#include "syntax/edi/window.hpp"

namespace waybill::edi {

/// A payload made ready for the lexer.
struct Payload {
  Window window;
  /// What a byte order mark or the setting says. It takes the place of what a UNB declares.
  std::optional<Charset> charset;
};

/// Reads `source` from its start. `charset_setting` may be empty; an unknown one is an error.
Result<Payload> open_payload(ByteSource& source, const std::string& charset_setting);

}  // namespace waybill::edi
