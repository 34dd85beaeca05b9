#pragma once

#include "syntax/edi/body_reader.hpp"
#include "translator/edi_reading.hpp"
#include "translator/kinds.hpp"

namespace waybill::translator {

inline constexpr std::uint64_t transaction_max_bytes = std::uint64_t{64} << 20U;

/// Reads one transaction of the open group, from its header to its trailer, and enters it in the ledger.
class TransactionReader {
 public:
  explicit TransactionReader(EdiReading& reading);

  /// `header` is the segment that the lexer gave last. The transaction lasts until the next call.
  Result<const Transaction*> read(edi::Segment& header);
  /// Enters one that has no header, and so no type. It starts at `offset_bytes`, and `trailer` is the segment
  /// that the lexer gave last.
  Result<const Transaction*> reject_headless(std::uint64_t offset_bytes, const edi::Segment& trailer);

 private:
  void begin(const edi::Segment& header, Kinds::Entry& entry);
  void check_header(const edi::Segment& header, Kinds::Entry& entry);
  void describe(const edi::Kind& kind, std::uint64_t offset_bytes);
  const Transaction* close(const standards::Type* definition);
  void read_body();
  void end_at(const edi::Segment* segment, std::uint32_t position);
  void gather_keys(const standards::Type* definition);
  std::string_view keep(std::string_view value);

  EdiReading& reading_;
  Kinds kinds_;
  edi::BodyReader body_{reading_.findings, reading_.elements, reading_.lexer.delimiters()};
  std::string_view control_number_;  // Just as it was sent.
  Transaction transaction_;
};

}  // namespace waybill::translator
