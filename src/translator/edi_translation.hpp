// The translation of an X12 or EDIFACT payload, which may hold interchanges of both.
#pragma once

#include <memory>

#include "translator/translation.hpp"

namespace waybill::translator {

/// Reads `source` from its start. It must outlive the translation.
Result<std::unique_ptr<Translation>> translate_edi(ByteSource& source, Options options);

}  // namespace waybill::translator
