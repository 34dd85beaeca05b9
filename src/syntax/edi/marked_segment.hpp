#pragma once

#include <string>

#include "syntax/edi/segment.hpp"

namespace waybill::edi {

/// Two lines, safe for a terminal: the segment, cut to what is near `position`, and carets under that place.
/// They stand under the tag if there is no position, and past the end if the segment stops short of it.
[[nodiscard]] std::string mark(const Segment& segment, Position position);

}  // namespace waybill::edi
