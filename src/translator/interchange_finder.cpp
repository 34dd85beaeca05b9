#include "translator/interchange_finder.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "syntax/edifact/edifact.hpp"
#include "syntax/x12/x12.hpp"

namespace waybill::translator {
namespace {

using edi::Rule;

constexpr std::size_t skipped_max_bytes = std::size_t{256} * 1024;

/// Whether there is something like `ST*850` or `UNH+1` in it: a transaction that would be lost.
bool holds_transaction(std::string_view text) {
  for (const std::string_view tag : {"ST", "UNH"}) {
    for (auto at = text.find(tag); at != std::string_view::npos; at = text.find(tag, at + 1)) {
      const std::string_view rest = text.substr(at + tag.size());
      if ((at > 0 && edi::is_alphanumeric(text[at - 1])) || rest.size() < 5) continue;
      if (edi::is_alphanumeric(rest[0]) || rest[0] == ' ') continue;
      if (tag == "UNH" || (edi::is_digits(rest.substr(1, 3)) && rest[4] == rest[0])) return true;
    }
  }
  return false;
}

/// Whether there is something like an XML element with content in it, which an address in <> is not.
bool holds_xml(std::string_view text) {
  return text.find("</") != std::string_view::npos && text.find('>') != std::string_view::npos;
}

bool is_start_of_header(std::string_view text) {
  return std::ranges::any_of(std::array<std::string_view, 3>{"ISA", "UNA", "UNB"},
                             [&](std::string_view tag) { return tag.starts_with(text); });
}

std::string why_unrecognised(std::string_view text) {
  if (text.starts_with("\xC9\xE2\xC1") || text.starts_with("\xE4\xD5")) {
    return "it looks like EBCDIC; name its code page with --charset, or with charset in the partner's file";
  }
  if (text.starts_with("\x1F\x8B") || text.starts_with("PK\x03\x04"))
    return "it is a gzip or zip file; send the document in it";
  if (holds_transaction(text)) return "it has transactions, but no ISA or UNB before them";
  return fmt::format("it starts with {}, and has no ISA, UNA or UNB", edi::quoted(edi::excerpt(text, 20)));
}

}  // namespace

const edi::Dialect* InterchangeFinder::find() {
  skip_padding();
  const std::uint64_t offset_bytes = lexer_.offset_bytes();
  const edi::Dialect* dialect = nullptr;
  std::string text;
  for (; !lexer_.peek(1).empty() && skipped_bytes_ < skipped_max_bytes; ++skipped_bytes_) {
    if (text.empty() || !edi::is_alphanumeric(text.back())) dialect = dialect_here();
    if (dialect != nullptr) break;
    text += lexer_.peek(1);
    lexer_.skip(1);
  }
  if (found_any_ && dialect == nullptr && !lexer_.peek(1).empty()) {
    findings_.add(Rule::limit, {offset_bytes},
                  fmt::format("more than {} bytes are outside any interchange; the rest was not read",
                              skipped_max_bytes));
  } else if (!std::exchange(quiet_, false)) {
    report(text, offset_bytes, dialect != nullptr);
  }
  found_any_ = found_any_ || dialect != nullptr;
  return dialect;
}

void InterchangeFinder::pass_over() {
  // Far enough to pass the UNB after a faulty UNA, which must not be read with other delimiters.
  constexpr std::size_t size = 16;
  const edi::Head head{lexer_.peek(edi::Head::sample_bytes)};
  if (!head.text().empty()) lexer_.skip(head.sample_size(std::min(size, head.text().size())));
  skipped_bytes_ += size;
  quiet_ = true;
}

const edi::Dialect* InterchangeFinder::dialect_here() {
  static const x12::X12 x12;
  static const edifact::Edifact edifact;
  const std::string_view sample = lexer_.peek(32);
  if (!sample.starts_with('I') && !sample.starts_with('U')) return nullptr;
  const edi::Head head{sample};
  if (x12.starts_interchange(head.text())) return &x12;
  return edifact.starts_interchange(head.text()) ? &edifact : nullptr;
}

void InterchangeFinder::skip_padding() {
  for (;;) {
    const std::string_view next = lexer_.peek(4096);
    auto size = static_cast<std::size_t>(std::ranges::find_if_not(next, edi::is_blank) - next.begin());
    if (next.starts_with(utf8_bom)) size = utf8_bom.size();
    if (next.starts_with(edi::next_line)) size = edi::next_line.size();
    if (size == 0) return;
    lexer_.skip(size);
  }
}

void InterchangeFinder::report(const std::string& text, std::uint64_t offset_bytes, bool found) {
  const edi::Spot spot{offset_bytes};
  if (text.empty()) {
    if (!found && !found_any_) findings_.add(Rule::payload_empty, {}, "the payload is empty");
  } else if (!found && is_start_of_header(text)) {
    findings_.add(Rule::cut_off, spot, "the payload ends in the middle of an interchange's header");
  } else if (!found && !found_any_) {
    findings_.add(Rule::payload_unrecognised, spot,
                  "this is not X12, EDIFACT or XML: " + why_unrecognised(text));
  } else if (holds_xml(text)) {
    findings_.add(Rule::envelope_order, spot,
                  "there is XML here, which was not read; send each XML document by itself");
  } else if (holds_transaction(to_upper(text))) {
    findings_.add(Rule::envelope_order, spot,
                  "there are transactions here outside any interchange, which were not read");
  } else {
    findings_.add(
        Rule::stray_text, spot,
        fmt::format("{} is outside any interchange, and is left out", edi::quoted(edi::excerpt(text, 40))));
  }
}

}  // namespace waybill::translator
