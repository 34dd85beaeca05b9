#include "translator/edi_reading.hpp"

#include <fmt/core.h>

#include "translator/kinds.hpp"

namespace waybill::translator {

Roles::Roles(const edi::Layout& layout) {
  for (const auto& [name, role] : layout.roles) {
    if (role == edi::Role::none) continue;
    Entry& entry = entries_[slot_of(edi::to_tag(name))];
    if (entry.role != edi::Role::none) panic("two envelope tags share a slot");
    entry = {edi::to_tag(name), role};
  }
}

EdiReading::EdiReading(edi::Window window, Options chosen)
    : options{std::move(chosen)}, lexer{std::move(window)} {
  if (options.profile != nullptr) add_waivers(options.profile->waivers, waivers);
  findings.set_policy(strict, waivers);
}

void EdiReading::report_duplicate(const edi::Segment& header, const edi::Level& level) {
  const std::string_view number = header.value(level.control_number_element);
  findings.add(edi::Rule::duplicate_control_number,
               edi::spot_in(header, {level.control_number_element}, nullptr, number),
               fmt::format("an earlier {} has the control number {}", level.noun, edi::quoted(number)));
}

void EdiReading::report_no_trailer(const edi::Level& level, const edi::Segment* next,
                                   std::uint32_t position) {
  const edi::Spot spot{next != nullptr ? next->offset_bytes : lexer.offset_bytes(), position, level.trailer};
  if (lexer.segment_too_long()) {
    findings.add(edi::Rule::limit, spot,
                 fmt::format("no segment terminator comes within {} bytes; the rest was not read",
                             edi::segment_max_bytes));
  } else if (next == nullptr) {
    findings.add(edi::Rule::cut_off, spot,
                 fmt::format("the payload is cut off before the {}'s trailer", level.noun));
  } else {
    findings.add(
        edi::Rule::trailer_missing, spot,
        fmt::format("the {} has no trailer before {}", level.noun, edi::excerpt(next->name().substr(0, 3))));
  }
}

}  // namespace waybill::translator
