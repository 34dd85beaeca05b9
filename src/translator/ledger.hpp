#pragma once

#include <set>
#include <string>
#include <vector>

#include "syntax/edi/dialect.hpp"
#include "translator/number_index.hpp"
#include "translator/translation.hpp"

namespace waybill::translator {

[[nodiscard]] InterchangeId id_of(const edi::InterchangeReport& interchange);

/// The books of one EDI payload: what each envelope held and what was wrong with it, from which come both
/// the verdict and the acknowledgements. Each call that takes findings empties them.
class Ledger {
 public:
  explicit Ledger(std::size_t diagnostics_max) : diagnostics_max_{diagnostics_max} {}

  void open_interchange(const edi::Dialect& dialect, edi::InterchangeHeader header);
  /// `header` is empty for transactions that stand in no group.
  void open_group(edi::SegmentBuffer header);
  /// False if an earlier transaction of the group has this control number.
  bool open_transaction(std::string_view control_number, std::uint16_t kind);
  /// Sets the transaction's `sound` and `diagnostics`, which take its ordinal and key.
  void close_transaction(edi::Findings& findings, std::string_view subject, Transaction& transaction);
  void close_interchange();

  void charge_payload(edi::Findings& findings);
  /// An error then rejects all that is in the interchange, or the group.
  void charge_interchange(edi::Findings& findings) {
    charge(findings, interchange().faults, interchange().waived);
  }
  void charge_group(edi::Findings& findings) { charge(findings, group().faults, group().waived); }

  /// Whether an earlier interchange of the payload used up the open one's control number.
  [[nodiscard]] bool repeats_earlier_interchange() const;
  /// How many transactions of the open interchange have faults of their own.
  [[nodiscard]] std::size_t unsound_count() const { return unsound_count_; }
  [[nodiscard]] std::size_t group_count() const { return group_count_; }

  [[nodiscard]] edi::InterchangeReport& interchange() { return report_.interchanges.back(); }
  [[nodiscard]] edi::GroupReport& group() { return interchange().groups.back(); }
  [[nodiscard]] edi::Report& report() { return report_; }
  [[nodiscard]] const Verdict& verdict() const { return verdict_; }
  Result<std::vector<Acknowledgement>> acknowledge(const NextControlNumber& next_number, Time now) const;

 private:
  void charge(edi::Findings& findings, std::vector<edi::Fault>& faults, std::vector<edi::Fault>& waived);
  void record(const document::Diagnostic& diagnostic);
  void reject(std::uint64_t ordinal);

  std::size_t diagnostics_max_;
  edi::Report report_;
  Verdict verdict_;
  NumberIndex numbers_{report_.transactions};
  std::set<std::vector<std::string>> used_;
  std::size_t warning_count_ = 0;
  std::size_t kept_fault_count_ = 0;
  std::size_t unsound_count_ = 0;
  std::size_t group_count_ = 0;
};

}  // namespace waybill::translator
