// One segment as an object. Its text is copied to the arena, since the source's piece will not last.
#pragma once

#include "document/value.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

/// What the definition has no place for is left out, so this is for a segment that has been checked.
[[nodiscard]] document::Value to_tree(const Segment& segment, const standards::Segment& definition,
                                      document::Arena& arena);

/// Without a definition: `{"BEG": {"BEG01": "00"}}`. Every value is text, and a repeated one is an array.
[[nodiscard]] document::Value to_undefined_tree(const Segment& segment, document::Arena& arena);

}  // namespace waybill::edi
