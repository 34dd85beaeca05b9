// One segment as an object. Its text is copied to the arena, since the source's piece will not last.
#pragma once

#include "document/value.hpp"
#include "syntax/edi/delimiters.hpp"
#include "syntax/edi/segment.hpp"

namespace waybill::edi {

/// What a waiver lets through is kept as text: a non-number, a simple element with separators in it, a
/// surplus element under its position's name, and what a composite has no room for under `<name>_rest`.
[[nodiscard]] document::Value to_tree(const Segment& segment, const standards::Segment& definition,
                                      const Delimiters& delimiters, document::Arena& arena);

/// Without a definition: `{"BEG": {"BEG01": "00"}}`. Every value is text, and a repeated one is an array.
[[nodiscard]] document::Value to_undefined_tree(const Segment& segment, document::Arena& arena);

}  // namespace waybill::edi
