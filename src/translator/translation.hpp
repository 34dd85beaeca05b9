// Reads a payload in any syntax, a transaction at a time. The server and the commands all go through here.
//
// A transaction's fate depends on trailers that follow it, so whoever hands transactions on reads twice:
// first to the end for the verdict, then again with trees, skipping what the verdict rejects.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/byte_source.hpp"
#include "base/clock.hpp"
#include "base/result.hpp"
#include "document/diagnostic.hpp"
#include "document/value.hpp"
#include "translator/profile.hpp"
#include "translator/verdict.hpp"

namespace waybill::standards {
class Catalog;
}

namespace waybill::translator {

struct Options {
  /// Null admits any sender and any type. It must outlive the translation.
  const Profile* profile = nullptr;
  /// Takes the place of the profile's.
  std::string charset;
  bool envelope_only = false;
  /// Whether to build Transaction::tree and Transaction::envelope.
  bool trees = false;
  /// An earlier reading accepted every transaction, so checks that the tree does not need may be skipped.
  bool accepted_before = false;
  /// Whether an earlier payload used this control number. Repeats within the payload are found without it.
  std::function<Result<bool>(const InterchangeId&)> seen_before;
  std::size_t diagnostics_max = 1000;
  /// Null for the built-in definitions. It must outlive the translation.
  const standards::Catalog* catalog = nullptr;
};

/// A value by which people look a document up: {"order", "4500012345"}.
struct BusinessKey {
  std::string_view kind;
  std::string_view value;
};

/// An X12 transaction set, an EDIFACT message or an XML document. Its views last until the next is read.
struct Transaction {
  std::uint64_t ordinal = 0;  // The payload's first is 1.
  std::string_view type;      // "x12/004010/850", as in AcceptedType.
  /// The range of the payload's original bytes, from ST or UNH through the trailer's terminator.
  std::uint64_t offset_bytes = 0;
  std::uint64_t size_bytes = 0;
  bool test = false;
  /// A 997, 999 or CONTRL: it is never acknowledged, and goes to no application.
  bool acknowledgement = false;
  /// Nothing is wrong in it or in the headers before it. A later trailer can still reject it.
  bool sound = false;
  /// Those that could be found, even in a rejected transaction.
  std::string_view key;           // The document's own number.
  std::vector<BusinessKey> keys;  // That number, and those of the documents that it refers to.
  std::string_view interchange_control_number;
  std::string_view group_control_number;
  std::string_view control_number;
  std::vector<document::Diagnostic> diagnostics;  // Its own, bounded in number.
  /// With Options::trees, for a sound transaction: what a map reads as `$` and as `$envelope`.
  document::Value tree;
  document::Value envelope;
};

/// One interchange of ours, which answers one of the partner's.
struct Acknowledgement {
  std::string type;  // "x12/004010/997", "x12/TA1", "edifact/3/CONTRL"
  std::string bytes;
  bool test = false;
};

/// Gives the control number, from 1 to 999,999,999, for the acknowledgement of this interchange.
using NextControlNumber = std::function<Result<std::uint32_t>(const InterchangeId& answered)>;

/// One reading of one payload. A partner's mistake is a diagnostic; an error means that the source,
/// a callback or an option failed, and says nothing about the document.
class Translation {
 public:
  virtual ~Translation() = default;

  /// Null at the end of the payload.
  virtual Result<const Transaction*> next() = 0;

  // These two are only for after the end.
  [[nodiscard]] virtual const Verdict& verdict() const = 0;
  virtual Result<std::vector<Acknowledgement>> acknowledge(const NextControlNumber& next_number,
                                                           Time now) const = 0;
};

/// Reads `source` from its start, in the syntax that its first bytes show. It must outlive the translation.
Result<std::unique_ptr<Translation>> translate(ByteSource& source, Options options);

/// Reads to the end, for the verdict alone.
Result<> read_to_end(Translation& translation);

/// What a built-in definition or schema calls documents of this type: "order" for "x12/004010/850".
/// Empty if nothing is built in for it. With a Profile, an X12 or EDIFACT type without one is rejected.
Result<std::optional<std::string>> built_in_subject(std::string_view type);

/// An error unless `name` is one that Options::charset and Profile::charset can take.
Result<> check_charset(const std::string& name);

}  // namespace waybill::translator
