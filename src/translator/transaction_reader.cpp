#include "translator/transaction_reader.hpp"

#include <fmt/core.h>

#include "translator/trailers.hpp"

namespace waybill::translator {

using edi::Role;
using edi::Rule;
using Checks = edi::BodyReader::Checks;

constexpr std::size_t number_max_characters = 35;

TransactionReader::TransactionReader(EdiReading& reading)
    : reading_{reading},
      kinds_{reading.options,
             reading.options.catalog != nullptr ? *reading.options.catalog : standards::built_in_catalog(),
             reading.ledger.report().kinds} {}

Result<const Transaction*> TransactionReader::read(edi::Segment& header) {
  header.position = 1;
  Kinds::Entry& entry = *TRY(kinds_.find(reading_.ledger.interchange(), header));
  reading_.findings.set_policy(reading_.strict, entry.waivers);
  begin(header, entry);
  read_body();
  reading_.findings.set_policy(reading_.strict, reading_.waivers);
  return close(entry.definition);
}

Result<const Transaction*> TransactionReader::reject_headless(std::uint64_t offset_bytes,
                                                              const edi::Segment& trailer) {
  const edi::Level& level = reading_.layout->transaction;
  edi::SegmentBuffer blank;
  blank.add(level.header);
  blank.finish(offset_bytes);
  const Kinds::Entry& entry = *TRY(kinds_.find(reading_.ledger.interchange(), blank.view()));
  body_.begin(nullptr, Checks::none, false);
  control_number_ = body_.arena().copy(trailer.value(2));
  reading_.ledger.open_transaction(control_number_, entry.index);
  reading_.findings.add(Rule::envelope_order, {offset_bytes, 1, level.header},
                        fmt::format("the {} whose {} has the control number {} has no {}", level.noun,
                                    level.trailer, edi::quoted(control_number_), level.header));
  describe(*entry.kind, offset_bytes);
  transaction_.size_bytes = reading_.lexer.offset_bytes() - offset_bytes;
  return close(nullptr);
}

const Transaction* TransactionReader::close(const standards::Type* definition) {
  if (reading_.strict) reading_.lexer.watch_again();
  gather_keys(definition);
  const std::string_view subject = definition != nullptr ? definition->subject() : "";
  reading_.ledger.close_transaction(reading_.findings, subject, transaction_);
  const bool trees = transaction_.sound && reading_.options.trees;
  transaction_.tree = trees ? body_.tree() : document::Value{};
  if (!trees) transaction_.envelope = {};
  return &transaction_;
}

void TransactionReader::begin(const edi::Segment& header, Kinds::Entry& entry) {
  const Options& options = reading_.options;
  const Checks checks = !entry.refusal.empty() || (options.envelope_only && !options.trees) ? Checks::none
                        : options.accepted_before ? Checks::structure
                                                  : Checks::elements;
  body_.begin(entry.definition, checks, options.trees);
  control_number_ = body_.arena().copy(header.value(reading_.layout->transaction.control_number_element));
  check_header(header, entry);
  describe(*entry.kind, header.offset_bytes);
  const edi::InterchangeReport& interchange = reading_.ledger.interchange();
  if (options.trees && interchange.faults.empty() && interchange.groups.back().faults.empty()) {
    transaction_.envelope =
        reading_.envelope.build(interchange, *reading_.service, header, transaction_.type, body_.arena());
  }
}

void TransactionReader::describe(const edi::Kind& kind, std::uint64_t offset_bytes) {
  const edi::InterchangeReport& interchange = reading_.ledger.interchange();
  const edi::GroupReport& group = interchange.groups.back();
  ++transaction_.ordinal;
  transaction_.type = kind.type;
  transaction_.offset_bytes = offset_bytes;
  transaction_.test = interchange.header.test;
  transaction_.acknowledgement = kind.acknowledgement;
  transaction_.interchange_control_number = interchange.header.control_number;
  transaction_.group_control_number = keep(group.header.value(reading_.layout->group.control_number_element));
  transaction_.control_number = keep(control_number_);
}

void TransactionReader::check_header(const edi::Segment& header, Kinds::Entry& entry) {
  const edi::Layout& layout = *reading_.layout;
  edi::Findings& findings = reading_.findings;
  if (!reading_.options.accepted_before) reading_.check_header(header);
  reading_.ledger.interchange().dialect->check_transaction_header(header, findings);
  if (!reading_.ledger.open_transaction(control_number_, entry.index) && !findings.has_error()) {
    reading_.report_duplicate(header, layout.transaction);
  }

  const edi::Spot type_spot = edi::spot_in(header, layout.identifier.front());
  std::string_view wanted_group = entry.definition != nullptr ? entry.definition->group() : "";
  if (layout.group_names_type && entry.definition != nullptr) wanted_group = entry.kind->identifier[0];
  const std::string_view group = reading_.ledger.group().header.value(1);
  if (!entry.refusal.empty()) {
    findings.add(Rule::unsupported_type, type_spot, entry.refusal);
  } else if (std::exchange(entry.warning_due, false)) {
    findings.add(
        Rule::no_definition, type_spot,
        fmt::format("there is no definition of {}, so only its envelope is checked", entry.kind->type));
  } else if (!wanted_group.empty() && !group.empty() && group != wanted_group) {
    findings.add(
        Rule::wrong_group, type_spot,
        fmt::format("this type belongs in a group of kind {}, not {}", wanted_group, edi::quoted(group)));
  }
}

void TransactionReader::read_body() {
  for (std::uint32_t position = 2;; ++position) {
    edi::Segment* const segment = reading_.lexer.next();
    const Role role = segment != nullptr ? reading_.roles.of(*segment) : Role::none;
    if (is_cut_off(segment, role)) return end_at(nullptr, position);
    segment->position = position;
    if (role != Role::none) return end_at(segment, position);
    if (segment->offset_bytes - transaction_.offset_bytes < transaction_max_bytes) body_.add(*segment);
  }
}

/// `segment` is the first of an envelope after the header, or null if the payload ends before there is one.
void TransactionReader::end_at(const edi::Segment* segment, std::uint32_t position) {
  const edi::Level& level = reading_.layout->transaction;
  if (segment == nullptr || reading_.roles.of(*segment) != Role::transaction_trailer) {
    reading_.report_no_trailer(level, segment, position);
    if (segment != nullptr) reading_.lexer.put_back();
  } else if (segment->offset_bytes - transaction_.offset_bytes >= transaction_max_bytes) {
    reading_.findings.add(Rule::limit, edi::spot_in(*segment),
                          fmt::format("the {} is longer than {} bytes", level.noun, transaction_max_bytes));
  } else {
    body_.end(*segment);
    check_trailer(*segment, level, control_number_, {"segment", position}, reading_.findings);
  }
  transaction_.size_bytes = reading_.lexer.offset_bytes() - transaction_.offset_bytes;
}

void TransactionReader::gather_keys(const standards::Type* definition) {
  std::vector<BusinessKey>& keys = transaction_.keys;
  keys.clear();
  transaction_.key = {};
  for (const auto& [source, value] : body_.keys()) {
    const bool own = source == definition->keys().data() && transaction_.key.empty();
    keys.insert(own ? keys.begin() : keys.end(), {source->kind, value});
    if (own) transaction_.key = value;
  }
}

/// A partner's value as UTF-8 of a bounded length.
std::string_view TransactionReader::keep(std::string_view value) {
  const bool plain = value.size() <= number_max_characters && std::ranges::all_of(value, edi::is_printable);
  return plain ? value : body_.arena().copy(edi::excerpt(value, number_max_characters));
}

}  // namespace waybill::translator
