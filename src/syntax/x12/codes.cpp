#include "syntax/x12/codes.hpp"

#include <array>

namespace waybill::x12 {

using enum edi::Rule;

std::string_view interchange_note(const edi::Fault& fault) {
  // For a fault in ISA as a whole, and in ISA01 to ISA16.
  static constexpr std::array<std::string_view, 17> by_element{"024", "010", "011", "012", "013", "005",
                                                               "006", "007", "008", "014", "015", "016",
                                                               "017", "018", "019", "020", "027"};
  switch (fault.rule) {
    case trailer_control_number:
      return "001";
    case terminator_missing:
      return "004";
    case receiver:
      return "009";
    case trailer_count:
      return "021";
    case envelope_order:
    case stray_text:
      return "022";
    case cut_off:
    case trailer_missing:
      return "023";
    case duplicate_control_number:
      return "025";
    default:
      return fault.tag == "ISA" && fault.position.element < by_element.size()
                 ? by_element[fault.position.element]
                 : by_element[0];
  }
}

unsigned group_note(const edi::Fault& fault, bool from_005010) {
  switch (fault.rule) {
    case cut_off:
    case trailer_missing:
      return 3;
    case trailer_control_number:
      return 4;
    case trailer_count:
      return 5;
    case duplicate_control_number:
      return from_005010 ? 19 : 6;
    default:
      return fault.position.element == 6 ? 6 : fault.position.element == 8 ? 2 : 1;
  }
}

unsigned transaction_note(const edi::Fault& fault, bool from_005010) {
  switch (fault.rule) {
    case wrong_group:
      return from_005010 ? 18 : 1;
    case unsupported_type:
      return 1;
    case cut_off:
    case trailer_missing:
      return 2;
    case trailer_control_number:
      return 3;
    case trailer_count:
      return 4;
    case envelope_order:
      return 6;
    case duplicate_control_number:
      return 23;
    default:
      return fault.segment != 1 ? 5 : fault.position.element == 1 ? 6 : fault.position.element == 2 ? 7 : 5;
  }
}

unsigned segment_note(edi::Rule rule) {
  switch (rule) {
    case segment_unknown:
      return 1;
    case segment_unexpected:
    case segment_forbidden:
      return 2;
    case segment_missing:
      return 3;
    case loop_repeat:
      return 4;
    case segment_repeat:
      return 5;
    case segment_not_in_type:
      return 6;
    case segment_order:
      return 7;
    default:
      return 8;
  }
}

unsigned element_note(const edi::Fault& fault, bool from_005010) {
  switch (fault.rule) {
    case element_missing:
      return 1;
    case element_conditional:
      return 2;
    case element_surplus:
      return 3;
    case element_short:
      return 4;
    case element_long:
      return 5;
    case element_code:
    case hierarchy_id:
    case hierarchy_parent:
      return 7;
    case element_date:
      return 8;
    case element_time:
      return 9;
    case element_exclusion:
    case element_forbidden:
      return 10;
    case element_repeat:
      return from_005010 ? 12 : 6;
    case component_surplus:
      return from_005010 ? 13 : fault.position.component != 0 ? 3 : 6;
    default:
      return 6;
  }
}

}  // namespace waybill::x12
