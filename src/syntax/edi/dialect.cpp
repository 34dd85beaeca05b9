#include "syntax/edi/dialect.hpp"

#include <fmt/core.h>

namespace waybill::edi {

void check_century(const Segment& header, Position position, bool wanted, std::string_view edition,
                   Findings& findings) {
  const std::string_view date = header.value(position.element, position.component);
  if (date.size() != (wanted ? 6 : 8) || !is_digits(date)) return;
  findings.add(
      Rule::header_irregular, spot_in(header, position, nullptr, date),
      fmt::format("in {} the date {} should be {}", edition, quoted(date), wanted ? "CCYYMMDD" : "YYMMDD"));
}

}  // namespace waybill::edi
