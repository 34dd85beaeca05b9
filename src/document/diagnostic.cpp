#include "document/diagnostic.hpp"

#include <fmt/format.h>

#include <vector>

namespace waybill::document {
namespace {

std::string joined(std::string_view first, std::string_view second) {
  return fmt::format("{}{}{}", first, first.empty() || second.empty() ? "" : " ", second);
}

/// Spells out C0 and C1 controls, with which a partner's text could steer a terminal or forge a log line.
std::string printable(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const auto next = static_cast<unsigned char>(at + 1 < text.size() ? text[at + 1] : 0);
    if (byte == 0xC2 && next >= 0x80 && next < 0xA0) {
      out += fmt::format("\\x{:02X}", next);
      ++at;
    } else if (byte < 0x20 || byte == 0x7F) {
      out += fmt::format("\\x{:02X}", byte);
    } else {
      out += text[at];
    }
  }
  return out;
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
