#include "pipeline/check.hpp"

#include "base/id.hpp"
#include "pipeline/control_numbers.hpp"
#include "pipeline/intake.hpp"
#include "pipeline/mailbox.hpp"
#include "repository/events.hpp"
#include "translator/translation.hpp"

namespace waybill::pipeline {
namespace {

using repository::Document;
using repository::State;
using translator::InterchangeId;

State state_of(const translator::Verdict& verdict) {
  if (!verdict.faulty) return State::accepted;
  return verdict.accepted > 0 ? State::partly_accepted : State::rejected;
}

/// A partner that is still in test uses up none of the numbers that it will need in production.
InterchangeId in_ledger(InterchangeId id, const Document& payload) {
  id.test = id.test || payload.test;
  return id;
}

void record_verdict(store::UnitOfWork& work, Document& payload, const translator::Verdict& verdict,
                    Time now) {
  payload.state = state_of(verdict);
  payload.accepted = verdict.accepted;
  payload.rejected = verdict.rejected;
  payload.diagnostics = encode_diagnostics(verdict.diagnostics);
  payload.diagnostics_omitted = verdict.diagnostics_omitted;
  if (payload.state == State::rejected) forget_payload(work, payload);
  repository::Event{payload.id, "checked", gateway, now}
      .with("verdict", name_of(payload.state))
      .with("accepted", verdict.accepted)
      .with("rejected", verdict.rejected)
      .record(work);
}

Result<> use_control_numbers(Run& run, const config::Partner& partner, const Document& payload,
                             const translator::Verdict& verdict, Time now) {
  for (const InterchangeId& id : verdict.control_numbers_used) {
    const auto gap = TRY(mark_used(run.work(), in_ledger(id, payload), now));
    if (!gap || !partner.report_gaps) continue;
    const std::string missing = gap->first == gap->last ? fmt::format("{}", gap->first)
                                                        : fmt::format("{} to {}", gap->first, gap->last);
    repository::Event{payload.id, "gap", gateway, now}
        .with("syntax", id.syntax)
        .with("sender", id.sender.id)
        .with("missing", missing)
        .record(run.work());
    run.alert(
        log::Level::warning,
        fmt::format("document {} from {} passes over {}{} interchange {}: not received, or wholly rejected",
                    payload.id, payload.partner, in_ledger(id, payload).test ? "test " : "", id.syntax,
                    missing));
  }
  return {};
}

void post_acknowledgement(store::UnitOfWork& work, Document& payload, const translator::Acknowledgement& made,
                          Time now) {
  Document acknowledgement{.id = new_id(now),
                           .kind = repository::Kind::acknowledgement,
                           .state = State::waiting,
                           .at = to_iso8601(now),
                           .partner = payload.partner,
                           .parent = payload.id,
                           .type = made.type,
                           .test = made.test || payload.test};
  acknowledgement.content = repository::put_content(work, acknowledgement.id, made.bytes);
  repository::add(work, acknowledgement);
  mailbox::put(work, acknowledgement);
  payload.acknowledgements.push_back(acknowledgement.id);
  repository::Event{payload.id, "acknowledged", gateway, now}
      .with("acknowledgement", acknowledgement.id)
      .with("type", made.type)
      .with_content(acknowledgement)
      .record(work);
}

}  // namespace

Result<std::vector<translator::OrdinalRange>> check(Run& run, const config::Partner& partner,
                                                    Document& payload, ByteSource& bytes) {
  store::UnitOfWork& work = run.work();
  const Context& context = run.context();
  const Time since = context.clock.now() - context.home.settings.duplicate_window;
  const auto seen_before = [&](const InterchangeId& id) {
    return is_used(work, in_ledger(id, payload), since);
  };
  const auto translation = TRY(translator::translate(
      bytes,
      {.profile = &partner.profile, .seen_before = seen_before, .catalog = context.home.catalog.get()}));
  TRY(translator::read_to_end(*translation));

  const Time now = context.clock.now();
  record_verdict(work, payload, translation->verdict(), now);
  TRY(use_control_numbers(run, partner, payload, translation->verdict(), now));
  const auto next_number = [&](const InterchangeId& answered) {
    return next_control_number(work, partner.name, answered.syntax, answered.test);
  };
  for (const auto& made : TRY(translation->acknowledge(next_number, now)))
    post_acknowledgement(work, payload, made, now);
  repository::update(work, payload);
  return translation->verdict().rejections;
}

std::string encode_diagnostics(const std::vector<document::Diagnostic>& diagnostics) {
  std::string text;
  if (diagnostics.empty()) return text;
  json::Writer out{text};
  out.begin_array();
  for (const document::Diagnostic& diagnostic : diagnostics) out.value(diagnostic);
  out.end_array();
  return text;
}

}  // namespace waybill::pipeline
