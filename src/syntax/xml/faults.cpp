#include "syntax/xml/faults.hpp"

#include <algorithm>

#include "syntax/xml/nodes.hpp"

namespace waybill::xml {
namespace {

using document::Diagnostic;

/// pugixml's offset is that of the name, just after the `<`.
std::size_t offset_of(pugi::xml_node node) {
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug() - 1, 0));
}

}  // namespace

Diagnostic& Faults::add(std::string_view rule, pugi::xml_node node, std::string message) {
  Diagnostic& added = add(rule, offset_of(node), std::move(message));
  added.path = path_of(node);
  return added;
}

Diagnostic& Faults::add(std::string_view rule, std::size_t offset_bytes, std::string message) {
  offset_bytes = std::min(offset_bytes, text_.size());
  return *found_.insert(std::ranges::upper_bound(found_, offset_bytes, {}, &Diagnostic::offset_bytes),
                        {.rule = rule, .message = std::move(message), .offset_bytes = offset_bytes});
}

bool Faults::has(pugi::xml_node node, std::string_view message) const {
  return std::ranges::any_of(found_, [&](const Diagnostic& diagnostic) {
    return diagnostic.offset_bytes == offset_of(node) && diagnostic.message == message;
  });
}

bool Faults::any_error() const {
  return std::ranges::count(found_, document::Severity::error, &Diagnostic::severity) > 0;
}

std::vector<Diagnostic> Faults::take() {
  std::size_t offset = 0;
  std::uint32_t line = 1;
  for (Diagnostic& diagnostic : found_) {
    for (; offset < diagnostic.offset_bytes; ++offset) line += ends_line(offset) ? 1 : 0;
    diagnostic.line = line;
  }
  return std::move(found_);
}

std::size_t Faults::offset_of_line(std::uint64_t line) const {
  std::size_t offset = 0;
  for (; line > 1 && offset < text_.size(); ++offset) line -= ends_line(offset) ? 1 : 0;
  return offset;
}

bool Faults::ends_line(std::size_t offset) const {
  return text_[offset] == '\n' || (text_[offset] == '\r' && text_[offset + 1] != '\n');
}

}  // namespace waybill::xml
