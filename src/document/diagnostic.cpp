#include "document/diagnostic.hpp"

#include <fmt/format.h>

#include <vector>

#include "base/text.hpp"

namespace waybill::document {
namespace {

std::string joined(std::string_view first, std::string_view second) {
  return fmt::format("{}{}{}", first, first.empty() || second.empty() ? "" : " ", second);
}

}  // namespace

std::string describe(const Diagnostic& diagnostic) {
  std::vector<std::string> places;
  if (!diagnostic.key.empty()) {
    places.push_back(joined(diagnostic.subject, diagnostic.key));
  } else if (diagnostic.transaction != 0 && diagnostic.line == 0) {
    places.push_back(fmt::format("transaction {}", diagnostic.transaction));
  }
  if (diagnostic.line != 0) {
    places.push_back(fmt::format("line {}", diagnostic.line));
  } else if (diagnostic.segment != 0) {
    places.push_back(joined(fmt::format("segment {}", diagnostic.segment),
                            diagnostic.tag.empty() ? "" : fmt::format("({})", diagnostic.tag)));
  } else {
    places.push_back(joined(fmt::format("byte {}", diagnostic.offset_bytes),
                            diagnostic.tag.empty() ? "" : fmt::format("({})", diagnostic.tag)));
  }
  if (!diagnostic.path.empty()) places.push_back(diagnostic.path);
  if (!diagnostic.element.empty()) places.push_back(joined(diagnostic.element, diagnostic.label));
  return printable(fmt::format("{}: {}{} [{}]", fmt::join(places, ", "),
                               diagnostic.severity == Severity::warning ? "warning: " : "",
                               diagnostic.message, diagnostic.rule));
}

}  // namespace waybill::document
