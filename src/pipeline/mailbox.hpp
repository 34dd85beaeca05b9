// A partner's mailbox: the documents that wait for it to collect them, oldest first.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/context.hpp"
#include "repository/documents.hpp"

namespace waybill::pipeline::mailbox {

void put(store::UnitOfWork& work, const repository::Document& document);

Result<std::vector<repository::Document>> list(store::Store& store, std::string_view partner,
                                               const repository::Page& page);

/// ErrorKind::not_found unless it waits in this partner's mailbox.
Result<repository::Document> find(store::UnitOfWork& work, std::string_view partner, std::string_view id);

/// Takes it out of the mailbox. The repository keeps it.
Result<> collect(store::UnitOfWork& work, std::string_view partner, std::string_view id, Time now);

}  // namespace waybill::pipeline::mailbox
