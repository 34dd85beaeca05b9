#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/files.hpp"
#include "translator/translation.hpp"

namespace waybill::translator {

/// All that one reading of a payload gave. Lists have an entry per transaction.
struct EdiOutcome {
  Verdict verdict;
  std::vector<std::string> trees;      // As JSON; empty unless the transaction is sound.
  std::vector<std::string> envelopes;  // Likewise.
  std::vector<std::string> keys;       // "order=45 contract=7"
  std::vector<std::string> ranges;     // The bytes that its offset and size give.
  std::vector<Acknowledgement> acknowledgements;

  /// The acknowledgements' bytes, one after another.
  [[nodiscard]] std::string ack() const;
  /// The rules of the diagnostics, with spaces between.
  [[nodiscard]] std::string rules() const;
  /// The diagnostics in full, a line each.
  [[nodiscard]] std::string text() const;
};

/// With trees. Acknowledgements are numbered from 501, and dated 2026-03-04 05:06.
EdiOutcome read_edi(std::string_view payload, Options options = {},
                    std::size_t piece_bytes = std::string::npos);

/// A file of edi-cases, named without its ending.
std::string edi_case(std::string_view name);

/// One interchange with one transaction, around a body whose segments end in `~` or `'`.
std::string x12_with(std::string_view body, std::string_view type = "850", std::string_view group = "PO",
                     std::string_view version = "004010");
std::string edifact_with(std::string_view body, std::string_view syntax = "UNOC:3",
                         std::string_view type = "ORDERS:D:96A:UN");

std::string replaced_everywhere(std::string text, std::string_view from, std::string_view to);
std::string wrapped(std::string_view text, std::size_t width, std::string_view line_end = "\n");

}  // namespace waybill::translator
