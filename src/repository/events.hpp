// Audit events. Each is written with the effect that it tells of, as the JSON that the journal hashes and
// auditors read, and is never changed.
#pragma once

#include <string>
#include <vector>

#include "repository/document.hpp"
#include "store/unit_of_work.hpp"

namespace waybill::repository {

inline constexpr std::string_view event_prefix = "event/";

/// The subject of attempts that left no document.
inline constexpr std::string_view refusals = "refusals";

class Event {
 public:
  /// `subject` is a document's id, or `refusals`. `actor` is "gateway", or a role and a name: "app erp".
  Event(std::string_view subject, std::string_view what, std::string_view actor, Time now);
  Event(const Event&) = delete;
  Event& operator=(const Event&) = delete;

  /// Leaves out an empty text or a zero.
  template <class T>
  Event& with(std::string_view name, const T& value) {
    out_.member_if_set(name, value);
    return *this;
  }
  /// Binds the bytes of a stored document to the journal.
  Event& with_content(const Document& document);

  void record(store::UnitOfWork& work);

 private:
  std::string key_;
  std::string text_;
  json::Writer out_{text_};
};

/// Oldest first: the events of the document and of those that it came in or answers.
Result<std::vector<std::string>> timeline(store::Store& store, const Document& document);

/// Newest first, starting past the event whose id is `after`.
Result<std::vector<std::string>> latest_refusals(store::Store& store, std::string_view after,
                                                 std::size_t count_max);

}  // namespace waybill::repository
