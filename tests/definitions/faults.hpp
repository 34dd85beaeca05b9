#pragma once

#include <span>
#include <string_view>

#include "sample.hpp"

namespace waybill::standards {

/// A kind of fault, with what the standards have an acknowledgement say of it.
struct Fault {
  std::string_view name;
  /// Plants one. False, with the sample as it was, if the type has no place where it is unambiguous.
  bool (*plant)(Sample& sample);
  std::string_view rule;
  std::string_view x12_codes;    // Of a 997, or of a 999 with IK for AK.
  std::string_view contrl_code;  // Element 0085.
};

std::span<const Fault> faults();

}  // namespace waybill::standards
