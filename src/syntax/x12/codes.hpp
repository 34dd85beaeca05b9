// The codes by which X12's acknowledgements name a fault.
#pragma once

#include <string_view>

#include "syntax/edi/findings.hpp"

namespace waybill::x12 {

/// TA105, element I18.
[[nodiscard]] std::string_view interchange_note(const edi::Fault& fault);
/// AK905, element 716, whose list grew in release 005010.
[[nodiscard]] unsigned group_note(const edi::Fault& fault, bool from_005010);
/// AK502 or IK502, element 718 or 618.
[[nodiscard]] unsigned transaction_note(const edi::Fault& fault, bool from_005010);
/// AK304 or IK304, element 720 or 620.
[[nodiscard]] unsigned segment_note(edi::Rule rule);
/// AK403 or IK403, element 723 or 621, whose list grew in release 005010.
[[nodiscard]] unsigned element_note(const edi::Fault& fault, bool from_005010);

}  // namespace waybill::x12
