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

 private:
  void begin(const edi::Segment& header, Kinds::Entry& entry);
  void check_header(const edi::Segment& header, Kinds::Entry& entry);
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
