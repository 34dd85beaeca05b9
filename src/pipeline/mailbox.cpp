#include "pipeline/mailbox.hpp"

#include <fmt/core.h>

#include "repository/events.hpp"

namespace waybill::pipeline::mailbox {
namespace {

std::string key_of(std::string_view partner, std::string_view id) {
  return fmt::format("mailbox/{}/{}", partner, id);
}

}  // namespace

void put(store::UnitOfWork& work, const repository::Document& document) {
  work.put(key_of(document.partner, document.id), document.id);
}

Result<std::vector<repository::Document>> list(store::Store& store, std::string_view partner,
                                               const repository::Page& page) {
  return repository::load_indexed(store, {key_of(partner, ""), key_of(partner, page.after), page.count_max});
}

Result<repository::Document> find(store::UnitOfWork& work, std::string_view partner, std::string_view id) {
  if (TRY(work.read(key_of(partner, id)))) return repository::load(work, id);
  return Error{ErrorKind::not_found, fmt::format("your mailbox has no item {}", id)};
}

Result<> collect(store::UnitOfWork& work, std::string_view partner, std::string_view id, Time now) {
  repository::Document document = TRY(find(work, partner, id));
  document.state = repository::State::collected;
  repository::update(work, document);
  work.erase(key_of(partner, id));
  repository::Event{document.parent, "collected", fmt::format("partner {}", partner), now}
      .with(name_of(document.kind), document.id)
      .record(work);
  return {};
}

}  // namespace waybill::pipeline::mailbox
