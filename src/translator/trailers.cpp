#include "translator/trailers.hpp"

#include <fmt/core.h>

namespace waybill::translator {

std::string_view comparable(const edi::Level& level, std::string_view control_number) {
  while (!control_number.empty() && edi::is_blank(control_number.back())) control_number.remove_suffix(1);
  while (level.numeric && control_number.size() > 1 && control_number.front() == '0')
    control_number.remove_prefix(1);
  return control_number;
}

bool repeats_control_number(const edi::Segment& trailer, const edi::Level& level,
                            std::string_view control_number) {
  return comparable(level, trailer.value(2)) == comparable(level, control_number);
}

std::optional<std::uint64_t> check_trailer(const edi::Segment& trailer, const edi::Level& level,
                                           std::string_view control_number, const Contents& contents,
                                           edi::Findings& findings) {
  const std::string_view count = trailer.value(1);
  const std::optional<std::uint64_t> stated = edi::to_count(count);
  if (stated != contents.count && stated != contents.count + contents.packages) {
    const std::uint64_t found = contents.count + contents.packages;
    findings.add(edi::Rule::trailer_count, edi::spot_in(trailer, {1}, nullptr, count),
                 fmt::format("it says {}, but the {} has {} {}{}", edi::quoted(count), level.noun, found,
                             contents.noun, found == 1 ? "" : "s"));
  }
  if (!repeats_control_number(trailer, level, control_number)) {
    const std::string_view number = trailer.value(2);
    findings.add(edi::Rule::trailer_control_number, edi::spot_in(trailer, {2}, nullptr, number),
                 fmt::format("it says {}, but the control number in {} is {}", edi::quoted(number),
                             level.header, edi::quoted(control_number)));
  }
  return stated;
}

}  // namespace waybill::translator
