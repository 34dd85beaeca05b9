#include "repository/events.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/id.hpp"
#include "repository/documents.hpp"
#include "repository/journal.hpp"
#include "repository/stored_json.hpp"

namespace waybill::repository {
namespace {

std::string prefix_of(std::string_view subject) { return fmt::format("{}{}/", event_prefix, subject); }

}  // namespace

Event::Event(std::string_view subject, std::string_view what, std::string_view actor, Time now) {
  const std::string id = new_id(now);
  text_.reserve(384);
  key_ = prefix_of(subject) + id;
  out_.begin_object().member("v", record_format).member("id", id).member("at", to_iso8601(now));
  out_.member("subject", subject).member("event", what).member("actor", actor);
}

Event& Event::with_content(const Document& document) {
  out_.key("content").begin_object().member("document", document.id);
  out_.member("size_bytes", document.content.size_bytes)
      .member("sha256", document.content.sha256)
      .end_object();
  return *this;
}

void Event::record(store::UnitOfWork& work) {
  out_.end_object();
  submit_for_sealing(work, key_, text_);
  work.put(std::move(key_), std::move(text_));
}

Result<std::vector<std::string>> timeline(store::Store& store, const Document& document) {
  std::vector<std::string> events;
  if (!document.parent.empty()) events = TRY(timeline(store, TRY(load(store, document.parent))));
  // Every event starts with its version and then its id, so events sort as their ids do.
  for (store::Record& event : TRY(store.scan({.prefix = prefix_of(document.id), .count_max = SIZE_MAX}))) {
    events.push_back(std::move(event.value));
  }
  std::ranges::sort(events);
  return events;
}

Result<std::vector<std::string>> latest_refusals(store::Store& store, std::string_view after,
                                                 std::size_t count_max) {
  const std::string prefix = prefix_of(refusals);
  std::vector<std::string> events;
  for (store::Record& event :
       TRY(store.scan({prefix, after.empty() ? "" : prefix + std::string{after}, count_max, true}))) {
    events.push_back(std::move(event.value));
  }
  return events;
}

}  // namespace waybill::repository
