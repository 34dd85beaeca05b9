#include "syntax/xml/document.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntax/xml/encoding.hpp"
#include "syntax/xml/grammar.hpp"
#include "syntax/xml/limits.hpp"
#include "syntax/xml/nodes.hpp"
#include "syntax/xml/tree.hpp"

namespace waybill::xml {
namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

const Grammar& grammar_of(const Schema* schema) {
  return schema != nullptr ? schema->grammar() : Grammar::none();
}

}  // namespace

Result<void> Document::read(ByteSource& source, std::string_view charset) {
  auto bytes = read_all(source, document_max_bytes);
  if (!bytes) {
    if (bytes.error().kind != ErrorKind::too_large) return bytes.error();
    faults_.add(rule::limit, 0, fmt::format("the document is larger than {} MiB", document_max_bytes >> 20U));
    return {};
  }
  text_ = std::move(*bytes);
  size_bytes_ = text_.size();
  if (const auto converted = convert_to_utf8(text_, charset); !converted) {
    faults_.add(rule::encoding, text_.size(), converted.error().message);
  }
  if (check_limits(text_, faults_)) parse();
  return {};
}

void Document::parse() {
  const pugi::xml_parse_result result = parsed_.load_buffer(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_doctype,
      pugi::encoding_utf8);
  if (!check_limits(parsed_, faults_) || faults_.any_error()) return;
  blank_prolog();
  if (const pugi::xml_node second = next_element(root())) {
    faults_.add(rule::syntax, second, "a second document starts here; send one at a time");
  }
  if (result || faults_.any_error()) return;
  check(nullptr);  // Xerces tells better what is wrong.
  if (!faults_.any_error())
    faults_.add(rule::syntax, static_cast<std::size_t>(result.offset), result.description());
}

/// Overwrites with spaces what Xerces must not act on, so that lines and offsets stay as they were.
void Document::blank_prolog() {
  const std::size_t start = text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  const std::size_t first = std::min(text_.find_first_not_of(whitespace, start), text_.size());
  if (first > start && text_.compare(first, 6, "<?xml ") == 0) {
    blank(first, text_.find("?>", first) + 2);
    faults_.add(rule::syntax, first, "blank space comes before the XML declaration").severity =
        document::Severity::warning;
  }

  const pugi::xml_node doctype = parsed_.first_child();
  if (doctype.type() != pugi::node_doctype) return;
  const auto offset = static_cast<std::size_t>(doctype.offset_debug());
  const std::string_view content = doctype.value();
  if (const std::size_t entity = content.find("<!ENTITY"); entity != std::string_view::npos) {
    faults_.add(rule::entity, offset + entity, "the DOCTYPE declares an entity, which is not accepted");
  }
  blank(text_.rfind("<!DOCTYPE", offset), offset + content.size() + 1);
}

void Document::blank(std::size_t from, std::size_t to) {
  for (; from < std::min(to, text_.size()); ++from) {
    if (text_[from] != '\n' && text_[from] != '\r') text_[from] = ' ';
  }
}

void Document::check(const Schema* schema) { grammar_of(schema).check(text_, parsed_, faults_); }

document::Value Document::tree(const Schema* schema, document::Arena& arena) const {
  return build_tree(root(), grammar_of(schema).shapes(), arena);
}

}  // namespace waybill::xml
