// What the readers of envelopes and of transactions share.
#pragma once

#include <array>

#include "syntax/edi/element_checker.hpp"
#include "syntax/edi/lexer.hpp"
#include "translator/envelope_tree.hpp"
#include "translator/ledger.hpp"

namespace waybill::translator {

/// Tells the segments of one syntax's envelope from all others, by one look-up.
class Roles {
 public:
  Roles() = default;
  explicit Roles(const edi::Layout& layout);

  [[nodiscard]] edi::Role of(const edi::Segment& segment) const {
    const edi::Tag letters = segment.tag & ~edi::malformed_tag;
    const Entry& entry = entries_[slot_of(letters)];
    if (entry.tag != letters) [[likely]]
      return edi::Role::none;
    // A new interchange can have other delimiters, so its tag runs on into what follows.
    const bool whole = segment.tag == letters || (entry.role == edi::Role::interchange_header &&
                                                  !edi::is_alphanumeric(segment.text[3]));
    return whole ? entry.role : edi::Role::none;
  }

 private:
  struct Entry {
    edi::Tag tag = edi::malformed_tag;
    edi::Role role = edi::Role::none;
  };
  [[nodiscard]] static std::size_t slot_of(edi::Tag tag) { return tag * 0x9E3779B1U >> 25U; }

  std::array<Entry, 128> entries_;
};

/// Whether the payload ends before this segment does. The next interchange may just have another terminator.
[[nodiscard]] inline bool is_cut_off(const edi::Segment* segment, edi::Role role) {
  return segment == nullptr ||
         ((segment->quirks & edi::unterminated) != 0 && role != edi::Role::interchange_header);
}

struct EdiReading {
  EdiReading(edi::Window window, Options chosen);

  Options options;
  bool strict = options.profile != nullptr && options.profile->strict;
  std::vector<edi::Waiver> waivers;  // The partner's, which hold outside transactions too.
  edi::Lexer lexer;
  edi::Findings findings;
  edi::ElementChecker elements{findings, lexer.charset()};
  Ledger ledger{options.diagnostics_max};
  EnvelopeTree envelope{lexer.delimiters()};

  // Of the open interchange's syntax.
  const edi::Layout* layout = nullptr;
  const standards::Type* service = nullptr;
  Roles roles;

  void check_header(const edi::Segment& header) { elements.check(header, *service->segment(header.tag)); }
  void report_duplicate(const edi::Segment& header, const edi::Level& level);
  /// Reports that an envelope ends without its trailer: at `next`, or at the payload's end if that is null.
  void report_no_trailer(const edi::Level& level, const edi::Segment* next, std::uint32_t position = 0);
};

}  // namespace waybill::translator
